"""Adjacency and incidence matrices."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from commlab.errors import ChoiceNeeded, CommlabError
from commlab.io.draft import Draft, incidence_draft, numbered, square_draft
from commlab.io.reading import Reading
from commlab.io.tables.table import Table
from commlab.io.vocabulary import GRAND_TOTAL, TOTAL
from commlab.text import counted, listed, unique_names

Names = list[str] | None
MARKS = {"x": "1", "✓": "1", "true": "1", "yes": "1", "false": "0", "no": "0"}


def loosely(name: str) -> str:
    """Equal for a row's name and what R makes of it in a header: "Jean Luc" and "Jean.Luc", "1" and "X1"."""
    return re.sub(r"^[xv](?=\d)", "", re.sub(r"[\W_]", ".", unicodedata.normalize("NFKC", name).casefold()))


def matrix_draft(table: Table, header: bool, row_names: bool, reading: Reading) -> Draft:
    reading.decided |= {"kind": "matrix", "row_names": row_names}
    columns = table.names(pa.array(table.sample[0]))[int(row_names) :].tolist() if header else None
    table = table.headed(header, reading)
    rows = table.text(0).tolist() if row_names else None
    if table.n_rows == 0 or table.width == row_names:
        raise CommlabError("The matrix has names but no cells. Check the header and the separator.")
    matrix = _cells(table, int(row_names), reading)
    rows, columns, matrix = _without_totals(rows, columns, matrix, reading)
    if rows and "" in rows and "" not in (columns or []):
        kept = [at for at, name in enumerate(rows) if name or matrix.indptr[at] < matrix.indptr[at + 1]]
        rows, matrix = [rows[at] for at in kept], matrix[kept]
    if "" in (rows or []) + (columns or []):
        reading.notes.append("A row or column has no name. It is called 'unnamed'.")
    rows, columns = (names and [name or "unnamed" for name in names] for names in (rows, columns))
    if rows and columns:
        draft = _named_draft(rows, columns, matrix, reading)
    else:
        draft = _unnamed_draft(rows, columns, matrix, reading)
    reading.understood.insert(0, "adjacency matrix" if draft.side is None else "incidence matrix")
    return draft


def _without_totals(
    rows: Names, columns: Names, matrix: sparse.csr_array, reading: Reading
) -> tuple[Names, Names, sparse.csr_array]:
    last_row, last_column = (names[-1] if names and len(names) > 2 else "" for names in (rows, columns))
    # Totals on both sides prove themselves, whatever the language.
    are_both = last_row == last_column != "" and _ends_in_sums(matrix) and _ends_in_sums(matrix.T)

    def is_total(name: str, cells: Any, other_name: str) -> bool:
        if are_both or GRAND_TOTAL.fullmatch(name):
            return True
        if not TOTAL.fullmatch(name):
            return False
        if _ends_in_sums(cells[:, :-1] if TOTAL.fullmatch(other_name) else cells):  # The corner may be empty.
            return True
        if (note := f"'{name}' does not hold the sums of the others, so it is a node.") not in reading.notes:
            reading.notes.append(note)
        return False

    has_row, has_column = is_total(last_row, matrix, last_column), is_total(last_column, matrix.T, last_row)
    if rows and has_row:
        rows, matrix = rows[:-1], matrix[:-1]
        reading.notes.append("Left out the row of totals.")
    if columns and has_column:
        columns, matrix = columns[:-1], matrix[:, :-1]
        reading.notes.append("Left out the column of totals.")
    return rows, columns, matrix


def _ends_in_sums(matrix: Any) -> bool:
    """Whether the last row sums the others, but for the rounding of a printed table."""
    last = matrix[-1:].sum(axis=0)
    return bool(last.any() and np.allclose(last, matrix.sum(axis=0) - last, rtol=0.02, atol=0))


def _cells(table: Table, first: int, reading: Reading) -> sparse.csr_array:
    """Only the cells that are neither empty nor zero are parsed, as most of a matrix is."""
    cells = table.end_to_end(range(first, table.width))
    is_filled = pc.and_(pc.not_equal(cells, "0"), pc.not_equal(cells, ""))
    filled = np.flatnonzero(is_filled.to_numpy(zero_copy_only=False))
    cells = cells.filter(is_filled)
    mark = pc.index_in(pc.utf8_lower(pc.utf8_trim_whitespace(cells)), pa.array(list(MARKS)))
    cells = pc.coalesce(pa.array(list(MARKS.values())).take(mark), cells)
    column, row = np.divmod(filled, table.n_rows)
    values = np.nan_to_num(table.numbers(cells, reading, row))
    is_marked = mark.is_valid().to_numpy(zero_copy_only=False)
    if values[~is_marked].any() and np.all(row[is_marked] == column[is_marked]):
        values[is_marked] = 0  # Among numbers, a diagonal of crosses says "does not apply".
    is_link = values != 0
    shape = (table.n_rows, table.width - first)
    return sparse.csr_array((values[is_link], (row[is_link], column[is_link])), shape)


def _unnamed_draft(rows: Names, columns: Names, matrix: sparse.csr_array, reading: Reading) -> Draft:
    n_rows, n_columns = matrix.shape
    if n_rows == n_columns and not reading.options.two_mode:
        if (matrix != matrix.T).nnz:
            reading.offers["Rows and columns are different things"] = {"two_mode": True}
        return square_draft(rows or columns or numbered(n_rows), matrix)
    if not (rows or columns):
        reading.notes.append("The matrix has no names, so its rows and columns were numbered.")
    return incidence_draft(rows or numbered(n_rows), columns or numbered(n_columns), matrix)


def _named_draft(rows: list[str], columns: list[str], matrix: sparse.csr_array, reading: Reading) -> Draft:
    two_mode = reading.options.two_mode
    if two_mode:
        return incidence_draft(rows, columns, matrix)
    for spell in (str, str.casefold, loosely):
        row_keys, column_keys = (unique_names(map(spell, names)) for names in (rows, columns))
        if set(row_keys) == set(column_keys):
            if set(rows).isdisjoint(columns):
                reading.offers["Rows and columns are different things"] = {"two_mode": True}
            return square_draft(rows, matrix[:, pd.Index(column_keys).get_indexer(row_keys)])
    shared = sorted(set(rows) & set(columns))
    if two_mode is False:
        return _joined_draft(unique_names(rows), unique_names(columns), matrix)
    if shared and (len(rows) == len(columns) or not all(map(str.isdigit, shared))):
        others = sorted(set(rows) ^ set(columns))
        raise ChoiceNeeded(
            f"The rows and columns share {counted(len(shared), 'name')} ({listed(shared, most=3)}), "
            f"but not {listed(others, most=3) or 'their repeats'}.",
            {
                "A shared name is one node (one-mode)": {"two_mode": False},
                "Rows and columns are different things (two-mode)": {"two_mode": True},
            },
        )
    return incidence_draft(rows, columns, matrix)


def _joined_draft(rows: Sequence[str], columns: Sequence[str], matrix: sparse.csr_array) -> Draft:
    """One mode, over the names of the rows and then the other names of the columns."""
    names = pd.Index([*rows, *columns]).unique()
    cells = matrix.tocoo()
    source, target = cells.row, names.get_indexer(columns)[cells.col]
    # A pair that has both of its cells, and equal ones, is a single undirected link.
    has_mirror = (target < len(rows)) & names.isin(columns)[source]
    shape = (len(names), len(names))
    parts = [
        square_draft(
            names.tolist(), sparse.coo_array((cells.data[part], (source[part], target[part])), shape)
        )
        for part in (has_mirror, ~has_mirror)
    ]
    joined = [
        np.concatenate([getattr(part, name) for part in parts]) for name in ("source", "target", "weight")
    ]
    return Draft(names.tolist(), joined[0], joined[1], joined[2], parts[0].directed)
