"""Search the documents, and follow one from its text to its topics."""

import streamlit as st

from topicproof.study import Study

from .. import needs, widgets
from ..charts import documents as charts
from ..page import Page
from ..queries import documents as queries
from ..warehouse import Warehouse


def show(warehouse: Warehouse) -> None:
    words_column, outcome_column, code_column = st.columns([2, 1, 1])
    words = words_column.text_input("Search", placeholder="Words in the text, or an id").strip()
    with outcome_column:
        outcome = _one_or_any("Outcome", queries.flow(warehouse)["outcome"].tolist())
    with code_column:
        code = _one_or_any("Code", warehouse.column("select code from codes order by code"))
    if words or outcome or code:
        st.query_params.clear()
    found = queries.search(warehouse, words, outcome, code)
    if found.empty:
        widgets.notice("No document matches.")
        return

    results, details = st.columns(2, gap="medium")
    with results:
        st.caption(
            f"{len(found):,} of {queries.count(warehouse, words, outcome, code):,} matching. Tick one to open it."
        )
        ticked = widgets.table(found, "documents", selectable=True)
    linked = queries.id_of_record(warehouse, st.query_params.get("record", ""))
    with details:
        _show_document(warehouse, ticked["doc_id"] if ticked else linked or found["doc_id"].iloc[0])


def _one_or_any(label: str, options: list[str]) -> str | None:
    if not options:
        return None
    return widgets.choose(label, {"": "Any"} | {option: option for option in options}, f"search_{label}") or None


def _show_document(warehouse: Warehouse, doc_id: str) -> None:
    document = queries.document(warehouse, doc_id)
    widgets.heading(doc_id)
    with st.container(border=True, height=320 if len(document["text"] or "") > 900 else "content"):
        widgets.text(document["text"] or "")
    if document["excluded_reason"]:
        carried = f" It carries the shares of {document['duplicate_of']}." if document["duplicate_of"] else ""
        widgets.notice(f"Left out of fitting and tests: {document['excluded_reason']}.{carried}", "warning")
    if codes := queries.codes_of(warehouse, doc_id):
        widgets.text(f"Codes: {'; '.join(codes)}")
    facts = [
        *((name, document[name]) for name in ("respondent", "date", "weight")),
        *(document["metadata"] or {}).items(),
    ]
    widgets.text(" · ".join(f"{name}: {value}" for name, value in facts if value not in (None, "")), muted=True)

    if needs.MODELS.are_met(warehouse):
        shares = queries.shares_of(warehouse, widgets.model_picker(warehouse), doc_id)
        if shares.empty:
            st.caption("This model has no shares for the document.")
        else:
            widgets.chart(charts.shares(shares), "document_shares")
    if terms := queries.terms_of(warehouse, document["duplicate_of"] or doc_id):
        widgets.text(f"What the models see: {' '.join(terms[:300])}{' …' * (len(terms) > 300)}", muted=True)
    # Tracing loads spaCy, which takes seconds.
    if document["text"] and st.toggle("Show what preprocessing did to each word"):
        trace = Study(warehouse.folder).trace(doc_id).to_pandas()
        widgets.table(trace if trace["tag"].any() else trace.drop(columns="tag"), "preprocessing")


PAGE = Page(
    title="Documents",
    group="Study",
    order=10,
    how_to_read="""
        Every record that was read, with its codes, its topics and what preprocessing did to it.

        - **Outcome** is *modelled*, or the reason why a record was left out. A repeated text is left out of fitting
          and tests, but carries its original's shares and counts in prevalence.
        - The bars are the document's ten largest **shares**. The shares of all topics add up to 100%.
        - In the preprocessing table a word ends as a **term**, or is **removed** for the reason given. A term with
          underscores is a phrase. `[text]` in `study.toml` switches each step, and takes your own stop words.
    """,
    show=show,
)
