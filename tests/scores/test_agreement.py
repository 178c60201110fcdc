import math

import igraph
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from commlab.errors import CommlabError
from commlab.scores.agreement import ami, ari, nmi, variation_of_information

PEERS = {
    nmi: metrics.normalized_mutual_info_score,
    ami: metrics.adjusted_mutual_info_score,
    ari: metrics.adjusted_rand_score,
    variation_of_information: lambda a, b: igraph.compare_communities(list(a), list(b), "vi"),
}


@pytest.mark.parametrize("measure", PEERS)
@given(seed=st.integers(0, 999), n=st.integers(12, 3000), groups=st.integers(1, 9), kept=st.floats(0, 1))
def test_measures_agree_with_peers(measure, seed, n, groups, kept):
    rng = np.random.default_rng(seed)
    first = np.minimum(rng.geometric(0.4, n) - 1, groups)
    second = np.where(rng.random(n) < kept, first, rng.integers(0, groups, n))
    assert measure(first, second) == pytest.approx(PEERS[measure](first, second), abs=1e-9)


@pytest.mark.parametrize("measure", PEERS)
@pytest.mark.parametrize(
    ("first", "second"),
    [
        ([0], [0]),
        ([0, 0, 0], [0, 0, 0]),
        ([0, 0, 0], [0, 1, 2]),
        ([0, 1, 2, 3], [3, 1, 2, 0]),
        ([0, 1, 2, 3], [0, 0, 1, 1]),
        ([0, 0, 1, 1], [0, 1, 0, 1]),
    ],
)
def test_extreme_partitions_agree_with_peers(measure, first, second):
    assert measure(first, second) == pytest.approx(PEERS[measure](first, second), abs=1e-9)


@pytest.mark.parametrize("measure", PEERS)
def test_unknown_nodes_are_left_out(measure):
    assert measure([0, 0, 1, 1, -1, 1], [*"aabbb", None]) == measure([0, 0, 1, 1], [0, 0, 1, 1])
    with pytest.raises(CommlabError, match="No node has a group in both"):
        measure([0, -1], [-1, 0])


def test_a_large_network_with_many_groups():
    nodes = np.arange(100_000)
    assert variation_of_information(nodes // 2, nodes // 4) == pytest.approx(math.log(2))
    assert ami(nodes // 2, np.random.default_rng(0).permutation(nodes) // 4) == pytest.approx(0, abs=1e-3)
    assert ari(nodes % 2, nodes % 4) == pytest.approx(metrics.adjusted_rand_score(nodes % 2, nodes % 4))
