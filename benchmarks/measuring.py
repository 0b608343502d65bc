"""What the benchmarks share: real corpora as tokens, and measurements in a process of their own."""

import os
import resource
import subprocess
import sys
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.csv

from topicproof.python_udfs.corpus import Corpus
from topicproof.settings.text import Text


def corpus_file(corpus: str, table: str = "documents") -> Path:
    shared = os.environ.get("TOPICPROOF_SHARED") or sys.exit("Set TOPICPROOF_SHARED to the folder that holds corpora/.")
    return next(Path(shared, "corpora", corpus).resolve().glob(f"{table}.csv*"))


def texts_of(corpus: str) -> pa.Array:
    options = pyarrow.csv.ParseOptions(newlines_in_values=True)
    return pyarrow.csv.read_csv(corpus_file(corpus), parse_options=options)["text"].combine_chunks()


@cache
def tokens_of(corpus: str) -> Corpus:
    """The distinct texts, under the default preprocessing."""
    from topicproof.python_udfs.text.pipeline import preprocess

    tokens = preprocess(texts_of(corpus).unique(), Text()).corpus
    return tokens.select_documents(tokens.lengths > 0)


def token_lists(corpus: Corpus) -> list[list[str]]:
    """For peers, which take strings. Term 7 is "w7"."""
    return [[f"w{word}" for word in words] for words in np.split(corpus.words, corpus.offsets[1:-1])]


def in_own_process(function: Callable[..., Any], *arguments: object) -> tuple[Any, float]:
    """The result, and the peak memory in MB of the process or of its largest child."""
    with ProcessPoolExecutor(1, mp_context=get_context("forkserver")) as pool:
        return pool.submit(_with_peak, function, *arguments).result()


def _with_peak(function: Callable[..., Any], *arguments: object) -> tuple[Any, float]:
    result = function(*arguments)
    peak = max(resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return result, peak / (2**20 if sys.platform == "darwin" else 2**10)


@dataclass(frozen=True)
class Command:
    seconds: float
    peak_mb: float


def time_command(*arguments: object, **variables: str) -> Command:
    """Run `topicproof`. Memory is that of the whole process tree, sampled five times a second."""
    import psutil

    start, peak = perf_counter(), 0
    command = [sys.executable, "-m", "topicproof", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, env=os.environ | variables) as process:
        while True:
            try:
                if process.wait(timeout=0.2):
                    sys.exit(f"Failed: {' '.join(command)}")
                return Command(perf_counter() - start, peak / 2**20)
            except subprocess.TimeoutExpired:
                with suppress(psutil.NoSuchProcess):
                    root = psutil.Process(process.pid)
                    peak = max(peak, sum(each.memory_info().rss for each in (root, *root.children(True))))


def print_table(title: str, header: Sequence[object], rows: Iterable[Sequence[object]]) -> None:
    """Markdown, a row at a time."""
    print(f"\n{title}\n\n| {' | '.join(map(str, header))} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
