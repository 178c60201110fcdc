"""One modularity for all searches: each node has two masses, and a group scores (weight inside) − A·B.

A and B are the group's summed masses, so joining r and s gains w_rs − (A_r·B_s + A_s·B_r). The constant of
the chance term is moved onto the weights, which keeps whole numbers whole and their ties exact.
"""

import math
from typing import NamedTuple

import numpy as np

from commlab.arrays import Floats, Ints
from commlab.graph import Graph


class Network(NamedTuple):
    """Adjacency lists without loops, and the masses. Unsigned indices spare numba a test at each look-up."""

    start: Ints  # uint32, n_nodes + 1
    node: Ints  # uint32
    weight: Floats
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
    total, exponent = math.frexp(graph.total_weight)
    strength = np.ldexp(graph.strength, -exponent)
    if not barber:
        return Terms(strength, strength, math.ldexp(4 * total, -exponent))
    first = strength.copy()
    first[graph.side_nodes(1)] = 0
    return Terms(first, strength - first, math.ldexp(total, -exponent))


def modularity_network(graph: Graph, resolution: float = 1.0, barber: bool = False) -> Network:
    first, second, weight_factor = modularity_masses(graph, barber)
    start, node, weight = graph.neighbours
    return Network(
        start.astype(np.uint32), node.astype(np.uint32), weight * weight_factor, first, second * resolution
    )
