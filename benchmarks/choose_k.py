"""Choosing k and finding repeats: `python -m benchmarks.choose_k [planted] [sweep] [repeats]`.

planted   whether the shortlist holds the true k
sweep     the time of the 3 to 100 sweep on nhs_fft, which needs TOPICPROOF_SHARED
repeats   the time and memory of finding repeats among a million short texts
"""

import os
import resource
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tests.support.planted import planted
from tests.support.studies import private_sql, run_stages, write_study
from topicproof.python_udfs.text.duplicates import find_repeats
from topicproof.settings.text import Text
from topicproof.warehouse.dbt import run_dbt

_CORPORA: dict[str, dict] = {
    "small": {"k": 5, "n_docs": 200, "n_terms": 300, "length": 25},
    "short answers": {"k": 8, "n_docs": 1000, "n_terms": 500, "length": 8, "alpha": 0.1},
    "uneven topics": {"k": 6, "n_docs": 400, "n_terms": 400, "alpha": 0.6 / np.arange(1, 7)},
    "mixed documents": {"k": 7, "n_docs": 300, "n_terms": 400, "length": 40, "alpha": 0.5, "beta": 0.1},
    "more topics": {"k": 12, "n_docs": 500, "n_terms": 800, "alpha": 0.1},
}


def shortlists(folder: Path) -> None:
    for seed, (name, design) in enumerate(_CORPORA.items(), 100):
        study = write_study(folder, "[choose_k]\nrange = [2, 16]\n", documents=planted(**design, seed=seed).documents)
        run_stages(study)
        run_dbt(folder, ["run", "--select", "+k_shortlist"])
        sizes = private_sql(study, "select k from k_shortlist order by k").k.tolist()
        best = private_sql(study, "select k from k_sweep order by perplexity").k[0]
        print(f"{name}: planted {design['k']}, shortlist {sizes}, lowest perplexity at {best}", flush=True)


def sweep(folder: Path) -> None:
    documents = Path(os.environ["TOPICPROOF_SHARED"]).resolve() / "corpora/nhs_fft/documents.csv"
    study = write_study(folder, f"[documents]\npath = '{documents}'\n[choose_k]\nrange = [3, 100]\n")
    start = perf_counter()
    findings = study.run().findings
    print(*findings, f"The whole run took {perf_counter() - start:.0f} s.", sep="\n")


def repeats(_: Path) -> None:
    """Texts of 5 to 25 words; 5% are copies and 15% retweets."""
    generator, words = np.random.default_rng(0), pa.array([f"w{n}{'' if n % 9 else ','}" for n in range(50_000)])
    parts = []
    for _part in range(80):
        ends = np.append(0, generator.integers(5, 26, 10_000).cumsum())
        drawn = words.take(generator.zipf(1.2, ends[-1]) % len(words))
        parts.append(pc.binary_join(pa.ListArray.from_arrays(ends, drawn), " "))
    parts += parts[:5] + [pc.binary_join_element_wise("RT @a: ", part, "…", "") for part in parts[5:20]]
    texts = pa.concat_arrays(parts).cast(pa.large_string())
    find_repeats(texts[:1000], Text())
    before, start = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, perf_counter()
    kinds = find_repeats(texts, Text())[1]
    seconds, grown = perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before
    print(f"{len(texts):,} texts: {seconds:.1f} s, peak memory up {grown / 1024:.0f} MB, {dict(Counter(kinds))}")


if __name__ == "__main__":
    measures = {"repeats": repeats, "planted": shortlists, "sweep": sweep}
    for chosen in sys.argv[1:] or measures:
        with TemporaryDirectory() as scratch:
            measures[chosen](Path(scratch))
