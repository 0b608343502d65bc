"""Charts of models against each other."""

import altair as alt
import pandas as pd

from ..headings import column_heading
from . import style

_CLASSES = {"kept": style.BLUE, "split": style.GREEN, "merged": style.ORANGE, "new": style.PINK, "lost": style.RED}


def alignment(changes: pd.DataFrame) -> alt.LayerChart:
    """Every topic of two models, the best matched first. A line joins a mutual pair."""
    is_mutual = changes["is_mutual"].fillna(False).astype(bool)
    rows = changes.assign(
        row=changes["model_id"] + "  " + changes["name"],
        pair=((is_mutual.cumsum() + 1) // 2).where(is_mutual),
    )
    base = alt.Chart(rows, width=440, height=alt.Step(19)).encode(
        alt.X("similarity:Q", title="Similarity with the nearest topic of the other model").axis(orient="top"),
        alt.Y("row:N", title=None, sort=rows["row"].tolist(), axis=alt.Axis(grid=True, labelLimit=320)),
    )
    pairs = base.mark_line(color=style.INK, strokeWidth=2).encode(detail="pair:N").transform_filter("datum.is_mutual")
    points = base.mark_circle(opacity=0.9).encode(
        alt.Color("class:N", title="Class", scale=alt.Scale(domain=list(_CLASSES), range=list(_CLASSES.values()))),
        alt.Size("prevalence:Q", title="Prevalence", scale=alt.Scale(range=[25, 300]), legend=alt.Legend(format="%")),
        tooltip=[
            alt.Tooltip("top_words:N", title="Top words"),
            alt.Tooltip("nearest_name:N", title="Nearest"),
            alt.Tooltip("similarity:Q", title="Similarity", format=".2f"),
            alt.Tooltip("prevalence:Q", title="Prevalence", format=".1%"),
            alt.Tooltip("rerun_correlation:Q", title="Correlation with its own reruns", format=".2f"),
        ],
    )
    return pairs + points


def pair_grid(cells: pd.DataFrame, measure: str, mask: str | None = None) -> alt.Chart:
    """Every topic of one model against every topic of another. Cells that fail `mask` are grey."""
    scale = (
        alt.Scale(domain=[-1, 1], range="diverging")
        if measure in ("spearman", "correlation")
        else alt.Scale(domain=[0, 1])
    )
    color = alt.Color(f"{measure}:Q", title=column_heading(measure), scale=scale)
    side = max(3, min(26, style.WIDTH // cells["topic_b"].nunique()))
    rows = cells[["topic_a", "topic_b", "name_a", "name_b", measure]].assign(is_shown=cells[mask] if mask else True)
    return (
        alt.Chart(rows, width=alt.Step(side), height=alt.Step(19))
        .mark_rect(stroke="white")
        .encode(
            alt.X("topic_b:O", title="Topic of the alternative", axis=alt.Axis(labelAngle=0, labelOverlap=True)),
            alt.Y("name_a:N", title=None, sort=list(rows["name_a"].unique())),
            color=alt.condition("datum.is_shown", color, alt.value(style.PALE)),
            tooltip=[
                alt.Tooltip("name_a:N", title="Topic"),
                alt.Tooltip("name_b:N", title="Alternative"),
                alt.Tooltip(f"{measure}:Q", title=column_heading(measure), format=".3f"),
            ],
        )
    )


def reruns(matches: pd.DataFrame, same_topic: float) -> alt.LayerChart:
    """Each topic's nearest match in each other run."""
    rows = matches.assign(row=matches["name"] + matches["stability"].map("  ({:.0%})".format))
    x = alt.X("similarity:Q", title="Correlation with the nearest topic of each other run").scale(domain=[0, 1])
    points = (
        alt.Chart(rows, width=460, height=alt.Step(21))
        .mark_circle(size=70, opacity=0.6, clip=True)
        .encode(
            x,
            alt.Y("row:N", title=None, sort=list(rows["row"].unique()), axis=alt.Axis(grid=True, labelLimit=360)),
            color=alt.condition("datum.stability > 0.5", alt.value(style.BLUE), alt.value(style.RED)),
            tooltip=[
                alt.Tooltip("rerun:N", title="Run"),
                alt.Tooltip("nearest_name:N", title="Nearest"),
                alt.Tooltip("similarity:Q", title="Correlation", format=".2f"),
                alt.Tooltip("is_mutual:N", title="Mutual"),
            ],
        )
    )
    bar = alt.Chart(pd.DataFrame({"similarity": [same_topic]})).mark_rule(color=style.INK, strokeDash=[4, 3]).encode(x)
    return points + bar
