"""A network's picture, decided once. The canvas, plotly, pyvis and the files only draw it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from commlab.arrays import UNKNOWN, Bools, Floats, Ints
from commlab.figures.palette import NO_GROUP, group_colours
from commlab.graph import Graph
from commlab.layouts.spacing import usual_radii
from commlab.partition import Partition

REFERENCE_SIZE = 600  # Radii and widths are in pixels of a picture whose shorter side is this long.


class LegendEntry(NamedTuple):
    name: str
    colour: str
    size: int


@dataclass(frozen=True, eq=False)
class Scene:
    graph: Graph  # Gives the names, edges and sides: side 0 is a circle, side 1 a square.
    title: str
    positions: Floats  # (n_nodes, 2), y upward, the longer extent spanning 0 to 1.
    radius: Floats
    edge_width: Floats
    group: Ints  # An index into `legend`, or UNKNOWN.
    legend: tuple[LegendEntry, ...]
    marked: Bools  # Nodes drawn with a ring.
    marked_meaning: str
    opacity: Floats
    label_order: Ints  # Labels are placed in this order, and skipped where they would collide.

    def node_colours(self) -> list[str]:
        colours = [*(entry.colour for entry in self.legend), NO_GROUP]
        return [colours[group] for group in self.group.tolist()]


def build_scene(
    graph: Graph,
    positions: Floats,
    partition: Partition | None = None,
    *,
    colours: Sequence[str] | None = None,
    size_by_degree: bool = False,
    marked: Bools | None = None,
    marked_meaning: str = "",
    opacity: Floats | None = None,
) -> Scene:
    """The picture of a partition. `colours` overrides the groups' own, to match another picture."""
    legend: tuple[LegendEntry, ...] = ()
    if partition is not None:
        names = map(partition.group_name, range(partition.n_groups))
        legend = tuple(
            map(LegendEntry, names, colours or group_colours(partition, graph), partition.sizes.tolist())
        )
    return Scene(
        graph=graph,
        title=graph.title if partition is None else partition.title,
        positions=_fitted(positions),
        radius=REFERENCE_SIZE * usual_radii(graph.degree, size_by_degree),
        edge_width=_edge_widths(graph),
        group=np.full(graph.n_nodes, UNKNOWN) if partition is None else partition.labels,
        legend=legend,
        marked=np.zeros(graph.n_nodes, bool) if marked is None else marked,
        marked_meaning=marked_meaning,
        opacity=np.ones(graph.n_nodes) if opacity is None else opacity,
        # Ties are shuffled, or a grid's labels would all go to its first rows.
        label_order=np.lexsort((np.random.default_rng(0).random(graph.n_nodes), -graph.strength)),
    )


def _fitted(positions: Floats) -> Floats:
    if len(positions) == 0:
        return positions
    shifted = positions - positions.min(axis=0)
    return shifted / (shifted.max() or 1.0)


def _edge_widths(graph: Graph) -> Floats:
    usual = float(np.clip(5 * max(graph.n_edges, 1) ** -0.27, 0.4, 2.6))
    if not graph.is_weighted:
        return np.full(graph.n_edges, usual)
    return usual * np.clip(np.sqrt(graph.weight / np.median(graph.weight)), 0.5, 4.0)
