"""Stage: score the late documents with the models as they are. A job is one model and one batch."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from topicproof.jobs import Context, Stage, Tables

from ..corpus import Corpus
from .model_store import labelled, list_models, load_topic_terms, row_lists

TABLES = {"fitted.late_shares": "model_id varchar, doc_id varchar, shares float[]"}
_SCORABLE = "from fitted.late_tokens where excluded_reason is null"

Unit = tuple[str, dict[str, Any], NDArray[np.float32], pa.Table]


def _score(_: None, unit: Unit) -> tuple[str, Tables]:
    from ..sampler.inference import infer_shares

    key, model, topic_terms, batch = unit
    words, lengths = pc.list_flatten(batch["terms"]).to_numpy(), pc.list_value_length(batch["terms"]).to_numpy()
    corpus = Corpus.from_lengths(words, lengths, topic_terms.shape[1])
    shares = infer_shares(corpus, topic_terms, np.array(model["topic_alphas"]))
    rows = {"doc_id": batch["doc_id"], "shares": row_lists(shares)}
    return key, {"fitted.late_shares": labelled(rows, model_id=model["model_id"])}


def _units(context: Context, missing: dict[str, tuple[dict[str, Any], str]]) -> Iterator[Unit]:
    batches = {
        batch: context.read(f"select doc_id, terms {_SCORABLE} and job_key = ?", batch)
        for batch in {batch for _, batch in missing.values()}
    }
    for model, keys in groupby(missing, lambda key: missing[key][0]):
        topic_terms = load_topic_terms(context, model["model_id"])
        assert topic_terms is not None
        yield from ((key, model, topic_terms, batches[missing[key][1]]) for key in keys)


def _run(context: Context) -> None:
    # An imported model saw the texts through another program's preprocessing, which cannot be repeated here.
    models = [model for model in list_models(context) if model["origin"] != "imported"]
    batches = context.read(f"select distinct job_key {_SCORABLE} order by 1")["job_key"].to_pylist()
    missing = context.missing(
        {
            context.key(model["job_key"], model["model_id"], batch): (model, batch)
            for model in models
            for batch in batches
        }
    )
    if missing:
        for key, tables in context.map(_score, None, _units(context, missing), len(missing)):
            context.save(key, tables)


STAGE = Stage(
    "late_shares",
    "Score the late documents",
    TABLES,
    _run,
    is_on=lambda settings: settings.late_documents,
    needs=("late_tokens", "models"),
)
