"""How much of each topic each group has."""

import streamlit as st

from .. import widgets
from ..charts import groups as charts
from ..needs import Needs
from ..page import Page
from ..queries import groups as queries
from ..warehouse import Warehouse


def show(warehouse: Warehouse) -> None:
    left, right = st.columns(2)
    with left:
        model_id = widgets.model_picker(warehouse)
    with right:
        field = widgets.choose("Group by", queries.fields(warehouse), "field")
    rows = queries.prevalence(warehouse, model_id, field)
    widgets.follow(widgets.chart(charts.grid(rows), "topics_by_group"), "topic", "value")

    st.subheader("One topic", anchor=False)
    with st.columns(2)[0]:
        topic = widgets.topic_picker(warehouse, model_id)
    of_topic = rows[rows["topic"] == topic]
    widgets.chart(charts.intervals(of_topic), "topic_by_group")
    widgets.table(queries.differences(warehouse, model_id, field, topic), "group_differences")
    with st.columns(2)[0]:
        value = widgets.choose("Read this topic's documents in the group", of_topic["value"], "value")
    widgets.document_list(warehouse, queries.top_documents(warehouse, model_id, topic, field, value), "group_documents")

    st.subheader("All figures", anchor=False)
    shown = rows.drop(columns=["position", "topic"]).rename(columns={"value": "group", "name": "topic"})
    widgets.table(shown.dropna(axis="columns", how="all"), "group_prevalence")
    skipped = queries.skipped_fields(warehouse)
    if not skipped.empty:
        st.subheader("Columns that are not used", anchor=False)
        st.caption('To use one, name it in study.toml under `[groups]`, as in `by = ["ward"]`.')
        widgets.table(skipped, "columns_not_used")


PAGE = Page(
    title="Groups",
    group="Topics",
    order=30,
    how_to_read="""
        Who talks about what. Each cell is a topic's mean share in a group, and a star marks a difference from the
        other groups that is beyond chance. Click a cell to read its documents.

        - **Intervals** show how far another sample of respondents could differ. One person's answers count together,
          and survey weights are used if the study has them.
        - They take the model as given. Another run could draw a topic's borders elsewhere, so check a topic's
          stability before you report a difference in it. In short texts, differences tend to be understated.
        - **Adjusted p** allows for having looked at every topic, group and column.
        - Values that few respondents gave are joined as **(small groups)**. **(blank)** is in no comparison.
        - The grid shows the 30 largest groups, and the tables show all.
    """,
    show=show,
    needs=Needs(
        "from group_prevalence where field <> '(all)'",
        "This page needs a model, and a column of the documents' file that sorts them into groups.",
        '[models]\nk = [15]\n\n[groups]\nby = ["department"]    # columns with up to 20 values need no setting',
    ),
)
