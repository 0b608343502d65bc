"""Topics across several sizes."""

import streamlit as st

from .. import widgets
from ..charts import flow as charts
from ..page import Page
from ..queries import compare as queries
from ..warehouse import Warehouse


def show(warehouse: Warehouse) -> None:
    model_of_size = queries.model_of_each_size(warehouse)
    sizes = st.multiselect("Numbers of topics", list(model_of_size), default=list(model_of_size)[:4], max_selections=6)
    if len(sizes) < 2:
        widgets.notice("Choose at least two sizes.")
        return
    models = [model_of_size[k] for k in sorted(sizes)]
    links = queries.flow_links(warehouse, models)
    widgets.chart(charts.diagram(queries.flow_nodes(warehouse, models), links), "topic_flow")
    widgets.table(links.drop(columns=["step", "topic_a", "topic_b"]), "topic_flow")


PAGE = Page(
    title="Topics across sizes",
    group="Models",
    order=30,
    how_to_read="""
        How topics carry on, split and appear as k grows. Each column is the representative run of one size.

        A band joins a topic to its nearest match in the next column or the one before. Its width is the **flow**: how
        much of the corpus the two topics share. A topic with no band on its left is new at that size, and one with no
        band on its right is lost. If the splits at some size no longer matter to your question, a smaller k will do.
    """,
    show=show,
    needs=queries.TWO_SIZES,
)
