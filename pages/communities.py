"""What groups are there, and how do I get them into my report?"""

import streamlit as st
from commlab.ui.downloads import show_downloads
from commlab.ui.ordering_view import has_tour

from commlab.ui import communities_panel, forms
from commlab.ui.picker import shown_partition
from commlab.ui.picture import show_partition
from commlab.ui.shell import begin_page
from commlab.ui.widgets import show_notes, show_scores, stage_and_panel

workspace = begin_page(__file__)
stage, panel = stage_and_panel("communities")

with panel:
    communities_panel.show_finder(workspace)
    partition = shown_partition(workspace)
    if partition is not None:
        show_scores(workspace.graph, partition.scores, partition.n_groups)
        show_notes(partition.notes)

with stage:
    show_partition(workspace, partition, key="communities", height=500)

if partition is None:
    st.stop()

views = {
    "Nodes": communities_panel.show_nodes,
    "Groups, names and colours": communities_panel.show_groups,
    "Matrix": communities_panel.show_matrix,
    "Download": show_downloads,
}
if has_tour(partition):
    views = {"Tour": communities_panel.show_tour, **views}
view, tab = forms.lazy_tabs(list(views), "tab")
with tab:
    views[view](workspace, partition)
