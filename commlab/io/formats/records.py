"""Nodes and edges given one by one, with ids and attributes, as in GML, GraphML, GEXF and JSON."""

from array import array
from collections import defaultdict
from collections.abc import Mapping

import numpy as np
import pandas as pd
import pyarrow as pa

from commlab.arrays import Floats, Ints
from commlab.io import limits
from commlab.io.draft import Draft
from commlab.io.numbers import is_number, parse_numbers, typed_column
from commlab.io.reading import Reading, position_of
from commlab.io.vocabulary import LABEL, named_weight, says_weight
from commlab.progress import report
from commlab.text import counted, listed

_SIDES = {"0": 0, "0.0": 0, "false": 0, "1": 1, "1.0": 1, "true": 1}


class Records:
    def __init__(self, reading: Reading) -> None:
        self.directed = False
        self._reading = reading
        self._position: dict[str, int] = {}  # Of each id, in order of first mention.
        self._declared: dict[int, None] = {}  # Positions, in the order of the node list.
        self._node_values: defaultdict[str, dict[int, str]] = defaultdict(dict)
        self._edge_values: defaultdict[str, tuple[array[int], list[str]]] = defaultdict(
            lambda: (array("q"), [])
        )
        self._ends = array("q")
        self._repeated_ids: list[str] = []
        self._broken_edges: list[str] = []

    def add_node(self, key: str, values: Mapping[str, str]) -> None:
        position = self._position.setdefault(key, len(self._position))
        if position in self._declared:
            self._repeated_ids.append(key)
        self._declared[position] = None
        for name, value in values.items():
            self._node_values[name][position] = value
        if position % 10_000 == 0:
            limits.NODES.check(position)
            report()

    def add_edge(self, source: str, target: str, values: Mapping[str, str], line: int | None = None) -> None:
        edge = len(self._ends) // 2
        if not (source and target):
            name = (
                f'"{values["id"]}"' if values.get("id") else f"number {edge + len(self._broken_edges) + 1:,}"
            )
            place = f" (line {line})" if line else ""
            self._broken_edges.append(f"edge {name}{place} has an empty {'target' if source else 'source'}")
            return
        position = self._position
        self._ends.append(position.setdefault(source, len(position)))
        self._ends.append(position.setdefault(target, len(position)))
        for name, value in values.items():
            if name != "id":
                edges, cells = self._edge_values[name]
                edges.append(edge)
                cells.append(value)
        if edge % 10_000 == 0:
            limits.RECORDS.check(edge)
            report()

    def draft(self) -> Draft:
        keys = list(self._position)
        undeclared = [position for position in range(len(keys)) if position not in self._declared]
        self._note_faults([keys[position] for position in undeclared])
        order = np.array([*self._declared, *undeclared], np.int64)
        source, target = np.argsort(order)[np.asarray(self._ends, np.int64)].reshape(-1, 2).T
        limits.CELLS.check(len(order) * len(self._node_values))
        columns = {name: pd.Series(cells, dtype="string") for name, cells in self._node_values.items()}
        table = pd.DataFrame(columns, index=order).reset_index(drop=True)
        side = _take_sides(table, source, target)
        ids = pd.Series([keys[position] for position in order], dtype="string")
        names = take_labels(table, ids)
        attributes = pd.DataFrame({name: typed_column(table[name]) for name in table})
        if names != ids.tolist() and "id" not in attributes:
            attributes["id"] = ids
        weight = self._weights(keys)
        return Draft(names, source, target, weight, self.directed, side, attributes=attributes)

    def _note_faults(self, undeclared: list[str]) -> None:
        notes = self._reading.notes
        if broken := self._broken_edges:
            notes.append(f"Left out {counted(len(broken), 'link')}: {listed(broken, most=3)}.")
        if undeclared and self._declared:
            count = counted(len(undeclared), "node")
            notes.append(f"Added {count} that only the links mention: {listed(undeclared)}.")
        if self._repeated_ids:
            notes.append(f"An id that is declared twice is one node: {listed(self._repeated_ids)}.")

    def _weights(self, keys: list[str]) -> Floats | None:
        reading, values = self._reading, self._edge_values
        names = [name for name, (_, cells) in values.items() if says_weight(name) or is_number(cells[0])]
        wanted = reading.options.weight
        reading.candidates["weight"] = names
        chosen = named_weight(names) if wanted is None else None
        if wanted is not None and wanted is not False:
            chosen = position_of(wanted, names, "numeric edge attribute")
        reading.decided["weight"] = chosen is not None and names[chosen]
        if chosen is None:
            if names and wanted is None:
                reading.notes.append(f"No attribute is called weight. Not used as one: {listed(names)}.")
            return None
        reading.understood.append(f"weight from attribute '{names[chosen]}'")
        edges, cells = values[names[chosen]]

        def place(cell: int) -> str:
            source, target = (keys[self._ends[2 * edges[cell] + end]] for end in (0, 1))
            return f"The link from '{source}' to '{target}'"

        weight = np.full(len(self._ends) // 2, np.nan)
        weight[edges] = parse_numbers(pa.array(cells, pa.string()), place, reading.options.decimal)
        return weight


def take_labels(table: pd.DataFrame, ids: pd.Series) -> list[str]:
    """Remove the column of labels from a table of text, and give each node's label, or else its id."""
    for wanted in LABEL:
        for name in table:
            if name.casefold() == wanted and (labels := table[name].str.strip().fillna("")).ne("").any():
                del table[name]
                return labels.where(labels != "", ids).tolist()
    return ids.tolist()


def _take_sides(table: pd.DataFrame, source: Ints, target: Ints) -> Ints | None:
    """Remove and return the attribute by which networkx or igraph declares two modes."""
    for name in table.columns.intersection(["bipartite", "type"]):
        values = table[name].str.strip().str.lower().map(_SIDES)
        if values.notna().all() and values.nunique() == 2:
            side = values.to_numpy(np.int8)
            if np.all(side[source] != side[target]):
                del table[name]
                return side
    return None
