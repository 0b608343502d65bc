"""One model's topics, and each topic's words and documents."""

import streamlit as st

from .. import needs, widgets
from ..charts import style
from ..charts import topics as charts
from ..page import Page
from ..queries import topics as queries
from ..warehouse import Warehouse


def show(warehouse: Warehouse) -> None:
    with st.columns(2)[0]:
        model_id = widgets.model_picker(warehouse)
    topics = queries.topics(warehouse, model_id)
    bars = charts.prevalence(topics).add_params(style.clickable("topic"))
    widgets.follow(widgets.chart(bars, "topic_prevalence"), "topic")
    _show_topic(warehouse, model_id)

    st.subheader("All topics", anchor=False)
    widgets.table(topics.drop(columns="name").dropna(axis="columns", how="all"), "topics")

    traces = queries.traces(warehouse, model_id)
    if not traces.empty:
        st.subheader("Did the sampler settle?", anchor=False)
        st.caption("The thick line is this model, and the thin ones its other runs. If they still climb, add sweeps.")
        widgets.chart(charts.traces(traces), "log_likelihood")


def _show_topic(warehouse: Warehouse, model_id: str) -> None:
    st.subheader("Words and documents", anchor=False)
    words, documents = st.columns([2, 3], gap="medium")
    with words:
        topic = widgets.topic_picker(warehouse, model_id)
        by_frex = st.toggle("Distinctive words first (FREX)")
        terms = queries.top_terms(warehouse, model_id, topic, by_frex)
        if terms.empty:
            widgets.notice("This model was imported without its words.")
        else:
            widgets.chart(charts.terms(terms), "topic_words")
    with documents:
        st.caption("The documents with the highest share of the topic")
        widgets.document_list(warehouse, queries.top_documents(warehouse, model_id, topic), "topic_documents")


PAGE = Page(
    title="Topics",
    group="Topics",
    order=10,
    how_to_read="""
        What each topic is about, and how much of the corpus it takes up. Click a bar to read the topic's documents.

        - **Prevalence** is the topic's mean share of a document. A model's prevalences add up to 100%.
        - **Stability** is the share of the other random starts that found the topic again. Do not build an argument
          on a topic that most of them missed.
        - **Coherence** and **NPMI** are higher when the top words occur in the same documents.
        - **Exclusivity** is higher when other topics do not use those words. **FREX** ranks words that are both
          frequent and exclusive.

        Words alone can mislead, so read a topic's documents before you name it.
    """,
    show=show,
    needs=needs.MODELS,
)
