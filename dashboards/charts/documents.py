"""Charts of documents."""

import altair as alt
import pandas as pd

from . import style


def flow(outcomes: pd.DataFrame) -> alt.LayerChart:
    """A waterfall: the records read, each exclusion taken off in turn, and the modelled documents that remain."""
    excluded = outcomes[outcomes["outcome"] != "modelled"]
    remaining = int(outcomes["n_documents"].sum())
    steps = [("Records read", 0, remaining, f"{remaining:,}", style.GREY)]
    for reason, count in zip(excluded["outcome"], excluded["n_documents"], strict=True):
        steps.append((f"Left out: {reason}", remaining - count, remaining, f"−{count:,}", style.ORANGE))
        remaining -= count
    steps.append(("Modelled", 0, remaining, f"{remaining:,}", style.BLUE))
    rows = alt.Chart(
        pd.DataFrame(steps, columns=["step", "start", "end", "written", "colour"]), width=320, height=alt.Step(26)
    ).encode(alt.Y("step:N", title=None, sort=None), alt.X("end:Q", axis=None, scale=alt.Scale(nice=False)))
    bars = rows.mark_bar().encode(x2="start:Q", color=alt.Color("colour:N", scale=None))
    return bars + rows.mark_text(align="left", dx=5, fontSize=12, color=style.INK).encode(text="written:N")


def shares(topics: pd.DataFrame) -> alt.Chart:
    return (
        alt.Chart(topics, width=260, height=alt.Step(21))
        .mark_bar()
        .encode(
            alt.X("share:Q", title="Share of the document", scale=alt.Scale(domain=[0, 1])).axis(
                format="%", tickCount=5
            ),
            alt.Y("name:N", title=None, sort="-x", axis=alt.Axis(labelLimit=220)),
            tooltip=[alt.Tooltip("name:N", title="Topic"), alt.Tooltip("share:Q", title="Share", format=".1%")],
        )
    )
