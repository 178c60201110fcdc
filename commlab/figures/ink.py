"""What every drawer of a scene shares: the colours of paper, text and links, and the legend's wording."""

import textwrap
from typing import NamedTuple

import numpy as np

from commlab.arrays import Floats, Ints
from commlab.figures.labels import is_wide, shortened
from commlab.figures.palette import NO_GROUP, PALETTE
from commlab.figures.scene import LegendEntry, Scene

LEGEND_GROUPS = 20
LONGEST_KEY = 100  # Characters: as many as a group can be given in the app.


class Ink(NamedTuple):
    paper: str
    text: str
    link: str


LIGHT = Ink("#ffffff", "#1f2328", "#6b7480")
DARK = Ink("#171614", "#f0f2f6", "#a3adba")


class Key(NamedTuple):
    """A line of a legend."""

    text: str
    colour: str
    shape: str = "circle"  # Or "square", "ring", or "" for text alone.

    @property
    def lines(self) -> list[str]:
        return textwrap.wrap(self.text, 20 if any(map(is_wide, self.text)) else 34) or [""]


def group_keys(legend: tuple[LegendEntry, ...], groups: Ints) -> list[Key]:
    """The largest groups with their sizes, a count of the others, and the nodes in no group."""
    shown = legend if len(legend) <= LEGEND_GROUPS else legend[: len(PALETTE)]
    keys = [Key(f"{shortened(entry.name, LONGEST_KEY)} ({entry.size:,})", entry.colour) for entry in shown]
    if len(shown) < len(legend):
        keys.append(Key(f"and {len(legend) - len(shown):,} more groups", NO_GROUP, ""))
    if len({entry.colour for entry in legend}) < len(legend):
        keys.append(Key("(colours repeat)", NO_GROUP, ""))
    if legend and (unknown := np.count_nonzero(groups < 0)):
        keys.append(Key(f"Unknown ({unknown:,})", NO_GROUP))
    return keys


def _shape_keys(scene: Scene) -> list[Key]:
    """What circles, squares and rings mean, where they mean anything."""
    keys = []
    if scene.graph.side is not None:
        sides = zip(scene.graph.side_names, ("circle", "square"), strict=True)
        keys = [Key(shortened(name), NO_GROUP, shape) for name, shape in sides]
    if scene.marked.any():
        keys.append(Key(scene.marked_meaning, NO_GROUP, "ring"))
    return keys


def scene_keys(scene: Scene) -> list[Key]:
    return group_keys(scene.legend, scene.group) + _shape_keys(scene)


def link_opacity(scene: Scene) -> float:
    """Fainter as links get more numerous, so that the nodes stay in front."""
    return round(float(np.clip(2.6 * max(scene.graph.n_edges, 1) ** -0.3, 0.07, 0.6)), 2)


def width_classes(scene: Scene) -> Floats:
    """Each edge's width, rounded to one of a few, so that many edges can be drawn as one line."""
    return np.round(1.4 ** np.round(np.log(scene.edge_width) / np.log(1.4)), 2)


def ink_on(colour: str) -> str:
    """Black or white, whichever is easier to read on this "#rrggbb"."""
    red, green, blue = bytes.fromhex(colour[1:7])
    return "#000000" if 0.299 * red + 0.587 * green + 0.114 * blue > 135 else "#ffffff"


def fitted(positions: Floats, size: tuple[float, float], margin: tuple[float, float]) -> Floats:
    """Positions as pixels with y downward, centred in a picture of this size."""
    if len(positions) == 0:
        return positions
    low, high = positions.min(axis=0), positions.max(axis=0)
    scale = np.min((np.subtract(size, np.multiply(2, margin))) / np.maximum(high - low, 1e-9))
    return (positions - (low + high) / 2) * (scale, -scale) + np.divide(size, 2)


def tooltips(scene: Scene) -> list[tuple[str, ...]]:
    """For each node, the lines of plain text shown when pointing at it."""
    graph = scene.graph
    groups = [*(entry.name for entry in scene.legend), "Unknown group" if scene.legend else ""]
    rows = zip(graph.names, scene.group.tolist(), graph.degree.tolist(), scene.marked.tolist(), strict=True)
    return [
        tuple(filter(None, (name, groups[group], f"Links: {degree:,}", marked * scene.marked_meaning)))
        for name, group, degree, marked in rows
    ]
