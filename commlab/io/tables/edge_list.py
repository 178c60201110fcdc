"""Tables with one link in each row, or with one node and its neighbours."""

import re
from dataclasses import replace

import numpy as np
from scipy import sparse

from commlab.arrays import Bools, Floats, Ints
from commlab.errors import CommlabError
from commlab.graph import is_symmetric
from commlab.io.draft import Draft, square_draft, with_sides
from commlab.io.reading import Reading
from commlab.io.tables.columns import end_columns, weight_column
from commlab.io.tables.names import BLANK, encode
from commlab.io.tables.table import Table
from commlab.io.vocabulary import named_ends
from commlab.text import counted, listed


def edge_list_draft(table: Table, reading: Reading) -> Draft:
    reading.decided["kind"] = "edges"
    reading.understood.append("edge list")
    if table.width < 2:
        raise CommlabError(
            "An edge list needs two columns, and only one was found. Put the two ends of a link in each row, "
            "parted by a comma, semicolon, tab or space."
        )
    if table.n_rows == 0:
        raise CommlabError("The table has a header but no links. Add a row for each link.")
    ends = end_columns(table, reading)
    names, codes, alike = encode(table, ends)
    is_header = _repeated_headers(table, ends, names, codes)
    if is_header.any():
        reading.notes.append(
            f"The header comes again in {table.place(int(is_header.argmax()))}. It was left out."
        )
        table = table.rows(~is_header)
        names, codes, alike = encode(table, ends)
    if alike:
        reading.notes.append(f"Some names are nearly the same, and were kept apart: {listed(alike, most=6)}.")
    is_link = (codes != BLANK).all(axis=0)
    linked = table if is_link.all() else table.rows(is_link)
    if linked is not table:
        _note_blank_ends(table, is_link, reading)
    source, target = codes if linked is table else codes[:, is_link]
    draft = Draft(names, source, target, _weights(linked, ends, reading), _is_directed(table, ends))
    if _is_two_mode(table, codes, len(names), reading):
        return _two_mode(draft, codes, _side_names(table, ends))
    return draft


def lists_draft(table: Table, reading: Reading) -> Draft:
    reading.decided["kind"] = "lists"
    reading.understood.append("adjacency lists")
    table = table.headed(bool(reading.options.header), reading)
    names, codes, _ = encode(table, range(table.width))
    column, row = np.nonzero((codes[1:] != BLANK) & (codes[0] != BLANK))
    draft = Draft(names, codes[0, row], codes[column + 1, row])
    if reading.options.two_mode:
        return _two_mode(draft, [codes[0], codes[1:].ravel()], None)
    # Where every link is listed from both of its ends, it is still one link.
    matrix = sparse.csr_array((np.ones(len(row)), (draft.source, draft.target)), (len(names), len(names)))
    return square_draft(names, matrix) if is_symmetric(matrix) else draft


def _repeated_headers(table: Table, ends: tuple[int, int], names: list[str], codes: Ints) -> Bools:
    """Files that were joined end to end each bring their header."""
    headings = [table.headings[end] for end in ends]
    if not (table.has_header and named_ends(headings) and all(heading in names for heading in headings)):
        return np.zeros(1, bool)
    return (codes[0] == names.index(headings[0])) & (codes[1] == names.index(headings[1]))


def _note_blank_ends(table: Table, is_link: Bools, reading: Reading) -> None:
    if not is_link.any():
        raise CommlabError("No row has both ends of a link. Choose the two columns that hold the names.")
    rows = np.flatnonzero(~is_link)
    places = listed([table.place(row) for row in rows[:5]] + ["others"] * (len(rows) > 5))
    reading.notes.append(
        f"An end of the link is empty in {counted(len(rows), 'row')} ({places}). "
        "Such a row adds no link, but the node that it names is kept."
    )


def _weights(table: Table, ends: tuple[int, int], reading: Reading) -> Floats | None:
    column = weight_column(table, ends, reading)
    reading.decided["weight"] = column is not None and table.headings[column]
    if column is None:
        return None
    heading = table.headings[column]
    reading.understood.append(
        f"weight from column '{heading}'" if table.has_header else f"weight from {heading}"
    )
    return table.numbers(table.columns[column], reading)


def _is_directed(table: Table, ends: tuple[int, int]) -> bool:
    """As the comments of SNAP and KONECT, or Gephi's Type column, declare it."""
    if re.search(r"(?im)^(%\s*asym\b|#\s*directed\b)", "\n".join(table.comments)):
        return True
    types = [
        at for at, heading in enumerate(table.headings) if heading.casefold() == "type" and at not in ends
    ]
    return any(
        kind.strip().casefold() == "directed"
        for at in types
        for kind in table.columns[at].unique().to_pylist()
    )


def _is_two_mode(table: Table, codes: Ints, n_names: int, reading: Reading) -> bool:
    if reading.options.two_mode is not None:
        return reading.options.two_mode
    if re.search(r"(?m)^%\s*bip\b", "\n".join(table.comments)):
        return True
    if np.intersect1d(codes[0, :2000], codes[1, :2000]).max(initial=BLANK) != BLANK:
        return False  # Nearly every one-mode list shows itself this early.
    is_in = np.zeros((2, n_names + 1), bool)  # A blank falls in the last place.
    is_in[0, codes[0]] = is_in[1, codes[1]] = True
    if not is_in[:, :-1].all(axis=0).any():
        reading.offers["The two columns share no name: read as two-mode"] = {"two_mode": True}
    return False


def _side_names(table: Table, ends: tuple[int, int]) -> tuple[str, str]:
    first, second = (re.sub(r"(?i)[ _.-]id$", "", table.headings[end]) for end in ends)
    return (first, second) if table.has_header else ("left", "right")


def _two_mode(draft: Draft, codes: Ints | list[Ints], kinds: tuple[str, str] | None) -> Draft:
    """A name that is in both columns becomes two nodes."""
    first, second = (np.unique(side[side != BLANK]) for side in codes)
    source, target = np.searchsorted(first, draft.source), len(first) + np.searchsorted(second, draft.target)
    names = np.array(draft.names, object)
    return with_sides(
        replace(draft, source=source, target=target), list(names[first]), list(names[second]), kinds
    )
