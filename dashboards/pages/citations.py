"""Guided against unguided models, and one model's topics as the citations see them."""

import pandas as pd
import streamlit as st

from .. import widgets
from ..charts import citations as charts
from ..charts import topics as topic_charts
from ..page import Page
from ..queries import citations as queries
from ..queries import topics as topic_queries
from ..warehouse import Warehouse

_SPLITS = {"held_out": "Held out", "train": "Training"}
# Each list of a topic's documents, and the facts shown with them.
_LISTS = {
    "characteristic": ["share", "n_cited"],
    "most cited": ["n_cited", "share"],
    "cross-category": ["share", "second_topic", "second_share"],
}


def show(warehouse: Warehouse) -> None:
    split = queries.reported_split(warehouse)
    st.subheader("Guided against unguided", anchor=False)
    if split == "held_out":
        st.caption("Each dot is a model, and each bar the mean of its method.")
        widgets.chart(charts.comparison(queries.comparison(warehouse)), "guided_against_unguided")
    else:
        widgets.notice("No citations are held out, so every score here flatters the guided models.", "warning")
    _show_model(warehouse, split)
    _show_guidance(warehouse)
    st.subheader("Every model", anchor=False)
    st.caption(f"{_SPLITS[split]} citations, in the order that the training citations give.")
    widgets.table(queries.model_fit(warehouse, split), "citation_fit")
    st.subheader("What became of the links", anchor=False)
    widgets.table(queries.counts(warehouse), "citation_counts")


def _show_model(warehouse: Warehouse, split: str) -> None:
    st.subheader("Which topics cite which", anchor=False)
    left, right = st.columns(2)
    with left:
        model_id = widgets.model_picker(warehouse, key="cited model", default=queries.guided_model(warehouse))
    with right:
        split = widgets.choose("Citations", _SPLITS, "citation split", split)
    flow = queries.flow(warehouse, model_id, split)
    if not flow.empty:
        widgets.chart(charts.flow(flow), "citation_flow")
    widgets.table(queries.topic_fit(warehouse, model_id, split), "citation_topic_fit")

    documents = queries.documents(warehouse, model_id)
    _show_topic(warehouse, model_id, documents)
    st.subheader("The most uncertain documents", anchor=False)
    st.caption("Those whose largest share is lowest.")
    uncertain = documents[documents["list"] == "most uncertain"]
    facts = ["doc_id", "topic", "share", "second_topic", "second_share"]
    widgets.document_list(warehouse, uncertain[facts], "most_uncertain_documents")

    st.subheader("Shares by year", anchor=False)
    years = queries.years(warehouse, model_id)
    if years.empty:
        st.caption('The documents have no dates. Name their column under `[documents]`: `date = "year"`.')
    else:
        widgets.chart(charts.years(years), "shares_by_year")


def _show_topic(warehouse: Warehouse, model_id: str, documents: pd.DataFrame) -> None:
    st.subheader("A topic's words and documents", anchor=False)
    words, listed = st.columns([2, 3], gap="medium")
    with words:
        topic = widgets.topic_picker(warehouse, model_id, key="cited topic")
        terms = topic_queries.top_terms(warehouse, model_id, topic)
        if not terms.empty:
            widgets.chart(topic_charts.terms(terms), "topic_words")
    for tab, (name, facts) in zip(listed.tabs([name.capitalize() for name in _LISTS]), _LISTS.items(), strict=True):
        rows = documents[(documents["list"] == name) & (documents["topic"] == topic)]
        with tab:
            widgets.document_list(warehouse, rows[["doc_id", *facts]], f"{name.replace(' ', '_')}_documents")


def _show_guidance(warehouse: Warehouse) -> None:
    st.subheader("The funnel", anchor=False)
    st.caption("Each dot is a random start at one cull. Those that are kept go on from where they stopped.")
    candidates = queries.funnel(warehouse)
    with st.columns(3)[0]:
        score = widgets.choose("Score", charts.SCORES, "funnel score", candidates["criterion"].iloc[-1])
    widgets.chart(charts.funnel(candidates, score), "citation_funnel")
    trials = queries.weights(warehouse)
    if not trials.empty:
        st.subheader("The weight of the prior", anchor=False)
        st.caption("The large dot is the weight in use: the least that is within a standard error of the best.")
        widgets.chart(charts.weights(trials), "prior_weights")


PAGE = Page(
    title="Citations",
    group="Evidence",
    order=40,
    how_to_read="""
        Whether documents fall in the same topic as those that they cite, and what is gained by letting citations
        guide the model.

        - A document's **topic** is its largest share.
        - **Kappa** is 0 when citations stay within a topic no more often than shuffled ones would, and 1 when all do.
        - **Cosine** compares a topic's documents with those that they cite. It is near 1 for any model with flat
          shares, so read it beside its **shuffled** value.
        - The **funnel** picks one of many ordinary runs. The **prior** pulls each document towards the topics of the
          documents that it is linked to.
        - Quote **held-out** scores. No model saw those citations, whereas the training citations flatter guided models.
        - A model is **eligible** if its training kappa is clearly above chance and most of its topics are not tiny.
        - **Cross-category** documents are those of a topic with the highest share of a second one.
    """,
    show=show,
    needs=queries.NEEDS,
)
