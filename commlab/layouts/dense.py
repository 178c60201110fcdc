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
    # About the length at which a link comes to rest: started smaller, a ring would buckle.
    length = min(1.3 * np.sqrt(springs.links.nnz / len(hops)), 5)
    positions = (length * start + rng.normal(0, 1, start.shape)).astype(np.float32)
    together = np.isfinite(hops).astype(np.float32)
    links = springs.links.copy()
    source, target = links.tocoo().coords
    # Links in triangles count for more, which rounds cliques and lets the bridges between them show.
    adjacent = (hops == 1).astype(np.float32)
    links.data *= (1 + (adjacent @ adjacent)[source, target]) ** 0.75
    stiffness = springs._replace(links=links).stiffness()
    velocity = np.zeros_like(positions)
    for stride in strides(STEPS, len(positions)):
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
    return vectors[:, -2:] * np.sqrt(np.abs(values[-2:])) * hops.max() ** 0.3
