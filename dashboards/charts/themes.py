"""Charts of the themes in sentences."""

import altair as alt
import pandas as pd

from . import style

_KINDS = alt.Scale(domain=["Seed", "New", "New, under 3 documents"], range=[style.BLUE, style.ORANGE, style.GREY])


def sizes(themes: pd.DataFrame) -> alt.Chart:
    return (
        alt.Chart(themes, width=460, height=alt.Step(21))
        .mark_bar()
        .encode(
            alt.X("n_documents:Q", title="Documents", axis=alt.Axis(tickCount=5, tickMinStep=1)),
            alt.Y("theme:N", title=None, sort=None),
            alt.Color("kind:N", title=None, scale=_KINDS),
            tooltip=[
                alt.Tooltip("theme:N", title="Theme"),
                alt.Tooltip("n_documents:Q", title="Documents"),
                alt.Tooltip("n_sentences:Q", title="Sentences"),
                alt.Tooltip("keywords:N", title="Keywords"),
            ],
        )
    )


def dendrogram(branches: pd.DataFrame) -> alt.LayerChart | alt.FacetChart:
    n_leaves = int(branches["theme"].notna().sum())
    base = alt.Chart(branches, width=360, height=20 * n_leaves).encode(
        alt.Y("place:Q", axis=None, scale=alt.Scale(domain=[n_leaves - 0.5, -0.5], nice=False))
    )
    distance = alt.X("height:Q", title="Ward distance", axis=alt.Axis(grid=False, tickCount=5))
    return alt.layer(
        base.mark_rule(color=style.INK).encode(distance, x2="parent_height:Q"),
        base.mark_rule(color=style.INK).encode(x="parent_height:Q", y2="parent_place:Q"),
        base.transform_filter("isValid(datum.theme)")
        .mark_text(align="right", dx=-6, fontSize=12, limit=280, color=style.INK)
        .encode(x="height:Q", text="theme:N"),
    )


def sentence_map(points: pd.DataFrame, chosen: str) -> alt.LayerChart | alt.FacetChart:
    """Too many themes for a colour each, so the chosen one stands out and the largest are named."""
    points = points.assign(is_chosen=points["theme"] == chosen)
    largest = points["theme"].value_counts().index[:8]
    named = points[points["theme"].isin(largest) | points["is_chosen"]][["x", "y", "theme"]]
    scale = alt.Scale(zero=False, padding=25)
    dots = (
        alt.Chart(points, height=420)
        .mark_circle(size=22, opacity=0.55)
        .encode(
            alt.X("x:Q", axis=None, scale=scale),
            alt.Y("y:Q", axis=None, scale=scale),
            color=alt.condition("datum.is_chosen", alt.value(style.ORANGE), alt.value(style.SKY)),
            tooltip=[alt.Tooltip("theme:N", title="Theme"), alt.Tooltip("sentence:N", title="Sentence")],
        )
    )
    names = (
        alt.Chart(named)
        .transform_aggregate(x="median(x)", y="median(y)", groupby=["theme"])
        .mark_text(dy=-12, fontSize=11, fontWeight=600, limit=170, color=style.INK)
        .encode(x="x:Q", y="y:Q", text="theme:N")
    )
    return alt.layer(dots, names)


def by_group(groups: pd.DataFrame) -> alt.Chart:
    step = max(min(style.WIDTH // groups["value"].nunique(), 70), 14)
    return (
        alt.Chart(groups, width=alt.Step(step), height=alt.Step(24))
        .mark_rect(stroke="white")
        .encode(
            alt.X("value:N", title=None, axis=alt.Axis(labelAngle=-40, labelLimit=160)),
            alt.Y("theme:N", title=None, sort=None),
            alt.Color("share:Q", title="Documents", scale=alt.Scale(domainMin=0), legend=alt.Legend(format="%")),
            tooltip=[
                alt.Tooltip("theme:N", title="Theme"),
                alt.Tooltip("value:N", title="Group"),
                alt.Tooltip("n_documents:Q", title="Documents with the theme"),
                alt.Tooltip("n_in_group:Q", title="Documents in the group"),
            ],
        )
    )
