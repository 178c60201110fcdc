"""ln q(total, parts), where q counts the ways to write a whole number as a sum of at most so many parts."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from commlab.arrays import Floats, Ints
from commlab.jit import inlined, kernel

_COUNTED_BELOW = 10_000  # Past this total, counting is slow and Szekeres's formula is right to 0.01.
_TABULATED_BELOW = 512
_GRID_STEPS = 800  # For each unit of √u, where u = parts / √total.
_GRID_END = 6  # Beyond it, the limit on the parts no longer matters.


class PartitionTables(NamedTuple):
    exact: Floats  # ln q, by total and parts.
    szekeres: Floats  # ln q = √total · slope − ln total + offset: both, along a grid of √u.


def log_partitions(totals: Ints, parts: Ints) -> Floats:
    """ln q for each pair: exact for totals under 10,000, asymptotic above."""
    small = totals < _COUNTED_BELOW
    values = np.empty(len(totals))
    values[small] = _counted(totals[small], parts[small])
    for index in np.flatnonzero(~small):
        values[index] = quick_log_partitions(partition_tables(), totals[index], parts[index])
    return values


@inlined
def quick_log_partitions(tables: PartitionTables, total: int, parts: int) -> float:
    """ln q in constant time, for searches: exact for small totals, asymptotic above."""
    parts = min(parts, total)
    if total < _TABULATED_BELOW:
        return tables.exact[total, parts]
    root = math.sqrt(total)
    if parts * parts < root:
        orderings = math.lgamma(total) - math.lgamma(parts) - math.lgamma(total - parts + 1)
        return orderings - math.lgamma(parts + 1)
    position = min(math.sqrt(parts / root), _GRID_END) * _GRID_STEPS
    step = int(position)
    below = root * tables.szekeres[step, 0] + tables.szekeres[step, 1]
    above = root * tables.szekeres[step + 1, 0] + tables.szekeres[step + 1, 1]
    return below + (position - step) * (above - below) - math.log(total)


@cache
def partition_tables() -> PartitionTables:
    parts, totals = np.indices((_TABULATED_BELOW,) * 2)
    exact = _counted(totals.ravel(), parts.ravel()).reshape(totals.shape)
    return PartitionTables(np.ascontiguousarray(exact.T), _szekeres_terms())


def _szekeres_terms() -> Floats:
    from scipy.special import spence

    u = (np.arange(_GRID_END * _GRID_STEPS + 2).clip(1) / _GRID_STEPS) ** 2
    v = u
    for _ in range(40):  # Each round at least halves the error.
        v = u * np.sqrt(spence(np.exp(-v)))
    slope = 2 * v / u - u * np.log1p(-np.exp(-v))
    offset = np.log(v / (2**1.5 * np.pi * u)) - np.log(np.abs(1 - (1 + u**2 / 2) * np.exp(-v))) / 2
    return np.column_stack([slope, offset])


def _counted(totals: Ints, parts: Ints) -> Floats:
    parts = np.minimum(parts, totals).clip(1)
    order = np.argsort(parts, kind="stable")
    ways = np.empty(len(totals))
    _count_ways(totals, parts, order, np.zeros(totals.max(initial=0) + 1), ways)
    return np.log(ways)


@kernel
def _count_ways(totals: Ints, parts: Ints, order: Ints, by_total: Floats, ways: Floats) -> None:
    """Apply q(x, n) = q(x, n − 1) + q(x − n, n) for rising n, and answer each pair as its n comes by."""
    by_total[0] = 1.0
    allowed = 0
    for index in order:
        while allowed < parts[index]:
            allowed += 1
            for total in range(allowed, len(by_total)):
                by_total[total] += by_total[total - allowed]
        ways[index] = by_total[totals[index]]
