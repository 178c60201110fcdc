"""The best partition for given pair gains, as an integer program whose constraints are added on demand.

x_ij is 1 if i and j share a group. A partition satisfies, for any centre s and set T of other nodes,
Σ_t x_st − Σ_{t<u} x_tu ≤ 1. With two nodes in T these "stars" are the triangle inequalities, which define
the problem; larger ones often bring the linear program's bound down to the optimum with no branching.
"""

import time
from typing import NamedTuple

import numpy as np
from scipy import sparse

from commlab.arrays import Floats, Ints
from commlab.jit import kernel
from commlab.progress import report

PRECISION = 1e-9  # A partition this close to the bound is proven best.
_UNIT = 1e5  # The solver's tolerances are absolute, so the gains are scaled up to dwarf them.
_VIOLATED = 1e-3
_STALLED = 0.02  # A round that closes less of the gap than this ends the linear programs.


class Solution(NamedTuple):
    labels: Ints
    value: float  # The summed gains of the pairs that share a group.
    bound: float  # No partition has a higher value.

    @property
    def proven(self) -> bool:
        return self.bound <= self.value + PRECISION


class _Search:
    def __init__(self, gains: Floats, labels: Ints, deadline: float) -> None:
        self.size, self.deadline = len(gains), deadline
        self.pairs = np.triu_indices(self.size, 1)
        self.gain = gains[self.pairs]
        self.variable = self._square(np.arange(len(self.gain))).astype(np.int64)
        self.stars = sparse.csr_array((0, len(self.gain)))
        self.best = Solution(labels, self._value(labels), float(np.maximum(self.gain, 0).sum()))
        # The bound minus `regret` limits any partition that disagrees with the regret's sign on that pair.
        self.regret, self.regret_bound = self.gain, self.best.bound

    def seconds_left(self) -> float:
        report()
        return 0.0 if self.best.proven else max(self.deadline - time.monotonic(), 0.0)

    def relax(self) -> None:
        """Solve linear programs, adding the stars that each solution violates."""
        from scipy.optimize import linprog

        together, stalls = (self.gain > 0).astype(np.float64), 0
        while stalls < 3 and self._add_stars(together) and (seconds := self.seconds_left()):
            ones = np.ones(self.stars.shape[0])
            options = {"time_limit": seconds, "presolve": False}
            result = linprog(-_UNIT * self.gain, self.stars, ones, bounds=(0, 1), options=options)
            if not result.success:
                return
            # Any prices give a true bound, so this one does not rest on the solver's tolerances.
            prices = np.maximum(-result.ineqlin.marginals, 0) / _UNIT
            self.regret = self.gain - self.stars.T @ prices
            self.regret_bound = float(prices.sum() + np.maximum(self.regret, 0).sum())
            stalls += self.best.bound - self.regret_bound < _STALLED * (self.best.bound - self.best.value)
            together = result.x
            self._record(together, self.regret_bound)
            self.stars = self.stars[result.ineqlin.residual < 0.5]

    def branch(self) -> None:
        """Solve integer programs until the solution of one is a partition."""
        from scipy.optimize import Bounds, LinearConstraint, milp

        while seconds := self.seconds_left():
            settled = np.abs(self.regret) > self.regret_bound - self.best.value + PRECISION
            result = milp(
                -_UNIT * self.gain,
                integrality=np.ones(len(self.gain)),
                bounds=Bounds(settled & (self.regret > 0), ~settled | (self.regret > 0)),
                constraints=LinearConstraint(self.stars, ub=1),
                options={"time_limit": seconds, "mip_rel_gap": 0},
            )
            if result.x is None:
                return
            together = np.round(result.x)
            self._record(together, -result.mip_dual_bound / _UNIT)
            if not self._add_stars(together):
                return

    def _record(self, together: Floats, bound: float) -> None:
        from scipy.sparse.csgraph import connected_components

        labels = connected_components(self._square(together) > 0.5, directed=False)[1]
        if (value := self._value(labels)) > self.best.value + PRECISION / 1000:
            self.best = Solution(labels, value, self.best.bound)
        self.best = self.best._replace(bound=max(min(bound, self.best.bound), self.best.value))

    def _add_stars(self, together: Floats) -> bool:
        square = self._square(together)
        stars = {(centre, *sorted(leaves)) for centre, *leaves in map(np.ndarray.tolist, _violated(square))}
        rows, columns, signs = [], [], []
        for row, (centre, *leaves) in enumerate(sorted(stars)):
            among = [self.variable[a, b] for place, a in enumerate(leaves) for b in leaves[:place]]
            columns += [*self.variable[centre, leaves], *among]
            signs += [1.0] * len(leaves) + [-1.0] * len(among)
            rows += [row] * (len(leaves) + len(among))
        if stars:
            added = sparse.csr_array((signs, (rows, columns)), (len(stars), len(self.gain)))
            self.stars = sparse.vstack([self.stars, added], format="csr")
        return bool(stars)

    def _value(self, labels: Ints) -> float:
        return float(self.gain[labels[self.pairs[0]] == labels[self.pairs[1]]].sum())

    def _square(self, values: Floats | Ints) -> Floats:
        upper = np.zeros((self.size, self.size))
        upper[self.pairs] = values
        return upper + upper.T


def best_partition(gains: Floats, start: Ints, deadline: float) -> Solution:
    """Improve on `start` until a partition is proven best, or `time.monotonic()` passes the deadline."""
    search = _Search(gains, start, deadline)
    search.relax()
    search.branch()
    return search.best


@kernel
def _violated(together: Floats) -> list[Ints]:
    """Stars, centre first, grown greedily from each pair. If any triangle is violated, one is found."""
    size = len(together)
    stars = []
    offer, star = np.empty(size), np.empty(size + 1, np.int64)
    for centre in range(size):
        for first in range(size):
            if together[centre, first] <= _VIOLATED:
                continue
            for node in range(size):
                offer[node] = together[centre, node]
            star[0], length, total, leaf = centre, 1, 0.0, first
            while offer[leaf] > _VIOLATED:
                star[length] = leaf
                length += 1
                total += offer[leaf]
                offer[leaf] = 0.0
                # Each pair looks at the others in its own order, so that ties do not all pick one node.
                added = leaf
                for step in range(size):
                    node = (first + step) % size
                    offer[node] -= together[added, node]
                    if offer[node] > offer[leaf]:
                        leaf = node
            if total > 1 + _VIOLATED:
                stars.append(star[:length].copy())
    return stars
