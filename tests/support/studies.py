"""Making and running studies in tests."""

import csv
import shutil
import subprocess
import sys

import duckdb

from topicproof import Study
from topicproof.fingerprint import input_hashes
from topicproof.progress import Progress
from topicproof.runner import Runner
from topicproof.settings import load_settings
from topicproof.warehouse import private_file
from topicproof.warehouse.publishing import sole_writer


def write_study(folder, toml="", **tables):
    """Write NAME.csv for each table (a list of dicts), and a study.toml whose documents are documents.csv."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, rows in tables.items():
        with (folder / f"{name}.csv").open("w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, list(rows[0]))
            writer.writeheader()
            writer.writerows(rows)
    documents = "" if "[documents]" in toml else '\n[documents]\npath = "documents.csv"\n'
    (folder / "study.toml").write_text(toml + documents, encoding="utf-8")
    return Study(folder)


def copy_study(study, folder):
    return Study(shutil.copytree(study.folder, folder, symlinks=True))


def run_stages(study):
    """Fill `raw` and `fitted` without calling dbt, which is quick. Gives the jobs done by stage."""
    settings = load_settings(study.folder)
    with sole_writer(study.folder):
        runner = Runner(study.folder, settings, input_hashes(study.folder, settings), Progress(quiet=True))
        runner.run_stages()
    return runner.jobs_done


def private_sql(study, query):
    with duckdb.connect(private_file(study.folder), read_only=True) as connection:
        return connection.execute(query).df()


def table_digests(file, schemas=("raw", "fitted", "main")):
    """A hash of the rows of each table and view, whatever their order."""
    with duckdb.connect(file, read_only=True) as connection:
        tables = connection.execute("select table_schema, table_name from information_schema.tables").fetchall()
        digest = 'select count(*), sum(md5_number_lower(t::varchar)::hugeint) from {}."{}" as t'
        return {table: connection.execute(digest.format(*table)).fetchone() for table in tables if table[0] in schemas}


def cli(*arguments, **options):
    command = [sys.executable, "-m", "topicproof", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, **options)
