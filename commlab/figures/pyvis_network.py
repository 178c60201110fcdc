"""A scene as a one-file pyvis page, whose nodes can be dragged. It needs no connection."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from jinja2 import Template

from commlab.figures.documents import templates
from commlab.figures.ink import DARK, LIGHT, Ink, fitted, link_opacity, scene_keys, tooltips
from commlab.figures.labels import place_labels
from commlab.figures.scene import REFERENCE_SIZE, Scene

SIZE = (1.6 * REFERENCE_SIZE, REFERENCE_SIZE)
FONT_SIZE = 13


def network_page(scene: Scene, dark: bool = False) -> str:
    from pyvis.network import Network

    ink = DARK if dark else LIGHT
    network = Network(bgcolor=ink.paper)
    # pyvis's own adders are quadratic, and its own template calls on the internet and trusts names.
    network.nodes, network.edges = _nodes(scene, ink), _edges(scene)
    network.options = _options(scene, ink)
    nodes, edges, *_, options = network.get_network_data()
    return _template(network.template_dir).render(
        title=scene.title, nodes=nodes, edges=edges, options=options, keys=scene_keys(scene), ink=ink
    )


@cache
def _template(pyvis_folder: str) -> Template:
    library = max(Path(pyvis_folder).glob("lib/vis-*/vis-network.min.js")).read_text(encoding="utf-8")
    library = library.partition("//# sourceMappingURL")[0]
    return templates().get_template("network.html", globals={"library": library})


def _options(scene: Scene, ink: Ink) -> dict[str, Any]:
    font = {"size": FONT_SIZE, "color": ink.text, "strokeWidth": 3, "strokeColor": ink.paper}
    colour = {"color": ink.link, "highlight": ink.text, "opacity": link_opacity(scene), "inherit": False}
    return {
        "physics": False,
        "layout": {"improvedLayout": False},
        "interaction": {"tooltipDelay": 100, "hideEdgesOnDrag": scene.graph.n_edges > 5000},
        "nodes": {"shape": "dot", "font": font, "borderWidth": 0.5},
        "edges": {"smooth": False, "color": colour, "selfReference": {"size": 8}},
    }


def _nodes(scene: Scene, ink: Ink) -> list[dict[str, Any]]:
    points = fitted(scene.positions, SIZE, (40, 30))
    # vis-network puts every label under its node.
    labels = place_labels(scene, points, scene.radius, SIZE, FONT_SIZE, directions=((0, 1),))
    columns = np.round(np.column_stack([points, scene.radius, scene.opacity]), 2).tolist()
    nodes = [
        {"id": node, "x": x, "y": y, "size": size, "opacity": opacity, "color": colour}
        | {"title": "\n".join(lines)}
        for node, ((x, y, size, opacity), colour, lines) in enumerate(
            zip(columns, scene.node_colours(), tooltips(scene), strict=True)
        )
    ]
    for label in labels:
        nodes[label.node]["label"] = label.text
    for node in scene.graph.side_nodes(1) if scene.graph.side is not None else ():
        nodes[node] |= {"shape": "square", "size": round(0.9 * nodes[node]["size"], 2)}
    for node in np.flatnonzero(scene.marked):
        nodes[node] |= {"borderWidth": 3, "color": {"background": nodes[node]["color"], "border": ink.text}}
    return nodes


def _edges(scene: Scene) -> list[dict[str, Any]]:
    columns = scene.graph.source.tolist(), scene.graph.target.tolist(), scene.edge_width.round(2).tolist()
    return [{"from": a, "to": b, "width": width} for a, b, width in zip(*columns, strict=True)]
