"""The time of each stage and command, on the demo and on generated studies of 100,000 and a million answers."""

import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from topicproof import Study
from topicproof.python_udfs.corpus import ranges

from .measuring import print_table, texts_of, time_command

_QUERIES = {
    "SQL: topics": "from topics",
    "SQL: one topic's top documents": "from top_documents((select max(model_id) from models), 1)",
    "SQL: mean of every share": "select topic, avg(share) from document_topics group by topic",
}


def write_short_answers(folder: Path, n_docs: int) -> None:
    """Each answer joins two random runs of four to ten words from real patients' comments."""
    generator = np.random.default_rng(0)
    words = pc.utf8_split_whitespace(texts_of("nhs_fft")).flatten()
    halves = []
    for _ in range(2):
        starts, lengths = generator.integers(len(words) - 10, size=n_docs), generator.integers(4, 11, n_docs)
        runs = pa.ListArray.from_arrays(np.append(0, lengths.cumsum()), words.take(ranges(starts, lengths)))
        halves.append(pc.binary_join(runs, " "))
    table = {
        "doc_id": np.arange(n_docs),
        "text": pc.binary_join_element_wise(*halves, " "),
        "region": generator.choice(["North", "East", "South", "West"], n_docs),
    }
    folder.mkdir()
    pyarrow.csv.write_csv(pa.table(table), folder / "answers.csv")
    (folder / "study.toml").write_text('[documents]\npath = "answers.csv"\n[models]\nk = 35\nruns = 1\n')


def _timings(folder: Path, *command: object, **variables: str) -> dict[str, float]:
    whole, study = time_command(*command, folder, **variables), Study(folder)
    timings = {"Whole run": whole.seconds, "Its peak GB": whole.peak_mb / 1024}
    timings |= {f"Stage {name}": seconds for name, seconds in study.arrow("select timings from runs")[0][0].as_py()}
    timings["CLI: run, nothing changed"] = time_command("run", folder).seconds
    timings["CLI: --help"] = time_command("--help").seconds
    timings["CLI: sql"] = time_command("sql", folder, "from topics").seconds
    timings["CLI: report"] = time_command("report", folder).seconds
    calls = {"Python: run, nothing changed": lambda: study.run(quiet=True)}
    for name, call in (
        calls | {name: lambda query=query: study.arrow(query) for name, query in _QUERIES.items()}
    ).items():
        start = perf_counter()
        call()
        timings[name] = perf_counter() - start
    return timings


def _studies(root: Path, sizes: list[int]) -> Iterator[dict[str, float]]:
    yield _timings(root / "demo", "demo", NUMBA_CACHE_DIR=str(root / "nothing compiled"))
    for n_docs in sizes:
        write_short_answers(root / str(n_docs), n_docs)
        yield _timings(root / str(n_docs), "run")


def main() -> None:
    sizes = [int(size) for size in sys.argv[1:]] or [100_000, 1_000_000]
    with TemporaryDirectory() as root:
        columns = list(_studies(Path(root), sizes))
    rows = ([name, *(f"{column[name]:.2f}" if name in column else "" for column in columns)] for name in columns[0])
    print_table("Seconds", ["", "First demo", *(f"{size:,} answers" for size in sizes)], rows)


if __name__ == "__main__":
    main()
