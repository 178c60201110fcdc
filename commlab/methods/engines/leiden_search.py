"""How many Leiden passes to run, and from where."""

import numpy as np

from commlab.arrays import Ints
from commlab.methods.engines.leiden_pass import connected_parts, leiden_pass, score
from commlab.methods.engines.two_mass import Network
from commlab.progress import report


def maximise(network: Network, rng: np.random.Generator, start: Ints | None = None) -> Ints:
    """The best partition found, with connected groups. It scores no less than `start`."""
    n_nodes = len(network.first)
    restarts = min(1 + 40_000 // (n_nodes + len(network.node)), 40)
    found = []
    for restart in range(restarts):
        labels = (np.arange(n_nodes) if start is None else start).astype(np.uint32)
        for _ in range(3):
            leiden_pass(network, labels, rng, True)
            report(restart / restarts)
        found.append(labels)
    return connected_parts(network, max(found, key=lambda labels: score(network, labels))).astype(np.int64)
