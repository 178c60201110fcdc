"""The leading eigenvector method, and spectral co-clustering."""

import igraph
import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.linalg import block_diag
from sklearn.cluster import SpectralCoclustering

from commlab import CommlabError, Graph, detect, generate, modularity, nmi, read
from tests.graphs import karate, messy_graphs, southern_women, two_mode_graphs


def test_karate_reaches_newmans_values():
    assert detect(karate(), "eigenvector").scores["modularity"] >= 0.4188
    assert detect(karate(), "eigenvector", refine=False).scores["modularity"] == pytest.approx(
        0.393409, abs=1e-6
    )


@pytest.mark.parametrize(("name", "unrefined"), [("dolphins", 0.491199), ("polbooks", 0.467184)])
def test_refinement_beats_the_known_unrefined_values(networks, name, unrefined):
    graph = read(networks / f"{name}.gml")
    assert detect(graph, "eigenvector", refine=False).scores["modularity"] == pytest.approx(
        unrefined, abs=1e-6
    )
    assert detect(graph, "eigenvector").scores["modularity"] > 0.52


def test_the_sparse_solver_splits_as_igraph_does():
    graph = generate("planted", groups=2, group_size=400, degree=12, mixing=0.15)
    peer = igraph.Graph(np.column_stack([graph.source, graph.target]).tolist())
    labels = detect(graph, "eigenvector", k=2, refine=False).labels
    assert nmi(labels, peer.community_leading_eigenvector(2).membership) > 0.98


@given(messy_graphs())
def test_one_split_is_refined_until_no_move_helps(graph):
    graph = graph.with_nodes(graph.component == 0)
    if graph.n_nodes > 1:
        labels = detect(graph, "eigenvector", k=2).labels
        for node in np.flatnonzero(np.bincount(labels)[labels] > 1):
            moved = labels ^ (np.arange(graph.n_nodes) == node)
            assert modularity(graph, moved) <= modularity(graph, labels) + 1e-12


@given(messy_graphs())
def test_groups_are_connected_and_beat_the_components(graph):
    found = detect(graph, "eigenvector")
    inside = graph.with_edges(found.labels[graph.source] == found.labels[graph.target])
    assert np.array_equal(inside.component, found.labels)
    assert found.scores["modularity"] >= modularity(graph, graph.component) - 1e-12


@given(messy_graphs(), st.integers(1, 14), st.booleans())
def test_eigenvector_meets_every_possible_k(graph, k, refine):
    linked = graph.degree > 0
    if k == 1 or len(set(graph.component[linked])) <= k <= linked.sum():
        assert detect(graph, "eigenvector", k=k, refine=refine).n_groups == k
    else:
        with pytest.raises(CommlabError, match="Ask for"):
            detect(graph, "eigenvector", k=k)


def test_resolution_sets_the_scale():
    graph = Graph.from_networkx(nx.ring_of_cliques(32, 5))
    counts = [detect(graph, "eigenvector", resolution=value).n_groups for value in (0, 0.2, 3)]
    assert counts[0] == 1 < counts[1] < counts[2] == 32


@pytest.mark.parametrize("network", [nx.star_graph(500), nx.complete_graph(200)])
def test_networks_without_structure_stay_whole_or_split_on_demand(network):
    graph = Graph.from_networkx(network)
    assert detect(graph, "eigenvector").n_groups == 1
    assert detect(graph, "eigenvector", k=3).n_groups == 3


def test_coclustering_with_the_papers_vectors_agrees_with_scikit_learn():
    graph = southern_women()
    peer = SpectralCoclustering(2, random_state=0).fit(graph.biadjacency().toarray())
    labels = detect(graph, "coclustering", k=2, vectors="log2").labels
    assert nmi(labels, np.concatenate([peer.row_labels_, peer.column_labels_])) == pytest.approx(1)


@pytest.mark.parametrize(("modules", "module_size"), [(4, 32), (13, 40)])
def test_coclustering_finds_the_number_of_planted_groups(modules, module_size):
    graph = generate("tam", modules=modules, module_size=module_size, teams=modules * module_size, p=0.9)
    found = detect(graph, "coclustering", seed=3)
    assert found.n_groups == modules
    assert min(found.scores["nmi_0"], found.scores["nmi_1"]) > 0.97
    assert np.array_equal(found.labels, detect(graph, "coclustering", seed=3).labels)


@given(two_mode_graphs())
def test_coclustering_never_joins_components(graph):
    found = detect(graph, "coclustering")
    assert len(set(zip(found.labels, graph.component, strict=True))) == found.n_groups
    assert found.scores["barber"] >= -1e-12


def test_extra_groups_go_to_the_component_that_divides_best():
    divided = block_diag(np.ones((4, 4)), np.ones((4, 4)))
    divided[0, 7] = 1
    graph = Graph.from_biadjacency(block_diag(1 - np.eye(9), divided, np.zeros((1, 0))))
    found = detect(graph, "coclustering", k=3)
    assert found.sizes.tolist() == [19, 8, 8]
    assert "1 node with no links" in found.notes[0]


@pytest.mark.parametrize("size", [5, 450])
def test_coclustering_explains_a_k_beyond_the_matrixs_rank(size):
    graph = Graph.from_biadjacency(np.ones((size, size)))
    assert detect(graph, "coclustering").n_groups == 1
    with pytest.raises(CommlabError, match="Ask for fewer"):
        detect(graph, "coclustering", k=2)
