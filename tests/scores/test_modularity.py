from fractions import Fraction
from itertools import permutations

import networkx as nx
import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from commlab import CommlabError, Graph, modularity
from commlab.scores.modularity import barber_modularity, guimera_modularity
from tests.graphs import five_nodes, messy_graphs, southern_women, two_mode_graphs


def random_labels(graph, seed):
    return np.random.default_rng(seed).integers(0, 3, graph.n_nodes)


@pytest.mark.parametrize(
    ("labels", "exact"),
    [("aabcc", Fraction(-1, 24)), ("aaacc", Fraction(-1, 72)), ("abbba", Fraction(1, 9)), ("aaaaa", 0)],
)
def test_five_node_example(labels, exact):
    assert modularity(five_nodes(), list(labels)) == pytest.approx(float(exact))


@given(messy_graphs(), st.integers(0, 99), st.sampled_from([0.5, 1, 2]))
def test_newman_agrees_with_networkx(graph, seed, resolution):
    labels = random_labels(graph, seed)
    groups = [{graph.names[node] for node in np.flatnonzero(labels == group)} for group in set(labels)]
    expected = nx.community.modularity(graph.to_networkx(), groups, resolution=resolution)
    assert modularity(graph, labels, resolution) == pytest.approx(expected)


@given(two_mode_graphs(), st.integers(0, 99))
def test_two_mode_scores_agree_with_their_sums_over_pairs(graph, seed):
    labels, x = random_labels(graph, seed), graph.biadjacency().toarray()
    rows, columns, total = labels[graph.side == 0], labels[graph.side == 1], x.sum()
    surplus = x - np.outer(x.sum(1), x.sum(0)) / total
    assert barber_modularity(graph, labels) == pytest.approx(surplus[rows[:, None] == columns].sum() / total)

    shared = x @ x.T
    all_pairs = shared.sum() - shared.trace()
    assume(all_pairs > 0)
    pairs = [(i, j) for i, j in permutations(range(len(x)), 2) if rows[i] == rows[j]]
    naive = sum(shared[i, j] / all_pairs - x[i].sum() * x[j].sum() / total**2 for i, j in pairs)
    assert guimera_modularity(graph, labels) == pytest.approx(naive)


@pytest.mark.parametrize("heavy", [1, 10**9, 10**18])
def test_one_heavy_link_does_not_cancel_the_others(heavy):
    graph = Graph.from_biadjacency([[heavy, 1, 0], [0, 1, 0], [0, 1, 1], [0, 0, 1]])
    # Of 8 ordered pairs that share a column, 4 are within a group.
    exact = Fraction(4, 8) - Fraction(2 * (heavy + 1) + 2 * 2, (heavy + 5) ** 2)
    assert guimera_modularity(graph, [0, 0, 1, 1, 2, 2, 2]) == pytest.approx(float(exact), abs=1e-14)


def test_southern_women_optima():
    labels = [0] * 7 + [1, 0] + [1] * 9 + [2] * 8 + [3] * 6
    assert guimera_modularity(southern_women(), labels, 0) == pytest.approx(0.2168753)
    assert guimera_modularity(southern_women(), labels, 1) == pytest.approx(0.2787727)


def test_unknown_nodes_count_as_groups_of_their_own():
    assert modularity(five_nodes(), [0, 0, -1, -1, 1]) == modularity(five_nodes(), [0, 0, 2, 3, 1])


def test_undefined_cases_are_explained():
    with pytest.raises(CommlabError, match="no edges"):
        modularity(Graph.from_edges("ab", [], []), [0, 1])
    with pytest.raises(CommlabError, match="each of the 5 nodes"):
        modularity(five_nodes(), [0, 1])
