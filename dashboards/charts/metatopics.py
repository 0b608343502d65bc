"""Heatmaps of how often a metatopic, or a code's topic, turns up."""

import altair as alt
import pandas as pd

from . import style

_HINTS = {
    "name": ("Row", ""),
    "top_words": ("Top words", ""),
    "source": ("Column", ""),
    "topics": ("Topics", ""),
    "share_low": ("95% interval from", ".0%"),
    "share_high": ("to", ".0%"),
    "mean_tjur_r2": ("Mean Tjur R²", ".2f"),
}


def shares(cells: pd.DataFrame, row_order: list[str], column_order: list[str]) -> alt.LayerChart:
    """`cells` has a `name`, a `source` and a `share`."""
    side = max(3, min(64, 560 // len(column_order)))
    hints = [
        alt.Tooltip(f"{field}:{'Q' if form else 'N'}", title=title, format=form)
        for field, (title, form) in _HINTS.items()
        if field in cells
    ]
    base = alt.Chart(cells, width=alt.Step(side), height=alt.Step(19)).encode(
        alt.X("source:N", title=None, scale=alt.Scale(domain=column_order)).axis(
            orient="top", labelAngle=-45 if max(map(len, column_order)) * 7 > side else 0, labelOverlap=side < 12
        ),
        alt.Y("name:N", title=None, scale=alt.Scale(domain=row_order), axis=alt.Axis(labelLimit=340)),
        tooltip=hints,
    )
    is_by_model = "topics" in cells
    legend = None if is_by_model else alt.Legend(format="%")
    color = alt.Color("share:Q", title="Share of runs", scale=alt.Scale(domain=[0, 1]), legend=legend)
    layers = [base.mark_rect(stroke="white", strokeWidth=min(1, side / 12)).encode(color)]
    if side >= 36 and not is_by_model:
        ink = alt.condition("datum.share > 0.5", alt.value("white"), alt.value(style.INK))
        layers.append(base.mark_text(fontSize=11).encode(alt.Text("share:Q", format=".0%"), color=ink))
    return alt.LayerChart(layer=layers)


def yields(metatopics: pd.DataFrame, cells: pd.DataFrame) -> alt.HConcatChart:
    """The metatopics in the order of the tree. The strip at the right changes shade with the group."""
    names = metatopics["name"].tolist()
    heatmap = shares(cells.merge(metatopics[["metatopic", "name", "top_words"]]), names, list(cells["source"].unique()))
    groups = metatopics[["name", "metatopic_group"]].assign(shade=metatopics["metatopic_group"].factorize()[0] % 2)
    strip = (
        alt.Chart(groups, width=12, height=alt.Step(19))
        .mark_rect()
        .encode(
            alt.Y("name:N", axis=None, scale=alt.Scale(domain=names)),
            color=alt.condition("datum.shade", alt.value(style.GREY), alt.value(style.ORANGE)),
            tooltip=[alt.Tooltip("metatopic_group:N", title="Group")],
        )
    )
    return alt.hconcat(heatmap, strip, spacing=6)


def code_recovery(cells: pd.DataFrame) -> alt.LayerChart:
    columns = cells.sort_values(["k", "source"])["source"].unique()
    return shares(cells, list(cells["name"].unique()), list(columns))
