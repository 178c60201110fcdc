from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from scipy import sparse

from commlab import Graph, detect, generate, read
from commlab.methods.engines.posterior.gibbs import Odds, blank_ballots, sample
from commlab.methods.engines.posterior.planted_model import Fit, PlainFit, in_observations, links_of, tally_of
from commlab.methods.engines.posterior.search import merge_gains
from tests.graphs import southern_women, two_mode_graphs


def modules_of(sizes, inside, outside):
    """Modules with these sizes on each side; a node has about so many links inside them and at random."""
    rng = np.random.default_rng(0)
    truth = np.repeat(np.arange(len(sizes)), sizes)
    chance = inside * (truth[:, None] == truth) / np.array(sizes)[truth] + outside / len(truth)
    return replace(Graph.from_biadjacency(rng.random(chance.shape) < chance), truth=np.tile(truth, 2))


def noise(rng, shape, density, spread, weights):
    """Links that depend on nothing but their ends' own activity, whose logarithm has this spread."""
    first, second = (rng.lognormal(-(spread**2) / 2, spread, size) for size in shape)
    mean = density * np.outer(first, second)
    if weights == "counts":
        return Graph.from_biadjacency(rng.poisson(mean))
    return Graph.from_biadjacency((rng.random(shape) < mean) * rng.lognormal(0, weights, shape))


def mentions_chance(result):
    return any("chance" in note for note in result.notes)


def test_it_is_the_default_for_two_modes():
    assert detect(southern_women()).method == "posterior"


@pytest.mark.parametrize(("p", "least"), [(0.55, 0.75), (0.6, 0.87), (0.7, 0.97), (0.95, 0.99)])
def test_it_recovers_tam_at_least_as_well_as_its_start(p, least):
    graphs = [generate("tam", seed, p=p) for seed in range(10)]
    found, start = (
        np.mean([detect(each, key).scores["nmi_0"] for each in graphs]) for key in (None, "barber")
    )
    assert found >= max(least, start)


@pytest.mark.parametrize("seed", range(5))
def test_southern_women_fall_into_their_two_known_circles(seed):
    women = detect(southern_women(), seed=seed).labels[:18]
    assert len({*women[:7]}) == len({*women[9:]}) == 1
    assert women[0] != women[17]


@pytest.mark.parametrize(
    ("sizes", "inside", "outside"),
    [([500] + [15] * 10, 8, 1.5), ([10] * 100, 6, 2), ([20, 40, 80, 320], 7, 1)],
)
def test_it_finds_unequal_and_many_modules_that_modularity_misses(sizes, inside, outside):
    graph = modules_of(sizes, inside, outside)
    result = detect(graph)
    assert result.scores["nmi_0"] > max(0.97, detect(graph, "barber").scores["nmi_0"])
    assert np.count_nonzero(result.sizes > 1) == pytest.approx(len(sizes), rel=0.03)


def test_a_random_network_is_one_group():
    result = detect(modules_of([200], 10, 0))
    assert result.n_groups == 1
    assert "chance" in result.notes[0]


@pytest.mark.parametrize(
    ("shape", "density", "spread", "weights"),
    [
        ((40, 40), 0.25, 0, 0),
        ((10, 10), 0.4, 0, 0),
        ((100, 100), 0.015, 0, 0),
        ((8, 100), 0.3, 0, 0),
        ((80, 80), 0.4, 1, 0),  # The hubs run out of partners.
        ((30, 30), 0.25, 0.5, 1.5),
        ((15, 15), 1, 0, 1.5),
        ((20, 30), 2, 1, "counts"),
    ],
)
def test_groups_in_noise_do_not_pass_for_real(shape, density, spread, weights):
    rng = np.random.default_rng(0)
    results = [detect(noise(rng, shape, density, spread, weights)) for _ in range(20)]
    assert sum(map(mentions_chance, results)) >= 19


def test_real_groups_are_not_put_down_to_chance():
    graphs = [southern_women(), modules_of([8] * 3, 5, 1.5), generate("tam", p=0.55)]
    assert not any(mentions_chance(detect(graph)) for graph in graphs)


def test_a_given_number_of_groups_in_noise_is_put_down_to_chance():
    assert mentions_chance(detect(modules_of([20], 3, 0), k=3))


def test_the_plain_model_suits_only_even_degrees_and_rates():
    even, uneven_rates = modules_of([40] * 3, 6, 3), modules_of([15, 100], 8, 0)
    uneven_degrees = noise(np.random.default_rng(0), (60, 60), 0.2, 0.7, 0)
    assert PlainFit.suits(even, even.truth)
    assert not PlainFit.suits(uneven_rates, uneven_rates.truth)
    assert not PlainFit.suits(uneven_degrees, np.zeros(120, np.int64))


def test_weights_alone_can_carry_the_groups_in_any_unit():
    truth = np.arange(30) % 3
    table = np.random.default_rng(0).uniform(3, 5, (30, 30)) + (truth[:, None] == truth)
    for unit in (1e-200, 1, 1e200):
        assert detect(Graph.from_biadjacency(table * unit)).labels.tolist() == [*truth, *truth]


@pytest.mark.parametrize(
    ("name", "groups"),
    [("Safariland.csv", (4, 6)), ("M_PL_017.csv", (3, 8)), ("out.moreno_crime_crime", (35, 70))],
)
def test_real_networks_get_groups_nearly_as_modular_as_the_best(networks, name, groups):
    graph = read(networks / name)
    result = detect(graph)
    assert groups[0] <= result.n_groups <= groups[1]
    assert result.scores["barber"] > 0.9 * detect(graph, "barber").scores["barber"]


@given(two_mode_graphs())
def test_no_group_spans_two_components(graph):
    result = detect(graph)
    assert len(set(zip(result.labels, graph.component, strict=True))) == result.n_groups
    assert np.all((result.details["certainty"] > 0) & (result.details["certainty"] <= 1))


@given(two_mode_graphs())
def test_sampling_keeps_its_tally_right(graph):
    rng = np.random.default_rng(0)
    labels = (np.arange(graph.n_nodes) % 3).astype(np.uint32)
    tally = tally_of(graph, labels)
    draws, ballots = rng.random((4, graph.n_nodes)), blank_ballots(graph.n_nodes)
    sample(links_of(graph), Fit(tally).odds(), tally, labels, draws, ballots)
    for kept, fresh in zip(tally, tally_of(graph, labels), strict=True):
        assert kept[..., : fresh.shape[-1]] == pytest.approx(fresh)
    assert ballots.votes.sum(axis=1) == pytest.approx(2)


def test_votes_are_the_exact_marginals_where_every_group_is_always_on_offer():
    # Four free nodes, each linked to both anchors of the other side. Heavy links hold the anchors in place.
    table = np.array([[40, 0, 1, 0.5], [0, 40, 0.3, 1], [1, 0.4, 2, 1], [0.2, 0.6, 0.5, 1.5]])
    graph = Graph.from_biadjacency(table)
    odds = Odds(np.array([1.0, 1.2]), np.array([0.004, 0.002]), 2.0)
    free, anchored = [2, 3, 6, 7], np.array([0, 1, 0, 0, 0, 1, 0, 0], np.uint32)
    states, weights = list(product([0, 1], repeat=4)), []
    for state in states:
        anchored[free] = state
        inside, mass, members = tally_of(graph, anchored)
        sizes = np.prod([np.prod(np.arange(count) + odds.evenness) for count in members.ravel()])
        weights.append(sizes * np.exp(odds.reward @ inside - odds.crowding @ mass.prod(axis=0)))
    ballots, draws = blank_ballots(8), np.random.default_rng(0).random((40_000, 8))
    sample(links_of(graph), odds, tally_of(graph, anchored), anchored, draws, ballots)
    sampled = np.sum(ballots.votes * (ballots.group == 1), axis=1)[free] / 20_000
    assert sampled == pytest.approx(np.average(states, axis=0, weights=weights), abs=0.01)


def test_a_merges_gain_is_the_change_in_the_log_joint():
    graph = generate("tam", p=0.5)
    fit = Fit(tally_of(graph, graph.truth))
    first, second, gains = merge_gains(graph, graph.truth)
    assert len(gains) == 6
    for one, other, gain in zip(first, second, gains, strict=True):
        labels = np.unique(np.where(graph.truth == other, one, graph.truth), return_inverse=True)[1]
        after = Fit(tally_of(graph, labels))
        # The gain holds the priors as they were.
        after.between, after.evenness, after.evenness_prior = fit.between, fit.evenness, fit.evenness_prior
        assert gain == pytest.approx(after.log_joint() - fit.log_joint())


def test_noise_is_the_scatter_about_the_fit():
    graph = generate("tam", p=0.7)
    table = graph.biadjacency().toarray()
    chance = np.outer(table.sum(axis=1), table.sum(axis=0)) / table.sum()
    rows, columns = graph.truth[:128, None], graph.truth[128:]
    block = np.where(rows == columns, rows, 4)
    fitted = (
        chance
        * (np.bincount(block.ravel(), table.ravel()) / np.bincount(block.ravel(), chance.ravel()))[block]
    )
    noise = np.sum((table - fitted) ** 2) / table.sum()
    assert in_observations(graph, graph.truth).weight == pytest.approx(1 / noise)


def test_a_large_star_and_a_long_path_end_well():
    assert detect(Graph.from_biadjacency(np.ones((1, 5000)))).n_groups == 1
    path = detect(Graph.from_biadjacency(sparse.eye(500) + sparse.eye(500, k=1)))
    assert path.scores["barber"] > 0.85


@given(two_mode_graphs())
def test_a_given_number_of_groups_is_met(graph):
    for k in (1, 2, 3, graph.n_nodes):
        assert detect(graph, k=k).n_groups == k


def test_sampling_improves_on_modularity_at_a_given_number_of_groups():
    graphs = [generate("tam", seed, p=0.55) for seed in range(5)]
    found, start = (
        sum(detect(each, key, k=4).scores["nmi_0"] for each in graphs) for key in (None, "barber")
    )
    assert found > start
