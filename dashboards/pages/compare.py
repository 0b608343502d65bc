"""Any two models, topic by topic."""

import streamlit as st

from .. import widgets
from ..charts import compare as charts
from ..page import Page
from ..queries import compare as queries
from ..warehouse import Warehouse

_MEASURES = {"correlation": "Documents (correlation)", "cosine": "Documents (cosine)", "proximity": "Words (proximity)"}
_CELLS = {
    "proximity": "Words: 1 − Hellinger distance",
    "spearman": "Documents: Spearman",
    "correlation": "Documents: correlation",
    "cosine": "Documents: cosine",
}
_MASKS = {"proximity": "proximity_above_simulated", "spearman": "spearman_beyond_simulated"}
_VERDICTS = {
    "adds": "The larger model mostly keeps these topics and adds unrelated ones.",
    "splits": "The larger model mostly splits these topics into finer ones.",
    "adds and splits": "The larger model both splits these topics and adds unrelated ones.",
    "rearranges": "The larger model rearranges the topics: at least half are merged or lost.",
}


def show(warehouse: Warehouse) -> None:
    first, second, third = st.columns(3)
    with first:
        model_a = widgets.model_picker(warehouse)
    with second:
        others = queries.alternatives(warehouse, model_a)
        model_b = widgets.model_picker(warehouse, "Alternative", "alternative", among=others, default=others[0])
    with third:
        measure = widgets.choose("Similarity by", _MEASURES, "measure", warehouse.setting("compare.measure"))
    summary = queries.summary(warehouse, model_a, model_b, measure)
    if summary["mean_similarity"] is None:
        widgets.notice(f"These models cannot be compared in this way: {summary['missing_reason']}.")
        return
    _show_summary(summary)

    st.subheader("All topics, the best matched first", anchor=False)
    changes = queries.changes(warehouse, model_a, model_b, measure)
    widgets.chart(charts.alignment(changes), "topic_alignment")
    with st.expander("As a table"):
        widgets.table(changes.drop(columns=["position", "topic"]), "topic_alignment")

    st.subheader("One topic, several matches", anchor=False)
    widgets.table(queries.one_to_many(warehouse, model_a, model_b, measure), "one_to_many")

    st.subheader("Every pair of topics", anchor=False)
    _show_cells(warehouse, model_a, model_b)


def _show_summary(summary: dict) -> None:
    for column, name in zip(st.columns(5), ("kept", "split", "merged", "lost", "new"), strict=True):
        column.metric(name.capitalize(), summary[f"n_{name}"])
    sentences = [_VERDICTS.get(summary["verdict"], "")]
    sentences.append(f"A topic's nearest match has a mean similarity of {summary['mean_similarity']:.2f}.")
    if summary["rerun_similarity"] is not None:
        sentences.append(f"Another random start of the same configuration gives {summary['rerun_similarity']:.2f}.")
    widgets.text(" ".join(sentences).strip())


def _show_cells(warehouse: Warehouse, model_a: str, model_b: str) -> None:
    cells = queries.cells(warehouse, model_a, model_b)
    if cells.empty:
        widgets.notice(
            "Every pair is stored only for representatives and named models. Under [compare] in study.toml, add "
            f'models = ["{model_a}", "{model_b}"], and run the study again.'
        )
        return
    with st.columns(2)[0]:
        measure = widgets.choose("Cells", {m: name for m, name in _CELLS.items() if cells[m].notna().any()}, "cells")
    draws = queries.mask_draws(warehouse, model_a, model_b) if measure in _MASKS else None
    is_masked = draws and st.toggle("Grey out what topics fitted to noise also reach", value=True)
    widgets.chart(charts.pair_grid(cells, measure, _MASKS[measure] if is_masked else None), "topic_pairs")
    if draws and is_masked:
        short = "" if draws["is_level_reached"] else " They are too few to reach the Bonferroni level."
        st.caption(
            f"Coloured cells pass the mask from {draws['n_draws']:,} synthetic corpora.{short} "
            "Closer than noise does not mean the same topic: compare with the other random starts above."
        )
    widgets.table_downloads(cells, "topic_pairs")


PAGE = Page(
    title="Compare two models",
    group="Models",
    order=20,
    how_to_read="""
        What another model keeps of these topics, and what it offers in their place.

        Each topic is linked to its nearest in the other model, unless even that one is too unlike it.

        - **Kept**: two topics are linked to each other alone.
        - **Split**: the alternative has several topics for this one.
        - **Merged**: the alternative has one topic for this and another.
        - **Lost** and **new**: the topic has no match in the other model.

        A black line joins two topics that are each other's nearest. Similarity by **documents** asks whether topics
        occur in the same texts, and by **words** whether they have the same terms. Cosine is high for any flat shares,
        so prefer correlation when the alphas differ.
    """,
    show=show,
    needs=queries.TWO_MODELS,
)
