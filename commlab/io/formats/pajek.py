"""Pajek networks, projects and partitions. networkx misreads lists and refuses two-mode files."""

import html
import re
from array import array
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import takewhile

import numpy as np
import pandas as pd

from commlab.errors import CommlabError
from commlab.io import limits
from commlab.io.draft import Draft, numbered, square_draft, usable_positions
from commlab.io.numbers import typed_column
from commlab.io.reading import Reading
from commlab.progress import report
from commlab.text import counted

# A label that lacks its closing quote runs to the end of the line.
_WORD = re.compile(r'"(.*?)(?:"(?=\s|$)|$)|(\S+)')
_DECIMAL = re.compile(r"[-+]?(\d+[.,]?\d*|\.\d+)([eE][-+]?\d+)?")
_SHAPES = ("ellipse", "box", "diamond", "triangle", "cross", "empty", "house", "man", "woman")
_DRAWING = re.findall(
    r"\w+", "x_fact y_fact s_size phi r q ic bc bw lc la lr lphi fos font c p w s a ap l lp h1 h2 a1 a2 k1 k2"
)
_MOST_ATTRIBUTES = 20
_LINK_SECTIONS = ("edges", "arcs", "edgeslist", "arcslist", "matrix")


@dataclass
class _Section:
    kind: str
    argument: str
    line: int
    body: str

    def rows(self) -> Iterator[tuple[int, str]]:
        for line, row in enumerate(self.body.split("\n"), self.line):
            if (row := row.strip()) and row[0] not in "%#":
                yield line, row
            if line % 50_000 == 0:
                report()


@dataclass
class _Links:
    n_nodes: int
    ends: array = field(default_factory=lambda: array("q"))
    weights: array = field(default_factory=lambda: array("d"))
    directed: bool = False
    n_dotted: int = 0

    def add(self, source: str, target: str, weight: float, line: int) -> None:
        self.ends.append(_vertex(source, self.n_nodes, line))
        self.ends.append(_vertex(target, self.n_nodes, line))
        self.weights.append(weight)


def parse(text: str, reading: Reading) -> Draft:
    vertices, link_sections, partitions = _first_network(text, reading)
    n_nodes, n_first = _declared_counts(vertices)
    draft = _nodes(vertices, n_nodes)
    links = _Links(n_nodes)
    for section in link_sections:
        if section.kind == "matrix":
            _add_matrix(section, links, n_first)
        else:
            _add_rows(section, links)
    if links.n_dotted:
        dotted = counted(links.n_dotted, "line")
        reading.notes.append(f"A minus sign among drawing settings means dotted. It was dropped on {dotted}.")
    if len(relations := {each.argument.split()[0] for each in link_sections if each.argument[:1] == ":"}) > 1:
        reading.notes.append(f"The file's {len(relations):,} relations were joined into one network.")
    for name, values in partitions.items():
        if len(values) == n_nodes:
            draft.attributes[name] = typed_column(pd.Series(values))
    source, target = np.asarray(links.ends, np.int64).reshape(-1, 2).T
    side = (np.arange(n_nodes) >= n_first).astype(np.int8) if 0 < n_first < n_nodes else None
    weight = np.asarray(links.weights, np.float64)
    return replace(draft, source=source, target=target, weight=weight, directed=links.directed, side=side)


def partition_values(text: str) -> list[str] | None:
    """The value for each vertex in a .clu file, or None if this is not one."""
    sections = [section for section in _sections(text) if section.kind != "partition"]
    if [section.kind for section in sections] != ["vertices"]:
        return None
    return [value for _, row in sections[0].rows() for value in row.split()]


def _sections(text: str) -> Iterator[_Section]:
    pieces = re.split(r"(?m)^[ \t]*\*([A-Za-z]+)(.*)", text)
    line = 1 + pieces[0].count("\n")
    for kind, argument, body in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        yield _Section(kind.lower(), argument.strip(), line, body)
        line += body.count("\n")


def _first_network(text: str, reading: Reading) -> tuple[_Section, list[_Section], dict[str, list[str]]]:
    """Its vertices and links, and the partitions and vectors that a project file holds besides."""
    networks: list[tuple[_Section, list[_Section]]] = []
    partitions: dict[str, list[str]] = {}
    owner = None
    for section in _sections(text):
        if section.kind in _LINK_SECTIONS and networks:
            networks[-1][1].append(section)
        elif section.kind != "vertices":
            owner = None if section.kind == "network" else section
        elif owner is None:
            networks.append((section, []))
        elif owner.kind in ("partition", "vector"):
            partitions[owner.argument.strip('"') or owner.kind] = [row for _, row in section.rows()]
    if not networks:
        raise CommlabError("This Pajek file has no *Vertices line for a network. Add one before the links.")
    if len(networks) > 1:
        reading.notes.append(f"The file holds {len(networks):,} networks. The first was read.")
    vertices, link_sections = networks[0]
    if not link_sections and (rows := [row for _, row in vertices.rows()]) and all(map(str.isdigit, rows)):
        raise CommlabError("This is a Pajek partition. Open its network, then add this as a second file.")
    return vertices, link_sections, partitions


def _declared_counts(vertices: _Section) -> tuple[int, int]:
    counts = re.match(r"([0-9]{1,30})(?:\s+([0-9]{1,30}))?", vertices.argument)
    if counts is None:
        raise CommlabError(f"Line {vertices.line} lacks the number of vertices. Add it after *Vertices.")
    limits.NODES.check(int(counts[1]))
    return int(counts[1]), min(int(counts[2] or 0), int(counts[1]))


def _vertex(text: str, n_nodes: int, line: int) -> int:
    if text.isdecimal() and len(text) < 12 and 1 <= (number := int(text)) <= n_nodes:
        return number - 1
    raise CommlabError(
        f"Line {line} has '{text[:40]}' where a vertex from 1 to {n_nodes:,} belongs. "
        "Correct it, or the count after *Vertices."
    )


def _decimal(text: str) -> float:
    return float(text.replace(",", ".")) if _DECIMAL.fullmatch(text) else np.nan


def _nodes(vertices: _Section, n_nodes: int) -> Draft:
    ids = numbered(n_nodes)
    names = list(ids)
    points = np.full((n_nodes, 2), np.nan)
    values: defaultdict[str, dict[int, str]] = defaultdict(dict)
    for line, row in vertices.rows():
        number, *rest = (_unescaped(quoted) or bare for quoted, bare in _WORD.findall(row))
        node = _vertex(number, n_nodes, line)
        names[node] = "".join(rest[:1]).strip() or ids[node]
        position = list(takewhile(_DECIMAL.fullmatch, rest[1:4]))
        if len(position) >= 2:
            points[node] = _decimal(position[0]), 1 - _decimal(position[1])  # Pajek's y runs downward.
        # After the shape come pairs of a setting and its value. networkx keeps attributes there.
        settings = [word for at, word in enumerate(rest[1 + len(position) :]) if at or word not in _SHAPES]
        for name, value in zip(settings[::2], settings[1::2], strict=False):
            if name not in _DRAWING and (name in values or len(values) < _MOST_ATTRIBUTES):
                values[name][node] = value
    columns = {name: typed_column(pd.Series(cells)) for name, cells in values.items()}
    attributes = pd.DataFrame(columns, index=pd.RangeIndex(n_nodes))
    if names != ids:
        attributes["id"] = pd.array(ids, "string")
    no_links = np.empty(0, np.int64)
    return Draft(names, no_links, no_links, attributes=attributes, coordinates=usable_positions(points))


def _unescaped(label: str) -> str:
    return re.sub(r"&(#\w+|quot);", lambda entity: html.unescape(entity[0]), label) if "&" in label else label


def _add_rows(section: _Section, links: _Links) -> None:
    limits.RECORDS.check(section.body.count("\n"))
    for line, row in section.rows():
        links.directed |= section.kind.startswith("arcs")
        fields = (re.sub(r"^\d+\s*:", "", row) if ":" in row else row).split()  # "2:" names a relation.
        if section.kind.endswith("list"):
            for target in fields[1:]:
                links.add(fields[0], target.removeprefix("-"), np.nan, line)
            continue
        if len(fields) < 2:
            raise CommlabError(f"Line {line} has a link with only one end. Complete it or remove it.")
        weight = _decimal(fields[2]) if len(fields) > 2 else np.nan
        if weight < 0 and len(fields) > 4 and fields[3] in _DRAWING:
            weight, links.n_dotted = -weight, links.n_dotted + 1
        links.add(fields[0], fields[1], weight, line)


def _add_matrix(section: _Section, links: _Links, n_first: int) -> None:
    values = np.array([_decimal(cell) for _, row in section.rows() for cell in row.split()])
    is_incidence = n_first > 0 and len(values) != links.n_nodes**2
    shape = (n_first, links.n_nodes - n_first) if is_incidence else (links.n_nodes, links.n_nodes)
    if len(values) != shape[0] * shape[1] or np.isnan(values).any():
        raise CommlabError(
            f"The matrix at line {section.line} needs {shape[0]:,} rows of {shape[1]:,} numbers, "
            f"and has {counted(int(np.isfinite(values).sum()), 'number')}. Complete it."
        )
    matrix = values.reshape(shape)
    if is_incidence:
        rows, columns = np.nonzero(matrix)
        cells = Draft([], rows, columns + n_first, matrix[rows, columns])
    else:
        cells = square_draft([], matrix)
    links.ends.extend(np.column_stack([cells.source, cells.target]).ravel().tolist())
    links.weights.extend(np.asarray(cells.weight).tolist())
    links.directed |= cells.directed
