"""Choosing the number of groups: merge and split, and weigh each proposal by sampling around it."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy import sparse

from commlab.arrays import Floats, Ints
from commlab.graph import Graph
from commlab.methods.engines.gibbs import Tally, blank_ballots, sample
from commlab.methods.engines.planted_model import Fit, links_of, tally_of
from commlab.methods.leiden import improve
from commlab.progress import report

MOST_SPLIT_ROUNDS = 4
MOST_MERGE_ROUNDS = 40
# Groups that share under half the links that chance would give stay apart, whatever the evidence. Otherwise a
# tree-like network, which holds little evidence for anything, would end as one group.
LEAST_MERGE_RATE = 0.5


class Verdict(NamedTuple):
    """What sampling around one partition found."""

    labels: Ints  # Each node's most probable group, numbered without gaps.
    certainty: Floats  # That group's probability.
    evidence: float  # Roughly, the log odds against links that ignore groups.


def consult(graph: Graph, labels: Ints, rng: np.random.Generator, effort: int = 1) -> Verdict:
    """Sample from the posterior, starting at `labels`. The rates are refitted after each stretch of sweeps."""
    state, links = labels.astype(np.uint32), links_of(graph)
    tally = tally_of(graph, state)
    sweeps = int(np.clip(200_000 // graph.n_edges, 2, 12))
    stretches = int(np.clip(2_000_000 // graph.n_edges, 6, 12))
    fit = Fit(tally)
    for length in (stretches // 2, stretches * effort):  # The first pass only settles in.
        ballots, evidence = blank_ballots(graph.n_nodes), 0.0
        for _ in range(length):
            entropy = sample(links, fit.odds(), tally, state, rng.random((sweeps, graph.n_nodes)), ballots)
            fit = Fit(tally)
            evidence += (fit.log_joint() + entropy) / length
            report()
    winner = np.arange(graph.n_nodes), ballots.votes.argmax(axis=1)
    certainty = np.minimum(ballots.votes[winner] / (length * sweeps), 1)
    return Verdict(_without_gaps(ballots.group[winner]), certainty, evidence)


def best_supported(graph: Graph, labels: Ints, rng: np.random.Generator) -> Verdict:
    """The partition with the most evidence among those that merging and splitting reach from `labels`."""
    best = _best_by_merging(graph, labels, rng)
    for done in range(MOST_SPLIT_ROUNDS):
        report(1 - 0.5 ** (done + 1))
        finer = split(graph, best.labels, rng)
        if finer.max() == best.labels.max():
            break
        rival = _best_by_merging(graph, finer, rng)
        if rival.evidence <= best.evidence:
            break
        best = rival
    return best


def _best_by_merging(graph: Graph, labels: Ints, rng: np.random.Generator) -> Verdict:
    best = latest = consult(graph, labels, rng)
    setbacks = 0
    for _ in range(MOST_MERGE_ROUNDS):
        coarser = merged(graph, latest.labels)
        if coarser.max() == latest.labels.max() or setbacks == 2:
            break
        latest = consult(graph, coarser, rng)
        best, setbacks = (latest, 0) if latest.evidence > best.evidence else (best, setbacks + 1)
    return best


def merge_gains(graph: Graph, labels: Ints) -> tuple[Ints, Ints, Floats]:
    """The pairs of groups that may merge, and what each merge would add to the log joint."""
    fit = Fit(tally := tally_of(graph, labels))
    ends = labels[graph.source], labels[graph.target]
    across = ends[0] != ends[1]
    cells = np.minimum(*ends)[across], np.maximum(*ends)[across]
    shared = sparse.csr_array((graph.weight[across], cells), shape=(fit.n_groups,) * 2).tocoo()
    first, second = shared.row, shared.col
    inside, mass, members = (column[..., first] + column[..., second] for column in tally)
    union = Tally(inside + shared.data, mass, members)
    chance, terms = fit.chance(tally), fit.group_terms(tally)
    by_chance = fit.chance(union) - chance[first] - chance[second]
    gain = fit.group_terms(union) - terms[first] - terms[second]
    gain += fit.shared_gain(-shared.data, -by_chance, -1)
    allowed = shared.data > LEAST_MERGE_RATE * by_chance
    return first[allowed], second[allowed], gain[allowed]


def merged(graph: Graph, labels: Ints) -> Ints:
    """Join the most promising pairs: a few at once while there are many groups, and then one at a time."""
    first, second, gain = merge_gains(graph, labels)
    order = np.argsort(-gain, kind="stable")[: np.count_nonzero(gain > 0)]
    home = np.arange(labels.max() + 1)
    taken: set[int] = set()
    for pair in zip(first[order].tolist(), second[order].tolist(), strict=True):
        if taken.isdisjoint(pair):
            home[pair[1]] = pair[0]
            taken.update(pair)
            if len(taken) >= len(home) // 2 - 1:
                break
    return _without_gaps(home[labels])


def split(graph: Graph, labels: Ints, rng: np.random.Generator) -> Ints:
    """Divide each group as if it were the whole network, wherever that raises the log joint.

    This recovers the small groups that modularity, with its resolution limit, lumps together.
    """
    fit = Fit(tally := tally_of(graph, labels))
    apart = graph.with_edges(labels[graph.source] == labels[graph.target])
    # With every group's weight made 1, a resolution equal to their number gives each its own chance term.
    apart = replace(apart, weight=apart.weight / tally.inside[labels[apart.source]])
    parts = improve(apart, np.arange(graph.n_nodes), rng, np.count_nonzero(tally.inside), barber=True)
    parent = np.empty(parts.max() + 1, np.int64)
    parent[parts] = labels
    pieces = tally_of(graph, parts)
    gain = np.bincount(parent, fit.group_terms(pieces)) - fit.group_terms(tally)
    gain += fit.shared_gain(
        tally.inside - np.bincount(parent, pieces.inside),
        fit.chance(tally) - np.bincount(parent, fit.chance(pieces)),
        np.bincount(parent) - 1,
    )
    return _without_gaps(np.where(gain[labels] > 0, parts + fit.n_groups, labels))


def _without_gaps(labels: Ints) -> Ints:
    return (np.cumsum(np.bincount(labels) > 0) - 1)[labels]
