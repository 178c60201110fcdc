"""Scenes drawn by plotly."""

import html
from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from commlab.arrays import Floats
from commlab.figures.ink import (
    DARK,
    LIGHT,
    Ink,
    Key,
    fitted,
    ink_on,
    link_opacity,
    scene_keys,
    tooltips,
    width_classes,
)
from commlab.figures.labels import place_labels
from commlab.figures.palette import NO_GROUP
from commlab.figures.scene import REFERENCE_SIZE, Scene

FONT_SIZE = 11
SIZES = {1: (700.0, 460.0), 2: (460.0, 400.0)}  # Pixels that each scene can count on, for placing labels.
_SYMBOLS = {"circle": "circle", "square": "square", "ring": "circle-open", "": "circle"}
_ROWS = {-1: "top", 0: "middle", 1: "bottom"}
_COLUMNS = {-1: "left", 0: "center", 1: "right"}

Trace = dict[str, Any]


def as_text(text: str) -> str:
    """plotly reads tags in all text."""
    return html.escape(text, quote=False)


def legend_trace(key: Key) -> Trace:
    marker = {
        "color": key.colour if key.shape else "rgba(0,0,0,0)",
        "symbol": _SYMBOLS[key.shape],
        "size": 10,
    }
    return {"type": "scatter", "x": [None], "y": [None], "mode": "markers", "marker": marker} | {
        "name": "<br>".join(map(as_text, key.lines)),
        "showlegend": True,
    }


def network_figure(scenes: Sequence[Scene], dark: bool = False) -> go.Figure:
    """One scene, or two side by side that pan and zoom together."""
    ink, size, paired = DARK if dark else LIGHT, SIZES[len(scenes)], len(scenes) > 1
    clear = "rgba(0,0,0,0)"
    layout: dict[str, Any] = {"paper_bgcolor": clear, "plot_bgcolor": clear, "template": "none"}
    layout |= {"margin": {"l": 0, "r": 0, "t": 30, "b": 0}, "font": {"color": ink.text}}
    layout |= {"dragmode": "pan", "hovermode": "closest", "showlegend": True, "annotations": []}
    traces = []
    for index, scene in enumerate(scenes):
        number = str(index + 1) if index else ""
        home = {"xaxis": f"x{number}", "yaxis": f"y{number}"}
        traces += [{"showlegend": False} | trace | home for trace in _traces(scene, size, ink)]
        domain = (0.51 * index, 0.49 + 0.51 * index) if paired else (0, 1)
        x_axis = {"visible": False, "range": (0, size[0]), "domain": domain, "anchor": f"y{number}"}
        y_axis = {"visible": False, "range": (size[1], 0), "anchor": f"x{number}"}
        layout[f"xaxis{number}"] = x_axis | ({"matches": "x"} if index else {})
        layout[f"yaxis{number}"] = y_axis | ({"matches": "y"} if index else {"scaleanchor": "x"})
        if paired:
            title = {"text": as_text(scene.title), "x": sum(domain) / 2, "y": 1, "font": {"size": 14}}
            place = {"xref": "paper", "yref": "paper", "xanchor": "center", "yanchor": "bottom"}
            layout["annotations"].append(title | place | {"showarrow": False})
    below = {"orientation": "h", "x": 0, "y": 0, "yanchor": "top"}
    layout["legend"] = {"itemclick": False, "itemdoubleclick": False} | (below if paired else {})
    return go.Figure([*traces, *map(legend_trace, _keys(scenes))], layout)


def _keys(scenes: Sequence[Scene]) -> list[Key]:
    """One legend for both scenes, as two would run into each other."""
    if len(scenes) == 1:
        return scene_keys(scenes[0])
    left, right = map(scene_keys, scenes)
    return [Key("Left:", NO_GROUP, ""), *left, Key("Right:", NO_GROUP, ""), *right]


def _traces(scene: Scene, size: tuple[float, float], ink: Ink) -> list[Trace]:
    points = fitted(scene.positions, size, (40, 24))
    radius = scene.radius * min(size) / REFERENCE_SIZE
    return [
        *_links(scene, points, ink),
        *_nodes(scene, points, radius, ink),
        _labels(scene, points, radius, size, ink),
    ]


def _scatter(points: Floats, mode: str, **fields: Any) -> Trace:
    x, y = points.astype(np.float32).T
    return {"type": "scatter", "x": x, "y": y, "mode": mode, "hoverinfo": "skip"} | fields


def _links(scene: Scene, points: Floats, ink: Ink) -> list[Trace]:
    """One broken line for each width."""
    graph, widths = scene.graph, width_classes(scene)
    gaps = np.full((graph.n_edges, 2), np.nan)
    strokes = np.stack([points[graph.source], points[graph.target], gaps], axis=1)
    return [
        _scatter(
            strokes[widths == width].reshape(-1, 2),
            "lines",
            line={"width": width, "color": ink.link, "simplify": False},
            opacity=link_opacity(scene),
        )
        for width in np.unique(widths)
    ]


def _nodes(scene: Scene, points: Floats, radius: Floats, ink: Ink) -> list[Trace]:
    """One trace for each colour, as plotly checks a list of colours very slowly."""
    colours = np.array(scene.node_colours())
    hover = np.array(["<br>".join(map(as_text, lines)) for lines in tooltips(scene)], object)
    side = np.zeros(len(points), np.int8) if scene.graph.side is None else scene.graph.side
    traces = []
    for colour in dict.fromkeys(colours.tolist()):
        for square in np.unique(side[colours == colour]).tolist():
            nodes = (colours == colour) & (side == square)
            marker = {"color": colour, "size": radius[nodes] * (1.8 if square else 2)}
            marker |= {"symbol": "square" if square else "circle", "opacity": scene.opacity[nodes]}
            marker["line"] = {"color": ink.paper, "width": min(radius.min() / 5, 1)}
            traces.append(
                _scatter(points[nodes], "markers", marker=marker, hoverinfo="text", hovertext=hover[nodes])
            )
    ring = {"symbol": "circle-open", "size": 2.5 * radius[scene.marked] + 4, "color": ink.text, "opacity": 1}
    return [*traces, _scatter(points[scene.marked], "markers", marker=ring | {"line": {"width": 2}})]


def _labels(scene: Scene, points: Floats, radius: Floats, size: tuple[float, float], ink: Ink) -> Trace:
    """Tied to invisible markers, so that each stays beside its node at any zoom."""
    labels = place_labels(scene, points, radius, size, FONT_SIZE - 1)
    nodes = [label.node for label in labels]
    font: dict[str, Any] = {"size": FONT_SIZE, "color": ink.text, "shadow": "auto"}
    if labels and labels[0].direction == (0, 0):
        colours = scene.node_colours()
        font = {"size": FONT_SIZE - 1, "color": [ink_on(colours[node]) for node in nodes]}
    return _scatter(
        points[nodes],
        "markers+text",
        marker={"size": 1.6 * radius[nodes], "opacity": 0},
        text=[as_text(label.text) for label in labels],
        textposition=[f"{_ROWS[label.direction[1]]} {_COLUMNS[label.direction[0]]}" for label in labels],
        textfont=font,
    )
