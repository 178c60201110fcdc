"""Where do the groups meet? Links to nodes of unknown group lie on no boundary."""

import numpy as np
import pandas as pd
from scipy import sparse

from commlab.analysis.comparison import group_column
from commlab.arrays import Bools
from commlab.graph import Graph
from commlab.partition import Partition

Pair = tuple[int, int]


def crossing(graph: Graph, partition: Partition, pair: Pair | None = None) -> Bools:
    """Which edges join two different groups: any two, or this pair."""
    one, other = partition.labels[graph.source], partition.labels[graph.target]
    wanted = (one >= 0) & (other >= 0) if pair is None else np.isin(one, pair) & np.isin(other, pair)
    return wanted & (one != other)


def boundary_edges(graph: Graph, partition: Partition, pair: Pair | None = None) -> pd.DataFrame:
    """Every edge between two groups, boundary after boundary. The larger group's end comes first."""
    labels, edges = partition.labels, crossing(graph, partition, pair)
    source, target = graph.source[edges], graph.target[edges]
    one, other = np.where(labels[source] < labels[target], (source, target), (target, source))
    order = np.lexsort((other, one, labels[other], labels[one]))
    names = np.array(graph.names, dtype=object)
    table = {
        "Group": group_column(partition, labels[one[order]]),
        "Other group": group_column(partition, labels[other[order]]),
        "Node": names[one[order]],
        "Other node": names[other[order]],
    }
    return pd.DataFrame(table | ({"Weight": graph.weight[edges][order]} if graph.is_weighted else {}))


def boundaries(graph: Graph, partition: Partition) -> pd.DataFrame:
    """Each pair of groups that touch, the most links first. The index is the pair of group numbers."""
    edges = crossing(graph, partition)
    ends = np.sort([partition.labels[graph.source[edges]], partition.labels[graph.target[edges]]], axis=0)
    table = pd.Series(graph.weight[edges]).groupby(list(ends)).agg(Links="size", Weight="sum")
    for level, column in enumerate(("Group", "Other group")):
        table.insert(level, column, group_column(partition, table.index.get_level_values(level).to_numpy()))
    table = table.sort_values("Links", ascending=False, kind="stable")
    return table if graph.is_weighted else table.drop(columns="Weight")


def on_boundary(graph: Graph, partition: Partition, pair: Pair | None = None) -> Bools:
    """The nodes at the ends of all boundary edges, or of those between one pair of groups."""
    edges = crossing(graph, partition, pair)
    return np.bincount(np.append(graph.source[edges], graph.target[edges]), minlength=graph.n_nodes) > 0


def bridging_nodes(graph: Graph, partition: Partition) -> pd.DataFrame:
    """The nodes with links to other groups, the most such weight first.

    Participation is 1 − Σ_s (k_is / k_i)² over the groups s: 0 if all of a node's links go to one group.
    """
    labels, groups = partition.labels, graph.checked_labels(partition)
    membership = sparse.eye_array(groups.max(initial=0) + 1, format="csr")[groups]
    towards = (graph.adjacency() @ membership).tocoo()
    outward = (towards.col != labels[towards.row]) & (towards.col < partition.n_groups)
    nodes = np.flatnonzero(on_boundary(graph, partition))

    def by_node(amounts: np.ndarray) -> np.ndarray:
        return np.bincount(towards.row, amounts, graph.n_nodes)[nodes]

    outside = by_node(towards.data * outward)
    table = {
        "Node": [graph.names[node] for node in nodes],
        "Group": group_column(partition, labels[nodes]),
        "Weight outside" if graph.is_weighted else "Links outside": outside,
        "Share outside": outside / graph.strength[nodes],
        "Other groups reached": by_node(outward).astype(np.int64),
        "Participation": 1 - by_node(towards.data**2) / graph.strength[nodes] ** 2,
    }
    return pd.DataFrame(table).iloc[np.argsort(-outside, kind="stable")].reset_index(drop=True)
