"""The preferred model's topics by group and over time."""

from collections.abc import Iterator

from ...charts import groups as charts
from ...needs import Needs
from ...queries import groups as queries
from ...warehouse import Warehouse
from ..section import Block, Figure, Section, Table

_MOST_FIGURES = 4


def results(warehouse: Warehouse) -> Iterator[Block]:
    model_id = warehouse.preferred_model
    for field in queries.fields(warehouse)[:_MOST_FIGURES]:
        caption = f"Prevalence by {field}. A star marks a significant difference from the other groups."
        yield Figure(charts.grid(queries.prevalence(warehouse, model_id, field)), caption)
    yield Table(
        queries.significant_differences(warehouse, model_id),
        "The clearest cases of a group with more of a topic than the other groups, with intervals.",
    )
    periods = queries.over_time(warehouse, model_id)
    if not periods.empty:
        yield Figure(charts.courses(periods), "Prevalence over time, with intervals. Blue marks a significant trend.")
        yield Table(queries.trends(warehouse, model_id), "Each topic's linear trend, in share per year.")


def methods(warehouse: Warehouse) -> str:
    level, n_fields = float(warehouse.setting("groups.level") or 0.95), len(queries.fields(warehouse))
    period = warehouse.value("select period from group_fields where period is not null")
    splits = [f"the groups of {n_fields} metadata column{'s' * (n_fields > 1)}"] * bool(n_fields)
    splits += [f"each {period}"] * bool(period)
    (whole,) = warehouse.rows(
        "from group_prevalence where model_id = ? and field = '(all)' limit 1", warehouse.preferred_model
    )
    unit = "respondent" if whole["n_respondents"] < whole["n_documents"] else "document"
    weighted = "survey-weighted " if warehouse.setting("documents.weight") else ""
    return (
        f"Prevalence is a topic's {weighted}mean share, taken in {' and in '.join(splits)}. Variances come from a "
        f"jackknife that leaves out one {unit} at a time ({whole['n_respondents']:,} in all). The {100 * level:g}% "
        "intervals are beta intervals on effective sample sizes (after Korn and Graubard), and those of differences "
        "and trends combine them by Newcombe's method. Tests are corrected by Bonferroni's method over all topics, "
        f"groups and columns. No figure is given for fewer than {warehouse.setting('groups.min_size') or 5} {unit}s. "
        "The intervals are conditional on the fitted model and do not include its own uncertainty."
    )


SECTION = Section(
    "Groups and time",
    30,
    results,
    methods,
    Needs(
        "select model_id from group_prevalence where field <> '(all)' union all select model_id from period_prevalence",
        "",
        "",
    ),
)
