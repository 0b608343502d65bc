"""Charts of models against citations."""

import altair as alt
import pandas as pd

from . import style

_METHODS = ["unguided", "citation funnel", "citation prior"]
_FATES = alt.Scale(domain=["culled", "kept", "winner"], range=[style.GREY, style.BLUE, style.RED])
_IN_TOPIC_ORDER = alt.EncodingSortField("topic", op="min")
SCORES = {"kappa": "Kappa", "cosine": "Cosine", "same_topic_share": "Same-topic share"}


def comparison(models: pd.DataFrame) -> alt.LayerChart:
    base = alt.Chart(models, width=520, height=alt.Step(40)).encode(alt.Y("method:N", title=None, sort=_METHODS))
    runs = base.mark_circle(size=90, opacity=0.6).encode(
        alt.X("held_out_kappa:Q", title="Kappa on held-out citations"),
        tooltip=[
            alt.Tooltip("model_id:N", title="Model"),
            alt.Tooltip("held_out_kappa:Q", title="Held-out kappa", format=".3f"),
            alt.Tooltip("npmi:Q", title="Coherence (NPMI)", format=".3f"),
        ],
    )
    return runs + base.mark_tick(color=style.INK, thickness=2, size=26).encode(x="mean_held_out_kappa:Q")


def funnel(candidates: pd.DataFrame, score: str = "kappa") -> alt.LayerChart:
    base = alt.Chart(candidates, width=520, height=300).encode(
        alt.X("sweeps:O", title="Sweeps at each cull", axis=alt.Axis(labelAngle=0), scale=alt.Scale(padding=0.2)),
        alt.Y(f"{score}:Q", title=f"{SCORES[score]} on training citations", scale=alt.Scale(zero=False)),
    )
    paths = base.mark_line(color=style.GREY, strokeWidth=1, opacity=0.5).encode(detail="candidate:N")
    winner = base.transform_filter("datum.fate == 'winner'").mark_line(color=style.RED, strokeWidth=2.5)
    points = base.mark_circle(size=55, opacity=0.85).encode(
        alt.Color("fate:N", title=None, scale=_FATES),
        tooltip=[
            alt.Tooltip("candidate:Q", title="Candidate"),
            alt.Tooltip(f"{score}:Q", title=SCORES[score], format=".3f"),
            alt.Tooltip("criterion:N", title="Culled by"),
        ],
    )
    return paths + winner + points


def weights(trials: pd.DataFrame) -> alt.LayerChart:
    base = alt.Chart(trials, width=520, height=180).encode(
        alt.X("weight:O", title="Weight of the prior", axis=alt.Axis(labelAngle=0, format=".2~r")),
        alt.Y("validation_kappa:Q", title="Validation kappa", scale=alt.Scale(zero=False)),
        tooltip=[alt.Tooltip("validation_kappa:Q", title="Validation kappa", format=".3f")],
    )
    used = base.transform_filter("datum.is_used").mark_circle(size=180, color=style.RED, opacity=1)
    return base.mark_line(point=True) + used


def flow(cells: pd.DataFrame) -> alt.LayerChart:
    side = max(6, min(44, style.WIDTH // max(cells["topic"].nunique(), 1)))
    base = alt.Chart(cells, width=alt.Step(side), height=alt.Step(min(side, 30))).encode(
        alt.X("cited_topic:O", title="Cited topic", axis=alt.Axis(labelAngle=0, orient="top", labelOverlap=True)),
        alt.Y("name:N", title=None, sort=_IN_TOPIC_ORDER, axis=alt.Axis(labelOverlap=True)),
        tooltip=[
            alt.Tooltip("name:N", title="Citing topic"),
            alt.Tooltip("cited_topic:O", title="Cited topic"),
            alt.Tooltip("n_citations:Q", title="Citations"),
            alt.Tooltip("share:Q", title="Share of its citations", format=".1%"),
            alt.Tooltip("shuffled_share:Q", title="If shuffled", format=".1%"),
        ],
    )
    colour = alt.Color("share:Q", title="Share of the row", scale=alt.Scale(domain=[0, 1]), legend={"format": "%"})
    layers = [base.mark_rect(stroke="white").encode(colour)]
    if side >= 32:
        ink = alt.condition("datum.share > 0.5", alt.value("white"), alt.value(style.INK))
        layers.append(base.mark_text(fontSize=11).encode(alt.Text("share:Q", format=".0%"), color=ink))
    return alt.LayerChart(layer=layers)


def years(shares: pd.DataFrame) -> alt.FacetChart:
    """A panel per topic, since colours run out."""
    first, last = int(shares["year"].min()), int(shares["year"].max())
    ticks = list(range(first, last + 1, (last - first) // 6 + 1))
    return (
        alt.Chart(shares, width=240, height=100)
        .mark_line(point=alt.OverlayMarkDef(size=16))
        .encode(
            alt.X("year:Q", title=None, axis=alt.Axis(format="d", values=ticks), scale={"domain": [first, last]}),
            alt.Y("share:Q", title="Mean share", axis=alt.Axis(format="%", tickCount=3)),
            tooltip=[
                alt.Tooltip("year:Q", title="Year", format="d"),
                alt.Tooltip("share:Q", title="Mean share", format=".1%"),
                alt.Tooltip("n_members:Q", title="Documents in the topic"),
                alt.Tooltip("n_documents:Q", title="Documents in the year"),
            ],
        )
        .facet(alt.Facet("name:N", title=None, sort=_IN_TOPIC_ORDER, header=alt.Header(labelLimit=240)), columns=3)
    )
