"""A sweep's curves: one panel for each side, with means, confidence bands, single runs and chance."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from commlab.analysis.sweep import MEASURES, summarise
from commlab.analysis.sweep_plan import Sweep, method_title
from commlab.analysis.sweep_presets import published_curves
from commlab.figures.palette import NO_GROUP, PALETTE

MOST_DOTS = 3000  # More single runs than this would only blur the picture and slow it.
_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "cross")
_GAP = 0.04
Trace = dict[str, Any]


def sweep_figure(sweep: Sweep, runs: pd.DataFrame, measure: str) -> go.Figure:
    """Each marker's `customdata` starts with the row of `runs` that it stands for."""
    scored, summary = runs[runs["error"] == ""], summarise(runs)
    sides = list(summary["side"].unique())[: 1 if measure == "seconds" else 2]
    spread = (sweep.values[-1] - sweep.values[0]) or 1
    traces: list[Trace] = []
    layout = _layout(measure)
    for panel, side in enumerate(sides):
        means, single = summary[summary["side"] == side], scored[scored["side"] == side]
        drawn = _references(sweep, means, side, measure)
        for index, method in enumerate(sweep.methods):
            own = single[single["method"] == method]
            if len(scored) <= MOST_DOTS:
                # Beside the mean, and beside other methods' runs, so that each can be clicked.
                drawn.append(_dots(own, measure, index, method, spread * (0.012 + 0.007 * index)))
            drawn += _curve(means[means["method"] == method], own, measure, index, method)
        axis = f"{panel + 1}" if panel else ""
        traces += [trace | {"xaxis": f"x{axis}", "type": "scatter"} for trace in drawn]
        left, right = panel / len(sides), (panel + 1) / len(sides)
        layout[f"xaxis{axis}"] = {
            "domain": [left + _GAP / 2 * (left > 0), right - _GAP / 2 * (right < 1)],
            "range": [sweep.values[0] - 0.03 * spread, sweep.values[-1] + 0.05 * spread],
            "title": {"text": sweep.parameter.label},
            "zeroline": False,
        }
        if len(sides) > 1:
            place = {"x": (left + right) / 2, "y": 1, "xref": "paper", "yref": "paper", "yanchor": "bottom"}
            title = {"text": f"<b>{side.capitalize()}</b>", "showarrow": False, "xanchor": "center"}
            layout["annotations"].append(place | title | {"font": {"size": 14}})
    return go.Figure(_named_once(traces), layout)


def _layout(measure: str) -> dict[str, Any]:
    scales: dict[str, dict[str, Any]] = {
        "nmi": {"range": [-0.03, 1.04]},
        "ami": {"range": [-0.1, 1.04]},
        "found_groups": {"rangemode": "tozero"},
        "seconds": {"type": "log", "dtick": "D2", "tickformat": "~g", "title": {"text": "Seconds for a run"}},
    }
    return {
        "yaxis": {"title": {"text": MEASURES[measure].title}} | scales[measure],
        "annotations": [],
        "legend": {
            "orientation": "h",
            "y": 0,
            "yref": "container",
            "yanchor": "bottom",
            "traceorder": "normal",
        },
        "margin": {"t": 30, "b": 10, "l": 10, "r": 10},
        "height": 450,
        "hovermode": "closest",
    }


def _colour(index: int) -> str:
    return PALETTE[index % len(PALETTE)]


def _curve(means: pd.DataFrame, runs: pd.DataFrame, measure: str, index: int, method: str) -> list[Trace]:
    """The band and the mean. A mean stands for the run that lies nearest to it."""
    x, y = means["value"].to_numpy(), means[measure].to_numpy()
    margin = means[f"{measure}_margin"].fillna(0).to_numpy()
    floor = {"ami": -1, "seconds": y / 4}.get(measure, 0)
    ceiling = 1 if measure in ("nmi", "ami") else np.inf
    band = {
        "x": np.concatenate([x, x[::-1]]),
        "y": np.concatenate([np.minimum(y + margin, ceiling), np.maximum(y - margin, floor)[::-1]]),
        "mode": "none",
        "fill": "toself",
        "fillcolor": _colour(index),
        "opacity": 0.16,
        "hoverinfo": "skip",
    }
    distance = (runs[measure] - runs.groupby("value")[measure].transform("mean")).abs()
    nearest = distance.groupby(runs["value"]).idxmin()
    mean = {
        "x": x,
        "y": y,
        "name": method_title(method),
        "mode": "lines+markers",
        "line": {"color": _colour(index), "width": 2.5},
        "marker": {"size": 9, "symbol": _SYMBOLS[index % len(_SYMBOLS)]},
        "customdata": [list(each) for each in zip(nearest, margin, means["runs"], strict=True)],
        "hovertemplate": "%{fullData.name}<br>At %{x}: %{y:.3~f} ± %{customdata[1]:.3~f} (mean of "
        "%{customdata[2]})<br>Click to open a typical network<extra></extra>",
        "legendrank": index,
    }
    return [each | {"legendgroup": method} for each in (band, mean)]


def _dots(runs: pd.DataFrame, measure: str, index: int, method: str, offset: float) -> Trace:
    return {
        "x": runs["value"].to_numpy() + offset,
        "y": runs[measure].to_numpy(float),
        "mode": "markers",
        "marker": {"color": _colour(index), "size": 4, "opacity": 0.45},
        "customdata": [list(each) for each in zip(runs.index, runs["value"], runs["seed"], strict=True)],
        "hovertemplate": f"{method_title(method)}<br>At %{{customdata[1]}}, seed %{{customdata[2]}}: "
        "%{y:.3~f}<br>Click to open this network<extra></extra>",
        "legendgroup": method,
    }


def _references(sweep: Sweep, means: pd.DataFrame, side: str, measure: str) -> list[Trace]:
    """The lines to judge by: chance, the true number of groups, and published figures."""

    def line(name: str, x: Any, y: Any, colour: str = NO_GROUP, dash: str = "dot") -> Trace:
        style = {"line": {"color": colour, "dash": dash, "width": 1.5}, "mode": "lines", "hoverinfo": "skip"}
        return {"name": name, "legendgroup": name, "x": list(x), "y": list(y)} | style

    if measure == "found_groups":
        truth = means.groupby("value")["true_groups"].mean()
        return [line("Planted groups", truth.index, truth, dash="dash")]
    if measure == "ami":
        return [line("Chance level", sweep.values, [0] * len(sweep.values))]
    lines = []
    for index, method in enumerate(sweep.methods if measure == "nmi" else ()):
        own = means[means["method"] == method]
        lines.append(line("Chance level", own["value"], own["chance_nmi"], _colour(index)))
        lines += [
            line("Harada's Table 1", curve.values, curve.nmi, _colour(index), "dash")
            for curve in published_curves(sweep)
            if (curve.method, curve.side) == (method, side)
        ]
    # These are drawn in each method's colour, so the legend explains them once, in grey.
    styles = {each["name"]: each["line"]["dash"] for each in lines}
    return [line(name, [None], [None], dash=dash) for name, dash in styles.items()] + lines


def _named_once(traces: list[Trace]) -> list[Trace]:
    seen = {None}
    for trace in traces:
        trace["showlegend"] = trace.get("name") not in seen
        seen.add(trace.get("name"))
    return traces
