"""Could chance have given these groups?

The search's own evidence cannot say. Its unit of weight comes from the scatter about groups that were fitted
to the same links, so noise that they have absorbed counts twice: as signal, and as a sign of little noise.
"""

import numpy as np
from scipy import sparse

from commlab.arrays import Floats, Ints
from commlab.graph import Graph
from commlab.methods.engines.posterior.planted_model import Fit, in_observations, tally_of
from commlab.methods.engines.posterior.search import consult

_CONVINCING = np.log(20)  # Chance reaches odds of 20 to 1 in at most 5% of networks.
_FITTING_ROUNDS = 50


def beats_chance(graph: Graph, labels: Ints, rng: np.random.Generator) -> bool:
    """Whether the evidence holds up when all scatter counts as noise, as it would if there were no groups."""
    graph = in_observations(graph, np.zeros_like(labels))
    # One partition's share of the evidence often settles it, with no need to sample.
    if Fit(tally_of(graph, labels)).log_joint() - _owed_to_degrees(graph, labels) > _CONVINCING:
        return True
    verdict = consult(graph, labels, rng)
    return bool(verdict.evidence - _owed_to_degrees(graph, verdict.typical) > _CONVINCING)


def _owed_to_degrees(graph: Graph, labels: Ints) -> float:
    """The evidence that groups earn only because two nodes can be linked no more than once.

    Hubs cannot share all the links that the product of their degrees asks for, so they turn to small nodes.
    """
    degrees, masses = [], []
    counts: list[Ints] = []
    for side in (0, 1):
        nodes = graph.side == side
        degree, kind, count = np.unique(graph.degree[nodes], return_inverse=True, return_counts=True)
        degrees.append(degree)
        counts.append(count)
        shape = labels.max() + 1, len(degree)
        masses.append(sparse.csr_array((graph.strength[nodes], (labels[nodes], kind)), shape=shape))
    together = (masses[0].T @ masses[1]).toarray()
    apart = np.outer(masses[0].sum(axis=0), masses[1].sum(axis=0)) - together
    if labels.max() == 0 or not together.any():
        return 0.0
    factor = _link_chances(degrees, counts) / np.outer(*degrees)
    plain = np.array([together.sum(), apart.sum()])
    capped = np.array([np.sum(together * factor), np.sum(apart * factor)])
    inside = tally_of(graph, labels).inside.sum()
    log_ratio = np.log(capped / capped.sum() * plain.sum() / plain)
    return max(float(log_ratio @ [inside, graph.total_weight - inside]), 0.0)


def _link_chances(degrees: list[Ints], counts: list[Ints]) -> Floats:
    """For each pair of degrees, the chance xy / (1 + xy) of a link, fitted to give every node its degree."""
    first, second = (degree / np.sqrt(degree @ count) for degree, count in zip(degrees, counts, strict=True))
    for _ in range(_FITTING_ROUNDS):
        first = degrees[0] / (1 / (first[:, None] + 1 / second) @ counts[1])
        second = degrees[1] / (1 / (second[:, None] + 1 / first) @ counts[0])
    return 1 / (1 + 1 / np.outer(first, second))
