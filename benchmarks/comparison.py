"""Time and memory of comparing models.

    python -m benchmarks.comparison veitch    4 alphas x 10 runs at k = 30 on gop_debate_tweets, with its results
    python -m benchmarks.comparison scale     200 models of k = 30 on 10,000 generated documents, and then 8 more

The first needs TOPICPROOF_SHARED. Run `topicproof demo` once beforehand, so that the sampler is compiled.
"""

import argparse
import gzip
import json
import os
import resource
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np

from topicproof import Study
from topicproof.warehouse import private_folder

_STUDY = '[documents]\npath = "documents.csv"\n[models]\nk = 30\nalpha = {alphas}\nruns = {runs}\nsweeps = {sweeps}\n'
_BY_ALPHA = """
    select
        alpha,
        round(count(*) filter (where stability > 0.5) / count(distinct model_id), 1) as stable_topics,
        round(avg(rerun_similarity) filter (where measure = 'correlation'), 2) as correlation,
        round(avg(rerun_similarity) filter (where measure = 'cosine'), 2) as cosine,
        round(avg(rerun_similarity) filter (where measure = 'proximity'), 2) as proximity
    from (
        select model_id, stability, null as measure, null as rerun_similarity from topics
        union all
        select distinct model_a, null, measure, rerun_similarity from model_comparisons
    ) inner join models using (model_id)
    group by alpha order by alpha
"""
_COMMONEST = """
    select name, n_models, list(n_yielding order by configuration) as by_alpha, count(*) over () as n_metatopics
    from metatopics inner join metatopic_yields using (metatopic)
    group by name, n_models order by n_models desc, name limit 8
"""


def _timed_run(folder: Path, **models: object) -> Study:
    (folder / "study.toml").write_text(_STUDY.format(**models), encoding="utf-8")
    study, start = Study(folder), perf_counter()
    study.run(quiet=True)
    print(f"Whole run: {perf_counter() - start:.0f} s")
    (row,) = study.arrow("select timings from meta.runs order by run_id desc limit 1").to_pylist()
    timings = dict(row["timings"])
    nodes = json.loads((private_folder(folder) / "target" / "run_results.json").read_text())["results"]
    slowest = sorted(nodes, key=lambda node: -node["execution_time"])[:4]
    print(f"  fits {timings['grid_models']:.1f} s; comparison {timings['comparisons']:.1f} s")
    print(f"  dbt, all subjects: {timings['dbt']:.1f} s, of which")
    for node in slowest:
        print(f"    {node['unique_id'].split('.')[2]} {node['execution_time']:.1f} s")
    unit = 1 if sys.platform == "darwin" else 1024
    own, dbt = (resource.getrusage(who).ru_maxrss * unit for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    print(f"  peak memory so far: Python {own / 1e9:.2f} GB, dbt {dbt / 1e9:.2f} GB")
    return study


def veitch(folder: Path, sweeps: int) -> None:
    tweets = Path(os.environ["TOPICPROOF_SHARED"]) / "corpora" / "gop_debate_tweets" / "documents.csv.gz"
    (folder / "documents.csv").write_bytes(gzip.decompress(tweets.read_bytes()))
    study = _timed_run(folder, alphas=[0.2, 0.01, 0.05, 1.0], runs=10, sweeps=sweeps)
    print(*study.findings(), sep="\n")
    for query in (_BY_ALPHA, _COMMONEST):
        print(study.sql(query).to_string(index=False))


def scale(folder: Path, sweeps: int) -> None:
    """Documents of 15 tokens: the shorter they are, the cheaper the fits that the comparison is held against."""
    generator = np.random.default_rng(1)
    words = np.array(["".join(generator.choice(list("bdfgklmnprtvz"), 7)) for _ in range(5000)])
    terms = generator.dirichlet(np.full(len(words), 0.05), 30)
    texts = (" ".join(generator.choice(words, 15, p=mix @ terms)) for mix in generator.dirichlet([0.05] * 30, 10_000))
    (folder / "documents.csv").write_text("doc_id,text\n" + "".join(f"{n},{text}\n" for n, text in enumerate(texts)))
    alphas = [round(0.02 * step, 2) for step in range(1, 27)]
    print("200 models")
    _timed_run(folder, alphas=alphas[:-1], runs=8, sweeps=sweeps)
    print("One more configuration")
    _timed_run(folder, alphas=alphas, runs=8, sweeps=sweeps)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("design", choices=["veitch", "scale"])
    parser.add_argument("--sweeps", type=int, default=1000)
    arguments = parser.parse_args()
    with TemporaryDirectory() as temporary:
        {"veitch": veitch, "scale": scale}[arguments.design](Path(temporary), arguments.sweeps)
