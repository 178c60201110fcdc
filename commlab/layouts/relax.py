"""One step of the forces on a large network."""

import numpy as np

from commlab.arrays import Floats, Ints
from commlab.jit import kernel


@kernel
def relax(
    start: Ints, neighbour: Ints, stiffness: Floats, bounds: Ints, x: Floats, y: Floats, step: float
) -> None:
    """Each node is pulled by its links and pushed by a spread-out sample of its component."""
    for component in range(len(bounds) - 1):
        first, size = bounds[component], bounds[component + 1] - bounds[component]
        stride = size // 40 + 1
        for node in range(first, first + size):
            fx = fy = 0.0
            for other in range(first + (node + int(step * 1e6)) % stride, first + size, stride):
                dx, dy = x[node] - x[other], y[node] - y[other]
                push = stride / (dx * dx + dy * dy + 0.01)
                fx, fy = fx + push * dx, fy + push * dy
            for link in range(start[node], start[node + 1]):
                fx += stiffness[link] * (x[neighbour[link]] - x[node])
                fy += stiffness[link] * (y[neighbour[link]] - y[node])
            scale = step / (np.sqrt(fx * fx + fy * fy) + 1e-9)
            x[node] += scale * fx
            y[node] += scale * fy
