"""The network: immutable, undirected, weighted, with loops."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import sparse

from commlab.arrays import UNKNOWN, Bools, Floats, Ints, frozen, largest_first, sorting_order
from commlab.errors import CommlabError
from commlab.labels import categories, label_codes
from commlab.text import counted, listed, unique_names


class Neighbours(NamedTuple):
    """Adjacency lists for kernels: read-only, sorted, each edge in both directions, loops left out."""

    start: Ints  # int64, n_nodes + 1
    node: Ints  # int32
    weight: Floats  # float64


@dataclass(frozen=True, eq=False, repr=False)
class Graph:
    """A network. Make one with `commlab.read`, `sample`, `generate` or a `from_...` method.

    An edge is a distinct unordered pair: `source <= target`, sorted, with a positive weight.
    """

    names: tuple[str, ...]
    source: Ints
    target: Ints
    weight: Floats
    side: Ints | None = None
    side_names: tuple[str, str] = ("actors", "teams")
    truth: Ints | None = None
    truth_names: tuple[str, ...] = ()  # What each known group is called; may be left empty.
    truth_attribute: str | None = None  # The attribute that they came from, if any.
    coordinates: Floats | None = None  # (n_nodes, 2), y upward.
    attributes: pd.DataFrame = field(default_factory=pd.DataFrame)
    notes: tuple[str, ...] = ()
    title: str = "Network"

    def __post_init__(self) -> None:
        dtypes = {"source": np.int32, "target": np.int32, "weight": np.float64}
        dtypes |= {"side": np.int8, "truth": np.int64, "coordinates": np.float64}
        for name, dtype in dtypes.items():
            if getattr(self, name) is not None:
                object.__setattr__(self, name, frozen(getattr(self, name), dtype))
        if self.attributes.columns.empty:
            object.__setattr__(self, "attributes", pd.DataFrame(index=pd.RangeIndex(self.n_nodes)))

    @classmethod
    def from_edges(
        cls,
        names: Iterable[str],
        source: ArrayLike,
        target: ArrayLike,
        weight: ArrayLike | None = None,
        *,
        notes: Iterable[str] = (),
        **fields: Any,
    ) -> Graph:
        """From records that index `names`, in any order and direction. Repeats add up; zeros are no edge."""
        node_names, notes = unique_names(names), list(notes)
        ends = _checked_ends(source, len(node_names)), _checked_ends(target, len(node_names))
        weights = np.ones(len(ends[0])) if weight is None else _checked_weights(weight)
        if not ends[0].shape == ends[1].shape == weights.shape:
            raise CommlabError("Give source, target and weight as lists of the same length.")
        higher = np.maximum(*ends)
        bits = int(higher.max(initial=0)).bit_length()
        pair = np.minimum(*ends) << bits | higher
        if zeros := np.count_nonzero(weights == 0):
            pair, weights = pair[weights > 0], weights[weights > 0]
            notes.append(f"Left out {counted(int(zeros), 'link')} of weight zero.")
        records = len(pair)
        pair, weights = _add_repeats(pair, weights)
        if len(pair) < records:
            notes.append(
                f"Repeated pairs were added up: {records:,} records became {counted(len(pair), 'edge')}."
            )
        graph = cls(node_names, pair >> bits, pair & (2**bits - 1), weights, notes=tuple(notes), **fields)
        if graph.side is not None and np.any(graph.side[graph.source] == graph.side[graph.target]):
            raise CommlabError("A two-mode network cannot link two nodes of one side. Open it as one-mode.")
        return graph

    @classmethod
    def from_networkx(cls, graph: Any, weight: str | None = "weight") -> Graph:
        """From any networkx graph. It is two-mode if every node has a fitting `bipartite` attribute."""
        if not hasattr(graph, "adj"):
            raise CommlabError("Give a networkx graph. For a matrix, use from_scipy or from_biadjacency.")
        index = {node: position for position, node in enumerate(graph)}
        records = [(index[u], index[v], data.get(weight, 1)) for u, v, data in graph.edges(data=True)]
        source, target, weights = ([record[part] for record in records] for part in range(3))
        attributes = pd.DataFrame([data for _, data in graph.nodes(data=True)]).rename(columns=str)
        side = None
        if "bipartite" in attributes and set(attributes["bipartite"]) == {0, 1}:
            declared = attributes["bipartite"].to_numpy(np.int8)
            if np.all(declared[source] != declared[target]):
                side, attributes = declared, attributes.drop(columns="bipartite")
        notes = [DIRECTED_NOTE] if graph.is_directed() else []
        names = map(str, graph)
        return cls.from_edges(names, source, target, weights, side=side, attributes=attributes, notes=notes)

    @classmethod
    def from_scipy(cls, adjacency: Any, names: Iterable[str] | None = None) -> Graph:
        """From a square matrix, sparse or dense. A diagonal entry is the loop's weight."""
        if isinstance(adjacency, pd.DataFrame):
            rows, columns = adjacency.index.map(str), adjacency.columns.map(str)
            if columns.is_unique and set(rows) == set(columns):
                adjacency = adjacency.iloc[:, columns.get_indexer(rows)]
            elif names is None and isinstance(adjacency.index, pd.RangeIndex):
                rows = columns
            elif names is None and not (rows.equals(columns) or isinstance(adjacency.columns, pd.RangeIndex)):
                raise CommlabError(
                    "The rows and columns have different names. Give both the same ones, as with "
                    "reindex(index=names, columns=names, fill_value=0), or use from_biadjacency."
                )
            names = rows if names is None else names
        matrix = _as_sparse(adjacency)
        if matrix.shape[0] != matrix.shape[1]:
            raise CommlabError("An adjacency matrix must be square. For two modes, use from_biadjacency.")
        symmetric = is_symmetric(matrix)
        cells = (sparse.triu(matrix) if symmetric else matrix).tocoo()
        labels = _axis_names(names, matrix.shape[0], "")
        notes = [] if symmetric else [DIRECTED_NOTE]
        return cls.from_edges(labels, cells.row, cells.col, cells.data, notes=notes)

    @classmethod
    def from_biadjacency(
        cls, matrix: Any, rows: Iterable[str] | None = None, columns: Iterable[str] | None = None
    ) -> Graph:
        """From an incidence matrix or DataFrame: the rows become side 0, then the columns side 1."""
        if isinstance(matrix, pd.DataFrame):
            rows = matrix.index if rows is None else rows
            columns = matrix.columns if columns is None else columns
        cells = _as_sparse(matrix).tocoo()
        n_rows, n_columns = cells.shape
        names = _axis_names(rows, n_rows, "row ") + _axis_names(columns, n_columns, "column ")
        sides: dict[str, Any] = {"side": np.repeat([0, 1], cells.shape), "side_names": ("rows", "columns")}
        return cls.from_edges(names, cells.row, cells.col + n_rows, cells.data, **sides)

    def to_networkx(self) -> Any:
        """A `networkx.Graph` keyed by name, with weights, attributes and, for two modes, `bipartite`."""
        import networkx as nx

        result = nx.Graph()
        result.add_nodes_from(self.names)
        table = self.attributes if self.side is None else self.attributes.assign(bipartite=self.side)
        for column in table:
            values = table[column].set_axis(self.names).dropna().to_dict()
            nx.set_node_attributes(result, values, column)
        names = np.array(self.names, dtype=object)
        result.add_weighted_edges_from(
            zip(names[self.source], names[self.target], self.weight.tolist(), strict=True)
        )
        return result

    def __repr__(self) -> str:
        return f"<Graph {self.title!r}: {counted(self.n_nodes, 'node')}, {counted(self.n_edges, 'edge')}>"

    @property
    def n_nodes(self) -> int:
        return len(self.names)

    @property
    def n_edges(self) -> int:
        return len(self.weight)

    @cached_property
    def total_weight(self) -> float:
        return float(self.weight.sum())

    @cached_property
    def is_weighted(self) -> bool:
        return bool(np.any(self.weight != 1))

    @cached_property
    def degree(self) -> Ints:
        """Edge ends at each node; a loop has two."""
        ends = (np.bincount(end, minlength=self.n_nodes) for end in (self.source, self.target))
        return frozen(sum(ends), np.int64)

    @cached_property
    def strength(self) -> Floats:
        """Weighted degree; a loop counts twice."""
        ends = (np.bincount(end, self.weight, self.n_nodes) for end in (self.source, self.target))
        return frozen(sum(ends), np.float64)

    @cached_property
    def loop_weight(self) -> Floats:
        loops = self.source == self.target
        return frozen(np.bincount(self.source[loops], self.weight[loops], self.n_nodes), np.float64)

    @cached_property
    def neighbours(self) -> Neighbours:
        links = self.source != self.target
        upper = sparse.csr_array(
            (self.weight[links], (self.source[links], self.target[links])), shape=(self.n_nodes,) * 2
        )
        both = upper + upper.T
        both.indices.flags.writeable = both.data.flags.writeable = False  # So that neither is copied.
        return Neighbours(
            frozen(both.indptr, np.int64), frozen(both.indices, np.int32), frozen(both.data, np.float64)
        )

    @cached_property
    def component(self) -> Ints:
        """Each node's connected component, largest first."""
        from scipy.sparse.csgraph import connected_components

        return frozen(largest_first(connected_components(self.adjacency(), directed=False)[1]), np.int64)

    @cached_property
    def shape_fingerprint(self) -> str:
        """Equal for networks with the same edges and sides, whatever their nodes are called."""
        digest = hashlib.sha256(str(self.n_nodes).encode())
        for array in (self.source, self.target, self.weight, self.side):
            digest.update(b"none" if array is None else array.tobytes())
        return digest.hexdigest()

    @cached_property
    def fingerprint(self) -> str:
        """Equal for networks with the same nodes, edges, sides and known groups: a key for caches."""
        sides = () if self.side is None else self.side_names
        text = "\0".join((self.shape_fingerprint, *sides, *self.names)).encode(errors="replace")
        return hashlib.sha256(text + (b"" if self.truth is None else self.truth.tobytes())).hexdigest()

    def adjacency(self) -> sparse.csr_array:
        """The matrix A of the formulas: its diagonal holds twice each loop's weight."""
        start, node, weight = self.neighbours
        links = sparse.csr_array((weight, node, start), shape=(self.n_nodes,) * 2)
        return sparse.csr_array(links + sparse.diags_array(2 * self.loop_weight))

    def side_nodes(self, side: int) -> Ints:
        if self.side is None:
            raise CommlabError("This needs a two-mode network, and this one has a single kind of node.")
        return np.flatnonzero(self.side == side)

    def biadjacency(self) -> sparse.csr_array:
        """The incidence matrix X: `side_nodes(0)` by `side_nodes(1)`."""
        return self.adjacency()[self.side_nodes(0)][:, self.side_nodes(1)]

    def unweighted(self) -> Graph:
        return replace(self, weight=np.ones(self.n_edges)) if self.is_weighted else self

    def with_edges(self, keep: Bools) -> Graph:
        return replace(self, source=self.source[keep], target=self.target[keep], weight=self.weight[keep])

    def with_nodes(self, keep: Bools) -> Graph:
        """The chosen nodes, in their order, and the edges among them."""
        inside = keep[self.source] & keep[self.target]
        position = np.cumsum(keep) - 1
        return replace(
            self,
            names=tuple(self.names[node] for node in np.flatnonzero(keep)),
            source=position[self.source[inside]],
            target=position[self.target[inside]],
            weight=self.weight[inside],
            side=None if self.side is None else self.side[keep],
            truth=None if self.truth is None else self.truth[keep],
            coordinates=None if self.coordinates is None else self.coordinates[keep],
            attributes=self.attributes[keep].reset_index(drop=True),
        )

    def with_side_names(self, first: str, second: str) -> Graph:
        """Say what the two kinds of node are, such as "plants" and "pollinators"."""
        return replace(self, side_names=(first, second))

    def with_truth(self, attribute: str | None) -> Graph:
        """The same network with an attribute as its known groups. Empty cells are unknown."""
        if attribute is None:
            return replace(self, truth=None, truth_names=(), truth_attribute=None)
        if attribute not in self.attributes:
            offer = listed(list(self.attributes.columns), most=20) or "none"
            raise CommlabError(f"There is no node attribute {attribute!r}. This network has: {offer}.")
        truth, names = categories(self.attributes[attribute])
        return replace(self, truth=truth, truth_names=names, truth_attribute=attribute)

    def checked_labels(self, labels: Any) -> Ints:
        """Any one value for each node, as group numbers from 0. Each unknown node is a group of its own."""
        codes = label_codes(labels, self.names)
        if len(codes) != self.n_nodes:
            raise CommlabError(f"Give one label for each of the {self.n_nodes:,} nodes, not {len(codes):,}.")
        unknown = codes < 0
        if codes.max(initial=0) >= self.n_nodes:
            codes[~unknown] = pd.factorize(codes[~unknown])[0]
        codes[unknown] = codes.max(initial=UNKNOWN) + 1 + np.arange(np.count_nonzero(unknown))
        return codes


DIRECTED_NOTE = "The links were directed. They are treated as undirected, and opposite links add up."


def checked_graph(graph: Any) -> Graph:
    if not isinstance(graph, Graph):
        raise CommlabError("Give a commlab.Graph, from commlab.read or from Graph.from_networkx.")
    return graph


def is_symmetric(matrix: sparse.csr_array) -> bool:
    """A computed matrix may differ from its transpose by rounding."""
    return bool((abs(matrix - matrix.T) > 1e-9 * abs(matrix)).nnz == 0)


def _checked_ends(ends: ArrayLike, n_nodes: int) -> Ints:
    nodes = np.asarray(ends)
    is_whole = nodes.ndim == 1 and (
        nodes.dtype.kind in "iu" or (nodes.dtype.kind == "f" and not (nodes % 1).any())
    )
    if not is_whole or (nodes.size and not 0 <= nodes.min() <= nodes.max() < n_nodes):
        raise CommlabError(f"The ends of links must be positions in names, from 0 to {n_nodes - 1:,}.")
    return nodes.astype(np.int64, copy=False)


def _checked_weights(weight: ArrayLike) -> Floats:
    try:
        weights = np.asarray(weight, np.float64)
    except (TypeError, ValueError) as error:
        raise CommlabError(f"Weights must be numbers: {error}.") from error
    if not np.all(np.isfinite(weights)):
        raise CommlabError("Some weights are missing or infinite. Give every link a finite weight.")
    if negatives := int(np.count_nonzero(weights < 0)):
        found = counted(negatives, "negative weight")
        raise CommlabError(f"Found {found}. Drop those links, or take absolute values.")
    return weights


def _add_repeats(pair: Ints, weights: Floats) -> tuple[Ints, Floats]:
    if np.all(weights == 1):
        pair = np.sort(pair)
    else:
        order = sorting_order(pair)
        pair, weights = pair[order], weights[order]
    is_first = np.append(True, pair[1:] != pair[:-1])
    if is_first.all():
        return pair, weights
    # Rounding depends on the order of a sum, and no result may depend on the order of the rows.
    repeated = np.flatnonzero(~(is_first & np.append(is_first[1:], True)))
    weights[repeated] = weights[repeated][np.lexsort((weights[repeated], pair[repeated]))]
    return pair[is_first], np.add.reduceat(weights, np.flatnonzero(is_first))


def _as_sparse(matrix: Any) -> sparse.csr_array:
    values = matrix if sparse.issparse(matrix) else _checked_weights(matrix)
    if values.ndim != 2:
        raise CommlabError("A matrix must have rows and columns.")
    result = sparse.csr_array(values, dtype=np.float64, copy=True)
    result.eliminate_zeros()
    return result


def _axis_names(names: Iterable[str] | None, size: int, prefix: str) -> list[str]:
    result = [f"{prefix}{index}" for index in range(size)] if names is None else list(map(str, names))
    if len(result) != size:
        raise CommlabError(f"The matrix needs {counted(size, 'name')} here, not {len(result):,}.")
    return result
