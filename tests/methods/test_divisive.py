"""Girvan–Newman and the WeakestPair reconstruction, against slow twins."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, pairwise, product

import igraph
import networkx as nx
import numpy as np
import pytest
from hypothesis import given

from commlab import CommlabError, Graph, detect, generate
from commlab.methods.engines.divisive import betweenness, weak_pairs
from commlab.methods.engines.divisive.removal import all_links
from commlab.scores.modularity import barber_modularity, modularity
from tests.graphs import karate, messy_graphs, southern_women, two_mode_graphs


def links_of(graph):
    edges = zip(graph.source.tolist(), graph.target.tolist(), graph.weight.tolist(), strict=True)
    return [edge for edge in edges if edge[0] != edge[1]]


def naive_betweenness_order(graph):
    left, order = dict(enumerate(links_of(graph))), []
    while left:
        counts = nx.edge_betweenness_centrality(
            nx.Graph(edge[:2] for edge in left.values()), normalized=False
        )
        score = {index: counts.get((u, v), counts.get((v, u))) / w for index, (u, v, w) in left.items()}
        order.append(min(index for index in left if score[index] >= max(score.values()) * (1 - 1e-9)))
        del left[order[-1]]
    return order


def naive_weakest_pair_order(graph):
    left, order = dict(enumerate(links_of(graph))), []
    while True:
        rest = nx.Graph((u, v, {"weight": Fraction(w), "index": index}) for index, (u, v, w) in left.items())
        strength, similarity = rest.degree(weight="weight"), Counter()
        for middle in rest:
            for i, j in combinations(sorted(rest[middle]), 2):
                shared = rest[i][middle]["weight"] * rest[j][middle]["weight"] / strength[middle]
                similarity[i, j] += (1 / strength[i] + 1 / strength[j]) / 2 * shared
        if not similarity:
            return order + list(left)
        weakest = [pair for pair, value in similarity.items() if value == min(similarity.values())]
        uses = Counter(
            rest[end][middle]["index"]
            for pair in weakest
            for middle, end in product(nx.common_neighbors(rest, *pair), pair)
        )
        order.append(min(uses, key=lambda index: (-uses[index], index)))
        del left[order[-1]]


@given(messy_graphs())
def test_edges_go_in_the_order_of_networkx_betweenness(graph):
    assert betweenness.order_by_betweenness(all_links(graph)).tolist() == naive_betweenness_order(graph)


@given(two_mode_graphs())
def test_weakest_pairs_match_exact_fractions(graph):
    assert weak_pairs.order_by_weakest_pairs(all_links(graph)).tolist() == naive_weakest_pair_order(graph)


def test_southern_women_go_in_the_twins_order():
    graph = southern_women()
    assert weak_pairs.order_by_weakest_pairs(all_links(graph)).tolist() == naive_weakest_pair_order(graph)
    assert betweenness.order_by_betweenness(all_links(graph)).tolist() == naive_betweenness_order(graph)


def test_karate_splits_as_in_networkx_and_igraph():
    graph = karate()
    found = detect(graph, "girvan-newman")
    peer = igraph.Graph.Famous("Zachary").community_edge_betweenness().as_clustering()
    assert found.scores["modularity"] == pytest.approx(peer.modularity)
    for k, groups in zip(range(2, 6), nx.community.girvan_newman(nx.karate_club_graph()), strict=False):
        labels = detect(graph, "girvan-newman", k=k).labels
        assert {frozenset(np.flatnonzero(labels == group)) for group in range(k)} == set(
            map(frozenset, groups)
        )


def check_history(graph, found, score):
    history = found.history
    assert history.divisive
    assert np.array_equal(history.labels_at(0), graph.component)
    assert len(set(history.labels_at(len(history)))) == graph.n_nodes
    assert history.quality == pytest.approx(
        [score(graph, history.labels_at(s)) for s in range(len(history) + 1)]
    )
    assert score(graph, found.labels) == pytest.approx(history.quality.max())


@given(messy_graphs())
def test_girvan_newman_history_holds_modularity(graph):
    check_history(graph, detect(graph, "girvan-newman"), modularity)


@given(two_mode_graphs())
def test_weakest_pair_history_holds_barbers_q(graph):
    found = detect(graph, "weakest-pair")
    assert found.history.score == "barber"
    check_history(graph, found, barber_modularity)


def test_the_light_links_of_a_ring_go_first():
    ring = Graph.from_edges("abcdef", range(6), [1, 2, 3, 4, 5, 0], [9, 1, 9, 9, 1, 9])
    found = detect(ring, "girvan-newman", k=2)
    assert found.labels.tolist() == [0, 0, 1, 1, 1, 0]
    assert "strengths" in found.notes[0]


def test_weakest_pair_is_called_a_reconstruction_and_finds_clear_groups():
    found = detect(generate("tam", p=1.0), "weakest-pair", k=4)
    assert "reconstruction" in found.title and "reconstruction" in found.notes[0]
    assert found.scores["nmi_0"] == pytest.approx(1)


@pytest.mark.parametrize("key", ["girvan-newman", "weakest-pair"])
def test_impossible_numbers_of_groups_are_explained(key):
    graph = Graph.from_biadjacency(np.eye(3))
    with pytest.raises(CommlabError, match="3 separate components"):
        detect(graph, key, k=2)
    with pytest.raises(CommlabError, match="Ask for fewer"):
        detect(graph, key, k=7)


@pytest.mark.parametrize("key", ["girvan-newman", "weakest-pair"])
def test_large_networks_are_refused(key):
    with pytest.raises(CommlabError, match="stops at about"):
        detect(Graph.from_biadjacency(np.ones((300, 300))), key)


def test_path_counts_past_the_range_of_floats_are_explained():
    layers = np.arange(3 * 660).reshape(-1, 3).tolist()
    edges = [edge for upper, lower in pairwise(layers) for edge in product(upper, lower)]
    with pytest.raises(CommlabError, match="too many shortest paths"):
        detect(Graph.from_networkx(nx.Graph(edges)), "girvan-newman")
