"""How long each page of the dashboard takes on a generated study of 100,000 documents, with every stage on.

A page's time runs from the click in headless Chromium until its last chart is drawn. Give a folder to keep the
generated study there, or the folder of a built study to time that instead.
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import numpy as np

from topicproof import Study
from topicproof.dashboards.page import all_pages
from topicproof.example.answers import write_csv
from topicproof.warehouse import published_file

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.browser import Visitor, headless_chromium, served
from support.planted import planted

_TOPICS, _CODES, _THEMES, _VISITS = 35, 46, 8, 3

# Few sweeps and draws: they change how long the build takes, and not the size of what the pages read.
_SETTINGS = """
[documents]
path = "documents.csv"
date = "date"

[models]
k = [35, 15]
runs = 2
sweeps = 60

[codes]
path = "codes.csv"
permutations = 199

[choose_k]
range = [10, 40]
step = 10
folds = 2
sweeps = 20

[citations]
path = "citations.csv"
starts = 3
runs = 1
sweeps = 40
weight = 1

[themes]
seeds = "seeds.csv"
"""


def write_study(folder: Path, n_documents: int) -> None:
    generator = np.random.default_rng(1)
    truth = planted(k=_TOPICS, n_docs=n_documents, n_terms=3000, length=25, alpha=0.03, beta=0.02)
    texts, main_topics = [" ".join(tokens) + "." for tokens in truth.token_lists], truth.shares.argmax(axis=1)
    days = np.datetime64("2020-01-01") + generator.integers(0, 2000, n_documents)
    regions = [f"Region {number}" for number in generator.integers(1, 9, n_documents)]
    folder.mkdir(parents=True, exist_ok=True)
    rows = zip(range(n_documents), texts, days, regions, strict=True)
    write_csv(folder / "documents.csv", ("doc_id", "text", "date", "region"), rows)

    coded = generator.random((n_documents, _CODES)) < 0.005 + 0.8 * truth.shares[:, np.arange(_CODES) % _TOPICS]
    write_csv(folder / "codes.csv", ("doc_id", "code"), ((doc, f"Code {code + 1}") for doc, code in np.argwhere(coded)))
    by_topic = np.argsort(main_topics, kind="stable")
    links = (link for gap in (1, 2) for link in zip(by_topic[gap:], by_topic, strict=False))
    write_csv(folder / "citations.csv", ("citing_id", "cited_id"), links)
    seeds = [(f"Theme {n + 1}", texts[doc]) for n in range(_THEMES) for doc in np.argsort(-truth.shares[:, n])[:6]]
    write_csv(folder / "seeds.csv", ("theme", "sentence"), seeds)
    (folder / "study.toml").write_text(_SETTINGS, encoding="utf-8")


def time_pages(folder: Path) -> None:
    seconds: dict[str, list[float]] = {page.title: [] for page in all_pages().values()}
    with served(folder) as address, headless_chromium() as browser:
        visitor = Visitor(browser, address)
        visitor.open(list(seconds)[-1])
        for _ in range(1 + _VISITS):
            for title, times in seconds.items():
                started = time.perf_counter()
                visitor.open(title)
                times.append(time.perf_counter() - started)
    print(f"{'Page':<28}{'First visit':>12}{f'Median of {_VISITS} more':>20}")
    for title, (first, *later) in seconds.items():
        print(f"{title:<28}{first:>10.2f} s{median(later):>18.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--documents", type=int, default=100_000)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.folder or Path(scratch)
        if not published_file(folder).exists():
            if any(folder.glob("*")):
                parser.error(f"{folder} is neither empty nor a built study.")
            write_study(folder, arguments.documents)
            Study(folder).run()
        print(f"{Study(folder).sql('select count(*) as n from documents').n[0]:,} documents")
        time_pages(folder)


if __name__ == "__main__":
    main()
