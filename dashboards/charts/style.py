"""The look of every chart. The colours are Okabe and Ito's, which colour-blind readers can tell apart."""

import json
from typing import Any

import altair as alt

Chart = alt.Chart | alt.LayerChart | alt.HConcatChart | alt.VConcatChart | alt.FacetChart | alt.ConcatChart

BLUE, ORANGE, GREEN, PINK, SKY, RED, YELLOW = (
    "#0072B2",
    "#E69F00",
    "#009E73",
    "#CC79A7",
    "#56B4E9",
    "#D55E00",
    "#F0E442",
)
INK, GREY, PALE = "#1F2933", "#9AA5B1", "#EEF1F4"
CATEGORIES = [BLUE, ORANGE, GREEN, PINK, SKY, RED, YELLOW, INK]
SEQUENTIAL = ["#F1F7FB", "#8FC1E0", BLUE, "#05304D"]
DIVERGING = ["#7A3500", RED, "#F7F7F7", BLUE, "#05304D"]

# The widest plotting area that leaves room for long labels on a laptop.
WIDTH = 640
CLICKED = "clicked"

_FONT = "Helvetica, Arial, sans-serif"
_TITLE = {"titleFont": _FONT, "titleColor": INK, "titleFontSize": 12, "titleFontWeight": 600}
_LABEL = {"labelFont": _FONT, "labelColor": INK, "labelFontSize": 12, "labelLimit": 280}
_CONFIG: dict[str, Any] = {
    "font": _FONT,
    "background": "white",
    "view": {"stroke": None, "continuousWidth": WIDTH, "continuousHeight": 280},
    "mark": {"color": BLUE},
    "axis": _TITLE | _LABEL | {"gridColor": PALE, "domainColor": GREY, "tickColor": GREY},
    "axisBand": {"ticks": False, "domain": False, "labelPadding": 6},
    "legend": _TITLE | _LABEL,
    "header": _TITLE | _LABEL,
    "title": {"color": INK, "fontSize": 13, "anchor": "start"},
    "range": {"category": CATEGORIES, "heatmap": SEQUENTIAL, "ramp": SEQUENTIAL, "diverging": DIVERGING},
}

alt.data_transformers.disable_max_rows()


def clickable(*fields: str) -> alt.Parameter:
    """A parameter for `add_params`, with which `widgets.chart` reports these fields of the clicked mark."""
    return alt.selection_point(name=CLICKED, fields=list(fields), toggle=False)


def specification(chart: Chart) -> dict[str, Any]:
    """The chart as Vega-Lite, with its data and the common look."""
    # Checking against the schema takes longer than a page's queries; the tests draw every chart instead.
    written = chart.to_dict(validate=False)
    own = {name: value for name, value in written.get("config", {}).items() if name != "view"}
    return {"autosize": {"type": "pad"}} | written | {"config": _CONFIG | own}


def as_svg(written: dict[str, Any]) -> bytes:
    import vl_convert

    return vl_convert.vegalite_to_svg(json.dumps(written), allowed_base_urls=[]).encode()


def as_png(written: dict[str, Any]) -> bytes:
    import vl_convert

    return vl_convert.vegalite_to_png(json.dumps(written), scale=3, allowed_base_urls=[])
