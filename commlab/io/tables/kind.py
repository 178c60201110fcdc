"""Whether a table is an edge list, a matrix or adjacency lists."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from commlab.arrays import Floats
from commlab.errors import ChoiceNeeded
from commlab.io.numbers import WHOLE_AS_FLOAT, is_number, is_text
from commlab.io.reading import Reading
from commlab.io.tables.header import is_counter
from commlab.io.tables.matrix import MARKS, loosely
from commlab.io.tables.table import Table
from commlab.io.vocabulary import COORDINATES, GROUP, KEY, named_ends, named_weight, numbered_ends, words
from commlab.text import listed

_EDGES = {"An edge list": {"kind": "edges"}}
_WIDE = 5  # Columns: more than two ends, a weight and a time.
_WIDEST_EDGE_LIST = 200


def is_adjacency_lists(table: Table, reading: Reading) -> bool:
    """Rows of uneven length whose every cell is a node: its first, then that node's neighbours."""
    options, rows = reading.options, table.sample
    if table.is_lists or any(line.startswith("# GMT ") for line in table.comments):  # As networkx writes.
        return True
    if table.width < 3 or options.header or options.columns or options.weight is not None:
        return False
    filled = [[cell for cell in row if cell] for row in rows]
    lengths = {len(row) for row in filled}
    has_gaps = any(row[: len(cells)] != cells for row, cells in zip(rows, filled, strict=True))
    if has_gaps or len(lengths) < 2 or len({row[0] for row in rows}) < len(rows):
        return False
    later = [cell for row in filled for cell in row[2:]]
    if not later or any(len(set(row[1:])) < len(row) - 1 for row in filled):
        return False
    first, *body = filled
    if all(map(is_text, first)) and all(len(row) == len(first) + 1 and row[0].isdigit() for row in body):
        return False  # R and pandas give their column of row numbers no heading.
    known = set(table.text(0)) | set(table.text(1))
    if not (sum(cell in known for cell in later) >= 0.8 * len(later) and known.issuperset(first[2:3])):
        return False
    if any(map(is_text, later)) or len(lengths - {1}) > 2:
        return True
    raise ChoiceNeeded(
        "The rows differ in length. After the first two cells could come weights, or more neighbours.",
        _EDGES | {"Each row lists a node and its neighbours": {"kind": "lists"}},
    )


def with_names_first(table: Table, reading: Reading) -> Table:
    """A matrix may have its names at the end, or columns of remarks: that layout needs the user's word."""
    first, *body = table.sample
    options = reading.options
    if options.kind == "edges" or options.columns or table.width < 4 or len(body) < 3:
        return table
    worded = [at for at in range(table.width) if _is_worded([row[at] for row in body])]
    grid = [at for at in range(table.width) if at not in worded]
    if worded in ([], [0]) or len(grid) <= len(worded):
        return table
    if options.kind is None:
        is_sparse = np.mean(np.array([[row[at] for at in grid] for row in body]) == "0") >= 0.25
        is_list = table.width < _WIDEST_EDGE_LIST and (
            named_ends(first) or numbered_ends(first) == tuple(worded)
        )
        if is_sparse and not is_list and table.text(worded[0]).is_unique:
            _ask()
        return table
    if others := [first[at] for at in worded[1:]]:
        reading.notes.append(f"Left out the columns of text: {listed(others)}.")
    return replace(table, columns=[table.columns[at] for at in (worded[0], *grid)])


def _is_worded(cells: list[str]) -> bool:
    return sum(map(_is_name, cells)) > sum(map(is_number, cells))


def matrix_labels(table: Table, reading: Reading) -> tuple[bool, bool] | None:
    """For a matrix, whether it has a header and whether it has row names. None for an edge list."""
    options = reading.options
    first, *body = table.sample
    if options.kind is None and options.columns:
        return None
    has_corner = first[0] == "" and all(first[2:]) and not any(cell == "" for row in body for cell in row[:1])
    is_labelled = (
        has_corner and (any(map(is_text, first)) or len(set(first)) == table.width)
    ) or _names_match(table)
    header = options.header
    if header is None:
        header = is_labelled or any(map(_is_name, first[1:])) or _numbers_the_columns(table)
    rows = table.sample[int(header) :]
    row_names = options.row_names
    if row_names is None:
        row_names = (
            is_labelled or any(_is_name(row[0]) for row in rows) or (header and _numbers_the_rows(table))
        )
    if options.kind == "matrix" or _is_matrix(table, header, row_names):
        return header, row_names
    return None


def _is_name(cell: str) -> bool:
    return is_text(cell) and cell.casefold() not in MARKS


def _values(rows: Sequence[Sequence[str]]) -> Floats:
    """Roughly, to judge by: an empty cell is 0, and what is not a plain whole number is 0.5."""

    def value(cell: str) -> float:
        if cell.isdecimal():
            return float(cell[:15])
        if re.fullmatch(WHOLE_AS_FLOAT, cell) and float(cell).is_integer():
            return abs(float(cell))
        return 0.5 if is_number(cell) else 2 if _is_name(cell) else float(MARKS.get(cell.casefold(), 0))

    return np.array([[value(cell) for cell in row] for row in rows])


def _names_match(table: Table) -> bool:
    first = table.sample[0]
    if table.width < 3 or table.n_rows != table.width:
        return False
    # Without any names, the first row of a symmetric matrix equals its first column too.
    if is_number(first[0]) and not (table.width >= _WIDE and is_counter(first[1:])):
        return False
    if not any(map(is_text, first[1:])) and len(set(first[1:])) < table.width - 1:
        return False
    return sorted(map(loosely, first[1:])) == sorted(map(loosely, table.text(0)[1:]))


def _numbers_the_columns(table: Table) -> bool:
    first, *body = table.sample
    if table.width < 3 or not body:
        return False
    if _is_name(first[0]):
        return table.width > 3 and is_counter(first[1:]) and not any(is_counter(row[1:]) for row in body)
    return is_counter(first) and table.n_rows == table.width + 1 and _is_grid(_values(body), True)


def _numbers_the_rows(table: Table) -> bool:
    """Whether a first column of numbers, under a heading, is ids before a grid of values."""
    body = table.sample[1:]
    if (
        table.width < 3
        or len({row[0] for row in body}) < max(len(body), 3)
        or not all(row[0] for row in body)
    ):
        return False
    values = _values(body)
    is_own_column = table.n_rows != table.width + 1 or is_counter([row[0] for row in body])
    return is_own_column and bool(np.all(values[:, 0] % 1 == 0)) and _is_grid(values[:, 1:], False)


def _is_grid(values: Floats, is_square: bool) -> bool:
    """Whether numbers look like the cells of a matrix, and not like two ids and what follows them."""
    if values.max() <= 1 or np.any(values[:, 0] % 1):
        return True
    shown, width = values.shape
    if is_square:
        corner = values[:, :shown]
        is_symmetric = np.array_equal(corner, corner.T) and (width > 3 or not values.all())
        if width >= _WIDE or is_symmetric or not corner.diagonal().any():
            return True
    is_zero = values[:, :2] == 0
    if width >= _WIDE:
        return bool(is_zero.mean() >= 0.2 and np.mean(values == 0) >= 0.2)
    # A narrow table needs rows that would be loops at node 0.
    return bool(is_zero.all(axis=1).mean() >= 0.2 and np.mean(values == 0) >= 0.4)


def _is_matrix(table: Table, header: bool, row_names: bool) -> bool:
    first, rows = table.sample[0], table.sample[int(header) :]
    cells = [row[int(row_names) :] for row in rows]
    if header and _names_match(table) and not any(_is_name(row[0]) for row in cells):
        return True
    if table.width < _WIDEST_EDGE_LIST and named_ends(first, exactly=True):
        return False
    _refuse_node_table(table)
    # A grid stays a matrix despite a slip, which can then be pointed out.
    slips = max(len(rows) * table.width // 50, int(header and row_names and len(rows) > 2))
    if table.width < 3 or not rows or sum(_is_name(cell) for row in cells for cell in row) > slips:
        return False
    if header and table.width <= 5 and named_weight(first[2:]) is not None:
        return False
    distinct = {cell.casefold() for row in cells for cell in row} - {"0"}
    if first[0] and not distinct.isdisjoint(MARKS) and any(map(is_number, distinct)):
        return False  # Beside other numbers, "x" or "yes" is a name or a remark.
    is_square = table.n_rows - header == table.width - row_names
    values = _values(cells)
    if row_names:
        return _is_named_matrix(table, header, values, is_square)
    if _is_grid(values, is_square):
        return table.width > 3 or len(rows) >= 3
    return table.width >= _WIDE and not header and _ask()


def _is_named_matrix(table: Table, header: bool, values: Floats, is_square: bool) -> bool:
    """Of a table with only numbers to the right of its first column."""
    first, names = table.sample[0], [row[0] for row in table.sample[int(header) :]]
    is_grid = _is_grid(values, is_square)
    if not any(map(is_text, names)):
        # R and pandas number the rows of an edge list too.
        is_narrow = table.width < _WIDE or (numbered_ends(first) == (1, 2) and not is_square)
        return is_grid or not is_narrow
    if header and first[0] == "":
        return True
    if len(set(names)) < 0.9 * len(names):
        return False
    return is_grid or table.width >= _WIDE or bool(np.mean(values == 0) >= 0.2) or (header and _ask())


def _ask() -> bool:
    raise ChoiceNeeded(
        "This table could list one link in each row, or be a matrix with one link in each cell.",
        _EDGES | {"A matrix": {"kind": "matrix"}},
    )


def _refuse_node_table(table: Table) -> None:
    key, *others = (" ".join(words(cell)) for cell in table.sample[0][:30])
    has_position = any(set(pair) <= set(others) for pair in COORDINATES)
    if key in KEY and (has_position or {"label", *GROUP} & set(others[:1])) and table.text(0).is_unique:
        raise ChoiceNeeded(
            "This table describes nodes and holds no links. Open the network first, then add this to it.",
            {"Read it as an edge list all the same": {"kind": "edges"}},
        )
