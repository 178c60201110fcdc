"""Array types, and the few operations on label arrays that every layer needs."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]

UNKNOWN = -1


def frozen(values: ArrayLike, dtype: DTypeLike) -> NDArray[Any]:
    """A contiguous read-only array that no caller's later write can change."""
    array = np.asarray(values, dtype=dtype, order="C")
    if array.flags.writeable:
        array = array.copy()
        array.flags.writeable = False
    return array


def largest_first(labels: ArrayLike) -> Ints:
    """Renumber groups from 0 by falling size, equal sizes by their first node. Negatives become UNKNOWN."""
    values = np.asarray(labels)
    known = values >= 0
    _, first, inverse, sizes = np.unique(
        values[known], return_index=True, return_inverse=True, return_counts=True
    )
    rank = np.empty(len(sizes), np.int64)
    rank[np.lexsort((first, -sizes))] = np.arange(len(sizes))
    renumbered = np.full(len(values), UNKNOWN, np.int64)
    renumbered[known] = rank[inverse]
    return renumbered
