"""The chart of late documents against the corpus."""

import altair as alt
import pandas as pd

from . import style

_SETS = {"corpus_prevalence": "Corpus", "late_prevalence": "Late documents"}


def late_prevalence(topics: pd.DataFrame) -> alt.Chart:
    rows = topics.rename(columns=_SETS).melt(["topic", "name"], var_name="documents", value_name="prevalence")
    return (
        alt.Chart(rows, width=420, height=alt.Step(13))
        .mark_bar(cursor="pointer")
        .encode(
            alt.X("prevalence:Q", title="Mean share of a document", axis=alt.Axis(format="%", tickCount=5)),
            alt.Y("name:N", title=None, sort=alt.EncodingSortField("topic", op="min")),
            alt.YOffset("documents:N"),
            alt.Color("documents:N", title=None, scale=alt.Scale(range=[style.GREY, style.BLUE])),
            tooltip=[
                alt.Tooltip("name:N", title="Topic"),
                alt.Tooltip("documents:N", title="In"),
                alt.Tooltip("prevalence:Q", title="Prevalence", format=".1%"),
            ],
        )
        .add_params(style.clickable("topic"))
    )
