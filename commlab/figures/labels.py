"""Labels for still pictures: how wide they are, and where each can belong to only one node."""

import unicodedata
from typing import NamedTuple

import numpy as np

from commlab.arrays import Floats
from commlab.figures.scene import Scene

LONGEST = 28  # Characters.
ALL_TRIED = 150  # In a network of up to this many nodes, every label is tried.
MOST_TRIED = 40  # In a larger one, only the first so many.
# In font sizes, how far a label keeps from other nodes: most at its ends, where its own node is looked for.
CLEARANCE = (1.0, 0.4)
# Right, left, above, below, then the corners; y downward.
_DIRECTIONS = ((1, 0), (-1, 0), (0, -1), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1))


class Label(NamedTuple):
    node: int
    text: str
    x: float  # Of its centre.
    y: float
    direction: tuple[int, int]  # From its node; (0, 0) is on it.


def shortened(name: str, longest: int = LONGEST) -> str:
    """The name on one line, cut if it is very long."""
    line = " ".join(name.split())
    return line if len(line) <= longest else line[: longest - 1] + "…"


def text_width(text: str, font_size: float) -> float:
    """A slight overestimate for Arial and its like, as the font is the reader's."""
    return font_size * sum(map(_character_width, text))


def is_wide(character: str) -> bool:
    """True in Chinese, Japanese and Korean."""
    return unicodedata.east_asian_width(character) in "WF"


def _character_width(character: str) -> float:
    if unicodedata.combining(character):
        return 0.0
    if character in "MWmw@%…" or is_wide(character):
        return 1.0
    if character in " .,:;'!|()[]-/Iijlftr":
        return 0.33
    return 0.74 if character.isupper() else 0.57 if character.isascii() else 0.65


def place_labels(
    scene: Scene,
    points: Floats,
    radius: Floats,
    size: tuple[float, float],
    font_size: float,
    directions: tuple[tuple[int, int], ...] = _DIRECTIONS,
) -> list[Label]:
    """Labels for nodes drawn at `points`, in pixels with y downward, in a picture of this size."""
    order = scene.label_order[: ALL_TRIED if len(points) <= ALL_TRIED else MOST_TRIED].tolist()
    texts = {node: shortened(scene.graph.names[node]) for node in order}
    widths = {node: text_width(text, font_size) for node, text in texts.items()}
    if all(max(widths[node], font_size) <= 1.7 * radius[node] for node in order):
        return [Label(node, texts[node], points[node, 0], points[node, 1], (0, 0)) for node in order]
    taken = np.zeros((int(size[0]) + 2, int(size[1]) + 2), bool)
    labels: list[Label] = []
    for node in order:
        half = np.array([widths[node] / 2 + 1.5, 0.55 * font_size])
        for direction in _away_from_links(scene, points, node, directions):
            centre = points[node] + direction * (half + (radius[node] + 1) / np.hypot(*direction))
            fits = np.all(centre >= half) and np.all(centre + half <= size)
            if not fits or taken[_box(centre, half)].any():
                continue
            apart = np.maximum(np.abs(points - centre) - half - np.multiply(CLEARANCE, font_size), 0)
            if np.all(np.delete(np.hypot(*apart.T) >= radius, node)):
                taken[_box(centre, half)] = True
                labels.append(Label(node, texts[node], centre[0], centre[1], direction))
                break
    return labels


def _away_from_links(
    scene: Scene, points: Floats, node: int, directions: tuple[tuple[int, int], ...]
) -> list[tuple[int, int]]:
    """The directions in their order, but for those that point into the node's links, which come last."""
    start, neighbour, _ = scene.graph.neighbours
    towards = np.sum(points[neighbour[start[node] : start[node + 1]]] - points[node], axis=0)
    return sorted(directions, key=lambda direction: towards @ direction > 0)


def _box(centre: Floats, half: Floats) -> tuple[slice, slice]:
    (left, top), (right, bottom) = np.maximum(centre - half, 0).astype(int), (centre + half).astype(int) + 1
    return slice(left, right), slice(top, bottom)
