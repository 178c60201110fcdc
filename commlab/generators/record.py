"""What a generator is: a record from which forms, options and sweeps are generated."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from commlab.arrays import Ints
from commlab.graph import Graph
from commlab.parameters import Parameter

MOST_NODES = 1_000_000
MOST_EDGES = 5_000_000


class Size(NamedTuple):
    nodes: int
    edges: int  # On average, where the number is random.


class Span(NamedTuple):
    """A parameter, and the values over which its groups go from hidden to plain or the other way."""

    name: str
    start: float
    stop: float
    steps: int


@dataclass(frozen=True)
class Generator:
    key: str
    title: str
    explanation: str  # Two or three plain sentences.
    citation: str
    parameters: tuple[Parameter, ...]
    function: Callable[..., Graph]  # function(rng, **settings), with every setting given and in bounds.
    size: Callable[[Mapping[str, Any]], Size]  # Known before any work is done.
    span: Span  # What a sweep varies unless told otherwise.


def known_groups(truth: Ints, noun: str = "group") -> dict[str, Any]:
    """The fields of a Graph that make these its known groups, and an attribute that exports carry."""
    names = tuple(f"Planted {noun} {group + 1}" for group in range(truth.max() + 1))
    attributes = pd.DataFrame({noun: np.array(names, dtype=object)[truth]})
    return {"truth": truth, "truth_names": names, "attributes": attributes}


def numbered(count: int, prefix: str = "") -> list[str]:
    return [f"{prefix}{index}" for index in range(1, count + 1)]


def shuffled_network(
    rng: np.random.Generator, truth: Ints, source: Ints, target: Ints, notes: tuple[str, ...] = ()
) -> Graph:
    """A one-mode network in random node order, so that breaking ties by order tells a method nothing."""
    position = rng.permutation(len(truth))
    moved = np.empty_like(truth)
    moved[position] = truth
    names = numbered(len(truth))
    return Graph.from_edges(names, position[source], position[target], notes=notes, **known_groups(moved))
