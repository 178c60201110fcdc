"""A network as springs, with each component's nodes in one run: the input of both force engines."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from commlab.arrays import Ints
from commlab.graph import Graph


class Springs(NamedTuple):
    stiffness: sparse.csr_array  # Symmetric, with no diagonal.
    bounds: Ints  # Component c holds the nodes from bounds[c] up to bounds[c + 1].


def springs_of(graph: Graph, nodes: Ints) -> Springs:
    """The springs among `nodes`, which are whole components, one after another."""
    start, neighbour, weight = graph.neighbours
    # Weights may span many orders of magnitude: they should tilt the picture, not crush it.
    stiffness = np.clip(np.sqrt(weight / np.median(weight)), 0.5, 2.0).astype(np.float32)
    matrix = sparse.csr_array((stiffness, neighbour, start), shape=(graph.n_nodes,) * 2)
    bounds = np.concatenate([[0], np.cumsum(np.bincount(graph.component[nodes]))])
    return Springs(matrix[nodes][:, nodes], bounds)
