"""Nudge apart the nodes that would be drawn on top of each other."""

import numpy as np

from commlab.arrays import Floats, Ints
from commlab.layouts.packing import ASPECT

ROUNDS = 60


def spaced(positions: Floats, degree: Ints) -> Floats:
    from scipy.spatial import KDTree

    positions = positions.copy()
    # Shares of the picture's height. Nodes shrink as their number grows, and hubs are drawn larger.
    share = min(0.13 / np.sqrt(len(degree)), 0.026)
    room = share * np.clip(0.7 + 0.3 * np.sqrt(degree / max(degree.mean(), 1)), 0.8, 2.0)
    for _ in range(ROUNDS):
        radius = room * np.max(np.ptp(positions, axis=0) / (ASPECT, 1))
        first, second = KDTree(positions).query_pairs(2 * radius.max(), output_type="ndarray").T
        offset = positions[first] - positions[second]
        distance, wanted = np.hypot(*offset.T), radius[first] + radius[second]
        if np.all(distance >= 0.95 * wanted):
            break
        push = 0.5 * np.maximum(wanted - distance, 0) / np.maximum(distance, 1e-12)
        for axis in (0, 1):
            shift = push * offset[:, axis]
            positions[:, axis] += np.bincount(first, shift, len(room)) - np.bincount(second, shift, len(room))
    return positions
