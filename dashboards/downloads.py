"""Download buttons. A file is made only when its button is pressed."""

import time
from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

_SECONDS_TO_FETCH = 10
_fetched_by = 0.0


def button(label: str, make: Callable[[], bytes | str], file_name: str, **options: Any) -> None:
    def make_and_note() -> bytes | str:
        global _fetched_by
        content = make()
        _fetched_by = time.monotonic() + _SECONDS_TO_FETCH
        return content

    st.download_button(label, make_and_note, file_name, on_click="ignore", key=file_name, **options)


def row(name: str, makers: Mapping[str, Callable[[], bytes]]) -> None:
    """A small button for each file ending."""
    with st.container(horizontal=True, key=f"downloads_{name}_{'_'.join(makers)}"):
        for ending, make in makers.items():
            button(ending.upper(), make, f"{name}.{ending}", type="tertiary")


def wait_until_fetched() -> None:
    """Streamlit deletes such a file once two scripts have ended, even if no browser has fetched it yet.

    So a script that runs on a timer calls this before it ends.
    """
    time.sleep(max(0, _fetched_by - time.monotonic()))
