"""The warehouse from SQL and from dbt."""

import csv
import io
import json
import os
import runpy
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import duckdb
import psutil
import pytest
import yaml

from support.docs import CHECKOUT, code_blocks
from support.studies import cli, copy_study
from topicproof.warehouse import published_file
from topicproof.warehouse.dbt import run_dbt

BIN = Path(sys.executable).parent
READ_EVERYTHING = """
import sys, duckdb
connection = duckdb.connect(sys.argv[1], read_only=True)
for schema, name in connection.sql("select table_schema, table_name from information_schema.tables").fetchall():
    connection.sql(f"from {schema}.{name} limit 1000").fetchall()
print(duckdb.__version__, all(connection.sql(query).fetchall() for query in sys.argv[2:]))
"""


@pytest.fixture
def study(demo_study, tmp_path):
    return copy_study(demo_study, tmp_path / "study")


def shell(script, folder, **variables):
    environment = os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"} | variables
    return subprocess.run(["sh", "-ec", script], cwd=folder, env=environment, capture_output=True, text=True)


def test_dbt_unit_tests_pass(study):
    run_dbt(study.folder, ["test", "--select", "test_type:unit"])
    results = json.loads((study.folder / ".topicproof/target/run_results.json").read_text())["results"]
    assert sum(result["status"] == "pass" for result in results) >= 4


def test_every_mart_and_column_has_a_comment(demo_study):
    undescribed = demo_study.sql(
        "select table_name, column_name from (select database_name, schema_name, table_name, column_name, comment "
        "from duckdb_columns() where not internal union all by name from duckdb_tables() union all by name "
        "select database_name, schema_name, view_name as table_name, comment from duckdb_views() where not internal) "
        "where database_name = 'warehouse' and schema_name = 'main' and coalesce(comment, '') = ''"
    )
    assert undescribed.to_dict("records") == []


def test_the_table_reference_is_current(demo_study):
    script = runpy.run_path(str(CHECKOUT / "scripts/table_reference.py"))
    assert script["PAGE"].read_text(encoding="utf-8") == script["reference"](demo_study)


@pytest.mark.parametrize("query", code_blocks("docs/sql.md", "sql"))
def test_each_example_query_finds_rows(demo_study, query):
    assert "{{" in query or len(demo_study.sql(query))


def test_the_warehouse_opens_in_duckdb_1_4(demo_study):
    folder = os.environ.get("TOPICPROOF_TEST_OLD_DUCKDB") or pytest.skip(
        "Set TOPICPROOF_TEST_OLD_DUCKDB to a 1.4 install."
    )
    queries = [query for query in code_blocks("docs/sql.md", "sql") if "{{" not in query]
    queries += [f"from {macro}_at(0.5)" for macro in ("metatopics", "metatopic_members", "metatopic_yields")]
    queries += ["from foregone_metatopics_at('k6_r1', 0.5)"]
    command = [sys.executable, "-c", READ_EVERYTHING, published_file(demo_study.folder), *queries]
    read = subprocess.run(command, env=os.environ | {"PYTHONPATH": folder}, capture_output=True, text=True)
    assert read.stdout.startswith("1.4.") and read.stdout.endswith("True\n"), read.stderr


def test_views_work_in_a_renamed_copy(demo_study, tmp_path):
    copy = shutil.copy(published_file(demo_study.folder), tmp_path / "wave_2.duckdb")
    with duckdb.connect() as connection:
        connection.execute(f"attach '{copy}' as later (read_only)")
        views = connection.sql(
            "select view_name from duckdb_views() where database_name = 'later' and schema_name = 'main'"
        )
        sizes = {name: len(connection.sql(f"from later.{name} limit 5").fetchall()) for (name,) in views.fetchall()}
    assert sizes["document_topics"] == sizes["topic_terms"] == 5


def test_sql_prints_a_table_csv_or_json(demo_study):
    query = """select '=1+1' as "a text", 0.5 as number, null as nothing, 'nan'::double as undefined"""
    printed = {form: cli("sql", demo_study.folder, query, "--format", form).stdout for form in ("table", "csv", "json")}
    assert json.loads(printed["json"]) == [{"a text": "=1+1", "number": 0.5, "nothing": None, "undefined": None}]
    assert [row[:2] for row in csv.reader(io.StringIO(printed["csv"]))] == [["a text", "number"], ["'=1+1", "0.5"]]
    assert "│ =1+1" in printed["table"]
    for query, cause in (("select nothing from topics", "nothing"), ("drop table topics", "read-only")):
        refusal = cli("sql", query, cwd=demo_study.folder)
        assert refusal.returncode == 2 and cause in refusal.stderr


def test_an_analysts_model_is_built_with_ours_and_a_broken_one_publishes_nothing(study):
    (own_model,) = [query for query in code_blocks("docs/sql.md", "sql") if "{{" in query]
    file = study.folder / "models" / "main_topic.sql"
    file.write_text(own_model)
    assert not study.is_current()
    assert cli("dbt", study.folder, "build").returncode == 0
    assert study.is_current() and len(study.sql("from main_topic")) == 594 and file.read_text() == own_model

    file.write_text(own_model.replace("share", "no_such_column"))
    assert cli("dbt", study.folder, "build", "--select", "main_topic").returncode == 1
    refusal = cli("publish", study.folder)
    assert refusal.returncode == 2 and "main_topic (error)" in refusal.stderr
    assert len(study.sql("from main_topic")) == 594


def test_plain_dbt_then_publish(study):
    (study.folder / "models" / "sizes.sql").write_text("select distinct k from {{ ref('models') }}")
    (script,) = [block for block in code_blocks("docs/scheduling.md", "sh") if "dbt build" in block]
    done = shell(script, study.folder)
    assert done.returncode == 0, done.stdout + done.stderr
    assert {6, 9} <= set(study.sql("from sizes").k)


def test_the_cron_and_ci_examples_run(study):
    (crontab,) = code_blocks("docs/scheduling.md", "cron")
    command = crontab.splitlines()[-1].split(maxsplit=5)[5]
    study.folder.rename(study.folder.with_name("my-study"))
    home = study.folder.parent
    (home / "topicproof/.venv").mkdir(parents=True)
    (home / "topicproof/.venv/bin").symlink_to(BIN)
    assert shell(command, home, HOME=str(home)).returncode == 0
    log = (home / "my-study/run.log").read_text()
    assert "Nothing has changed" in log and "\x1b" not in log

    (workflow,) = code_blocks("docs/scheduling.md", "yaml")
    for step in yaml.safe_load(workflow)["jobs"]["rebuild"]["steps"]:
        assert shell(step["run"], home, STUDY=str(home / "my-study")).returncode == 0
    assert (home / "my-study/report.html").exists()


def test_the_lineage_is_served_on_loopback(study):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, "-m", "topicproof", "dbt", study.folder, "docs", "--port", str(port), "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            manifest = None
            while manifest is None and server.poll() is None:
                try:
                    manifest = json.load(build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}/manifest.json"))
                except OSError:
                    time.sleep(0.3)
            children = psutil.Process(server.pid).children()
            assert {link.laddr.ip for child in children for link in child.net_connections()} == {"127.0.0.1"}
        finally:
            server.kill()
    assert "model.topicproof.codes" in manifest["parent_map"]["model.topicproof.code_topic_fit"]
    assert not manifest["metadata"]["send_anonymous_usage_stats"]
