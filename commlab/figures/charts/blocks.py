"""Charts of block models: the block matrix, each group's degrees, and description length against K."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import plotly.graph_objects as go

from commlab.analysis.block_structure import BlockFit
from commlab.arrays import Ints
from commlab.figures.ink import DARK, LIGHT
from commlab.figures.labels import shortened
from commlab.figures.palette import PALETTE
from commlab.figures.plotly_network import as_text
from commlab.text import counted

MOST_GROUPS = 40  # Along one axis. Past it, only the largest are drawn, and the chart says so.
_MOST_WRITTEN = 12  # Past this many groups, numbers no longer fit in the cells.
_CURVE_STYLES = ((PALETTE[5], "square", "dot"), (PALETTE[0], "circle", "solid"))


def block_matrix_figure(fit: BlockFit, colours: Sequence[str], dark: bool = False) -> go.Figure:
    """The number of links between each two groups. For two modes, one side's groups against the other's."""
    ink = DARK if dark else LIGHT
    rows, columns = fit.groups_by_side[0][:MOST_GROUPS], fit.groups_by_side[-1][:MOST_GROUPS]
    links = fit.links()[rows][:, columns].toarray().astype(np.int64)
    row_names, column_names = _names(fit, rows), _names(fit, columns)
    cells = {
        "type": "heatmap",
        "z": np.sqrt(links),
        "zmin": 0,
        "zmax": np.sqrt(links.max(initial=1)),
        "colorscale": [(0, "rgba(110,125,145,0)"), (1, "rgba(110,125,145,0.65)")],
        "textfont": {"color": ink.text},
        "showscale": False,
        "xgap": 1,
        "ygap": 1,
        "text": [[f"{count:,}" if count else "" for count in row] for row in links.tolist()],
        "texttemplate": "%{text}" if max(links.shape) <= _MOST_WRITTEN else None,
        "hoverinfo": "text",
        "hovertext": [
            [
                f"{name} and {other}<br>{counted(count, 'link')}"
                for other, count in zip(column_names, row, strict=True)
            ]
            for name, row in zip(row_names, links.tolist(), strict=True)
        ],
    }
    strip = 0.05 * len(columns), 0.09 * len(rows)
    keys = [
        _colour_strip([colours[group] for group in rows], strip[0], "h"),
        _colour_strip([colours[group] for group in columns], strip[1], "v"),
    ]
    sides = ("", "") if fit.graph.side is None else tuple(map(as_text, fit.graph.side_names))
    axes = {
        "xaxis": _group_axis(column_names, sides[1])
        | {"side": "top", "range": (-0.5 - strip[0], len(columns) - 0.5)},
        "yaxis": _group_axis(row_names, sides[0]) | {"range": (len(rows) - 0.5, -0.5 - strip[1])},
    }
    return _figure([cells, *keys], dark, _height(len(rows)), barmode="overlay", **axes)


def degree_figure(fit: BlockFit, colours: Sequence[str], dark: bool = False) -> go.Figure:
    """A histogram of degree for each group, one above the other on a shared scale."""
    edges, nodes = fit.degree_histograms()
    groups = np.concatenate([each[: MOST_GROUPS // len(fit.groups_by_side)] for each in fit.groups_by_side])
    nodes, names = nodes[groups], _names(fit, groups)
    bins = [
        f"{low:,}" if high == low + 1 else f"{low:,}–{high - 1:,}" for low, high in pairwise(edges.tolist())
    ]
    row, column = np.nonzero(nodes)
    bars = {
        "type": "bar",
        "x": column,
        "base": row + 0.4,
        "y": -0.85 * nodes[row, column] / nodes.max(axis=1)[row],
        "width": 0.9,
        "marker": {"color": [colours[group] for group in groups[row]]},
        "hoverinfo": "text",
        "hovertext": [
            f"{names[r]}<br>{counted(int(nodes[r, c]), 'node')} of degree {bins[c]}"
            for r, c in zip(row, column, strict=True)
        ],
    }
    axes = {
        "xaxis": _group_axis([f"{low:,}" for low in edges[:-1]], "Degree (number of links)")
        | {"range": (-0.6, len(bins) - 0.4), "showticklabels": True},
        "yaxis": _group_axis(names, "") | {"range": (len(groups) - 0.5, -0.5)},
    }
    return _figure([bars], dark, _height(len(groups)), barmode="overlay", **axes)


def curve_figure(fits: Sequence[BlockFit], shown: Sequence[int] = (), dark: bool = False) -> go.Figure:
    """Description length against the number of groups: a trace for each fit, with `shown` ones enlarged."""
    traces = []
    for index, (fit, (colour, symbol, dash)) in enumerate(zip(fits, _CURVE_STYLES, strict=False)):
        enlarged = shown[index] if shown else fit.partition.n_groups
        sizes = [16 if groups == enlarged else 8 for groups in fit.curve]
        traces.append(
            {
                "type": "scatter",
                "name": fit.model,
                "x": list(fit.curve),
                "y": list(fit.curve.values()),
                "mode": "lines+markers",
                "line": {"color": colour, "dash": dash, "width": 1.5},
                "marker": {"symbol": symbol, "size": sizes, "opacity": 1, "line": {"width": 0}},
                "unselected": {"marker": {"opacity": 1}},
                "hovertemplate": f"{fit.model}, K = %{{x}}<br>%{{y:,.1f}} nats<extra></extra>",
            }
        )
    title = "Number of groups" + ("" if fits[0].graph.side is None else ", both sides together")
    few = max(max(fit.curve) for fit in fits) <= 2 * _MOST_WRITTEN
    axis = {"automargin": True, "zeroline": False, "gridcolor": "rgba(128,128,128,0.2)"}
    return _figure(
        traces,
        dark,
        290,
        showlegend=True,
        legend={"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "itemclick": False},
        xaxis=axis | {"title": {"text": title, "standoff": 6}, "showgrid": False},
        yaxis=axis
        | {
            "title": {"text": "Description length (nats)", "standoff": 14},
            "tickformat": ",~f",
            "range": None if few else _valley(fits),
        },
    )


def _valley(fits: Sequence[BlockFit]) -> tuple[float, float]:
    """The lengths near the minima, which the savings of the first few groups would otherwise flatten."""
    low = min(fit.length for fit in fits)
    high = max(np.quantile(list(fit.curve.values()), 0.75) for fit in fits)
    return low - 0.06 * (high - low), high + 0.06 * (high - low)


def _names(fit: BlockFit, groups: Ints) -> list[str]:
    return [as_text(shortened(fit.partition.group_name(group), 16)) for group in groups.tolist()]


def _group_axis(names: list[str], title: str) -> dict[str, Any]:
    return {
        "title": {"text": title, "standoff": 10},
        "tickvals": list(range(len(names))),
        "ticktext": names,
        "tickfont": {"size": 11},
        "showticklabels": len(names) <= 2 * _MOST_WRITTEN,
        "showgrid": False,
        "zeroline": False,
        "automargin": True,
        "fixedrange": True,
        "ticks": "",
    }


def _colour_strip(colours: list[str], thickness: float, orientation: str) -> dict[str, Any]:
    """The groups' colours along the left edge ("h") or the top edge ("v") of a matrix."""
    along, across = ("y", "x") if orientation == "h" else ("x", "y")
    return {
        "type": "bar",
        "orientation": orientation,
        along: list(range(len(colours))),
        across: [0.8 * thickness] * len(colours),
        "base": -0.5 - thickness,
        "width": 0.96,
        "marker": {"color": colours},
        "hoverinfo": "skip",
    }


def _height(rows: int) -> int:
    return min(150 + 22 * rows, 420)


def _figure(traces: list[dict[str, Any]], dark: bool, height: int, **layout: Any) -> go.Figure:
    clear = "rgba(0,0,0,0)"
    usual = {
        "template": "none",
        "paper_bgcolor": clear,
        "plot_bgcolor": clear,
        "font": {"color": (DARK if dark else LIGHT).text},
        "margin": {"l": 10, "r": 10, "t": 10, "b": 10},
        "height": height,
        "showlegend": False,
        "hovermode": "closest",
    }
    return go.Figure(traces, usual | layout)
