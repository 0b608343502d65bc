"""The tables that hold topic models, whatever their origin: writing a model, and reading it back."""

from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from topicproof.jobs import Context

from ..sampler.chains import Fit

if TYPE_CHECKING:
    from scipy.sparse import csc_array

# Shares and probabilities are lists, a tenth the size of a row per value. Topics count from 1.
MODEL_TABLES = {
    "fitted.models": "model_id varchar, k integer, origin varchar, configuration varchar, run integer, "
    "sweeps integer, learns_alpha boolean, learns_beta boolean, alpha double, beta double, "
    "topic_alphas double[], log_likelihood double",
    "fitted.shares": "model_id varchar, doc integer, shares float[]",
    "fitted.topic_terms": "model_id varchar, topic integer, probabilities float[]",
    "fitted.topic_quality": "model_id varchar, topic integer, coherence double, npmi double, exclusivity double",
    "fitted.leading_terms": "model_id varchar, topic integer, term_id integer, probability float, frex double",
    "fitted.traces": "model_id varchar, sweep integer, log_likelihood double",
}
_LEADING_TERMS = 30


@dataclass(frozen=True)
class ModelInfo:
    """Runs that differ only in their random start share a `configuration`."""

    model_id: str
    k: int
    origin: str
    configuration: str
    run: int = 1
    sweeps: int | None = None
    learns_alpha: bool | None = None
    learns_beta: bool | None = None


def row_lists(matrix: NDArray) -> pa.Array:
    """Each row as a list of floats."""
    return pa.FixedSizeListArray.from_arrays(np.ravel(matrix).astype(np.float32, copy=False), matrix.shape[1])


def matrix_of(lists: pa.ChunkedArray) -> NDArray:
    """The inverse of `row_lists`."""
    return pc.list_flatten(lists).to_numpy().reshape(len(lists), -1 if len(lists) else 0)


def labelled(columns: dict[str, Any] | pa.Table, **constants: object) -> pa.Table:
    """A table of the columns, with further columns that hold one value."""
    table = columns if isinstance(columns, pa.Table) else pa.table(columns)
    for name, value in constants.items():
        table = table.append_column(name, pa.repeat(value, table.num_rows))
    return table


def term_tables(model_id: str, topic_terms: NDArray, presence: "csc_array") -> dict[str, pa.Table]:
    """All that follows from a (k, n_terms) matrix. dbt ranks the leading terms."""
    from ..topic_quality import top_columns, topic_quality

    quality, topics = topic_quality(topic_terms, presence), np.arange(1, len(topic_terms) + 1)
    is_leading = np.zeros(topic_terms.shape, bool)
    for scores in (topic_terms, quality.frex):
        np.put_along_axis(is_leading, top_columns(scores, _LEADING_TERMS), True, axis=1)
    rows, term_ids = np.nonzero(is_leading)
    tables = {
        "fitted.topic_terms": {"topic": topics, "probabilities": row_lists(topic_terms)},
        "fitted.topic_quality": {
            "topic": topics,
            "coherence": quality.coherence,
            "npmi": quality.npmi,
            "exclusivity": quality.exclusivity,
        },
        "fitted.leading_terms": {
            "topic": rows + 1,
            "term_id": term_ids,
            "probability": topic_terms[is_leading],
            "frex": quality.frex[is_leading],
        },
    }
    return {name: labelled(columns, model_id=model_id) for name, columns in tables.items()}


def model_tables(info: ModelInfo, fit: Fit, presence: "csc_array") -> dict[str, pa.Table]:
    """The rows of one fitted model. `presence` is `term_presence(corpus)`."""
    is_symmetric = np.ptp(fit.alpha) == 0
    priors = {"alpha": fit.alpha[0] if is_symmetric else fit.alpha.mean(), "beta": fit.beta}
    model = asdict(info) | priors | {"topic_alphas": fit.alpha, "log_likelihood": fit.log_likelihood}
    shares = {"doc": np.arange(len(fit.doc_topics), dtype=np.int32), "shares": row_lists(fit.doc_topics)}
    trace = {"sweep": list(fit.trace), "log_likelihood": list(fit.trace.values())}
    return term_tables(info.model_id, fit.topic_terms, presence) | {
        "fitted.models": pa.Table.from_pylist([model]),
        "fitted.shares": labelled(shares, model_id=info.model_id),
        "fitted.traces": labelled(trace, model_id=info.model_id),
    }


def list_models(context: Context) -> list[dict[str, Any]]:
    """The rows of `fitted.models`. A model's `job_key` changes whenever the model does."""
    return context.read("select * from fitted.models order by origin, k, configuration, run").to_pylist()


def load_shares(context: Context, model_id: str) -> NDArray[np.float32]:
    """(n_docs, k) by `doc`. A row is NaN where an imported model lacks the document."""
    found = context.read("select doc, shares from fitted.shares where model_id = ?", model_id)
    n_docs = context.read("select count(*) as n from fitted.tokens")["n"][0].as_py()
    rows = matrix_of(found["shares"])
    shares = np.full((n_docs, rows.shape[1]), np.nan, np.float32)
    shares[found["doc"].to_numpy()] = rows
    return shares


def load_topic_terms(context: Context, model_id: str) -> NDArray[np.float32] | None:
    """(k, n_terms), or None for a model that was imported without its terms."""
    found = context.read("select probabilities from fitted.topic_terms where model_id = ? order by topic", model_id)
    return matrix_of(found["probabilities"]) if found.num_rows else None
