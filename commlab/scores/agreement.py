"""How alike two partitions are. Nodes that either leaves unknown are left out."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from commlab.arrays import Ints
from commlab.errors import CommlabError


def contingency(first: Any, second: Any) -> sparse.coo_array:
    """How many nodes each group of `first` shares with each of `second`, in order of first appearance."""
    a, b = _codes(first), _codes(second)
    if len(a) != len(b):
        raise CommlabError(f"The partitions cover {len(a):,} and {len(b):,} nodes. Compare equal lists.")
    known = (a >= 0) & (b >= 0)
    if not known.any():
        raise CommlabError("No node has a group in both partitions, so they cannot be compared.")
    rows, columns = pd.factorize(a[known])[0], pd.factorize(b[known])[0]
    return sparse.csr_array((np.ones(len(rows), np.int64), (rows, columns))).tocoo()


def nmi(first: Any, second: Any) -> float:
    """Normalised mutual information, 2 I(A;B) / (H(A) + H(B)); 1 if both have a single group."""
    entropy_a, entropy_b, mutual = _information(contingency(first, second))
    return min(2 * mutual / (entropy_a + entropy_b), 1.0) if entropy_a + entropy_b > 0 else 1.0


def _information(table: sparse.coo_array) -> tuple[float, float, float]:
    entropy_a, entropy_b = _entropy(table.sum(axis=1)), _entropy(table.sum(axis=0))
    return entropy_a, entropy_b, max(entropy_a + entropy_b - _entropy(table.data), 0.0)


def _entropy(counts: Ints) -> float:
    shares = np.sort(counts) / counts.sum()
    return float(-np.sum(shares * np.log(shares)))


def _codes(labels: Any) -> Ints:
    values = np.asarray(getattr(labels, "labels", labels))
    if values.ndim != 1:
        raise CommlabError("A partition is a list with one label for each node.")
    return values if values.dtype.kind in "iu" else pd.factorize(values)[0]
