"""Which topics come back from another random start."""

import streamlit as st

from .. import widgets
from ..charts import compare as charts
from ..page import Page
from ..queries import compare as queries
from ..warehouse import Warehouse


def show(warehouse: Warehouse) -> None:
    with st.columns(2)[0]:
        model_id = widgets.model_picker(warehouse, among=queries.with_reruns(warehouse))
    matches = queries.rerun_matches(warehouse, model_id)
    widgets.chart(charts.reruns(matches, queries.same_topic(warehouse)), "topic_stability")
    with st.expander("As a table"):
        widgets.table(matches, "rerun_matches")

    st.subheader("Runs", anchor=False)
    st.caption("The run that is most like the others represents its configuration.")
    widgets.table(queries.runs(warehouse), "runs_compared")


PAGE = Page(
    title="Stability",
    group="Evidence",
    order=5,
    how_to_read="""
        Whether each topic comes back when only the random start changes. Each dot is one other run.

        A run has found the topic again if its nearest topic lies right of the dashed line, and has this topic as its
        own nearest. **Stability**, in brackets, is the share of runs that did. Orange topics were missed by at least
        half of the runs, so do not build an argument on them.

        If most topics are orange, try more sweeps or a smaller k. Very short texts give less stable topics.
    """,
    show=show,
    needs=queries.RERUNS,
)
