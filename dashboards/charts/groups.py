"""Charts of topics by group and by period."""

from typing import Any

import altair as alt
import pandas as pd

from . import style

_MOST_COLUMNS = 30
_BY_POSITION, _BY_TOPIC = (alt.EncodingSortField(field, op="min") for field in ("position", "topic"))
_PERCENT = alt.Axis(format="~%", tickCount=4)
_INTERVAL = [
    alt.Tooltip("prevalence:Q", title="Prevalence", format=".1%"),
    alt.Tooltip("lower_limit:Q", title="Lower limit", format=".1%"),
    alt.Tooltip("upper_limit:Q", title="Upper limit", format=".1%"),
    alt.Tooltip("n_respondents:Q", title="Respondents", format=","),
]


def grid(rows: pd.DataFrame) -> style.Chart:
    """Topics by groups, for the largest groups. The colour is the difference from the other groups."""
    rows = rows.dropna(subset="prevalence").drop(columns="missing_reason")
    largest = rows.drop_duplicates("value").nlargest(_MOST_COLUMNS, "n_respondents")["value"]
    rows = rows[rows["value"].isin(largest)].fillna({"difference": 0})
    figures = zip(rows["prevalence"], rows["is_significant"], strict=True)
    rows = rows.assign(text=[f"{share:.0%}{'*' if is_significant else ''}" for share, is_significant in figures])
    reach, step = max([0.05, *rows["difference"].abs()]), min(90, max(32, 560 // max(len(largest), 1)))
    lie_flat = all(7 * len(value) <= step for value in largest)
    base = alt.Chart(rows, width=alt.Step(step), height=alt.Step(24)).encode(
        alt.X(
            "value:N",
            title=None,
            sort=_BY_POSITION,
            axis=alt.Axis(orient="top", labelAngle=0 if lie_flat else -40, labelLimit=170),
        ),
        alt.Y("name:N", title=None, sort=_BY_TOPIC),
        tooltip=[alt.Tooltip("value:N", title="Group"), alt.Tooltip("name:N", title="Topic"), *_INTERVAL],
    )
    cells = base.mark_rect(cursor="pointer", stroke="white").encode(
        alt.Color(
            "difference:Q",
            title=["Against the", "other groups"],
            scale=alt.Scale(domain=[-reach, 0, reach], range=[style.ORANGE, "#F7F7F7", style.SKY], interpolate="rgb"),
            legend=alt.Legend(format="+.0%", gradientLength=110),
        )
    )
    labels = base.mark_text(fontSize=11, color=style.INK, cursor="pointer").encode(text="text:N")
    return cells.add_params(style.clickable("topic", "value")) + labels


def intervals(rows: pd.DataFrame) -> style.Chart:
    """One topic in each group."""
    base = alt.Chart(rows.dropna(subset="prevalence").drop(columns="missing_reason"), width=420, height=alt.Step(26))
    base = base.encode(
        alt.Y("value:N", title=None, sort=_BY_POSITION),
        tooltip=[alt.Tooltip("value:N", title="Group"), *_INTERVAL],
    )
    across = alt.X("lower_limit:Q", title="Prevalence, with its interval", axis=_PERCENT)
    lines = base.mark_rule(size=2, color=style.BLUE).encode(across, x2="upper_limit:Q")
    return lines + base.mark_circle(size=70, opacity=1).encode(x="prevalence:Q")


def _course(base: alt.Chart, colour: Any) -> alt.LayerChart:
    when = alt.X("period_start:T", title=None, scale=alt.Scale(type="utc"), axis=alt.Axis(tickCount=4, grid=False))
    base = base.encode(when, color=colour, tooltip=[alt.Tooltip("period:N", title="Period"), *_INTERVAL])
    band = base.mark_area(opacity=0.2).encode(alt.Y("lower_limit:Q", title=None, axis=_PERCENT), y2="upper_limit:Q")
    return band + base.mark_line(point=alt.OverlayMarkDef(size=14)).encode(y="prevalence:Q")


def _dated(rows: pd.DataFrame) -> pd.DataFrame:
    # A browser reads a bare date as UTC, and one with a time of day as local.
    return rows.drop(columns="missing_reason").assign(period_start=rows["period_start"].dt.strftime("%Y-%m-%d"))


def course(rows: pd.DataFrame) -> style.Chart:
    """One topic over time."""
    return _course(alt.Chart(_dated(rows), width=style.WIDTH, height=220), alt.value(style.BLUE))


def courses(rows: pd.DataFrame) -> style.Chart:
    """Every topic over time, in blue if it has a trend."""
    colour = alt.condition("datum.has_trend", alt.value(style.BLUE), alt.value(style.GREY))
    panels = alt.Facet("name:N", title=None, sort=_BY_TOPIC, header=alt.Header(labelLimit=230))
    chart = _course(alt.Chart(_dated(rows), width=230, height=90), colour).facet(panels, columns=3)
    return chart.resolve_scale(y="independent").resolve_axis(x="independent")
