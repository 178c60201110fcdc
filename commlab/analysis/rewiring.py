"""Random networks in which every node keeps its number of links.

The sampler is global Curveball (Carstens, Berger and Strona, doi:10.1016/j.mex.2018.06.018). A round pairs
the nodes off at random, and each pair deals out afresh the neighbours that only one of the two has. Every
simple network with these degrees is equally likely in the limit.
"""

import numpy as np

from commlab.arrays import Ints
from commlab.graph import Graph
from commlab.jit import inlined, kernel
from commlab.progress import report

# A round moves a link with a chance of about a half at each end, so the trace of the original fades
# geometrically. The rounds grow with the logarithm of the size, and these few are added for safety.
EXTRA_ROUNDS = 6
_ENDS_PER_CALL = 2_000_000


def rewired(graph: Graph, rng: np.random.Generator) -> Graph:
    """A random network with the same degrees and sides.

    Loops stay where they are. The other links' weights are shuffled over the new links.
    """
    loops = graph.source == graph.target
    source, target = _rewired_links(graph, graph.source[~loops], graph.target[~loops], rng)
    weight = rng.permutation(graph.weight[~loops]) if graph.is_weighted else graph.weight[~loops]
    return Graph.from_edges(
        graph.names,
        np.append(source, graph.source[loops]),
        np.append(target, graph.target[loops]),
        np.append(weight, graph.weight[loops]),
        side=graph.side,
        side_names=graph.side_names,
    )


def _rewired_links(graph: Graph, source: Ints, target: Ints, rng: np.random.Generator) -> tuple[Ints, Ints]:
    """Each link has two ends. An end stays with its `owner` node for good, and only its `mate` changes."""
    start = graph.neighbours.start
    ends = np.append(source, target)
    order = np.argsort(ends, kind="stable")
    place = np.empty(len(ends), np.int64)
    place[order] = np.arange(len(ends))
    owner, mate = ends[order], np.roll(place, len(source))[order]

    linked = np.diff(start) > 0
    sides = [linked] if graph.side is None else [linked & (graph.side == side) for side in (0, 1)]
    pools = [np.flatnonzero(side) for side in sides]
    rounds = EXTRA_ROUNDS + len(source).bit_length()
    at_once = rounds if len(ends) * rounds <= _ENDS_PER_CALL else 1
    for _ in range(rounds // at_once):
        report()
        for pool in pools:
            _trade_rounds(start, owner, mate, pool, at_once, rng)
    once = np.arange(len(mate)) < mate
    return owner[once], owner[mate[once]]


@kernel
def _trade_rounds(
    start: Ints, owner: Ints, mate: Ints, pool: Ints, rounds: int, rng: np.random.Generator
) -> None:
    mark = np.zeros(len(start), np.int64)
    near_ends, far_ends = np.empty(len(owner), np.int64), np.empty(len(owner), np.int64)
    stamp = 0
    for _ in range(rounds):
        for index in range(len(pool) - 1):
            _draw_into(pool, index, len(pool), rng)
        for index in range(0, len(pool) - 1, 2):
            one, other = pool[index], pool[index + 1]
            stamp += 2
            of_one, shared = stamp, stamp + 1
            for end in range(start[one], start[one + 1]):
                mark[owner[mate[end]]] = of_one
            count = 0
            for end in range(start[other], start[other + 1]):
                neighbour = owner[mate[end]]
                if mark[neighbour] == of_one:
                    mark[neighbour] = shared
                elif neighbour != one:
                    near_ends[count], far_ends[count] = end, mate[end]
                    count += 1
            other_count = count
            for end in range(start[one], start[one + 1]):
                neighbour = owner[mate[end]]
                if mark[neighbour] == of_one and neighbour != other:
                    near_ends[count], far_ends[count] = end, mate[end]
                    count += 1
            for dealt in range(count):
                if dealt < other_count:  # What is left over goes to `one`, in any order.
                    _draw_into(far_ends, dealt, count, rng)
                mate[near_ends[dealt]], mate[far_ends[dealt]] = far_ends[dealt], near_ends[dealt]


@inlined
def _draw_into(values: Ints, index: int, stop: int, rng: np.random.Generator) -> None:
    """One step of a Fisher-Yates shuffle."""
    drawn = index + int(rng.random() * (stop - index))
    values[index], values[drawn] = values[drawn], values[index]
