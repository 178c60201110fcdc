"""Whether an edge list's first row is a header, and what its columns hold."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow.compute as pc

from commlab.errors import ChoiceNeeded
from commlab.io.numbers import is_number, is_text
from commlab.io.reading import Reading
from commlab.io.tables.table import Table
from commlab.io.vocabulary import (
    is_never_weight,
    named_ends,
    named_weight,
    names_a_kind_of_thing,
    numbered_ends,
)
from commlab.text import listed


def has_header(table: Table, reading: Reading) -> bool:
    """Of an edge list. A first row of two names that never recur could be either, and gets a question."""
    first, *body = table.sample
    options = reading.options
    if options.header is not None:
        return options.header
    if named_ends(first, exactly=True) or any(
        column in first for column in (*(options.columns or ()), options.weight)
    ):
        return True
    if not body or table.width < 2:
        return table.width > 1 and (first[0] == "" or all(map(names_a_kind_of_thing, first[:2])))
    over_numbers = [at for at in range(table.width) if is_text(first[at]) and is_numeric(body, at)]
    if first[0] == "" and table.width > 2:
        return True
    if later := [first[at] for at in over_numbers if at >= 2]:
        is_known = named_weight(later) is not None or any(map(is_never_weight, later))
        is_link = not is_known and all(_recurs(table, [name, name]) for name in first[:2])
        return not is_link or _ask(first)
    if first == list(map(str, range(table.width))):  # pandas numbers the columns that have no names.
        if all(is_text(row[0]) for row in body):
            return True
        if table.separator in (",", None) and not _is_an_end(table, "0"):
            if not _is_an_end(table, "1"):
                return _ask(first)
            reading.notes.append("The first row was read as a link, though pandas writes such a header.")
            reading.offers["The first row is a header"] = {"header": True}
    continues_numbers = any(is_number(first[at]) and is_numeric(body, at) for at in range(table.width))
    if continues_numbers or not all(first[:2]) or _recurs(table, first[:2]):
        return False
    return bool(over_numbers) or _reads_as_header(first, body)


def is_numeric(rows: Sequence[Sequence[str]], column: int) -> bool:
    """Whether a column holds numbers, a few slips aside."""
    cells = [row[column] for row in rows]
    return sum(map(is_number, cells)) > 2 * sum(map(is_text, cells))


def is_counter(cells: Sequence[str]) -> bool:
    """Whether whole numbers rise by one from each row to the next."""
    if not all(re.fullmatch("[0-9]{1,15}", cell) for cell in cells):
        return False
    return bool(np.all(np.diff(list(map(int, cells))) == 1))


def _reads_as_header(first: list[str], body: list[list[str]]) -> bool:
    shapes = {_shape(cell) for row in body for cell in row[:2] if cell}
    has_digits = any(map(str.isdigit, first[0] + first[1]))
    are_kinds = all(map(names_a_kind_of_thing, first[:2]))
    if all(_shape(cell) in shapes for cell in first[:2]):
        return are_kinds and not has_digits
    if are_kinds or named_ends(first) or numbered_ends(first) or named_weight(first[2:]) is not None:
        return True
    if not has_digits and all("9" in shape for shape in shapes):
        return True
    return _ask(first)


def _ask(first: list[str]) -> bool:
    raise ChoiceNeeded(
        f"The first row ({listed([repr(cell[:40]) for cell in first[:3]])}) could be a header or a link.",
        {"It is a header": {"header": True}, "It is a link": {"header": False}},
    )


def _shape(name: str) -> str:
    """ "n12" and "n7" have one shape, and so have all single letters."""
    return "a" if len(name) == 1 and name.isalpha() else re.sub(r"\d+", "9", name)


def _is_an_end(table: Table, name: str) -> bool:
    """Of a link below the first row."""
    return any(name in row[:2] for row in table.sample[1:]) or any(
        pc.index(cells[1:], name).as_py() >= 0 for cells in table.columns[:2]
    )


def _recurs(table: Table, names: list[str]) -> bool:
    """Whether either name is in a later row, other than a repeat of the whole pair."""
    first, second = (table.text(column)[1:] for column in (0, 1))
    is_repeat = (first == names[0]) & (second == names[1])
    is_plain_repeat = is_repeat.any() and not all(map(names_a_kind_of_thing, names))
    is_named = first.isin(names) | second.isin(names) | table.text(min(2, table.width - 1))[1:].isin(names)
    return bool(is_plain_repeat or (is_named & ~is_repeat).any())
