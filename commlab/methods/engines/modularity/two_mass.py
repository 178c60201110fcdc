"""One modularity for all searches: each node has two masses, and a group scores (weight inside) − A·B.

A and B are the group's summed masses, so joining r and s gains w_rs − (A_r·B_s + A_s·B_r). The constant of
the chance term is moved onto the weights, which keeps whole numbers whole and their ties exact.
"""

import math
import sys
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from commlab.arrays import Floats, Ints
from commlab.graph import Graph

Records = NDArray[Any]  # A structured array.


class Network(NamedTuple):
    """Adjacency lists without loops, and the masses. Unsigned indices spare numba a test at each look-up."""

    start: Ints  # uint32, n_nodes + 1
    node: Ints  # uint32
    weight: Floats  # Positive: kernels read a sum of zero as "no link yet".
    first: Floats
    second: Floats


class Terms(NamedTuple):
    """A graph's modularity in two-mass form."""

    first: Floats
    second: Floats
    weight_factor: float  # Turns an edge's weight into its weight in the score.


def modularity_masses(graph: Graph, barber: bool) -> Terms:
    """Newman's Q has both masses equal to the strength; Barber's has one mass on each side."""
    # A power of two rounds nothing, and keeps products of huge or tiny weights in range.
    scale = 2.0 ** -max(math.frexp(graph.total_weight)[1], -1000)
    strength, total = graph.strength * scale, graph.total_weight * scale
    if not barber:
        return Terms(strength, strength, 4 * total * scale)
    first = strength.copy()
    first[graph.side_nodes(1)] = 0
    return Terms(first, strength - first, total * scale)


def modularity_network(graph: Graph, resolution: float = 1.0, barber: bool = False) -> Network:
    first, second, weight_factor = modularity_masses(graph, barber)
    start, node, weight = graph.neighbours
    weight = weight * weight_factor
    np.maximum(weight, sys.float_info.min, out=weight)
    return Network(start.astype(np.uint32), node.astype(np.uint32), weight, first, second * resolution)
