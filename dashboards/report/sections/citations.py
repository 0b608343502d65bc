"""Guided against unguided models, and how the citations were used."""

from collections.abc import Iterator

from ...charts import citations as charts
from ...queries import citations as queries
from ...warehouse import Warehouse
from ..section import Block, Figure, Section, Table


def results(warehouse: Warehouse) -> Iterator[Block]:
    model_id, split = queries.guided_model(warehouse), queries.reported_split(warehouse)
    which = "held-out" if split == "held_out" else "training"
    if split == "held_out":
        caption = "Kappa of held-out citations in unguided and guided models. Bars are means."
        yield Figure(charts.comparison(queries.comparison(warehouse)), caption)
    yield Figure(charts.funnel(queries.funnel(warehouse)), "The funnel's candidates at each cull.")
    yield Figure(
        charts.flow(queries.flow(warehouse, model_id, split)),
        f"Where each topic's {which} citations lead in {model_id}.",
    )
    yield Table(queries.topic_fit(warehouse, model_id, split), f"The topics of {model_id} on {which} citations.")
    yield Table(queries.counts(warehouse), "What became of the links that were read.")


def methods(warehouse: Warehouse) -> str:
    links = dict(warehouse.connection.execute("select outcome, n_links from citation_counts").fetchall())
    (weight,) = warehouse.rows("from citation_weights where is_used")
    stages = warehouse.rows(
        """
        select sweeps, criterion, count(*) as entered, count(*) filter (where is_kept) as kept
        from citation_funnel group by stage, sweeps, criterion order by stage
        """
    )
    culls = ", then ".join(
        f"{stage['kept']:,} after {stage['sweeps']:,} sweeps (by {stage['criterion'].replace('_', ' ')})"
        for stage in stages
    )
    source = (
        "was learned on a validation part of the training citations" if weight["n_starts"] else "was set in advance"
    )
    return (
        f"Citations were split by citing document into {links['training']:,} for training and "
        f"{links.get('held out', 0):,} that were held out from fitting and selection. Each document was assigned to "
        "its largest topic, and agreement between citing and cited documents was measured by Cohen's kappa. "
        f"Following Weatherson, {stages[0]['entered']:,} random starts with {warehouse.setting('citations.k')} topics "
        f"were culled on the training citations to {culls}. Further models were fitted with a prior that favours the "
        f"topics of a document's neighbours in the training citations; its weight, {weight['weight']:.3g}, {source}."
    )


SECTION = Section("Citations", 60, results, methods, queries.NEEDS)
