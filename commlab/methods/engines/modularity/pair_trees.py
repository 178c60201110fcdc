"""For each group, a tree of the linked pairs that it owns, which knows the best of them as the group grows.

A pair's gain falls linearly with its owner's masses, so each comparison in the tree comes with the masses up
to which it is sure to hold (a kinetic tournament). A hub that absorbs a leaf thus revisits only a few of its
pairs. The other end's masses are those last seen; they only grow, so a gain here is an upper bound.
"""

from typing import Any

import numpy as np

from commlab.jit import borrowing_helper, inlined
from commlab.methods.engines.modularity.two_mass import Records

NONE: Any = np.uint32(0xFFFFFFFF)  # Unsigned indices spare numba a test at each look-up.
EXPIRED = -1.0

PAIR = np.dtype(
    [
        ("weight", np.float64),
        ("first", np.float64),  # The masses of `other`, as last seen.
        ("second", np.float64),
        ("rank", np.int32),  # The first edge between the two groups: it breaks ties.
        ("best", np.uint32),  # The best pair of the subtree...
        ("first_limit", np.float64),  # ...while the owner's masses are within these.
        ("second_limit", np.float64),
        ("left", np.uint32),
        ("right", np.uint32),
        ("parent", np.uint32),
        ("owner", np.uint32),  # NONE once the pair is gone.
        ("other", np.uint32),
        ("next_in_bucket", np.uint32),
    ],
    align=True,
)
GROUP = np.dtype(
    [
        ("first", np.float64),
        ("second", np.float64),
        ("root", np.uint32),
        ("size", np.uint32),
        ("ends", np.uint32),  # The head of its list of pair ends, owned or not.
    ],
    align=True,
)


@inlined
def gain_of(pair: Any, owner: Any) -> float:
    return pair.weight - (owner.first * pair.second + owner.second * pair.first)


@inlined
def _beats(gain: float, rank: int, rival_gain: float, rival_rank: int) -> bool:
    return (gain > rival_gain) | ((gain == rival_gain) & (rank < rival_rank))


@borrowing_helper
def expire(pairs: Records, index: int) -> None:
    """Mark the comparisons from this pair up to the root as needing another look."""
    while index != NONE and pairs[index].first_limit != EXPIRED:
        pairs[index].first_limit = EXPIRED
        index = pairs[index].parent


@borrowing_helper
def append(pairs: Records, owner: Any, index: int) -> None:
    """Add the next pair to a new tree, whose pairs lie side by side from its root, level by level."""
    pair = pairs[index]
    pair.left = pair.right = pair.parent = NONE
    pair.first_limit = EXPIRED
    if owner.root == NONE:
        owner.root = index
    else:
        pair.parent = (owner.root + index - 1) >> 1
        above = pairs[pair.parent]
        above.left, above.right = index, above.left


@borrowing_helper
def insert(pairs: Records, owner: Any, index: int) -> None:
    """Add a pair as a leaf. Swapping the children on the way down keeps the tree balanced."""
    pair = pairs[index]
    pair.left = pair.right = pair.parent = NONE
    pair.first_limit = EXPIRED
    below = owner.root
    if below == NONE:
        owner.root = index
    while below != NONE:
        above = pairs[below]
        pair.parent, below = below, above.right
        above.first_limit = EXPIRED
        above.right = above.left
        above.left = index if below == NONE else below


@borrowing_helper
def _replace_child(pairs: Records, owner: Any, old: int, new: int) -> None:
    parent = pairs[old].parent
    if parent == NONE:
        owner.root = new
    elif pairs[parent].left == old:
        pairs[parent].left = new
    else:
        pairs[parent].right = new


@borrowing_helper
def remove(pairs: Records, owner: Any, index: int) -> None:
    """Take a pair out; a leaf from below it fills its place."""
    leaf = index
    while pairs[leaf].left != NONE or pairs[leaf].right != NONE:
        leaf = min(pairs[leaf].left, pairs[leaf].right)
    expire(pairs, leaf)
    _replace_child(pairs, owner, leaf, NONE)
    if leaf != index:
        _replace_child(pairs, owner, index, leaf)
        old, new = pairs[index], pairs[leaf]
        new.left, new.right, new.parent = old.left, old.right, old.parent
        for child in (old.left, old.right):
            if child != NONE:
                pairs[child].parent = leaf


@inlined
def _is_due(pair: Any, owner: Any) -> bool:
    return (owner.first > pair.first_limit) | (owner.second > pair.second_limit)


@borrowing_helper
def _play(pair: Any, child: Any, pairs: Records, owner: Any) -> None:
    """Let the best of a child's subtree challenge `pair.best`, and note how long the outcome holds."""
    holder, challenger = pairs[pair.best], pairs[child.best]
    lead = gain_of(holder, owner) - gain_of(challenger, owner)
    # Arithmetic in place of branches, which no processor could predict here.
    is_upset = _beats(0.0, challenger.rank, lead, holder.rank)
    pair.best += (child.best - pair.best) * is_upset
    sign = 1.0 - 2.0 * is_upset
    # The winner's lead shrinks by these for each unit of the owner's masses; each may use up half of it.
    first_rate = max(sign * (holder.second - challenger.second), 1e-300)
    second_rate = max(sign * (holder.first - challenger.first), 1e-300)
    spare = 0.4999 * abs(lead) + 1e-200
    pair.first_limit = min(pair.first_limit, child.first_limit, owner.first + spare / first_rate)
    pair.second_limit = min(pair.second_limit, child.second_limit, owner.second + spare / second_rate)


@borrowing_helper
def best_pair(pairs: Records, owner: Any) -> int:
    """The owner's pair with the highest bound, after replaying the comparisons that are due."""
    if owner.root == NONE:
        return NONE
    index = owner.root if _is_due(pairs[owner.root], owner) else NONE
    while index != NONE:
        pair = pairs[index]
        if pair.left != NONE and _is_due(pairs[pair.left], owner):
            index = pair.left
        elif pair.right != NONE and _is_due(pairs[pair.right], owner):
            index = pair.right
        else:
            pair.best = index
            pair.first_limit = pair.second_limit = np.inf
            for child in (pair.left, pair.right):
                if child != NONE:
                    _play(pair, pairs[child], pairs, owner)
            index = pair.parent
    return pairs[owner.root].best
