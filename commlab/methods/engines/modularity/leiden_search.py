"""A search made of Leiden passes: shake the partition, repair it with a pass, and keep the best one seen.

Restarts forget what they learnt, and plain repeats stop at the first local optimum. Shaking does neither.
"""

import math
from typing import Any

import numpy as np

from commlab.arrays import Floats, Ints
from commlab.jit import kernel
from commlab.methods.engines.modularity.leiden_pass import TOLERANCE, integers, leiden_pass, renumber, tally
from commlab.methods.engines.modularity.two_mass import Network
from commlab.progress import report

FEWEST_PASSES = 2
MOST_REPORTS = 4
WORK_BUDGET = 1_250_000  # In visits to an edge end.
FIRST_SHAKE, LAST_SHAKE = 0.45, 0.2  # The share of the nodes that is shaken loose.
TEMPERATURE = 0.2  # The usual loss that the search accepts, as a share of the weight for each node.
NOT_LOUVAIN: Any = np.False_  # A plain False would compile the pass a second time.


def maximise(network: Network, rng: np.random.Generator, start: Ints | None = None) -> Ints:
    """The best partition found, with connected groups. It scores no less than `start`."""
    labels = np.arange(len(network.first)) if start is None else start
    return _connected_pieces(network, search(network, labels, rng, keep_count=False)).astype(np.int64)


def search(network: Network, start: Ints, rng: np.random.Generator, keep_count: bool) -> Ints:
    """The best partition met on a walk from `start`, whose labels are below the number of nodes."""
    shakes = np.linspace(FIRST_SHAKE, LAST_SHAKE, pass_count(len(network.first), len(network.node)))
    shakes[[0, -1]] = 0
    current, best = start.astype(np.uint32), start.astype(np.uint32)
    scores = np.full(2, -np.inf)
    # No pass is worse than its start, but only a real gain should replace the given partition.
    scores[1] = _score(network, best)
    stages = np.array_split(shakes, min(len(shakes), MOST_REPORTS))
    for done, some in enumerate(stages):
        report(done / len(stages))
        _walk(network, current, best, scores, some, rng, keep_count)
    return best


def pass_count(n_nodes: int, n_ends: int) -> int:
    """It grows with the number of nodes until the budget is spent, then falls to FEWEST_PASSES."""
    affordable = WORK_BUDGET // (n_ends + 8 * n_nodes) - 3  # So that the extra passes end by 100,000 edges.
    return max(min(n_nodes**2 // 10 + 10, affordable), FEWEST_PASSES)


@kernel
def _walk(
    network: Network,
    current: Ints,
    best: Ints,
    scores: Floats,
    shakes: Floats,
    rng: np.random.Generator,
    keep_count: bool,
) -> None:
    """One pass for each shake. `scores` holds those of `current` and `best`, and all three are updated."""
    n_nodes = len(current)
    total_weight = 0.0
    for edge in range(network.start[-1]):
        total_weight += network.weight[edge] / 2
    trial = integers(n_nodes)
    for share in shakes:
        _copy(current, trial)
        if share > 0:
            _shake(network, trial, share, rng, keep_count)
        leiden_pass(network, trial, rng, keep_count, NOT_LOUVAIN)
        score = _score(network, trial)
        if score > scores[0] + TEMPERATURE * total_weight / n_nodes * math.log(rng.random()):
            _copy(trial, current)
            scores[0] = score
        if score > scores[1] + TOLERANCE * total_weight / n_nodes:
            _copy(trial, best)
            scores[1] = score


@kernel
def _copy(source: Ints, target: Ints) -> None:
    """A slice assignment would take seconds to compile."""
    for node in range(len(source)):
        target[node] = source[node]


@kernel
def _shake(network: Network, labels: Ints, share: float, rng: np.random.Generator, keep_count: bool) -> None:
    """Send one whole group and a share of all nodes off alone or, with `keep_count`, to any group."""
    n_groups = renumber(labels)
    groups = tally(network, labels, n_groups)
    dissolved, fresh = labels[int(rng.random() * len(labels))], n_groups
    for node in range(len(labels)):
        own = labels[node]
        if groups[own].size > 1 and (own == dissolved or rng.random() < share):
            groups[own].size -= 1
            labels[node] = int(rng.random() * n_groups) if keep_count else fresh
            fresh += 1


@kernel
def _score(network: Network, labels: Ints) -> float:
    """The two-mass score, less the loops' weight, which no partition changes."""
    start, neighbour, weight, _, _ = network
    groups = tally(network, labels, len(labels))
    score = 0.0
    for node in range(len(labels)):
        own, inside = labels[node], 0.0
        for edge in range(start[node], start[node + 1]):
            inside += weight[edge] * (labels[neighbour[edge]] == own)
        score += inside / 2 - groups[node].first * groups[node].second
    return score


@kernel
def _connected_pieces(network: Network, labels: Ints) -> Ints:
    """Each group split into its connected pieces, which never lowers the score. It uses `labels` up."""
    start, neighbour, _, _, _ = network
    seen = len(labels)  # No group has this label.
    piece, stack = integers(len(labels)), integers(len(labels))
    for root in range(len(labels)):
        own = labels[root]
        stack[0], labels[root], height = root, seen, int(own != seen)
        while height:
            height -= 1
            node = stack[height]
            piece[node] = root
            for edge in range(start[node], start[node + 1]):
                other = neighbour[edge]
                if labels[other] == own:
                    stack[height], labels[other] = other, seen
                    height += 1
    return piece
