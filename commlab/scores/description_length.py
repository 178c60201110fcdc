"""Peixoto's description length of a network under a block model, doi:10.1103/PhysRevE.95.012317."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from commlab.graph import Graph
from commlab.scores.block_likelihood import BlockCounts, as_modelled, block_counts
from commlab.scores.integer_partitions import log_partitions


def description_length(
    graph: Graph, labels: Any, degree_corrected: bool = True, counts: bool = False
) -> float:
    """The nats needed to write down the groups, the model's parameters and then the network. Less is better.

    Only whether two nodes are linked matters, unless `counts` reads whole weights as repeated edges. Groups
    that keep the sides of a two-mode network apart get the shorter two-mode description.
    """
    graph = as_modelled(graph, counts)
    blocks = block_counts(graph, labels)
    if graph.n_nodes == 0:
        return 0.0
    nodes, groups = _by_side(graph, blocks)
    membership = sum(math.log(n) + math.lgamma(n + 1) for n in nodes) - _log_factorials(blocks.size)
    ends = _degree_cost(graph, blocks) if degree_corrected else float(blocks.degree @ np.log(blocks.size))
    wiring = _repeats(graph.weight, graph.source == graph.target)
    wiring -= _repeats(blocks.edges.data, blocks.edges.row == blocks.edges.col)
    return wiring + ends + membership + group_count_cost(nodes, groups, graph.total_weight)


def group_count_cost(nodes: Sequence[int], groups: Sequence[int], edges: float) -> float:
    """The part that depends only on the number of groups. Two modes give a pair of each count."""
    pairs = groups[0] * groups[1] if len(groups) == 2 else groups[0] * (groups[0] + 1) // 2
    sizes = sum(_log_choose(n - 1, k - 1) for n, k in zip(nodes, groups, strict=True))
    return sizes + _log_choose(pairs + edges - 1, edges)


def _by_side(graph: Graph, blocks: BlockCounts) -> tuple[list[int], list[int]]:
    """The numbers of nodes and of groups: for each side if the groups keep two apart, else in all."""
    if graph.side is not None:
        groups = [np.count_nonzero(np.bincount(blocks.groups[graph.side == side])) for side in (0, 1)]
        if min(groups) > 0 and sum(groups) == len(blocks.size):
            return np.bincount(graph.side).tolist(), list(map(int, groups))
    return [graph.n_nodes], [len(blocks.size)]


def _degree_cost(graph: Graph, blocks: BlockCounts) -> float:
    """Each group's degree distribution, then each node's degree, then which edge ends are whose."""
    alike = np.unique(blocks.groups << 32 | graph.strength.astype(np.int64), return_counts=True)[1]
    distributions = float(log_partitions(blocks.degree.astype(np.int64), blocks.size).sum())
    degrees = _log_factorials(blocks.size) - _log_factorials(alike)
    return distributions + degrees + _log_factorials(blocks.degree) - _log_factorials(graph.strength)


def _repeats(edges: np.ndarray, on_diagonal: np.ndarray) -> float:
    """Σ ln x! over pairs, with ln (2x)!! on the diagonal, where an edge can also be turned round."""
    return _log_factorials(edges) + math.log(2) * float(edges[on_diagonal].sum())


def _log_factorials(values: ArrayLike) -> float:
    from scipy.special import gammaln

    return float(gammaln(np.add(values, 1)).sum())


def _log_choose(total: float, chosen: float) -> float:
    return math.lgamma(total + 1) - math.lgamma(chosen + 1) - math.lgamma(total - chosen + 1)
