"""Choosing from the list of partitions."""

from dataclasses import replace

import streamlit as st

from commlab.methods import recommended, why_not
from commlab.partition import Partition
from commlab.ui import forms
from commlab.ui.workspace import Workspace


def pick_partition(
    workspace: Workspace, label: str, key: str, default: Partition | None = None, **options: object
) -> Partition | None:
    """Any listed partition, chosen apart from the one on show. None if the list is empty."""
    titles = {each.title: each.title for each in workspace.study.partitions}
    if not titles:
        return None
    title = forms.choice(label, titles, key, default=default.title if default else None, **options)  # type: ignore[arg-type]
    return workspace.study.titled(title)


def shown_partition(workspace: Workspace, label: str = "Partition on show") -> Partition | None:
    """The partition on show, with a control to change it that every page shares."""
    titles = [each.title for each in workspace.study.partitions]
    if not titles:
        return None

    def show() -> None:
        workspace.study = replace(workspace.study, shown=st.session_state["shown_partition"])

    st.session_state["shown_partition"] = workspace.study.shown
    help_text = "A partition divides the nodes into groups. Each one that you find, upload or make is listed."
    st.selectbox(label, titles, key="shown_partition", on_change=show, help=help_text)
    return workspace.study.partition


def find_if_none(workspace: Workspace, *, besides_known: bool = False) -> None:
    """Run the recommended method if there is nothing to show yet or, if asked, nothing but given groups."""
    partitions = workspace.study.partitions
    method = recommended(workspace.graph)
    enough = len(partitions) > 1 or any(each.method or not besides_known for each in partitions)
    if not enough and not why_not(method, workspace.graph) and (found := workspace.detect(method.key)):
        workspace.add_partition(found)
