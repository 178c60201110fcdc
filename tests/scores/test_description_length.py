import math
from functools import cache

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from commlab.errors import CommlabError
from commlab.graph import Graph
from commlab.scores.block_likelihood import log_likelihood
from commlab.scores.description_length import description_length
from commlab.scores.integer_partitions import log_partitions, partition_tables, quick_log_partitions
from tests.graphs import five_nodes, karate, messy_graphs, southern_women

HUBS = np.isin(np.arange(1, 35), [1, 2, 3, 33, 34]).astype(int)


@pytest.mark.parametrize(
    ("graph", "labels", "plain", "corrected"),
    [  # As graph-tool 2.98 gives them.
        (five_nodes(), [0] * 5, 10.184559, 11.348290),
        (five_nodes(), [0, 0, 1, 2, 2], 17.789990, 19.047207),
        (five_nodes(), [4, 4, -1, 2, 2], 17.789990, 19.047207),
        (karate(), [0] * 34, 234.651472, 222.890131),
        (karate(), karate().attributes["club"], 240.995854, 230.678371),
        (karate(), HUBS, 215.329714, 227.827525),
    ],
)
def test_description_length_agrees_with_graph_tool(graph, labels, plain, corrected):
    assert description_length(graph, labels, degree_corrected=False) == pytest.approx(plain, abs=1e-6)
    assert description_length(graph, labels) == pytest.approx(corrected, abs=1e-6)


def test_counts_loops_and_isolated_nodes_agree_with_graph_tool():
    graph = Graph.from_edges("abcdef", [0, 0, 1, 2, 3, 3], [0, 1, 2, 3, 3, 4], [2, 3, 1, 4, 1, 2])
    labels = [0, 0, 1, 1, 2, 2]
    assert description_length(graph, labels, False, counts=True) == pytest.approx(26.907717, abs=1e-6)
    assert description_length(graph, labels, True, counts=True) == pytest.approx(28.355311, abs=1e-6)
    assert description_length(graph, labels) == description_length(graph.unweighted(), labels, counts=True)


def test_two_mode_form_applies_only_to_groups_that_keep_the_sides_apart():
    women = southern_women()
    assert description_length(women, women.side, False) == pytest.approx(183.995788, abs=1e-6)
    assert description_length(women, women.side, True) == pytest.approx(192.189736, abs=1e-6)
    finer = np.repeat(np.arange(5), [9, 9, 6, 3, 5])
    assert description_length(women, finer, False) == pytest.approx(183.338997, abs=1e-6)
    one_mode = Graph.from_edges(women.names, women.source, women.target)
    spanning = np.arange(32) % 2
    assert description_length(women, spanning) == description_length(one_mode, spanning)


def test_networks_without_edges_cost_only_their_partition():
    assert description_length(Graph.from_edges([], [], []), np.array([], int)) == 0
    assert description_length(Graph.from_edges("a", [], []), [0]) == 0
    three = Graph.from_edges("abc", [], [])
    assert description_length(three, [0, 0, 1], False) == pytest.approx(math.log(3 * 2 * 3))


@pytest.mark.parametrize(("weight", "cause"), [(0.5, "whole numbers"), (2e9, "limit")])
def test_unfit_counts_are_refused(weight, cause):
    with pytest.raises(CommlabError, match=cause):
        description_length(Graph.from_edges("ab", [0], [1], [weight]), [0, 1], counts=True)


def test_partition_counts_agree_with_the_recurrence_in_whole_numbers():
    @cache
    def ways(total, parts):
        if total <= 0 or parts == 0:
            return int(total == 0)
        return ways(total, parts - 1) + ways(total - parts, parts)

    totals, parts = np.indices((40, 45)).reshape(2, -1) + np.array([[0], [1]])
    exact = [math.log(ways(*pair)) for pair in zip(totals.tolist(), parts.tolist(), strict=True)]
    assert log_partitions(totals, parts) == pytest.approx(exact)


@pytest.mark.parametrize("total", [511, 600, 3000, 9999])
def test_quick_partition_counts_stay_close(total):
    parts = np.array([1, 2, 3, 12, 30, 100, 500, 20_000])
    quick = [quick_log_partitions(partition_tables(), total, each) for each in parts]
    assert quick == pytest.approx(log_partitions(np.full(len(parts), total), parts), abs=0.03)


def test_likelihoods_of_the_worked_example():
    assert log_likelihood(five_nodes(), [0, 0, 1, 2, 2], False) == pytest.approx(-8.317766, abs=1e-6)
    assert log_likelihood(five_nodes(), [0, 0, 1, 2, 2], True) == pytest.approx(-29.416170, abs=1e-6)


@given(messy_graphs(whole_weights=True), st.booleans())
def test_likelihood_agrees_with_the_dense_formula(graph, corrected):
    members = np.eye(3)[np.arange(graph.n_nodes) % 3]
    adjacency = nx.to_numpy_array(graph.to_networkx())
    between = members.T @ (adjacency + np.diag(adjacency.diagonal())) @ members
    mass = between.sum(axis=0) if corrected else members.sum(axis=0)
    naive = sum(m * math.log(m / (mass[r] * mass[s])) for (r, s), m in np.ndenumerate(between) if m)
    assert log_likelihood(graph, members.argmax(axis=1), corrected, counts=True) == pytest.approx(naive)
