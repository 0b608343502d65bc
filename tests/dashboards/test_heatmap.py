"""The drawn heatmap against the marts."""

import re
from xml.etree import ElementTree

import pytest

from topicproof.dashboards.charts import codes as charts
from topicproof.dashboards.charts import style
from topicproof.dashboards.queries import codes as queries
from topicproof.dashboards.warehouse import open_warehouse


@pytest.mark.parametrize(
    ("mask", "column"), [("permutation", "is_significant"), ("simulation", "above_simulated"), ("none", "true")]
)
def test_a_cell_is_blue_orange_or_blank_as_the_marts_say(demo_study, mask, column):
    with open_warehouse(demo_study.folder) as warehouse:
        model_id = warehouse.preferred_model
        chart = charts.heatmap(queries.cells(warehouse, model_id, mask), queries.fits(warehouse, model_id, mask))
    expected = demo_study.sql(
        f"""
        select code, topic::varchar as place, if({column}, if(direction > 0, 'blue', 'orange'), 'blank') as hue
        from code_topic_fit where model_id = $1
        union all
        select code, 'Full model', if({column}, 'blue', 'blank') from code_model_fit where model_id = $1
        """,
        model_id,
    )

    drawn = set()
    for mark in ElementTree.fromstring(style.as_svg(style.specification(chart))).iter():
        cell = re.search(r"Code: (.*?); (?:Topic: (\d+)|Column: (Full model)$)", mark.get("aria-label", ""))
        if cell and mark.get("aria-roledescription") == "rect mark":
            colour = re.fullmatch(r"rgb\((\d+), \d+, (\d+)\)", mark.get("fill"))
            hue = "blank" if not colour else "blue" if int(colour[2]) > int(colour[1]) else "orange"
            drawn.add((cell[1], cell[2] or cell[3], hue))
    assert drawn == set(expected.itertuples(index=False, name=None))
