import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest

from commlab import CommlabError, detect, modularity, sample
from commlab.generators.samples import SAMPLES


@pytest.mark.parametrize("key", SAMPLES)
def test_each_sample_is_connected_titled_and_always_the_same(key):
    graph = sample(key)
    assert graph.title == SAMPLES[key].title
    assert graph.component.max() == 0
    assert graph.fingerprint == sample(key).fingerprint
    assert SAMPLES[key].description.count(". ") == 1


def test_karate_is_as_published():
    graph = sample("karate")
    assert graph.names == tuple(str(node) for node in range(1, 35))
    assert (graph.n_edges, graph.total_weight) == (78, 78)
    assert graph.truth_names == ("Mr. Hi", "Officer")
    assert modularity(graph, graph.truth) == pytest.approx(0.358235, abs=1e-6)


def test_worked_examples():
    assert modularity(sample("five-nodes"), [0, 0, 1, 2, 2]) == pytest.approx(Fraction(-1, 24))
    ring = sample("ring-of-cliques")
    assert modularity(ring, ring.truth) == pytest.approx(Fraction(289, 330))
    assert modularity(ring, ring.truth // 2) == pytest.approx(Fraction(293, 330))


def test_southern_women_has_named_sides():
    graph = sample("southern-women")
    assert dict(zip(graph.side_names, np.bincount(graph.side), strict=True)) == {"women": 18, "events": 14}


def test_three_bridges_cross_the_river():
    graph = sample("street-grid")
    bank = graph.with_truth("bank").truth
    assert np.count_nonzero(bank[graph.source] != bank[graph.target]) == 3
    assert np.linalg.norm(graph.coordinates[graph.source] - graph.coordinates[graph.target], axis=1).max() < 3


def test_hubs_mislead_only_the_plain_block_model():
    graph = sample("heavy-tailed")
    plain, corrected = (detect(graph, key, k=2) for key in ("sbm", "dcsbm"))
    assert plain.scores["nmi"] < 0.01
    assert graph.degree[plain.labels == 1].mean() > 3 * graph.degree[plain.labels == 0].mean()
    assert corrected.scores["nmi"] > 0.75


def test_samples_do_not_wait_for_numba():
    code = "import sys, commlab; commlab.sample('karate'); print('numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_an_unknown_sample_lists_the_others():
    with pytest.raises(CommlabError, match="heavy-tailed"):
        sample("judo")
