"""How the topics rise and fall."""

import streamlit as st

from .. import widgets
from ..charts import groups as charts
from ..needs import Needs
from ..page import Page
from ..queries import groups as queries
from ..warehouse import Warehouse


def show(warehouse: Warehouse) -> None:
    with st.columns(2)[0]:
        model_id = widgets.model_picker(warehouse)
    rows = queries.over_time(warehouse, model_id)
    widgets.chart(charts.courses(rows), "topics_over_time")
    st.subheader("Trends", anchor=False)
    widgets.table(queries.trends(warehouse, model_id), "topic_trends")

    st.subheader("One topic", anchor=False)
    left, right = st.columns(2)
    with left:
        topic = widgets.topic_picker(warehouse, model_id)
    of_topic = rows[rows["topic"] == topic]
    with right:
        period = widgets.choose("Read its documents from", of_topic["period"], "period")
    widgets.chart(charts.course(of_topic), "topic_over_time")
    documents = queries.top_documents(warehouse, model_id, topic, queries.TIME, period)
    widgets.document_list(warehouse, documents, "period_documents")

    st.subheader("All figures", anchor=False)
    shown = rows.drop(columns=["period_start", "topic", "has_trend"]).rename(columns={"name": "topic"})
    widgets.table(shown.dropna(axis="columns", how="all"), "period_prevalence")


PAGE = Page(
    title="Over time",
    group="Topics",
    order=31,
    how_to_read="""
        Each topic's mean share in each period, with its interval. A blue topic rises or falls beyond chance.

        - Each small chart has its own scale. A gap is a period with too few respondents.
        - A **trend** is the slope of a straight line. A topic that rises and then falls has none, so look at the curve.
        - **Intervals** show how far another sample of respondents could differ. They take the model as given, and
          do not allow for one period's events carrying over into the next.
        - Shares add up to 100%, so when one topic rises the others fall.
    """,
    show=show,
    needs=Needs(
        "from period_prevalence",
        "This page needs a model, and documents from at least two periods.",
        '[documents]\npath = "answers.csv"\ndate = "submitted"    # the column of dates or years\n\n[models]\nk = [15]',
    ),
)
