"""Other Gibbs samplers, each on one core. Loading the corpus is left out of their time where it can be."""

import shutil
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np
from numpy.typing import NDArray

from topicproof.python_udfs.corpus import Corpus

from .measuring import token_lists

ALPHA, BETA = 0.1, 0.01


@dataclass(frozen=True)
class Trained:
    """One model. `log_likelihood` is the joint per token."""

    seconds: float
    log_likelihood: float
    topic_terms: NDArray
    alpha: NDArray | float


def _by_term(weights: NDArray, vocabulary: list[str], corpus: Corpus) -> NDArray:
    topic_terms = np.full((len(weights), corpus.n_terms), 1e-12)
    topic_terms[:, [int(term[1:]) for term in vocabulary]] = weights
    return topic_terms / topic_terms.sum(axis=1, keepdims=True)


def with_tomotopy(corpus: Corpus, k: int, sweeps: int, learn: bool) -> Trained:
    """It learns alpha, and never beta."""
    import tomotopy

    model = tomotopy.LDAModel(k=k, alpha=ALPHA, eta=BETA, seed=1)
    model.optim_interval = 20 if learn else 0
    for tokens in token_lists(corpus):
        model.add_doc(tokens)
    start = perf_counter()
    model.train(sweeps, workers=1)
    seconds = perf_counter() - start
    weights = np.array([model.get_topic_word_dist(topic) for topic in range(k)])
    return Trained(seconds, model.ll_per_word, _by_term(weights, list(model.used_vocabs), corpus), model.alpha)


def with_topica(corpus: Corpus, k: int, sweeps: int, learn: bool) -> Trained:
    import topica

    documents = topica.Corpus.from_documents(token_lists(corpus))
    model = topica.LDA(k, alpha_sum=ALPHA * k, beta=BETA, optimize_interval=20 * learn, burn_in=10, seed=1)
    start = perf_counter()
    model.fit(
        documents,
        iters=sweeps,
        num_samples=1,
        sample_interval=1,
        keep_theta_draws=False,
        progress=False,
        check_every=sweeps,
    )
    seconds = perf_counter() - start
    topic_terms = _by_term(np.array(model.topic_word), model.vocabulary, corpus)
    return Trained(seconds, model.log_likelihood() / len(corpus.words), topic_terms, np.array(model.alpha))


def with_mallet(corpus: Corpus, k: int, sweeps: int, learn: bool) -> Trained:
    """Its time includes starting Java."""
    with TemporaryDirectory() as folder:

        def mallet(arguments: str) -> str:
            command = ["mallet", *arguments.split()]
            return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stderr

        Path(folder, "texts").write_text("".join(f"d x {' '.join(tokens)}\n" for tokens in token_lists(corpus)))
        mallet(r"import-file --input texts --output corpus --keep-sequence --token-regex \S+")
        start = perf_counter()
        log = mallet(
            f"train-topics --input corpus --num-topics {k} --num-iterations {sweeps} --alpha {ALPHA * k} --beta {BETA} "
            f"--optimize-interval {20 * learn} --optimize-burn-in 10 --random-seed 1 --show-topics-interval 0 "
            "--topic-word-weights-file weights --output-topic-keys keys"
        )
        seconds = perf_counter() - start
        cells = np.loadtxt(Path(folder, "weights"), dtype=str, delimiter="\t").reshape(k, -1, 3)
        alpha = np.loadtxt(Path(folder, "keys"), usecols=1, delimiter="\t")
    topic_terms = _by_term(cells[:, :, 2].astype(float), list(cells[0, :, 1]), corpus)
    return Trained(seconds, float(log.rpartition("LL/token:")[2].split()[0]), topic_terms, alpha)


_R_SCRIPT = """
counts <- read.table("counts")
matrix <- slam::simple_triplet_matrix(counts[[1]], counts[[2]], counts[[3]])
colnames(matrix) <- seq_len(ncol(matrix))
control <- list(alpha = {alpha}, delta = {beta}, iter = {sweeps}, seed = 1)
seconds <- system.time(model <- topicmodels::LDA(matrix, {k}, "Gibbs", control))[["elapsed"]]
write.table(exp(model@beta), "weights", row.names = FALSE, col.names = FALSE)
in_docs <- table(rep(matrix$i, matrix$v)[order(rep(matrix$i, matrix$v))], factor(model@z, seq_len({k})))
of_topics <- sum(lgamma(in_docs + {alpha}) - lgamma({alpha})) +
    sum(lgamma({k} * {alpha}) - lgamma(rowSums(in_docs) + {k} * {alpha}))
cat(seconds, model@loglikelihood + of_topics)
"""


def with_r_topicmodels(corpus: Corpus, k: int, sweeps: int, learn: bool) -> Trained:
    """Its Gibbs sampler never learns priors. It reports ln p(words | topics), so ln p(topics) is added."""
    used, words = np.unique(corpus.words, return_inverse=True)
    counts = Corpus(words, corpus.offsets, len(used)).term_counts().tocoo()
    with TemporaryDirectory() as folder:
        np.savetxt(Path(folder, "counts"), np.column_stack([counts.row + 1, counts.col + 1, counts.data]), "%d")
        Path(folder, "fit.R").write_text(_R_SCRIPT.format(alpha=ALPHA, beta=BETA, sweeps=sweeps, k=k))
        seconds, joint = map(float, subprocess.check_output(["Rscript", "fit.R"], cwd=folder).split())
        topic_terms = _by_term(np.loadtxt(Path(folder, "weights")), [f"w{term}" for term in used], corpus)
    return Trained(seconds, joint / len(corpus.words), topic_terms, ALPHA)


def installed_peers() -> dict[str, Callable[[Corpus, int, int, bool], Trained]]:
    probe = ["Rscript", "-e", "library(topicmodels)"]
    has_r = shutil.which("Rscript") and not subprocess.run(probe, capture_output=True).returncode
    peers = {
        "tomotopy": (with_tomotopy, find_spec("tomotopy")),
        "topica": (with_topica, find_spec("topica")),
        "MALLET": (with_mallet, shutil.which("mallet")),
        "R topicmodels": (with_r_topicmodels, has_r),
    }
    return {name: train for name, (train, is_installed) in peers.items() if is_installed}
