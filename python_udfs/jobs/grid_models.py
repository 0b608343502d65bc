"""Stage: fit every run of every configuration under [models]."""

from typing import Any

from topicproof.errors import InputError
from topicproof.jobs import Context, Stage, Tables

from ..grid import Run, runs_of
from ..sampler.chains import in_batches
from .model_store import MODEL_TABLES, ModelInfo, model_tables
from .tokens import corpus_digest, load_corpus


def _fit_batch(shared: Any, batch: list[tuple[str, Run]]) -> dict[str, Tables]:
    from ..sampler.batch import fit_chains

    corpus, presence = shared
    first = batch[0][1]
    fits = fit_chains([run.chain(corpus) for _, run in batch], first.configuration.k, first.sweeps, first.lanes)
    return {key: model_tables(_describe(run), fit, presence) for (key, run), fit in zip(batch, fits, strict=True)}


def _describe(run: Run) -> ModelInfo:
    setup = run.configuration
    learned = setup.alpha is None, setup.beta is None
    return ModelInfo(run.model_id, setup.k, "grid", setup.name, run.number, run.sweeps, *learned)


def _run(context: Context) -> None:
    models = context.settings.models
    assert models
    tokens = corpus_digest(context)
    missing = context.missing({context.key(tokens, run): run for run in runs_of(models, context.settings.seed)})
    if not missing:
        return
    from ..topic_quality import term_presence

    corpus = load_corpus(context)
    if max(models.k) > len(corpus.words):
        raise InputError(
            f"study.toml, models.k: {max(models.k)} topics are more than the {len(corpus.words)} tokens "
            "that the texts hold. Choose a smaller k."
        )
    batches = []
    for k in sorted(set(models.k), reverse=True):
        if runs := [(key, run) for key, run in missing.items() if run.configuration.k == k]:
            batches += in_batches(runs, corpus, k, context.workers.count, runs[0][1].lanes)
    for fitted in context.map(_fit_batch, (corpus, term_presence(corpus)), batches, len(batches)):
        for key, tables in fitted.items():
            context.save(key, tables)


STAGE = Stage(
    "grid_models",
    "Fit the models",
    MODEL_TABLES,
    _run,
    is_on=lambda settings: settings.models,
    needs=("tokens",),
    provides=("models",),
)
