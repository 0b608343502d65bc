"""The topics of all models, clustered."""

import streamlit as st

from .. import widgets
from ..charts import metatopics as charts
from ..page import Page
from ..queries import metatopics as queries
from ..warehouse import Warehouse

_MOST_ROWS = 150


def show(warehouse: Warehouse) -> None:
    first, second, third = st.columns(3, gap="medium")
    threshold = first.slider("Least similarity in a metatopic", 0.0, 1.0, queries.threshold(warehouse), 0.01)
    least = second.slider("Least share of models that yield it", 0, 100, 10, 5, format="%d%%")
    is_by_model = third.radio("A column for each", ["configuration", "model"], horizontal=True) == "model"

    everything = queries.metatopics(warehouse, threshold)
    shown = everything[everything["share_of_models"] >= least / 100].nlargest(_MOST_ROWS, "n_models").sort_index()
    st.caption(f"The {len(shown):,} commonest of {len(everything):,} metatopics. The table below has them all.")
    if not shown.empty:
        cells = (queries.yields_by_model if is_by_model else queries.yields)(warehouse, threshold)
        widgets.chart(charts.yields(shown, cells), "metatopic_yields")

    st.subheader("What a model foregoes", anchor=False)
    with st.columns(2)[0]:
        model_id = widgets.model_picker(warehouse, among=queries.clustered_models(warehouse))
    widgets.table(queries.foregone(warehouse, model_id, threshold), "foregone_metatopics")

    st.subheader("All metatopics", anchor=False)
    st.caption("Tick a row to see its topics.")
    ticked = widgets.table(everything.drop(columns="name"), "metatopics", selectable=True)
    if ticked:
        widgets.table(queries.members(warehouse, threshold, ticked["metatopic"]), "metatopic_members")


PAGE = Page(
    title="Metatopics",
    group="Models",
    order=40,
    how_to_read="""
        Every topic that any model found, and how often each configuration finds it.

        A **metatopic** is a cluster of topics from all models, in which every two reach the least similarity. Its words
        are its members' words, summed. A row that is dark throughout does not depend on your settings. The strip at the
        right changes colour between groups of related metatopics.

        Rarity depends on the threshold: raise it, and a metatopic falls apart into variants. A foregone metatopic is
        marked as a **variant** if the model has a close topic all the same. Numbers change with the threshold, so state
        it when you cite one.
    """,
    show=show,
    needs=queries.TREE,
)
