"""What surrounds every page: navigation, reading notes, messages, and the watch for a new build."""

from collections.abc import Iterator
from functools import partial
from inspect import cleandoc
from pathlib import Path

import streamlit as st

from topicproof.errors import TopicproofError
from topicproof.warehouse import published_file

from .. import downloads, widgets
from ..needs import Needs
from ..page import Page, all_pages
from ..warehouse import open_warehouse


def show_app(folder: Path) -> None:
    # Streamlit fetches an emoji or a Material icon from another host when it is the page's icon, so there is none.
    st.set_page_config(layout="wide", initial_sidebar_state=230)
    st.html(Path(__file__).with_name("style.css"))
    groups: dict[str, list] = {}
    for address, page in all_pages().items():
        entry = st.Page(partial(show_page, folder, page), title=page.title, url_path=address, default=not groups)
        groups.setdefault(page.group, []).append(entry)
    chosen = st.navigation(groups, expanded=True)
    with st.sidebar:
        widgets.text(f"Study: {folder.name}", muted=True)
        _watch(folder, _build(folder), iter([True]))
    chosen.run()


def show_page(folder: Path, page: Page) -> None:
    st.title(page.title, anchor=False)
    lead, _, details = cleandoc(page.how_to_read).partition("\n\n")
    st.markdown(lead)
    try:
        with open_warehouse(folder) as warehouse:
            if page.needs and not page.needs.are_met(warehouse):
                _explain(page.needs)
                return
            if details:
                st.expander("How to read this page").markdown(details)
            page.show(warehouse)
    except TopicproofError as error:
        widgets.notice(str(error), "error")


def _explain(needs: Needs) -> None:
    widgets.notice(needs.reason)
    st.markdown("To turn it on, put this in the study's `study.toml`, and then call `topicproof run` in its folder:")
    st.code(needs.toml, language="toml")


def _build(folder: Path) -> int | None:
    file = published_file(folder)
    return file.stat().st_mtime_ns if file.exists() else None


@st.fragment(run_every=2)
def _watch(folder: Path, shown_build: int | None, first_call: Iterator[bool]) -> None:
    """Called once as part of the page, and from then on by itself."""
    if _build(folder) != shown_build:
        st.rerun()
    if not next(first_call, False):
        downloads.wait_until_fetched()
