"""Models that other programs fitted, and how their files match the corpus."""

import streamlit as st

from .. import widgets
from ..needs import Needs
from ..page import Page
from ..queries import outside as queries
from ..warehouse import Warehouse


def show(warehouse: Warehouse) -> None:
    models = queries.imported_models(warehouse)
    widgets.table(models, "imported_models")
    with st.columns(2)[0]:
        model_id = widgets.model_picker(warehouse, key="imported model", among=models["model_id"])
    st.subheader("Its topics, here and in the source", anchor=False)
    widgets.table(queries.imported_topics(warehouse, model_id).dropna(axis="columns", how="all"), "imported_topics")
    st.subheader("Documents without shares", anchor=False)
    st.caption("Up to 1,000; ids that are not in the corpus come first.")
    widgets.table(queries.unmatched_documents(warehouse, model_id), "unmatched_documents")


PAGE = Page(
    title="Imported models",
    group="Models",
    order=50,
    how_to_read="""
        How the models that were fitted elsewhere match this study's documents. To judge one, choose it on another page.

        - Topics count from 1 here. **Source topic** is the number in the program that fitted the model.
        - **Outliers** are documents to which that program gave no topic. They count in none of this model's figures.
        - **Rescaled** rows did not add up to 1, because small shares were cut or a part went to the outliers.
        - **Matched weight** is the part of a topic's word weights that is on words in this study's vocabulary. The
          words on other pages, and coherence, rest on that part alone.
    """,
    show=show,
    needs=Needs(
        "from imported_models",
        "This page shows models from MALLET, stm, BERTopic or gensim, which are then judged like those fitted here.",
        '[[imports]]\nname = "stm"\npath = "theta.csv"    # doc_id, and a column per topic',
    ),
)
