"""Edit by hand."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import streamlit as st

from commlab.analysis import editing
from commlab.analysis.boundaries import crossing
from commlab.analysis.comparison import Comparison
from commlab.analysis.group_flags import GroupFlags
from commlab.analysis.yardstick import Yardstick
from commlab.arrays import Floats
from commlab.errors import CommlabError
from commlab.figures.matched_colours import with_colours_fixed, with_new_groups_coloured
from commlab.figures.scene import build_scene
from commlab.graph import Graph
from commlab.partition import Partition
from commlab.text import counted, listed, natural_key, unique_names
from commlab.ui.canvas import clear_selection, selected_nodes, show_canvas
from commlab.ui.check_widgets import check_key
from commlab.ui.edit_trail import Step, Trail
from commlab.ui.jobs import compute
from commlab.ui.picker import MOST_GROUPS_OFFERED
from commlab.ui.picture import can_draw
from commlab.ui.widgets import plain, show_table, stage_and_panel
from commlab.ui.workspace import Workspace

MOST_NAMES_OFFERED = 3000  # In a larger network, names are typed in full.
_EDITED = re.compile(r"(.*), edited( \(\d+\))?", re.DOTALL)

Keep = Callable[[Partition], Partition]


def show_workspace_editor(workspace: Workspace, partition: Partition, *, key: str) -> None:
    """The first edit lists a copy, "…, edited", and later ones change that copy."""
    copy_of = None if partition.method else _EDITED.fullmatch(partition.title)

    def keep(edited: Partition) -> Partition:
        if copy_of:
            workspace.study = workspace.study.with_changed(partition.title, edited)
            return edited
        titles = [*(each.title for each in workspace.study.partitions), f"{partition.title}, edited"]
        return workspace.add_partition(replace(edited, title=unique_names(titles)[-1]))

    original = workspace.study.titled(copy_of[1]) if copy_of else partition
    positions = workspace.positions() if can_draw(workspace.graph) else None
    _Editor(workspace.graph, partition, original, keep, key).show(positions)


def show_editor(graph: Graph, positions: Floats, partition: Partition, *, key: str) -> Partition:
    """An editor on any network, whose edits last for the visit. Returns the partition as edited so far."""
    slot = f"{key}_kept", check_key(graph, partition)
    kept = st.session_state.setdefault("editor_partitions", {})

    def keep(edited: Partition) -> Partition:
        kept[slot] = edited
        return edited

    _Editor(graph, kept.get(slot, partition), partition, keep, key).show(positions)
    return kept.get(slot, partition)


@dataclass(eq=False)
class _Editor:
    graph: Graph
    partition: Partition
    original: Partition | None
    keep: Keep  # Stores an edited partition, and returns it as stored.
    key: str

    def show(self, positions: Floats | None) -> None:
        stage, panel = stage_and_panel(self.key, 0.33)
        flags = GroupFlags(self.graph, self.partition)
        with panel:
            self._show_scores()
            self._show_history()
            # Each part has a fixed place, so that one that comes or goes never costs a control its focus.
            moves, repair, groups = st.container(), st.container(), st.container()
            with moves:
                typed = self._show_moves()
            with repair:
                self._show_repair(flags)
            with groups, st.expander("Merge or name groups"):
                self._show_group_controls()
        with stage:
            if positions is not None:
                marked = np.isin(np.arange(self.graph.n_nodes), typed) if typed else flags.cut_off
                meaning = "Chosen by name" if typed else "Cut off from its group"
                scene = build_scene(
                    self.graph, positions, self.partition, marked=marked, marked_meaning=meaning
                )
                show_canvas(scene, key=self.key, height=500, selectable=True)
            elif not can_draw(self.graph):
                st.info("This network is too large to draw. Choose nodes by name.")

    @cached_property
    def _yardstick(self) -> Yardstick:
        return Yardstick.of(self.graph, self.partition)

    @cached_property
    def _trail(self) -> Trail:
        network, trail = st.session_state.get(f"{self.key}_trail", (None, None))
        if network != self.graph.fingerprint:
            return Trail((Step(self.partition),))
        return trail.arriving_at(self.partition)

    def _go(self, trail: Trail) -> None:
        stored = self.keep(trail.present.partition)
        if stored.title != self.partition.title:
            trail = trail.titled(stored.title)
        st.session_state[f"{self.key}_trail"] = self.graph.fingerprint, trail

    def _apply(self, edit: Callable[[Partition], Partition], account: str) -> None:
        """Make an edit of the partition, as a step that can be undone."""
        before = with_colours_fixed(self.partition)
        try:
            after = with_new_groups_coloured(edit(before))
        except CommlabError as error:
            st.toast(plain(error), icon=":material/block:")
            return
        change = self._yardstick.value(after) - self._yardstick.value(before)
        trail = self._trail
        if len(trail.done) == 1:  # Undoing everything gives the same groups, but no longer a method's result.
            trail = Trail((Step(editing.as_edited(self.graph, before)),))
        self._go(trail.then(Step(after, f"{account} Δ{self._yardstick.symbol} = {_signed(change)}.")))
        clear_selection(self.key)
        st.session_state[f"{self.key}_names"] = st.session_state[f"{self.key}_merged"] = []

    def _show_scores(self) -> None:
        value = self._yardstick.value(self.partition)
        change = value - self._yardstick.value(self.original or self._trail.done[0].partition)
        with st.container(horizontal=True, gap="medium", height=96, border=False):
            st.metric(
                plain(self._yardstick.title),
                f"{round(value, 4) + 0:.4f}",
                f"{round(change, 4) + 0:+.4f}" if abs(change) > 1e-12 else None,
                help=f"{self._yardstick.explanation} Below it is the change since the unedited partition.",
                width="content",
            )
            st.metric("Groups", f"{self.partition.n_groups:,}", width="content")
            if not self.partition.per_side:
                st.metric("Links between", f"{crossing(self.graph, self.partition).sum():,}", width="content")

    def _show_history(self) -> None:
        trail, wish = self._trail, f"{self.key}_improving"
        with st.container(horizontal=True):
            st.button(
                "Undo",
                key=f"{self.key}_undo",
                disabled=len(trail.done) == 1,
                on_click=self._go,
                args=(trail.undo(),),
            )
            st.button(
                "Redo",
                key=f"{self.key}_redo",
                disabled=not trail.undone,
                on_click=self._go,
                args=(trail.redo(),),
            )
            if not self.partition.per_side and st.button(
                "Improve from here",
                key=f"{self.key}_improve",
                help="Runs Leiden from these groups. Q cannot fall, and every group ends up connected.",
            ):
                st.session_state[wish] = self.partition.fingerprint
        with st.container():
            if st.session_state.get(wish) == self.partition.fingerprint:
                self._improve(wish)
            else:
                st.session_state.pop(wish, None)
                st.caption(plain(trail.present.account or "Edits go to a copy. The original stays as it is."))

    def _improve(self, wish: str) -> None:
        graph, before = self.graph, with_colours_fixed(self.partition)
        job = (check_key(graph, before), before.title, repr((before.group_names, before.group_colours)))
        after = compute("Improving", job, lambda: editing.improved(graph, before))
        if after is None:
            return
        del st.session_state[wish]
        moved = int(np.count_nonzero(Comparison(graph, before, after).differs | (before.labels < 0)))
        if moved:
            self._apply(lambda _: after, f"The optimiser moved {counted(moved, 'node')}.")
            st.rerun()
        st.caption("The optimiser found nothing better.")

    def _show_moves(self) -> list[int]:
        """Returns the nodes that were chosen by name."""
        typed = self._nodes_by_name()
        nodes = sorted({*typed, *selected_nodes(self.graph, self.key)})
        if not nodes:
            return typed
        try:
            gains = editing.move_gains(self.graph, self.partition, nodes).head(MOST_GROUPS_OFFERED)
        except CommlabError as error:
            st.info(plain(error), icon=":material/block:")
            return typed
        who = (
            listed([self.graph.names[node] for node in nodes])
            if len(nodes) <= 3
            else counted(len(nodes), "node")
        )
        new = self.partition.n_groups
        # Groups that the nodes touch come first: moving anywhere else disconnects a group.
        offered = gains.drop(new, errors="ignore").sort_values(
            "Links", key=lambda links: links == 0, kind="stable"
        )

        def move(group: int | None) -> None:
            account = f"Split off {who}." if group is None else f"Moved {who} to {offered['Group'][group]}."
            self._apply(lambda before: editing.move(self.graph, before, nodes, group), account)

        with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
            box = f"{self.key}_to_{hash((self.partition.fingerprint, *nodes))}"
            st.selectbox(f"Move {plain(who)} to", offered.index, format_func=offered["Group"].get, key=box)
            st.button(
                "Move",
                type="primary",
                key=f"{self.key}_move",
                disabled=offered.empty,
                on_click=lambda: move(st.session_state[box]),
            )
            st.button(
                "Split off",
                key=f"{self.key}_split",
                disabled=new not in gains.index,
                on_click=move,
                args=(None,),
            )
        change = st.column_config.NumberColumn(f"Δ{self._yardstick.symbol}", format="%+.4f")
        show_table(
            gains.iloc[:, :2] if self.partition.per_side else gains,
            column_config={"Group": "If moved to", "Change": change, "Links": "Links to it"},
            row_height=27,
            height=min(38 + 27 * len(gains), 176),
            alt="The change for each group that the nodes could join",
        )
        return typed

    def _nodes_by_name(self) -> list[int]:
        names, offers_all = self.graph.names, self.graph.n_nodes <= MOST_NAMES_OFFERED
        chosen = st.multiselect(
            "Nodes to move",
            names if offers_all else [],
            key=f"{self.key}_names",
            placeholder="Click or lasso them, or type their names",
            accept_new_options=not offers_all,
        )
        if missing := [name for name in chosen if name not in names]:
            st.caption(f"No node is called {plain(listed(missing))}.")
        return [names.index(name) for name in chosen if name not in missing]

    def _show_repair(self, flags: GroupFlags) -> None:
        if flags.disconnected.any():
            with st.container(horizontal=True, vertical_alignment="center"):
                st.markdown(f":orange[:material/warning:] {plain(flags.connection_verdict.headline)}")
                st.button(
                    "Split into connected parts",
                    key=f"{self.key}_repair",
                    on_click=self._apply,
                    args=(
                        lambda before: editing.split_disconnected(self.graph, before),
                        "Split the disconnected groups.",
                    ),
                )

    def _show_group_controls(self) -> None:
        partition, box = self.partition, f"{self.key}_merged"
        names = unique_names(map(partition.group_name, range(min(partition.n_groups, MOST_GROUPS_OFFERED))))
        chosen = st.multiselect(
            "Groups", sorted(names, key=natural_key), key=box, placeholder="One to name, or more to merge"
        )
        groups = [names.index(name) for name in chosen]
        if len(groups) == 1:
            self._show_naming(groups[0])
        else:
            st.button(
                "Merge",
                key=f"{self.key}_merge",
                disabled=not groups,
                on_click=self._apply,
                args=(
                    lambda before: editing.merge(self.graph, before, groups),
                    f"Merged {listed(chosen, most=4)}.",
                ),
            )

    def _show_naming(self, group: int) -> None:
        old = self.partition.group_name(group)
        box = f"{self.key}_name_{old}"

        def rename() -> None:
            if name := st.session_state[box].strip():
                self._apply(lambda before: editing.rename(self.graph, before, group, name), f"Renamed {old}.")

        st.text_input("New name", key=box, max_chars=100, on_change=rename)


def _signed(change: float) -> str:
    return f"{round(change, 4) + 0:+.4f}".replace("-", "−")
