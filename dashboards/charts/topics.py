"""Charts of one model's topics."""

import altair as alt
import pandas as pd

from . import style


def prevalence(topics: pd.DataFrame, width: int = 460) -> alt.Chart:
    return (
        alt.Chart(topics[["topic", "name", "prevalence", "top_words"]], width=width, height=alt.Step(21))
        .mark_bar()
        .encode(
            alt.X("prevalence:Q", title="Mean share of a document", axis=alt.Axis(format="%", tickCount=5)),
            alt.Y("name:N", title=None, sort="-x", axis=alt.Axis(labelLimit=width * 0.85)),
            tooltip=[
                alt.Tooltip("name:N", title="Topic"),
                alt.Tooltip("prevalence:Q", title="Prevalence", format=".1%"),
                alt.Tooltip("top_words:N", title="Top words"),
            ],
        )
    )


def terms(top_terms: pd.DataFrame) -> alt.Chart:
    return (
        alt.Chart(top_terms, width=200, height=alt.Step(21))
        .mark_bar()
        .encode(
            alt.X("probability:Q", title="Probability in the topic", axis=alt.Axis(format="%", tickCount=4)),
            alt.Y("term:N", title=None, sort=alt.SortField("rank"), axis=alt.Axis(labelLimit=160)),
            tooltip=[
                alt.Tooltip("term:N", title="Term"),
                alt.Tooltip("probability:Q", title="Probability", format=".2%"),
                alt.Tooltip("frex:Q", title="FREX", format=".3f"),
            ],
        )
    )


def traces(sweeps: pd.DataFrame) -> alt.Chart:
    return (
        alt.Chart(sweeps, height=220)
        .mark_line()
        .encode(
            alt.X("sweep:Q", title="Sweep"),
            alt.Y("log_likelihood:Q", title="Log-likelihood per token", scale=alt.Scale(zero=False)),
            color=alt.condition("datum.is_chosen", alt.value(style.BLUE), alt.value(style.GREY)),
            size=alt.condition("datum.is_chosen", alt.value(3), alt.value(1)),
            detail="model_id:N",
            tooltip=[alt.Tooltip("model_id:N", title="Model")],
        )
    )
