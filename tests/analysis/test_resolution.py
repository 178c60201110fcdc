import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import commlab
from commlab.analysis.group_flags import GroupFlags
from commlab.analysis.resolution import sweep_resolution
from commlab.arrays import largest_first
from commlab.graph import Graph
from commlab.partition import Partition
from tests.graphs import messy_graphs


def test_the_cliques_of_a_ring_are_a_plateau_from_where_theory_says():
    graph = commlab.sample("ring-of-cliques")
    sweep = sweep_resolution(graph)
    widest = sweep.plateaus[0]
    assert (widest.n_groups, widest.low, widest.high) == (30, 1.4, 10)  # They win above 15/11.
    assert sweep.verdict(Partition(graph.truth)).tone == "good"
    assert "no plateau, but others do" in sweep.verdict(Partition(graph.truth // 15)).headline


def test_a_random_graph_has_no_plateau():
    assert sweep_resolution(commlab.sample("random")).verdict().headline == "No scale stands out."


def test_two_modes_are_swept_by_barbers_modularity():
    found = sweep_resolution(commlab.sample("southern-women")).partitions
    assert found[1].scores["barber"] == pytest.approx(0.345537, abs=1e-6)
    assert found[0.1].n_groups < found[1].n_groups < found[10].n_groups


@pytest.mark.parametrize("scale", [1, 0.01])
def test_the_resolution_limit_flags_paired_cliques_whatever_the_unit_of_weight(scale):
    graph = Graph.from_scipy(commlab.sample("ring-of-cliques").adjacency() * scale)
    pairs = np.arange(150) // 10
    assert GroupFlags(graph, Partition(pairs)).small.all()
    assert not GroupFlags(graph, Partition(pairs, settings={"resolution": 2})).small.any()
    assert not GroupFlags(graph, Partition(pairs // 3)).small.any()


@given(messy_graphs(), st.integers(0, 99))
def test_disconnected_groups_agree_with_networkx(graph, seed):
    partition = Partition(largest_first(np.random.default_rng(seed).integers(-1, 3, graph.n_nodes)))
    flags, peer = GroupFlags(graph, partition), graph.to_networkx()
    for group in range(partition.n_groups):
        members = partition.labels == group
        parts = list(nx.connected_components(peer.subgraph(np.array(graph.names)[members])))
        assert (flags.n_parts[group], flags.disconnected[group]) == (len(parts), len(parts) > 1)
        assert flags.cut_off[members].sum() == members.sum() - max(map(len, parts))
    assert not flags.cut_off[partition.labels < 0].any()


def test_a_complete_graph_has_no_groups_at_any_scale():
    sweep = sweep_resolution(commlab.Graph.from_networkx(nx.complete_graph(6)))
    assert sweep.verdict().headline == "No scale has groups."


def test_a_partition_is_placed_on_its_own_plateau():
    graph = commlab.sample("ring-of-cliques")
    sweep = sweep_resolution(graph)
    assert sweep.place_of(Partition(graph.truth), 1) == sweep.plateaus[0].low > 1
