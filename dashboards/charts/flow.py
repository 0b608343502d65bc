"""The flow diagram: a column of topics for each model, and a band for each match between neighbours."""

import altair as alt
import numpy as np
import pandas as pd

from . import style

_WIDTH, _ROW, _WIDEST_BAND = 900, 24, 18
_BOX = 0.66  # of the distance between two columns


def _placed(nodes: pd.DataFrame, links: pd.DataFrame) -> pd.DataFrame:
    """Each topic stands near its closest match in the column before, so that few bands cross."""
    columns: list[pd.DataFrame] = []
    for step, column in nodes.groupby("step"):
        if columns:
            incoming = links[links["step"] == step - 1].sort_values("similarity", kind="stable")
            parents = incoming.groupby("topic_b")["topic_a"].last()
            heights = column["topic"].map(parents).map(columns[-1].set_index("topic")["y"])
            column = column.loc[heights.sort_values(kind="stable").index]
        columns.append(column.assign(y=(np.arange(len(column)) + 0.5) / len(column)))
    return pd.concat(columns)


def diagram(nodes: pd.DataFrame, links: pd.DataFrame) -> alt.LayerChart:
    placed = _placed(nodes, links)
    placed = placed.assign(x=placed["step"], right=placed["step"] + _BOX)
    span, height = placed["right"].max(), _ROW * placed["topic"].max()
    placed = placed.assign(top=placed["y"] - 10 / height, bottom=placed["y"] + 10 / height)
    y_of = placed.set_index(["step", "topic"])["y"]
    starts = y_of.loc[list(zip(links["step"], links["topic_a"], strict=True))].to_numpy()
    ends = y_of.loc[list(zip(links["step"] + 1, links["topic_b"], strict=True))].to_numpy()
    bands = pd.concat(
        links.assign(band=links.index, x=links["step"] + _BOX + along * (1 - _BOX), y=starts + eased * (ends - starts))
        for along in np.linspace(0, 1, 9)
        for eased in [along * along * (3 - 2 * along)]
    )
    x = alt.X("x:Q", axis=None, scale=alt.Scale(domain=[0, span], nice=False))
    y_scale = alt.Scale(domain=[0, 1], reverse=True, nice=False)
    y = alt.Y("y:Q", axis=None, scale=y_scale)
    lines = (
        alt.Chart(bands)
        .mark_line(interpolate="monotone", color=style.BLUE, opacity=0.45, strokeCap="butt")
        .encode(
            x,
            y,
            alt.StrokeWidth("flow:Q", legend=None, scale=alt.Scale(range=[1.5, _WIDEST_BAND], zero=True)),
            detail="band:N",
            tooltip=[
                alt.Tooltip("name_a:N", title="From"),
                alt.Tooltip("name_b:N", title="To"),
                alt.Tooltip("similarity:Q", title="Similarity", format=".2f"),
                alt.Tooltip("share_of_a:Q", title="Share of the left topic's flow", format=".0%"),
                alt.Tooltip("share_of_b:Q", title="Share of the right topic's flow", format=".0%"),
            ],
        )
    )
    topics = alt.Chart(placed).encode(
        tooltip=[
            alt.Tooltip("top_words:N", title="Top words"),
            alt.Tooltip("prevalence:Q", title="Prevalence", format=".1%"),
            alt.Tooltip("stability:Q", title="Stability", format=".0%"),
        ]
    )
    boxes = topics.mark_rect(color=style.PALE, cornerRadius=3).encode(
        x, alt.X2("right"), alt.Y("top:Q", axis=None, scale=y_scale), alt.Y2("bottom")
    )
    limit = float(_BOX * _WIDTH / span - 10)
    names = topics.mark_text(align="left", dx=6, limit=limit, color=style.INK, fontSize=12).encode(x, y, text="name:N")
    headings = (
        alt.Chart(placed[["x", "model_id"]].drop_duplicates())
        .mark_text(align="left", dx=6, fontWeight=600, fontSize=13, color=style.INK, limit=limit)
        .encode(x, y=alt.value(-12), text="model_id:N")
    )
    return alt.LayerChart(layer=[lines, boxes, names, headings], width=_WIDTH, height=int(height))
