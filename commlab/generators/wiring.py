"""Random links for given degrees, without loops or repeats, in bounded time."""

import numpy as np

from commlab.arrays import Bools, Ints
from commlab.jit import kernel
from commlab.progress import report

_TRIES_FOR_A_PAIR = 200
_TRIES_FOR_EACH_EDGE = 6
_SPARE_TRIES = 100_000


def wire(rng: np.random.Generator, degree: Ints, pool: Ints, family: Ints) -> Ints:
    """Edges, as two rows, that join nodes of one `pool` but never of one `family`.

    Ends are paired at random, and forbidden pairs are mended by swaps. What cannot be mended is left out.
    """
    ends = rng.permutation(np.repeat(np.arange(len(degree)), degree))
    ends = ends[np.argsort(pool[ends], kind="stable")]
    edges = [np.zeros((0, 2), np.int64)]
    spare = _SPARE_TRIES // (pool.max() + 1)
    for pooled in np.split(ends, np.flatnonzero(np.diff(pool[ends])) + 1):
        report()
        placed = np.zeros(len(pooled) // 2, bool)
        _pair_off(pooled, placed, family, spare + _TRIES_FOR_EACH_EDGE * len(placed), rng)
        edges.append(pooled[: 2 * len(placed)].reshape(-1, 2)[placed])
    return np.concatenate(edges).T


@kernel
def _pair_off(ends: Ints, placed: Bools, family: Ints, tries: int, rng: np.random.Generator) -> None:
    """A forbidden pair takes one end of a placed edge, and the two ends then left over try in their turn."""
    edges = len(placed)
    # A hash table of the placed edges, as numba's own takes five seconds to compile: for each edge the next
    # in its bucket, and then for each bucket its first edge.
    chain = np.full(3 * edges + 1, -1)
    for turn in range(2 * edges):
        edge = turn % edges
        one, other = ends[2 * edge], ends[2 * edge + 1]
        # The first round only places the pairs that need no mending.
        give_up_at = tries if turn == edge else max(tries - _TRIES_FOR_A_PAIR, 0)
        while not placed[edge]:
            link = _find(chain, ends, one, other)
            if family[one] != family[other] and chain[link] < 0:
                ends[2 * edge], ends[2 * edge + 1] = one, other
                chain[link], placed[edge] = edge, True
            elif tries == give_up_at:
                break
            else:
                tries -= 1
                kept = int(rng.random() * 2 * edges)
                swapped, partner = kept // 2, ends[kept]
                is_allowed = placed[swapped] and family[one] != family[partner]
                if is_allowed and chain[_find(chain, ends, one, partner)] < 0:
                    chain[_find(chain, ends, partner, ends[kept ^ 1])] = chain[swapped]
                    chain[swapped] = -1
                    chain[_find(chain, ends, one, partner)] = swapped
                    one, ends[kept ^ 1] = ends[kept ^ 1], one
                one, other = other, one


@kernel
def _find(chain: Ints, ends: Ints, one: int, other: int) -> int:
    """The place in `chain` that names the edge between these nodes, or the empty one where it would go."""
    edges = len(chain) // 3
    link = edges + (min(one, other) * 2_654_435_761 + max(one, other)) % (2 * edges + 1)
    while chain[link] >= 0:
        edge = chain[link]
        if ends[2 * edge] + ends[2 * edge + 1] == one + other and ends[2 * edge] in (one, other):
            break
        link = edge
    return link
