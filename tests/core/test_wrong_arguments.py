"""A likely slip in Python gets a message, never a traceback or a wrong answer."""

import igraph
import numpy as np
import pandas as pd
import pytest

import commlab
from commlab import CommlabError, Graph
from commlab.progress import thread_count

KARATE = commlab.sample("karate")
CLUBS = dict(zip(KARATE.names, KARATE.truth, strict=True))
SLIPS = {
    "position": lambda: Graph.from_edges("ab", [0], [2]),
    "from 0": lambda: Graph.from_edges("ab", [-1], [1]),
    "in names": lambda: Graph.from_edges("ab", ["a"], ["b"]),
    "same length": lambda: Graph.from_edges("ab", [0, 0], [1]),
    "and weight": lambda: Graph.from_edges("ab", [0], [1], [1, 2]),
    "networkx": lambda: Graph.from_networkx(igraph.Graph.Ring(3)),
    "different names": lambda: Graph.from_scipy(pd.DataFrame(np.eye(2), ["a", "b"], ["b", "c"])),
    "Partition": lambda: commlab.cleanup.community(KARATE, KARATE.truth, 0),
    "a number": lambda: commlab.cleanup.minimum_weight(KARATE, "a"),
    "no step": lambda: commlab.detect(KARATE, "greedy").history.labels_at(1.5),
    "in order": lambda: commlab.nmi(CLUBS, KARATE.truth),
    "as keys": lambda: commlab.nmi(KARATE.truth, pd.Series(CLUBS)),
    "not positions": lambda: commlab.export(
        KARATE, commlab.Partition(KARATE.truth), "unwritten.svg", layout=np.zeros((34, 2))
    ),
}


@pytest.mark.parametrize("message", SLIPS)
def test_a_slip_is_named(message):
    with pytest.raises(CommlabError, match=message):
        SLIPS[message]()


def test_a_thread_count_that_is_no_number(monkeypatch):
    monkeypatch.setenv("COMMLAB_THREADS", "all")
    with pytest.raises(CommlabError, match="COMMLAB_THREADS"):
        thread_count()
