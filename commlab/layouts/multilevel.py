"""Forces on a large network: lay out ever coarser versions of it, each the start of the next finer."""

import numpy as np
from scipy import sparse

from commlab.arrays import Floats, Ints
from commlab.jit import kernel
from commlab.layouts.relax import relax
from commlab.layouts.springs import Springs
from commlab.progress import report


def multilevel_positions(springs: Springs, rng: np.random.Generator) -> Floats:
    levels, parents = [springs], []
    while levels[-1].stiffness.nnz:
        coarse, parent = _coarsened(levels[-1], rng)
        levels.append(coarse)
        parents.append(parent)
        report()
    positions = np.zeros((2, levels.pop().stiffness.shape[0]), np.float32)
    for level, parent in zip(levels[::-1], parents[::-1], strict=True):
        growth = np.sqrt(len(parent) / positions.shape[1])
        positions = np.ascontiguousarray(
            growth * positions[:, parent] + rng.normal(0, 0.3, (2, len(parent))), np.float32
        )
        matrix = level.stiffness
        arrays = matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32), matrix.data
        for step in np.geomspace(3, 0.05, 60):
            relax(*arrays, level.bounds, positions[0], positions[1], step)
            report()
    return positions.T.astype(np.float64)


def _coarsened(springs: Springs, rng: np.random.Generator) -> tuple[Springs, Ints]:
    matrix = springs.stiffness
    n_nodes = matrix.shape[0]
    leader = _leaders(
        matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32), matrix.data, rng.permutation(n_nodes)
    )
    before = np.concatenate([[0], np.cumsum(leader == np.arange(n_nodes))])
    parent = before[leader]
    cells = matrix.tocoo()
    rows, columns = parent[cells.row], parent[cells.col]
    apart = rows != columns
    coarse = sparse.csr_array((cells.data[apart], (rows[apart], columns[apart])), shape=(before[-1],) * 2)
    return Springs(coarse, before[springs.bounds]), parent


@kernel
def _leaders(start: Ints, neighbour: Ints, stiffness: Floats, order: Ints) -> Ints:
    leader = np.full(len(order), -1, np.int64)
    for node in order:
        if leader[node] >= 0:
            continue
        best, best_score = node, 0.0
        for link in range(start[node], start[node + 1]):
            other = neighbour[link]
            score = stiffness[link] / (start[other + 1] - start[other]) * (1 if leader[other] < 0 else 1e-3)
            if score > best_score:
                best, best_score = other, score
        if leader[best] < 0:
            leader[best] = best
        leader[node] = leader[best]
    return leader
