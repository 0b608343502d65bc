"""Stage: learn the citation prior's weight, and fit guided runs beside unguided ones from the same starts."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING, Any

from topicproof.errors import InputError
from topicproof.jobs import Context, Stage, Tables
from topicproof.settings.citations import Citations
from topicproof.settings.models import Models

from ..citations.prior import TRIAL_STARTS, TRIAL_SWEEPS, TRIAL_WEIGHTS, choose_weight, fit_guided, neighbours
from ..citations.scores import Agreement, Links, agreement
from ..corpus import Corpus
from ..grid import Configuration, Run, configurations, runs_of
from ..sampler.chains import Fit, in_batches, suits_lanes
from ..seeds import seed_of
from .citation_split import training_digest, training_links
from .model_store import MODEL_TABLES, ModelInfo, model_tables
from .tokens import corpus_digest, load_corpus

if TYPE_CHECKING:
    from scipy.sparse import csc_array, csr_array

TABLES = MODEL_TABLES | {
    "fitted.weight_trials": "weight double, start integer, same_topic_share double, kappa double, chance_error double",
    "fitted.citation_weight": "weight double",
}


@dataclass(frozen=True)
class WeightedRun:
    run: Run
    weight: float
    is_baseline: bool = False


# What to keep of a fit. Its first argument is whatever else it needs.
Keep = Callable[[Any, WeightedRun, Fit], Tables]


def load_corpus_for(context: Context, k: int) -> Corpus:
    corpus = load_corpus(context)
    if k > corpus.n_docs:
        raise InputError(
            f"study.toml, citations.k: {k} topics are more than the {corpus.n_docs} modelled documents. "
            "Choose a smaller k."
        )
    return corpus


def _trial_row(validation: Links, job: WeightedRun, fit: Fit) -> Tables:
    row = asdict(agreement(fit.doc_topics, validation)) | {"weight": job.weight, "start": job.run.number}
    return {"fitted.weight_trials": {name: [value] for name, value in row.items()}}


def _model_rows(presence: "csc_array", job: WeightedRun, fit: Fit) -> Tables:
    run, setup = job.run, job.run.configuration
    prefix, origin = ("", "grid") if job.is_baseline else ("prior_", "citation_prior")
    info = ModelInfo(prefix + run.model_id, setup.k, origin, prefix + setup.name, run.number, run.sweeps, True, True)
    return model_tables(info, fit, presence)


def _fit_batch(
    shared: tuple[Corpus, "csr_array", Keep, Any], batch: list[tuple[str, WeightedRun]]
) -> dict[str, Tables]:
    corpus, graph, keep, needed = shared
    first = batch[0][1].run
    chains, weights = [job.run.chain(corpus) for _, job in batch], [job.weight for _, job in batch]
    fits = fit_guided(chains, weights, graph, first.configuration.k, first.sweeps, first.lanes)
    return {key: keep(needed, job, fit) for (key, job), fit in zip(batch, fits, strict=True)}


def _fit_missing(
    context: Context, jobs: dict[str, WeightedRun], part: str | None, keep: Keep, needed: Callable[[Corpus], Any]
) -> None:
    """The runs share their size, sweeps and layout. They are guided by one part of the training links, or by all."""
    if not (missing := list(context.missing(jobs).items())):
        return
    first = missing[0][1].run
    corpus = load_corpus_for(context, first.configuration.k)
    shared = corpus, neighbours(training_links(context, part), corpus.n_docs), keep, needed(corpus)
    batches = in_batches(missing, corpus, first.configuration.k, context.workers.count, first.lanes)
    for fitted in context.map(_fit_batch, shared, batches, len(batches)):
        for key, tables in fitted.items():
            context.save(key, tables)


def _learn_weight(context: Context, section: Citations, inputs: object) -> float:
    setup, sweeps = Configuration(section.k, None, None), min(TRIAL_SWEEPS, section.sweeps)
    lanes = suits_lanes(section.k, len(TRIAL_WEIGHTS))
    # Every weight is tried from the same starts, whose luck then cancels.
    starts = (
        Run(setup, number, sweeps, lanes, seed_of(context.settings.seed, "weight trial", section.k, number))
        for number in range(1, TRIAL_STARTS + 1)
    )
    trials = [WeightedRun(start, weight) for start in starts for weight in TRIAL_WEIGHTS]
    jobs = {context.key("trial", inputs, trial): trial for trial in trials}
    _fit_missing(context, jobs, "trial", _trial_row, lambda corpus: training_links(context, "validation"))
    rows = context.read("from fitted.weight_trials where job_key in (select unnest(?)) order by start", list(jobs))
    found = defaultdict(list)
    for row in rows.to_pylist():
        found[row["weight"]].append(Agreement(row["same_topic_share"], row["kappa"], row["chance_error"]))
    return choose_weight(found)


def _presence(corpus: Corpus) -> "csc_array":
    from ..topic_quality import term_presence

    return term_presence(corpus)


def _run(context: Context) -> None:
    settings, section = context.settings, context.settings.citations
    assert section
    tokens, links = corpus_digest(context), training_digest(context)
    weight = _learn_weight(context, section, (tokens, links)) if section.weight is None else section.weight
    context.once([weight], lambda: {"fitted.citation_weight": {"weight": [weight]}})
    runs = runs_of(Models(k=[section.k], runs=section.runs, sweeps=section.sweeps), settings.seed)
    guided = [WeightedRun(run, weight) for run in runs]
    jobs = {context.key(tokens, links if weight else None, job): job for job in guided}
    # [models] may already fit the unguided runs, under the same names.
    if not settings.models or runs[0].configuration not in configurations(settings.models):
        unguided = [replace(job, weight=0.0, is_baseline=True) for job in guided]
        jobs |= {context.key(tokens, job): job for job in unguided}
    _fit_missing(context, jobs, None, _model_rows, _presence)


STAGE = Stage(
    "citation_prior",
    "Fit the models with a citation prior",
    TABLES,
    _run,
    is_on=lambda settings: settings.citations,
    needs=("citation_split",),
    provides=("models",),
    version=2,
)
