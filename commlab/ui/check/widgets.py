"""Small pieces that the checks share."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import pandas as pd
import streamlit as st

from commlab.analysis.verdict import Verdict
from commlab.graph import Graph
from commlab.io.export.tables import csv_bytes
from commlab.partition import Partition
from commlab.progress import thread_count
from commlab.ui import forms
from commlab.ui.jobs import compute
from commlab.ui.widgets import plain, show_table
from commlab.ui.workspace import Workspace

Result = TypeVar("Result")

MOST_ROWS = 5000  # On screen. The download has them all.
_TONES = {
    "good": (st.success, ":material/check_circle:"),
    "mixed": (st.info, ":material/info:"),
    "poor": (st.warning, ":material/warning:"),
}


def show_verdict(verdict: Verdict) -> None:
    box, icon = _TONES[verdict.tone]
    box(f"**{plain(verdict.headline)}** {plain(verdict.detail)}", icon=icon)


def keep_button(label: str, workspace: Workspace, partition: Partition) -> None:
    """A button that lists a partition and puts it on show."""

    def keep() -> None:
        workspace.add_partition(partition)

    st.button(label, on_click=keep)


def check_key(graph: Graph, partition: Partition) -> Hashable:
    """All that a check of this partition depends on. A new title, name or colour changes nothing."""
    return graph.fingerprint, partition.fingerprint, partition.method, repr(dict(partition.settings))


def compute_or_ask(
    label: str, key: Hashable, work: Callable[[], Result], core_seconds: float
) -> Result | None:
    """Like `compute`, but work that would be slow says how slow, and waits for a click."""
    agreed: set[Hashable] = st.session_state.setdefault("slow_work_agreed", set())
    seconds = core_seconds / thread_count()
    if (label, key) not in agreed and seconds > forms.SLOW_SECONDS:
        st.markdown(f"This check works by {label.lower()}. You can cancel it at any time.")
        forms.warn_if_slow(seconds)
        st.button("Start", type="primary", key=f"start_{label}", on_click=agreed.add, args=((label, key),))
        return None
    return compute(label, key, work)


def show_with_download(table: pd.DataFrame, name: str, **options: Any) -> None:
    """A table, and a button that saves all of it. `name` is lower case: "bridging nodes"."""
    show_table(table.head(MOST_ROWS), alt=f"The {name}", **options)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.download_button(
            f"Download {name}",
            lambda: csv_bytes(table),
            f"{name.replace(' ', '-')}.csv",
            "text/csv",
            icon=":material/download:",
            on_click="ignore",
        )
        if len(table) > MOST_ROWS:
            st.caption(f"The first {MOST_ROWS:,} of {len(table):,} rows. The download has them all.")
