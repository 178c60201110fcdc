"""Exact greedy merging on the two-mass score.

Each linked pair of groups belongs to its heavier end (see `pair_trees`), and a knock-out table holds an upper
bound on each group's best gain. A bound is made exact only when it comes out on top.
"""

from typing import Any, NamedTuple

import numpy as np

from commlab.arrays import Floats, Ints
from commlab.jit import inlined, kernel
from commlab.methods.engines.pair_trees import (
    GROUP,
    NONE,
    PAIR,
    beats,
    best_pair,
    expire,
    gain_of,
    insert,
    remove,
)
from commlab.methods.engines.two_mass import Records
from commlab.progress import report

BOUND = np.dtype([("gain", np.float64), ("rank", np.int32), ("group", np.int32)], align=True)
WORK_BETWEEN_REPORTS = 200_000
IN_TREE: Any = np.True_  # Plain True and False would each compile `_update` anew.
OUTSIDE_TREE: Any = np.False_


class Merges(NamedTuple):
    kept: Ints
    absorbed: Ints
    gain: Floats


def merge_all(source: Ints, target: Ints, weight: Floats, first: Floats, second: Floats) -> Merges:
    """Merge the best linked pair until none is left. The edges hold no loop, and the earlier wins a tie."""
    n_nodes, n_edges = len(first), len(weight)
    groups, pairs, table = np.empty(n_nodes, GROUP), np.empty(n_edges, PAIR), np.empty(2 * n_nodes, BOUND)
    groups["first"], groups["second"] = first, second
    next_end = np.empty(2 * n_edges, np.int32)  # Pair p has the ends 2p and 2p + 1.
    buckets = np.full(2 << n_edges.bit_length(), NONE, np.int32)
    _set_up(pairs, groups, table, buckets, next_end, source, target, weight)
    merges = Merges(np.empty(n_nodes, np.int32), np.empty(n_nodes, np.int32), np.empty(n_nodes))
    done = 0
    while table[1]["gain"] > -np.inf:
        report(done / n_nodes)
        done = _merge_some(pairs, groups, table, buckets, next_end, merges, done)
    return Merges(merges.kept[:done], merges.absorbed[:done], merges.gain[:done])


@kernel
def _set_bound(table: Records, group: int, gain: float, rank: int) -> None:
    """The groups are the second half of the table; entry i is the better of 2i and 2i + 1."""
    place = len(table) // 2 + group
    table[place].gain, table[place].rank = gain, rank
    while place > 1:
        left, right = table[place & ~1], table[place | 1]
        winner = table[(place & ~1) + beats(right.gain, right.rank, left.gain, left.rank)]
        place >>= 1
        if table[place].group == winner.group and winner.group != group:
            break
        table[place] = winner


@inlined
def _bucket(buckets: Ints, one: int, another: int) -> int:
    mixed = (min(one, another) * 0x9E3779B1 + max(one, another)) * 0x2545F4914F6CDD1D
    return (mixed >> 32) & (len(buckets) - 1)


@kernel
def _take_pair(pairs: Records, buckets: Ints, one: int, another: int) -> int:
    """The pair that links two groups, or NONE. It leaves the hash table."""
    bucket = _bucket(buckets, one, another)
    previous, index = NONE, buckets[bucket]
    while index != NONE:
        pair = pairs[index]
        if pair.owner + pair.other == one + another and (pair.owner == one or pair.other == one):
            if previous == NONE:
                buckets[bucket] = pair.next_in_bucket
            else:
                pairs[previous].next_in_bucket = pair.next_in_bucket
            break
        previous, index = index, pair.next_in_bucket
    return index


@kernel
def _file_pair(pairs: Records, buckets: Ints, index: int) -> None:
    bucket = _bucket(buckets, pairs[index].owner, pairs[index].other)
    pairs[index].next_in_bucket = buckets[bucket]
    buckets[bucket] = index


@kernel
def _update(pairs: Records, groups: Records, table: Records, index: int, in_tree: bool) -> None:
    """Give a pair to its heavier end, with its exact gain, and raise that group's bound if need be."""
    pair = pairs[index]
    owner, other = groups[pair.owner], groups[pair.other]
    if other.first + other.second > owner.first + owner.second:
        if in_tree:
            remove(pairs, owner, index)
        pair.owner, pair.other, owner, other, in_tree = pair.other, pair.owner, other, owner, False
    pair.first, pair.second = other.first, other.second
    if in_tree:
        expire(pairs, index)
    else:
        insert(pairs, owner, index)
    gain, bound = gain_of(pair, owner), table[len(groups) + pair.owner]
    if beats(gain, pair.rank, bound.gain, bound.rank):
        _set_bound(table, pair.owner, gain, pair.rank)


@kernel
def _set_up(
    pairs: Records,
    groups: Records,
    table: Records,
    buckets: Ints,
    next_end: Ints,
    source: Ints,
    target: Ints,
    weight: Floats,
) -> None:
    for place in range(len(table) - 1, 0, -1):
        table[place].gain, table[place].rank = -np.inf, NONE
        table[place].group = place - len(groups) if place >= len(groups) else table[2 * place].group
    for node in range(len(groups)):
        groups[node].root, groups[node].ends, groups[node].size = NONE, NONE, 1
    for edge in range(len(pairs)):
        index: Any = np.int32(edge)  # As everywhere else, so that the callees compile once.
        pair = pairs[index]
        pair.owner, pair.other, pair.weight, pair.rank = source[edge], target[edge], weight[edge], index
        next_end[2 * index], next_end[2 * index + 1] = groups[pair.owner].ends, groups[pair.other].ends
        groups[pair.owner].ends, groups[pair.other].ends = 2 * index, 2 * index + 1
        _file_pair(pairs, buckets, index)
        _update(pairs, groups, table, index, OUTSIDE_TREE)


@kernel
def _absorb(
    pairs: Records, groups: Records, table: Records, buckets: Ints, next_end: Ints, kept: int, absorbed: int
) -> int:
    """Hand the absorbed group's masses and pairs to the kept one. Returns the number of pairs visited."""
    keeper, leaver = groups[kept], groups[absorbed]
    keeper.first += leaver.first
    keeper.second += leaver.second
    keeper.size += leaver.size
    _set_bound(table, absorbed, -np.inf, NONE)
    visited, following = 0, leaver.ends
    while following != NONE:
        end, following = following, next_end[following]
        index: Any = np.int32(end >> 1)
        pair = pairs[index]
        visited += 1
        if pair.owner == NONE:
            continue
        was_owner = pair.owner == absorbed
        third = pair.other if was_owner else pair.owner
        _take_pair(pairs, buckets, absorbed, third)
        twin = NONE if third == kept else _take_pair(pairs, buckets, kept, third)
        if third == kept or twin != NONE:
            if not was_owner:
                remove(pairs, groups[third], index)
            pair.owner = NONE
            if twin != NONE:
                pairs[twin].weight += pair.weight
                pairs[twin].rank = min(pairs[twin].rank, pair.rank)
                _file_pair(pairs, buckets, twin)
                _update(pairs, groups, table, twin, IN_TREE)
            continue
        pair.owner, pair.other = (kept, third) if was_owner else (third, kept)
        next_end[end], keeper.ends = keeper.ends, end
        _file_pair(pairs, buckets, index)
        if was_owner:
            _update(pairs, groups, table, index, OUTSIDE_TREE)
    return visited


@kernel
def _merge_some(
    pairs: Records, groups: Records, table: Records, buckets: Ints, next_end: Ints, merges: Merges, done: int
) -> int:
    work, top = 0, table[1]
    while top.gain > -np.inf and work < WORK_BETWEEN_REPORTS:
        work += 1
        group = top.group
        index = best_pair(pairs, groups[group])
        if index == NONE:
            _set_bound(table, group, -np.inf, NONE)
            continue
        pair = pairs[index]
        other = groups[pair.other]
        if pair.first != other.first or pair.second != other.second:
            _update(pairs, groups, table, index, IN_TREE)
            continue
        gain = gain_of(pair, groups[group])
        if gain != top.gain or pair.rank != top.rank:
            _set_bound(table, group, gain, pair.rank)
            if top.group != group:
                continue
        kept, absorbed = min(group, pair.other), max(group, pair.other)
        if groups[absorbed].size > groups[kept].size:
            kept, absorbed = absorbed, kept
        merges.kept[done], merges.absorbed[done], merges.gain[done] = kept, absorbed, gain
        done += 1
        work += _absorb(pairs, groups, table, buckets, next_end, kept, absorbed)
    return done
