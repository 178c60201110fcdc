"""Random links for given degrees, without loops or repeats, in bounded time."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from commlab import progress
from commlab.arrays import Bools, Ints

_TRIES_FOR_A_PAIR = 200
_TRIES_FOR_EACH_EDGE = 4
_SPARE_TRIES = 50_000
_BATCH = 4096


def wire(rng: np.random.Generator, degree: Ints, pool: Ints, family: Ints) -> Ints:
    """Edges, as two rows, that join nodes of one `pool` but never of one `family`.

    Ends are paired at random, and forbidden pairs are mended by swaps. What cannot be mended is left out.
    """
    ends = rng.permutation(np.repeat(np.arange(len(degree)), degree))
    ends = ends[np.argsort(pool[ends], kind="stable")]
    pool_sizes = np.bincount(pool[ends])
    pairs = np.delete(ends, np.cumsum(pool_sizes)[pool_sizes % 2 == 1] - 1).reshape(-1, 2)
    placed = np.zeros(len(pairs), bool)
    placed[np.unique(_keys(pairs), return_index=True)[1]] = True
    placed &= family[pairs[:, 0]] != family[pairs[:, 1]]
    return _mended(rng, pairs, placed, pool[pairs[:, 0]], family.tolist()).T


def _mended(rng: np.random.Generator, pairs: Ints, placed: Bools, pool: Ints, family: list[int]) -> Ints:
    """A forbidden pair takes one end of a placed edge, and the two ends then left over try in their turn."""
    present = set(_keys(pairs[placed]).tolist())
    ends, is_placed = pairs.ravel().tolist(), placed.tolist()
    waiting = rng.permutation(np.flatnonzero(~placed))
    first, last = (2 * np.searchsorted(pool, pool[waiting], side).astype(int) for side in ("left", "right"))
    draws = _uniform_draws(rng, _SPARE_TRIES + _TRIES_FOR_EACH_EDGE * len(pairs))

    def allowed(one: int, other: int) -> bool:
        return family[one] != family[other] and _key(one, other) not in present

    for edge, low, high in zip(waiting.tolist(), first.tolist(), last.tolist(), strict=True):
        one, other = ends[2 * edge], ends[2 * edge + 1]
        for draw in islice(draws, _TRIES_FOR_A_PAIR):
            kept = low + int(draw * (high - low))
            if is_placed[kept // 2] and allowed(one, ends[kept]):
                present.remove(_key(ends[kept], ends[kept ^ 1]))
                present.add(_key(ends[kept], one))
                one, ends[kept ^ 1] = ends[kept ^ 1], one
            if allowed(one, other):
                present.add(_key(one, other))
                ends[2 * edge], ends[2 * edge + 1], is_placed[edge] = one, other, True
                break
            one, other = other, one
    return np.array(ends, np.int64).reshape(-1, 2)[np.array(is_placed, bool)]


def _uniform_draws(rng: np.random.Generator, count: int) -> Iterator[float]:
    for _ in range(count // _BATCH):
        progress.report()
        yield from rng.random(_BATCH).tolist()


def _key(one: int, other: int) -> int:
    return one << 32 | other if one < other else other << 32 | one


def _keys(pairs: Ints) -> Ints:
    return np.minimum(*pairs.T) << 32 | np.maximum(*pairs.T)
