"""Stage: put the imported models beside those fitted here, so that everything judges them alike."""

from dataclasses import asdict
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from topicproof.errors import InputError
from topicproof.jobs import Context, Stage, Tables

from .model_store import MODEL_TABLES, ModelInfo, labelled, matrix_of, term_tables
from .tokens import load_corpus, load_lexicon

TABLES = {
    **MODEL_TABLES,
    "fitted.imported_terms": "model_id varchar, topic integer, matched_weight double, missing_reason varchar",
}
# A repeated text has one row of shares: its original's, or else the first that the file has for it.
_SHARES = """
    select doc, shares
    from raw.imported_shares
    join fitted.documents using (doc_id)
    join raw.documents as records using (doc_id)
    where model_id = ? and missing_reason is null and doc is not null
    qualify row_number() over (partition by doc order by records.position) = 1
    order by doc
"""


def _terms(context: Context, model_id: str) -> dict[str, Any]:
    """Term weights over our own vocabulary, on which coherence and word-based alignments are computed."""
    from ..foreign_terms import match_terms
    from ..topic_quality import TOP_TERMS, term_presence

    found = context.read("select term, weights from raw.imported_terms where model_id = ? order by all", model_id)
    if not found.num_rows:
        return {}
    presence, weights = term_presence(load_corpus(context)), matrix_of(found["weights"])
    lexicon = load_lexicon(context.read)
    matched = match_terms(found["term"].to_pylist(), lexicon, context.settings.text, np.diff(presence.indptr))
    ours = np.zeros((presence.shape[1], weights.shape[1]))
    np.add.at(ours, matched[matched >= 0], weights[matched >= 0])
    totals, is_short = ours.sum(axis=0), np.count_nonzero(ours, axis=0) < min(TOP_TERMS, len(ours))
    # Exclusivity ranks a term among all others, so it means nothing for a list of top terms.
    lengths = np.count_nonzero(weights, axis=0)
    is_truncated = np.median(lengths) == lengths.max() < len(weights)

    tables, reasons = {}, np.full(len(totals), None)
    if totals.all():
        tables = term_tables(model_id, (ours / totals).T, presence)
        tables["fitted.leading_terms"] = tables["fitted.leading_terms"].filter(pc.field("probability") > 0)
        quality = tables["fitted.topic_quality"]
        for name, unknown in (("coherence", is_short), ("npmi", is_short), ("exclusivity", is_short | is_truncated)):
            masked = pa.array(quality[name].to_numpy(), mask=unknown)
            quality = quality.set_column(quality.column_names.index(name), name, masked)
        tables["fitted.topic_quality"] = quality
        reasons[:] = "exclusivity needs every term's weight, and only the top terms are given" if is_truncated else None
        reasons[is_short] = f"fewer than {TOP_TERMS} of the topic's terms are in the study's vocabulary"
    else:
        reasons[:] = "a topic of this model has no term that is in the study's vocabulary"
    topics = {
        "topic": np.arange(1, len(totals) + 1),
        "matched_weight": totals,
        "missing_reason": pa.array(reasons, pa.string()),
    }
    return tables | {"fitted.imported_terms": labelled(topics, model_id=model_id)}


def _import(context: Context, source: dict[str, Any]) -> Tables:
    model_id, alphas = source["model_id"], source["topic_alphas"]
    shares = context.read(_SHARES, model_id)
    if shares.num_rows < 2:
        raise InputError(
            f'study.toml, imports: "{model_id}" has shares for {shares.num_rows} of the documents that have usable '
            "text, and needs two. Check its ids, and the settings under [text]."
        )
    priors = {"alpha": np.mean(alphas) if alphas else None, "beta": source["beta"], "topic_alphas": alphas}
    return _terms(context, model_id) | {
        "fitted.models": pa.Table.from_pylist(
            [asdict(ModelInfo(model_id, source["k"], "imported", model_id)) | priors]
        ),
        "fitted.shares": labelled(shares, model_id=model_id),
    }


def _run(context: Context) -> None:
    tokens = context.digest("select job_key from fitted.text_settings")
    sources = context.read("from raw.imports order by model_id").to_pylist()
    for key, source in context.missing({context.key(one["job_key"], tokens): one for one in sources}).items():
        context.save(key, _import(context, source))


STAGE = Stage(
    "imported_models",
    "Add the imported models",
    TABLES,
    _run,
    is_on=lambda settings: settings.imports,
    needs=("tokens",),
    provides=("models",),
)
