"""The sweep over the number of topics."""

from collections.abc import Iterator

from ...charts import choose_k as charts
from ...queries import choose_k as queries
from ...warehouse import Warehouse
from ..section import Block, Figure, Section, Table


def results(warehouse: Warehouse) -> Iterator[Block]:
    curves = queries.curves(warehouse)
    yield Table(queries.shortlist(warehouse), "The shortlisted numbers of topics.")
    yield Figure(charts.raw(curves), "Each measure's mean and range over folds. Dots mark the shortlist.")
    yield Figure(charts.standardised(curves), "The measures as z-scores over the sizes tried, smoothed by LOESS.")
    yield Figure(charts.changes(curves), "The change in each z-score per added topic, smoothed by LOESS.")


def methods(warehouse: Warehouse) -> str:
    (tried,) = warehouse.rows(
        "select count(distinct k) as n, min(k) as low, max(k) as high, max(fold) as folds from k_fold_scores"
    )
    return (
        f"We compared {tried['n']} numbers of topics from {tried['low']} to {tried['high']} by {tried['folds']}-fold "
        "cross-validation. Coherence, NPMI and exclusivity were taken over each topic's ten most probable terms on "
        "the training folds. Perplexity was estimated on the held-out fold by document completion: each half of a "
        "document was scored by the shares inferred from its other half. Curves were smoothed by local linear "
        f"regression with a span of {warehouse.setting('choose_k.span')}."
    )


SECTION = Section("The number of topics", 15, results, methods, queries.SWEEP)
