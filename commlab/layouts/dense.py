"""Exact forces between all pairs, in NumPy alone: a small network's picture waits for no compiler."""

from itertools import pairwise

import numpy as np
from scipy.sparse.csgraph import shortest_path

from commlab.arrays import Floats
from commlab.layouts.springs import MOMENTUM, Springs, pull, push, strides
from commlab.progress import report

STEPS = 250


def dense_positions(springs: Springs, rng: np.random.Generator) -> Floats:
    hops = shortest_path(springs.links, unweighted=True)
    start = np.concatenate([_scaled(hops[a:b, a:b]) for a, b in pairwise(springs.bounds)])
    positions = (5 * start + rng.normal(0, 1, start.shape)).astype(np.float32)
    together = np.isfinite(hops).astype(np.float32)
    links, stiffness = springs.links.copy(), springs.stiffness()
    source, target = links.tocoo().coords
    velocity = np.zeros_like(positions)
    for stride in strides(STEPS):
        x, y = positions.T.copy()
        pushes = together * push(x[:, None] - x, y[:, None] - y)
        links.data = stiffness * pull(x[source] - x[target], y[source] - y[target])
        pulls = np.add.reduceat(links.data, links.indptr[:-1])[:, None]
        force = (pushes.sum(axis=1)[:, None] - pulls) * positions + links @ positions
        force -= np.column_stack([np.einsum("ij,j->i", pushes, axis) for axis in (x, y)])
        velocity = MOMENTUM * velocity + force / (1 + pulls)
        velocity *= stride / np.maximum(np.hypot(*velocity.T), stride)[:, None]
        positions += velocity
        report()
    return positions.astype(np.float64)


def _scaled(hops: Floats) -> Floats:
    """Classical scaling: the plane that best keeps the distances, so that rings start untwisted."""
    squared = hops**1.4  # Less than the square, so that a long chain starts bent and fits the page.
    centred = squared - squared.mean(axis=0)
    values, vectors = np.linalg.eigh((centred.mean(axis=1, keepdims=True) - centred) / 2)
    return vectors[:, -2:] * np.sqrt(np.abs(values[-2:]))
