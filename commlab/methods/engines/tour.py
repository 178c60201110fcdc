"""A cheap closed tour: 2-opt and Or-opt moves on neighbour lists, and kicks out of their local optima."""

import numpy as np

from commlab.arrays import Ints
from commlab.jit import kernel
from commlab.methods.engines.cosine import Costs, sparse_cost
from commlab.progress import report

_GAIN = 1e-9
_KICKS_PER_CALL = 2_000
_LONGEST_KICK = 30
_LONGEST_MOVE = 3


def shorten(costs: Costs, tour: Ints, groups: Ints, kicks: int, rng: np.random.Generator) -> Ints:
    """A tour at least as cheap. Each group must be one stretch of the given tour, and stays one."""
    tour = tour.copy()
    if len(tour) < 4:
        return tour
    for done in range(0, kicks, _KICKS_PER_CALL):
        report()
        draws = rng.integers(0, 2**31, (min(_KICKS_PER_CALL, kicks - done), 3))
        _search(costs, groups, tour, draws, done == 0)
    return tour


@kernel
def _search(costs: Costs, groups: Ints, tour: Ints, draws: Ints, examine_all: bool) -> None:
    """Descend to a local optimum; then for each row of `draws` kick, descend, and go back if that is dearer.

    The steps are closures, which numba pastes in: as kernels they would spend their time counting references.
    """
    unit, table, near, near_cost = costs
    size = len(tour)
    place = np.empty(size, np.int64)
    for index in range(size):
        place[tour[index]] = index
    pending, is_pending = np.empty(size, np.int64), np.zeros(size, np.bool_)
    n_pending = np.zeros(1, np.int64)
    reversals = [(0, 0)]

    def toll(a: int, b: int) -> float:
        """More than any tour costs, so that no move ever breaks a group in two."""
        return 0.0 if groups[a] == groups[b] else 2.0 * size

    def cost(a: int, b: int) -> float:
        return toll(a, b) + (table[a, b] if len(table) else sparse_cost(unit, a, b))

    def step(node: int, by: int) -> int:
        index = place[node] + by
        return tour[index + size if index < 0 else index - size if index >= size else index]

    def examine(node: int) -> None:
        if not is_pending[node]:
            is_pending[node], pending[n_pending[0]] = True, node
            n_pending[0] += 1

    def two_opt(a: int, way: int) -> float:
        """Replace the steps a–b and c–d by a–c and b–d, if that gains."""
        b = step(a, way)
        old, gain = cost(a, b), 0.0
        for rank in range(near.shape[1]):
            c = near[a, rank]
            if c < 0 or near_cost[a, rank] >= old:
                break
            d = step(c, way)
            offer = old + cost(c, d) - near_cost[a, rank] - toll(a, c) - cost(b, d)
            if c != b and d != a and offer > _GAIN:
                _exchange(tour, place, reversals, a, b, c)
                for node in (a, b, c, d):
                    examine(node)
                gain = offer
                break
        return gain

    def or_opt(a: int, way: int) -> float:
        """Move a short stretch that starts at a next to a near node c, if that gains."""
        before = step(a, -way)
        old, gain = cost(before, a), 0.0
        for length in range(1, min(_LONGEST_MOVE, size - 3) + 1):
            if gain > 0 or near_cost[a, 0] >= old:
                break
            end, after = step(a, way * (length - 1)), step(a, way * length)
            freed = old + cost(end, after) - cost(before, after)
            for option in range(2 * near.shape[1]):
                c, side = near[a, option // 2], 1 - 2 * (option % 2)
                if c < 0 or near_cost[a, option // 2] >= old:
                    break
                d = step(c, side * way)
                if c in (a, end) or d in (a, end) or (length == 3 and c == step(a, way)):
                    continue
                offer = freed + cost(c, d) - near_cost[a, option // 2] - toll(a, c) - cost(end, d)
                if offer > _GAIN:
                    _move(tour, place, reversals, before, a, end, after, c, d, side > 0)
                    for node in (before, a, end, after, c, d):
                        examine(node)
                    gain = offer
                    break
        return gain

    def kick(draw: Ints) -> float:
        """Swap two neighbouring stretches, a double bridge that no single move undoes."""
        longest = min(_LONGEST_KICK, (size - 2) // 2)
        before = tour[draw[0] % size]
        end = step(before, 1 + draw[1] % longest)
        c = step(end, 1 + draw[2] % longest)
        a, after, d = step(before, 1), step(end, 1), step(c, 1)
        _move(tour, place, reversals, before, a, end, after, c, d, True)
        change = 0.0
        for node, old, new in ((before, a, after), (end, after, d), (c, d, a)):
            change += cost(node, old) - cost(node, new)
            examine(node)
            examine(old)
        return change

    for trial in range(-1 if examine_all else 0, len(draws)):
        reversals.clear()
        total = 0.0
        if trial < 0:
            for node in tour:
                examine(node)
        else:
            total = kick(draws[trial])
        while n_pending[0]:
            n_pending[0] -= 1
            node = pending[n_pending[0]]
            is_pending[node] = False
            for way in (1, -1):
                total += two_opt(node, way)
                total += or_opt(node, way)
        while total < -_GAIN and len(reversals):
            first, length = reversals.pop()
            _reverse(tour, place, first, length)


@kernel
def _move(
    tour: Ints,
    place: Ints,
    reversals: list[tuple[int, int]],
    before: int,
    a: int,
    end: int,
    after: int,
    c: int,
    d: int,
    c_comes_first: bool,
) -> None:
    """Take the stretch a…end from between `before` and `after`, and put it in as c, a…end, d."""
    first = c if c_comes_first else d
    _exchange(tour, place, reversals, before, a, first)
    _exchange(tour, place, reversals, before, first, after)
    if c_comes_first:
        _exchange(tour, place, reversals, first, end, a)


@kernel
def _exchange(tour: Ints, place: Ints, reversals: list[tuple[int, int]], a: int, b: int, c: int) -> None:
    """Turn a, b…c into a, c…b. On a ring, reversing all the rest does the same, and may be shorter."""
    size = len(tour)
    first, last = (place[b], place[c]) if tour[(place[a] + 1) % size] == b else (place[c], place[b])
    length = (last - first) % size + 1
    if 2 * length > size:
        first, length = (last + 1) % size, size - length
    _reverse(tour, place, first, length)
    reversals.append((first, length))


@kernel
def _reverse(tour: Ints, place: Ints, first: int, length: int) -> None:
    size = len(tour)
    left, right = first, (first + length - 1) % size
    for _ in range(length // 2):
        a, b = tour[left], tour[right]
        tour[left], tour[right], place[a], place[b] = b, a, right, left
        left = left + 1 if left + 1 < size else 0
        right = right - 1 if right > 0 else size - 1
