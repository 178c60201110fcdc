"""Which node of a network each row of a node table is about."""

import numpy as np
import pandas as pd

from commlab.arrays import UNKNOWN, Ints
from commlab.errors import CommlabError
from commlab.graph import Graph
from commlab.io.numbers import is_number, is_text
from commlab.io.tables.header import is_numeric
from commlab.io.tables.table import Table
from commlab.io.vocabulary import GROUP, KEY, LABEL, words
from commlab.text import listed


def _identities(graph: Graph, heading: str = "") -> list[pd.Series]:
    """What a file may call the nodes: their names, or the ids that they had before they had labels."""
    names = pd.Series(graph.names, dtype="string")
    if "id" not in graph.attributes:
        return [names]
    ids = graph.attributes["id"].astype("string")
    # Where both sides count from 1, the heading says which side is meant.
    sides = [side for side in (0, 1) if words(graph.side_names[side])[:1] == words(heading)[:1]]
    return [names, ids.where(graph.side == sides[0]) if graph.side is not None and len(sides) == 1 else ids]


def has_node_header(graph: Graph, table: Table) -> bool:
    first, *body = table.sample
    is_node = any(identity.isin(first[:2]).any() for identity in _identities(graph))
    if any(" ".join(words(cell)) in KEY | GROUP for cell in first):
        return True
    if any(is_text(cell) and is_numeric(body, at) for at, cell in enumerate(first[:30])):
        return True
    if first[0] == "" or is_node:
        return first[0] == ""
    # A first row about an unknown node is data if its other cells come again below.
    return not (all(map(is_number, first)) or any(row[-1] == first[-1] for row in body))


def best_match(graph: Graph, table: Table) -> tuple[int, Ints]:
    """The column that names most nodes, and the node of each row, or -1."""
    keyed = [
        at for at, heading in enumerate(table.headings) if (found := set(words(heading))) and found <= KEY
    ]
    keyed.sort(key=lambda at: table.headings[at].casefold() in LABEL)  # On a tie, the id is the key.
    first = 1 if is_index(table, 0) and table.width > 2 else 0
    worded = [
        at for at in range(min(table.width, 10)) if table.has_header and not is_numeric(table.sample, at)
    ]
    tries = []
    for column in dict.fromkeys([*keyed, first, 0, *worded]):
        keys = table.text(column)
        for identity in _identities(graph, table.headings[column]):
            nodes = _positions(identity, keys)
            tries.append((len(np.unique(nodes[nodes >= 0])), column, nodes))
    count, column, nodes = max(tries, key=lambda attempt: attempt[0])
    if count == 0:
        raise CommlabError(
            f"No name in this file is in the network. The file has {listed(table.text(0)[:3].tolist())}, "
            f"and the network has {listed(graph.names[:3])}. Use the same names or ids in both."
        )
    return column, nodes


def _positions(identity: pd.Series, keys: pd.Series) -> Ints:
    """Exact matches first, then those but for letter case or a final ".0". An ambiguous name matches none."""
    nodes = np.full(len(keys), UNKNOWN)
    for ours, theirs in ((identity, keys), (_folded(identity), _folded(keys))):
        unique = ours.dropna().drop_duplicates(keep=False)
        found = np.append(unique.index, UNKNOWN)[pd.Index(unique).get_indexer(theirs)]
        nodes = np.where((nodes < 0) & ~np.isin(found, nodes), found, nodes)
    return nodes


def _folded(names: pd.Series) -> pd.Series:
    return names.str.normalize("NFKC").str.lower().str.replace(r"^(-?[0-9]+)\.0+$", r"\1", regex=True)


def is_index(table: Table, column: int) -> bool:
    """The row numbers that R and pandas write under an empty heading."""
    is_unnamed = column == 0 and table.has_header and table.headings[0] == "column 1"
    return is_unnamed and all(row[0].isdigit() for row in table.sample)
