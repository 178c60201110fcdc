"""Run by graph-tool's Python: saves networks of its collection as simple undirected graphs."""

import sys
from pathlib import Path

import numpy as np

from benchmarks.contestants import Edges


def save_all(folder: Path) -> None:
    from graph_tool import collection

    for name in collection.descriptions:
        graph = collection.data[name]
        ends = np.unique(np.sort(graph.get_edges().astype(np.int64), axis=1), axis=0)
        Edges(graph.num_vertices(), ends[ends[:, 0] != ends[:, 1]]).save(folder / f"{name}.npz")


if __name__ == "__main__":
    save_all(Path(sys.argv[1]))
