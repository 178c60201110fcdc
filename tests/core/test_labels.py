import networkx as nx
import numpy as np
import pandas as pd
import pytest

import commlab
from commlab import CommlabError, Graph, modularity, nmi
from tests.graphs import five_nodes

LABELS = [0, 0, -1, -1, 1]
BY_NAME = pd.Series(LABELS, list("12345"))


@pytest.mark.parametrize(
    "labels",
    [
        np.array(LABELS, float),
        ["x", "x", None, None, "y"],
        [0, 0, np.nan, np.nan, 1],
        pd.Series([0, 0, None, None, 1], dtype="Int64"),
        BY_NAME[::-1],
        {5: 1, 4: -1, 3: -1, 2: 0, 1: 0},
    ],
)
def test_every_usual_form_of_labels_means_the_same(labels):
    assert modularity(five_nodes(), labels) == pytest.approx(modularity(five_nodes(), LABELS))


def test_two_named_partitions_are_matched_by_name():
    groups = pd.Series([0, 0, 0, 1, 1], list("abcde"))
    assert nmi(groups, groups[::-1]) == 1


@pytest.mark.parametrize(
    "misuse",
    [
        lambda: nmi([frozenset("ab"), frozenset("c")], [frozenset("a"), frozenset("bc")]),
        lambda: modularity(five_nodes(), [[0, 1], [2], 1, 1, 1]),
        lambda: modularity(five_nodes(), BY_NAME.rename({"5": "6"})),
        lambda: modularity(five_nodes(), LABELS, resolution=None),
        lambda: modularity(nx.path_graph(5), LABELS),
        lambda: commlab.description_length(nx.path_graph(5), LABELS),
        lambda: commlab.detect(five_nodes(), ["leiden"]),
        lambda: Graph.from_networkx(np.eye(3)),
    ],
)
def test_misuse_is_explained(misuse):
    with pytest.raises(CommlabError):
        misuse()


def test_a_computed_matrix_is_not_doubled_and_is_aligned_by_name():
    table = pd.DataFrame({"b": [0.3, 0], "a": [0, 0.1 + 0.2]}, ["a", "b"])
    graph = Graph.from_scipy(table)
    assert (graph.names, graph.source.tolist(), graph.weight.tolist()) == (("a", "b"), [0], [0.3])
