"""Exact forces between all pairs, in NumPy alone: a small network's picture waits for no compiler."""

from itertools import pairwise

import numpy as np
from scipy.sparse.csgraph import shortest_path

from commlab.arrays import Floats
from commlab.layouts.springs import Springs
from commlab.progress import report

STEPS = 200


def dense_positions(springs: Springs, rng: np.random.Generator) -> Floats:
    hops = shortest_path(springs.stiffness, unweighted=True)
    start = np.concatenate([_scaled(hops[a:b, a:b]) for a, b in pairwise(springs.bounds)])
    x, y = (2 * start + rng.normal(0, 0.5, start.shape)).astype(np.float32).T.copy()
    together = np.isfinite(hops).astype(np.float32)
    stiffness = springs.stiffness.toarray()
    for step in np.geomspace(1.0, 0.01, STEPS).tolist():
        dx, dy = x[:, None] - x, y[:, None] - y
        squared = dx * dx + dy * dy + 1e-4
        push = together / squared - stiffness
        fx, fy = np.einsum("ij,ij->i", push, dx), np.einsum("ij,ij->i", push, dy)
        scale = step / (np.hypot(fx, fy) + 1e-9)
        x += scale * fx
        y += scale * fy
        report()
    return np.column_stack([x, y]).astype(np.float64)


def _scaled(hops: Floats) -> Floats:
    """Classical scaling: the plane that best keeps the distances, so that rings start untwisted."""
    centred = hops**2 - np.mean(hops**2, axis=0)
    values, vectors = np.linalg.eigh((centred.mean(axis=1, keepdims=True) - centred) / 2)
    return vectors[:, -2:] * np.sqrt(np.abs(values[-2:]))
