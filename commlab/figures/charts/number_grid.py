"""A table of numbers as coloured cells."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import NDArray

from commlab.figures.charts.checks import BLUE, RED
from commlab.figures.labels import shortened
from commlab.figures.plotly_network import as_text


def written(value: Any, digits: int = 4) -> str:
    """A Fraction exactly, and a float to so many decimals."""
    text = str(value) if isinstance(value, Fraction | int) else f"{round(value, digits) + 0:.{digits}f}"
    return text.replace("-", "−")


def number_grid(
    values: NDArray[Any],
    rows: Sequence[str],
    columns: Sequence[str],
    *,
    dark: bool = False,
    most_written: int = 10,
    digits: int = 4,
) -> go.Figure:
    """A matrix of numbers or Fractions: blue above zero, red below. A larger one shows them on pointing."""
    amounts = values.astype(float)
    reach = float(np.nanmax(np.abs(amounts), initial=0)) or 1.0
    row_names, column_names = ([as_text(shortened(name, 24)) for name in names] for names in (rows, columns))
    texts = [["" if value != value else written(value, digits) for value in row] for row in values.tolist()]
    cells = go.Heatmap(
        z=amounts,
        zmin=-reach,
        zmax=reach,
        colorscale=[(0, RED), (0.5, "#1c212b" if dark else "#f3f5f7"), (1, BLUE)],
        showscale=False,
        xgap=int(len(columns) <= 40),
        ygap=int(len(rows) <= 40),
        text=texts,
        texttemplate="%{text}" if max(values.shape) <= most_written else None,
        hovertext=[
            [f"{row}<br>{column}<br>{text}" for column, text in zip(column_names, line, strict=True)]
            for row, line in zip(row_names, texts, strict=True)
        ],
        hoverinfo="text",
    )
    figure = go.Figure(cells, {"margin": {"l": 10, "r": 10, "t": 10, "b": 10}})
    for update, names in ((figure.update_xaxes, column_names), (figure.update_yaxes, row_names)):
        named = names if len(names) <= 24 else []
        update(
            tickvals=list(range(len(named))), ticktext=named, showgrid=False, zeroline=False, fixedrange=True
        )
    if sum(map(len, column_names)) > 60:  # Leaning this way, the last name is not cut off.
        figure.update_xaxes(tickangle=-35)
    return figure.update_yaxes(autorange="reversed")
