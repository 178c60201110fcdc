from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from commlab import CommlabError, generate
from commlab.generators.tam import module_sizes


def own_share(graph):
    return np.mean(graph.truth[graph.source] == graph.truth[graph.target])


def test_the_default_is_the_papers_figure():
    graph = generate("tam")
    assert np.bincount(graph.truth[graph.side == 0]).tolist() == [32] * 4
    assert graph.degree[graph.side == 1].tolist() == [14] * 128
    assert not graph.is_weighted
    assert graph.notes == ()


@pytest.mark.parametrize(("outsiders", "expected"), [("other", 0.6), ("any", 0.6 + 0.4 / 4)])
def test_own_colour_share(outsiders, expected):
    graph = generate("tam", module_size=500, teams=3000, p=0.6, outsiders=outsiders)
    assert own_share(graph) == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize("team_size", [2, 4])
def test_without_structure_every_team_is_equally_likely(team_size):
    graph = generate("tam", modules=2, module_size=3, teams=6000, team_size=team_size, p=0, outsiders="any")
    seen = Counter(tuple(np.flatnonzero(team)) for team in graph.biadjacency().T.toarray())
    counts = [seen[team] for team in combinations(range(6), team_size)]
    assert stats.chisquare(counts).pvalue > 0.001


@given(
    modules=st.integers(2, 6),
    module_size=st.integers(1, 9),
    filled=st.floats(0, 1),
    p=st.sampled_from([0, 0.3, 1]),
    h=st.sampled_from([0.01, 0.5, 1, 3]),
    outsiders=st.sampled_from(["other", "any"]),
)
def test_teams_are_full_and_hold_nobody_twice(filled, **settings):
    team_size = max(round(filled * settings["modules"] * settings["module_size"]), 1)
    graph = generate("tam", teams=7, team_size=team_size, **settings)
    assert graph.degree[graph.side == 1].tolist() == [team_size] * 7
    assert not graph.is_weighted
    assert len(set(graph.truth[graph.side == 0])) == settings["modules"]


def test_running_out_of_a_colour_is_noted():
    graph = generate("tam", module_size=10, teams=5, team_size=12, p=1)
    assert own_share(graph) == 10 / 12
    assert graph.notes[0].startswith("10 places")


def test_module_sizes():
    assert module_sizes(4, 128, 2).tolist() == [9, 17, 34, 68]  # 128 × (1, 2, 4, 8) / 15
    assert module_sizes(4, 128, 0.01).tolist() == [125, 1, 1, 1]
    assert module_sizes(10_000, 10_000, 100).tolist() == [1] * 10_000


@pytest.mark.parametrize(
    ("settings", "culprit"),
    [
        ({"team_size": 129}, "team_size"),
        ({"modules": 1}, "modules"),
        ({"p": 1.5}, r"\(p\)"),
        ({"h": 0}, r"\(h\)"),
    ],
)
def test_impossible_settings_are_named(settings, culprit):
    with pytest.raises(CommlabError, match=culprit):
        generate("tam", **settings)
