"""Gibbs sampling of the groups of a two-mode network, at given link rates.

A node chooses among its own group and its neighbours' groups, so a sweep takes time in proportion to the
edges however many groups there are, and no group spreads beyond its component.
"""

from typing import NamedTuple

import numpy as np

from commlab.arrays import Floats, Ints
from commlab.jit import inlined, kernel

BALLOT_LINES = 6  # How many groups' votes are kept for each node.
VOTE_EVERY = 2  # Successive sweeps are too alike for each to be worth a vote.
# A node is surer given its neighbours' groups than it really is, as they lean on it in turn. Entropy is
# therefore taken with the log odds shrunk by this factor, which was calibrated on planted networks.
SOFTENING = 0.8
_NEGLIGIBLE = -16.0  # Log odds below which a group is not worth an exponential.


class Links(NamedTuple):
    """Adjacency lists, with weights in units of one independent observation."""

    start: Ints  # uint32
    node: Ints  # uint32
    weight: Floats
    side: Ints  # uint32
    strength: Floats


class Tally(NamedTuple):
    """What the model knows of each group. Sampling keeps it up to date."""

    inside: Floats  # The weight of the links within it.
    mass: Floats  # (2, groups): its summed strength on each side.
    members: Floats  # (2, groups)


class Odds(NamedTuple):
    """A group's odds are (members + evenness) · exp(reward · links into it − crowding · strength · mass)."""

    reward: Floats
    crowding: Floats
    evenness: float


class Ballots(NamedTuple):
    """For each node, its likeliest groups and their summed probabilities."""

    group: Ints  # (n_nodes, BALLOT_LINES), uint32
    votes: Floats


def blank_ballots(n_nodes: int) -> Ballots:
    return Ballots(np.zeros((n_nodes, BALLOT_LINES), np.uint32), np.zeros((n_nodes, BALLOT_LINES)))


@kernel
def sample(links: Links, odds: Odds, tally: Tally, labels: Ints, draws: Floats, ballots: Ballots) -> float:
    """Redraw every node's group once for each row of `draws`, and return the last sweep's entropy."""
    start, neighbour, weight, sides, strengths = links
    reward, crowding, evenness = odds
    inside, mass, members = tally
    ballot_group, votes = ballots
    linked, chances = np.zeros(len(inside)), np.zeros(len(inside))
    options = np.zeros(len(inside) + 1, np.uint32)
    entropy = 0.0
    for sweep in range(len(draws)):
        for node in range(len(labels)):
            own, side, strength = labels[node], sides[node], strengths[node]
            members[side, own] -= 1
            options[0], count = own, 1
            for slot in range(start[node], start[node + 1]):
                group = labels[neighbour[slot]]
                options[count] = group
                count += (linked[group] == 0) & (group != own)
                linked[group] += weight[slot]

            best = -np.inf
            for option in range(count):
                group = options[option]
                chances[option] = reward[group] * linked[group]
                chances[option] -= crowding[group] * strength * mass[1 - side, group]
                best = max(best, chances[option])
            total = 0.0
            for option in range(count):
                log_odds = chances[option] - best
                chances[option] = 0 if log_odds < _NEGLIGIBLE else 1 if log_odds == 0 else np.exp(log_odds)
                chances[option] *= members[side, options[option]] + evenness
                total += chances[option]

            chosen, left = own, draws[sweep, node] * total
            for option in range(count):
                if chances[option] > 0:
                    chosen = options[option] if left >= 0 else chosen
                    left -= chances[option]
            if sweep % VOTE_EVERY == VOTE_EVERY - 1:
                _vote(ballot_group, votes, node, options, chances, count, total)
            if sweep == len(draws) - 1:
                entropy += _softened_entropy(chances, count)

            members[side, chosen] += 1
            if chosen != own:
                labels[node] = chosen
                inside[own] -= linked[own]
                inside[chosen] += linked[chosen]
                mass[side, own] -= strength
                mass[side, chosen] += strength
            for option in range(count):
                linked[options[option]] = 0
    return entropy


@inlined
def _vote(
    ballot_group: Ints, votes: Floats, node: int, options: Ints, chances: Floats, count: int, total: float
) -> None:
    """Add each option's probability to its line. One that has none takes the weakest, if it outweighs it."""
    for option in range(count):
        share, line, weakest = chances[option] / total, 0, 0
        if share == 0:
            continue
        while line < BALLOT_LINES and ballot_group[node, line] != options[option]:
            weakest = line if votes[node, line] < votes[node, weakest] else weakest
            line += 1
        if line < BALLOT_LINES:
            votes[node, line] += share
        elif share > votes[node, weakest]:
            ballot_group[node, weakest], votes[node, weakest] = options[option], share


@inlined
def _softened_entropy(chances: Floats, count: int) -> float:
    total = weighted = 0.0
    for option in range(count):
        if chances[option] > 0:
            log_chance = SOFTENING * np.log(chances[option])
            total += np.exp(log_chance)
            weighted += np.exp(log_chance) * log_chance
    return np.log(total) - weighted / total
