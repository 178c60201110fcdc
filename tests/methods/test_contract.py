"""What every method promises, whatever it computes."""

import numpy as np
import pytest
from hypothesis import given, settings

from commlab import CommlabError, Graph, detect
from commlab.methods import METHOD_KEYS, method_record, why_not
from commlab.scores.catalogue import describe
from tests.graphs import karate, messy_graphs, southern_women, two_mode_graphs

AWKWARD = [
    Graph.from_edges("a", [0], [0]),
    Graph.from_edges("ab", [0], [1]),
    Graph.from_edges("abc", [0, 1], [0, 1], [2, 0.5]),
    Graph.from_edges("abcde", [0, 0, 0, 0], [1, 2, 3, 4], [1e-9, 1e-9, 2e-9, 1e-9]),
    Graph.from_edges("abcde", [0, 1, 2, 3], [1, 2, 3, 4], [1e12, 3e12, 2e12, 1e12]),
    Graph.from_biadjacency([[1]]),
    Graph.from_biadjacency([[1, 1, 1]]),
    Graph.from_biadjacency(np.eye(3)),
    Graph.from_biadjacency(np.ones((3, 4))),
]

every_method = pytest.mark.parametrize("key", METHOD_KEYS)


def check_result(key, graph):
    method = method_record(key)
    if why_not(method, graph):
        with pytest.raises(CommlabError, match="does not apply"):
            detect(graph, key)
        return
    result = detect(graph, key)
    assert result.labels.shape == (graph.n_nodes,)
    assert result.labels.min() == 0
    assert result.sizes.min() > 0
    assert np.all(np.diff(result.sizes) <= 0)
    assert all(np.isfinite(value) and describe(name, graph) for name, value in result.scores.items())
    assert method.seconds(graph) >= 0
    if result.per_side:
        assert not set(result.labels[graph.side == 0]) & set(result.labels[graph.side == 1])
        assert not {"modularity", "barber"} & set(result.scores)


@every_method
@settings(max_examples=15)
@given(graph=messy_graphs() | two_mode_graphs())
def test_labels_and_scores_are_well_formed(key, graph):
    check_result(key, graph)


@every_method
def test_awkward_networks(key):
    for graph in AWKWARD:
        check_result(key, graph)


@every_method
def test_the_recorded_call_repeats_the_result_on_any_number_of_threads(key, monkeypatch):
    graph = southern_women() if why_not(method_record(key), karate()) else karate()
    monkeypatch.setenv("COMMLAB_THREADS", "1")
    first = detect(graph, key, seed=5)
    monkeypatch.setenv("COMMLAB_THREADS", "3")
    again = detect(graph, first.method, **first.settings)
    assert again.labels.tolist() == first.labels.tolist()
    assert again.scores == first.scores


@every_method
def test_a_network_without_edges_is_explained(key):
    for names in ("", "a", "abc"):
        with pytest.raises(CommlabError, match="no edges"):
            detect(Graph.from_edges(names, [], []), key)


@pytest.mark.parametrize(
    "key", [key for key in METHOD_KEYS if "k" in {p.name for p in method_record(key).parameters}]
)
def test_k_is_met_or_explained(key):
    graph = southern_women() if why_not(method_record(key), karate()) else karate()
    result = detect(graph, key, k=3)
    assert result.n_groups == (6 if result.per_side else 3)
    with pytest.raises(CommlabError):
        detect(graph, key, k=99)
