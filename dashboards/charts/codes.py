"""Charts of codes against topics."""

import altair as alt
import pandas as pd

from . import style

_NARROWEST, _WIDEST, _ALL_COLUMNS = 21, 56, 660
_MASKED = "#F6F7F9"
# The scale is the same in every figure. It jumps at zero, so that a weak link still differs from a masked cell.
_SIGNED_R2 = alt.Scale(
    domain=[-0.4, -1e-9, 0, 0.15, 0.45, 1],
    range=[style.RED, "#FBE3CC", "#D3E7F4", "#7DB8DC", style.BLUE, "#05304D"],
    interpolate="rgb",
    clamp=True,
)
_SIDE_COLUMNS = {"full_model_r2": "Full model", "full_model_r2_cv": "Full model, held out", "kappa": "Coders' kappa"}


def heatmap(cells: pd.DataFrame, fits: pd.DataFrame) -> alt.HConcatChart:
    """Figures 3 and 6 of Miner et al.: codes by topics, with the full model beside them."""
    fits = fits[fits["code"].isin(cells["code"])]
    # Rows are sorted by a number: a list of names would become part of an expression.
    rows = pd.Series(range(len(fits)), fits["code"])
    return alt.hconcat(_topic_columns(cells, rows), _side_columns(fits, rows), spacing=10)


def _topic_columns(cells: pd.DataFrame, rows: pd.Series) -> alt.LayerChart:
    values = (cells["tjur_r2"] * cells["direction"].astype(float)).where(cells["is_shown"])
    drawn = cells[["code", "topic", "name", "tjur_r2", "tjur_r2_cv", "p_adjusted"]].assign(
        row=cells["code"].map(rows), value=values.fillna(0), written=values.map(_short), is_shaded=values.notna()
    )
    step = min(max(_ALL_COLUMNS // cells["topic"].nunique(), _NARROWEST), _WIDEST)
    grid = alt.Chart(drawn, width=alt.Step(step), height=_row_step(rows)).encode(
        alt.X("name:N", title=None, sort=alt.EncodingSortField("topic", "min"), axis=_top_axis()),
        _codes_axis(alt.Axis(labelLimit=250, labelFontSize=11)),
        tooltip=[
            alt.Tooltip("code:N", title="Code"),
            alt.Tooltip("name:N", title="Topic"),
            alt.Tooltip("tjur_r2:Q", title="Tjur R²", format=".3f"),
            alt.Tooltip("tjur_r2_cv:Q", title="Held-out R²", format=".3f"),
            alt.Tooltip("p_adjusted:Q", title="Adjusted p", format=".4f"),
        ],
    )
    return _shaded(grid, 11 if step > 28 else 9, style.clickable("code", "topic"))


def _side_columns(fits: pd.DataFrame, rows: pd.Series) -> alt.LayerChart:
    masked = fits.assign(**{name: fits[name].where(fits["is_shown"]) for name in ("full_model_r2", "full_model_r2_cv")})
    columns = {name: title for name, title in _SIDE_COLUMNS.items() if name != "kappa" or fits[name].notna().any()}
    drawn = masked.rename(columns=columns).melt("code", list(columns.values()), "column")
    drawn = drawn.assign(
        row=drawn["code"].map(rows),
        written=drawn["value"].map(_short),
        # Kappa is on another scale, and a held-out R² below zero is no negative link.
        is_shaded=(drawn["value"] > 0) & (drawn["column"] != _SIDE_COLUMNS["kappa"]),
        value=drawn["value"].fillna(0),
    )
    grid = alt.Chart(drawn, width=alt.Step(32), height=_row_step(rows)).encode(
        alt.X("column:N", title=None, sort=list(columns.values()), axis=_top_axis(labelFontWeight="bold")),
        _codes_axis(None),
        tooltip=[alt.Tooltip("code:N", title="Code"), alt.Tooltip("column:N", title="Column")],
    )
    return _shaded(grid, 11)


def _shaded(grid: alt.Chart, font_size: int, *parameters: alt.Parameter) -> alt.LayerChart:
    legend = alt.Legend(
        orient="bottom", gradientLength=260, gradientThickness=10, values=[-0.4, 0, 0.5, 1], titleLimit=0
    )
    title = "Tjur R²; negative where the topic is lower in coded documents"
    colour = alt.Color("value:Q", scale=_SIGNED_R2, legend=legend, title=title)
    boxes = grid.mark_rect(stroke="white", cursor="pointer" if parameters else "default").encode(
        color=alt.condition("datum.is_shaded", colour, alt.value(_MASKED))
    )
    numbers = grid.mark_text(fontSize=font_size, cursor="pointer" if parameters else "default").encode(
        text="written:N",
        color=alt.condition("datum.is_shaded && datum.value > 0.29", alt.value("white"), alt.value(style.INK)),
    )
    return boxes.add_params(*parameters) + numbers.transform_filter("datum.written")


def _row_step(rows: pd.Series) -> alt.Step:
    return alt.Step(28 if len(rows) <= 20 else 18)


def _codes_axis(axis: alt.Axis | None) -> alt.Y:
    return alt.Y("code:N", title=None, sort=alt.EncodingSortField("row", "min"), axis=axis)


def _top_axis(**options: str) -> alt.Axis:
    return alt.Axis(orient="top", labelAngle=-55, labelLimit=170, labelFontSize=11, **options)  # type: ignore[arg-type]


def _short(value: float) -> str:
    return "" if pd.isna(value) else f"{value:.2f}".replace("0.", ".").replace("1.00", "1")


def best_matches(fits: pd.DataFrame, most: int) -> alt.LayerChart:
    """The recovered codes with the highest R², each with its topic."""
    best = fits[fits["is_recovered"]].nlargest(most, "tjur_r2")[["code", "best_topic", "tjur_r2"]]
    rows = alt.Chart(best, width=240, height=alt.Step(21)).encode(
        alt.X(
            "tjur_r2:Q", title="Tjur R² on the best topic", scale=alt.Scale(domain=[0, 1]), axis=alt.Axis(tickCount=4)
        ),
        alt.Y("code:N", title=None, sort=alt.EncodingSortField("tjur_r2", "max", "descending")).axis(labelLimit=170),
        tooltip=[
            alt.Tooltip("code:N", title="Code"),
            alt.Tooltip("best_topic:N", title="Topic"),
            alt.Tooltip("tjur_r2:Q", title="Tjur R²", format=".3f"),
        ],
    )
    return rows.mark_bar() + rows.mark_text(align="left", dx=4, limit=150, color=style.INK).encode(text="best_topic:N")
