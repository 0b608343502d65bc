"""The pieces that pages are made of. Each shows users' text as text; a `label` is Markdown, and must be ours."""

from collections.abc import Iterable, Mapping
from html import escape
from typing import Any, Literal, TypeVar

import pandas as pd
import pyarrow as pa
import streamlit as st

from topicproof.spreadsheets import csv_bytes, workbook_bytes
from topicproof.study import Study

from . import downloads
from .charts import style
from .headings import column_heading, decimals
from .queries import documents, topics
from .warehouse import Warehouse

Option = TypeVar("Option")
_EXCERPT_CHARACTERS = 600
_ROWS_IN_VIEW, _ROW_PIXELS = 15, 30


def text(words: str, *, muted: bool = False) -> None:
    st.html(f'<p class="tp-text{" tp-muted" if muted else ""}">{escape(words)}</p>')


def heading(words: str) -> None:
    st.html(f'<h4 class="tp-heading">{escape(words)}</h4>')


def notice(words: str, kind: Literal["info", "warning", "error"] = "info") -> None:
    st.html(f'<p class="tp-text tp-notice tp-{kind}">{escape(words)}</p>')


def choose(
    label: str, options: Mapping[Option, str] | Iterable[Option], key: str, default: Option | None = None
) -> Option:
    """A drop-down list of at least one option; a mapping gives each its name.

    The choice is remembered under `key` across pages and builds, for as long as it is among the options.
    """
    names = dict(options) if isinstance(options, Mapping) else {option: str(option) for option in options}
    remembered, widget = f"chosen {key}", f"choose_{key}"
    wanted = (st.session_state.get(remembered), default, *names)
    st.session_state[widget] = next(option for option in wanted if option in names)
    return st.selectbox(
        label,
        list(names),
        format_func=names.__getitem__,
        key=widget,
        on_change=lambda: preselect(key, st.session_state[widget]),
    )


def preselect(key: str, option: object) -> None:
    """Make `option` the choice of the drop-down list `key`, from the next time that it is drawn."""
    st.session_state[f"chosen {key}"] = option


def follow(clicked: Mapping[str, Any] | None, *keys: str) -> None:
    """Move the drop-down lists `keys`, drawn further down, to those fields of a newly clicked mark or ticked row."""
    last = f"followed {keys[0]}"
    choices = {key: clicked[key] for key in keys} if clicked else {}
    if choices != st.session_state.get(last):
        for key, option in choices.items():
            preselect(key, option)
    st.session_state[last] = choices


def model_picker(
    warehouse: Warehouse,
    label: str = "Model",
    key: str = "model",
    among: Iterable[str] | None = None,
    default: str | None = None,
) -> str:
    """A model's id: the preferred one at first. Pages that use the same `key` share the choice."""
    names = topics.model_names(warehouse)
    allowed = set(names if among is None else among)
    return choose(label, {model: name for model, name in names.items() if model in allowed}, key, default)


def topic_picker(
    warehouse: Warehouse, model_id: str, label: str = "Topic", key: str = "topic", default: int | None = None
) -> int:
    return choose(label, topics.topic_names(warehouse, model_id), key, default)


def table(
    rows: pd.DataFrame, name: str, *, columns: Mapping[str, Any] | None = None, selectable: bool = False
) -> dict[str, Any] | None:
    """A table with downloads. If it is `selectable`, gives the row that the user has ticked.

    `columns` is Streamlit's `column_config`, for what the automatic headings and formats get wrong; None hides one.
    """
    if rows.empty:
        st.caption("None.")
        return None
    formats = {
        column: st.column_config.NumberColumn(column_heading(column), format=f"%.{decimals(column)}f")
        if pd.api.types.is_float_dtype(rows[column])
        else column_heading(column)
        for column in rows.columns
    }
    # Streamlit draws a truth value as a faint box that looks as if it could be ticked.
    in_words = {
        column: rows[column].map({True: "yes", False: "no"}) for column in rows.select_dtypes(["bool", "boolean"])
    }
    with st.container(gap=None):
        event: Any = st.dataframe(
            rows.assign(**in_words),
            height="content" if len(rows) <= _ROWS_IN_VIEW else (_ROWS_IN_VIEW + 1) * _ROW_PIXELS + 20,
            width="content",
            row_height=_ROW_PIXELS,
            hide_index=True,
            column_config=formats | dict(columns or {}),
            placeholder="",
            key=f"table_{name}",
            on_select="rerun" if selectable else "ignore",
            selection_mode="single-row",
        )
        table_downloads(rows, name)
    ticked = [row for row in event.selection.rows if row < len(rows)] if selectable else []
    return rows.iloc[ticked].to_dict("records")[0] if ticked else None


def table_downloads(rows: pd.DataFrame, name: str) -> None:
    def arrow() -> pa.Table:
        return pa.Table.from_pandas(rows, preserve_index=False)

    downloads.row(name, {"csv": lambda: csv_bytes(arrow()), "xlsx": lambda: workbook_bytes({name: arrow()})})


def chart(drawn: style.Chart, name: str) -> dict[str, Any] | None:
    """A chart with downloads. If it has a parameter from `style.clickable`, gives the fields of the clicked mark."""
    written = style.specification(drawn)
    is_clickable = any(parameter["name"] == style.CLICKED for parameter in written.get("params", []))
    with st.container(gap=None):
        event: Any = st.vega_lite_chart(
            spec=written,
            theme=None,
            width="content",
            key=f"chart_{name}",
            on_select="rerun" if is_clickable else "ignore",
            selection_mode=style.CLICKED if is_clickable else None,
        )
        downloads.row(name, {"png": lambda: style.as_png(written), "svg": lambda: style.as_svg(written)})
    return next(iter(event.selection.get(style.CLICKED) or []), None) if is_clickable else None


def document_list(warehouse: Warehouse, rows: pd.DataFrame, name: str) -> None:
    """The documents in the column `doc_id`, each with a link to its page and the other columns as a caption.

    A column `text` stands in for the document's own text, to show one sentence of it.
    """
    if rows.empty:
        st.caption("No documents.")
        return
    found = documents.texts(warehouse, rows["doc_id"].tolist()).set_index("doc_id")
    if "text" not in rows:
        rows = rows.assign(text=rows["doc_id"].map(found["text"]))
    cards = "".join(_card(row, found["position"].get(row["doc_id"])) for row in rows.to_dict("records"))
    with st.container(gap=None):
        st.html(f'<div class="tp-documents">{cards}</div>')
        table_downloads(rows, name)


def _card(row: dict[str, Any], position: int | None) -> str:
    doc_id, words = escape(row["doc_id"]), row["text"] if isinstance(row["text"], str) else ""
    # An address ends up in the browser's history, so it holds the record's number and not its id.
    link = doc_id if position is None else f'<a href="documents?record={position + 1}" target="_blank">{doc_id}</a>'
    facts = [
        escape(f"{column_heading(column)}: {f'{value:.2f}' if isinstance(value, float) else value}")
        for column, value in row.items()
        if column not in ("doc_id", "text") and not pd.isna(value)
    ]
    excerpt = words if len(words) <= _EXCERPT_CHARACTERS else words[:_EXCERPT_CHARACTERS] + " …"
    return (
        f'<div class="tp-document"><p class="tp-muted">{" · ".join([link, *facts])}</p>'
        f'<p class="tp-text" dir="auto">{escape(excerpt)}</p></div>'
    )


def rebuild(warehouse: Warehouse) -> None:
    """Run the study, and draw the page again from the new build. Call it when a button has been pressed."""
    with st.spinner("Rebuilding the study", show_time=True):
        Study(warehouse.folder).run(quiet=True)
    st.rerun()
