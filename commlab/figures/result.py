"""What every export is made from."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from commlab.analysis.groups import community_network, group_summary
from commlab.arrays import Floats
from commlab.figures.palette import NO_GROUP, group_colours
from commlab.figures.scene import Scene, build_scene
from commlab.graph import Graph
from commlab.io.export.nodes import Drawn
from commlab.layouts import layout
from commlab.partition import Partition

STILL_NODES, STILL_EDGES = 30_000, 250_000  # Past these, a figure shows the network of groups.


@dataclass(frozen=True, eq=False)
class Result:
    """A partition of a network, and how it is drawn. Nothing is computed until an export needs it."""

    graph: Graph
    partition: Partition
    layout_kind: str = "force"
    layout_seed: int = 0
    code: tuple[str, ...] = ()  # Lines of Python that rebuild `graph`.
    labelled: bool = True

    @cached_property
    def positions(self) -> Floats:
        return layout(self.graph, self.layout_seed, self.layout_kind)

    @cached_property
    def colours(self) -> list[str]:
        return group_colours(self.partition, self.graph)

    def drawn(self) -> Drawn:
        colours = [*self.colours, NO_GROUP]
        node_colours = [colours[group] for group in self.partition.labels.tolist()]
        return Drawn(self.graph, self.partition, self.positions, node_colours)

    def summary(self) -> pd.DataFrame:
        colours = pd.array(self.colours, dtype="string")
        return group_summary(self.graph, self.partition).assign(colour=colours)

    def shows_every_node(self, most_edges: int = STILL_EDGES) -> bool:
        return self.graph.n_nodes <= STILL_NODES and self.graph.n_edges <= most_edges

    def scene(self, most_edges: int = STILL_EDGES) -> Scene:
        """The network, or one node for each group where it is too large to read node by node."""
        if self.shows_every_node(most_edges):
            return build_scene(self.graph, self.positions, self.partition)
        groups = community_network(self.graph, self.partition)
        groups = groups.with_edges(groups.source != groups.target)
        each_its_own = replace(self.partition, labels=np.arange(groups.n_nodes))
        scene = build_scene(groups, layout(groups, self.layout_seed), each_its_own, colours=self.colours)
        sizes = self.partition.sizes
        return replace(
            scene,
            title=f"{scene.title}: one node for each group",
            radius=scene.radius.min(initial=11)
            * np.maximum(2.5 * np.sqrt(sizes / sizes.max(initial=1)), 0.5),
            legend=tuple(
                entry._replace(size=int(size)) for entry, size in zip(scene.legend, sizes, strict=True)
            ),
            label_order=np.arange(groups.n_nodes),
        )
