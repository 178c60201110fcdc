"""A network and a partition with all that an export could trip over."""

import pandas as pd

from commlab.graph import Graph
from commlab.scores.catalogue import scored_partition

NAMES = (
    "北京",
    "=1+1",
    "<b>R&D</b>",
    'say "hi", \\',
    "007",
    "NA",
    "</script><img src=x href>",
    "'@Москва",
    "alone",
)
GROUP_NAME = "=東 <i>&"
GROUP_COLOUR = "#123abc"


def awkward():
    attributes = pd.DataFrame(
        {
            "age": pd.array([*range(8), None], dtype="Int64"),
            "community": list("aaaabbbb<"),
            "kept": [True, False] * 4 + [True],
        }
    )
    source, target = [0, 0, 1, 2, 3, 4, 4, 5, 6, 7], [1, 2, 2, 3, 4, 5, 6, 6, 7, 7]
    weight = [1, 2, 0.1 + 0.2, 1e-7, 1, 3, 1, 1, 2, 5]
    graph = Graph.from_edges(NAMES, source, target, weight, attributes=attributes, title="<u>Odd</u> & 名")
    labels = pd.Series([1, 1, 1, 0, 0, 0, 0, 0, -1]).to_numpy()
    style = {"group_names": {0: GROUP_NAME}, "group_colours": {0: GROUP_COLOUR}}
    return graph, scored_partition(graph, labels, "By <hand>", **style)
