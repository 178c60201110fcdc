"""Which columns of an edge list hold the ends of a link, and which its weight."""

import re

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from commlab.errors import ChoiceNeeded, CommlabError
from commlab.io.numbers import MISSING, cast, is_number, is_text
from commlab.io.reading import Reading, position_of
from commlab.io.tables.header import is_counter, is_numeric
from commlab.io.tables.table import Table
from commlab.io.vocabulary import is_never_weight, named_ends, named_weight, numbered_ends, says_weight
from commlab.text import listed

_CONNECTOR = re.compile("[-–—<>=→↔:]+")  # As in "ann -- bo".
_DATE = re.compile(r"\d{4}[-/]\d\d?[-/]\d\d?([ T].*)?|\d\d?[-/.]\d\d?[-/.]\d{4}( .*)?")
_YEAR = re.compile(r"(1[5-9]|20)\d\d(\.0)?")
_TIMESTAMP = re.compile(r"([6-9]\d{8}|[12]\d{9}(\d{3})?|(19|20)\d\d[01]\d[0-3]\d)(\.\d+)?")
_FEWEST_COUNTED = 8  # Fewer rising numbers than this may well be weights.


def end_columns(table: Table, reading: Reading) -> tuple[int, int]:
    headings = table.headings
    reading.candidates["columns"] = reading.candidates["weight"] = list(headings)
    if reading.options.columns:
        source, target = (position_of(column, headings, "column") for column in reading.options.columns)
        if source == target:
            raise CommlabError("Both ends of the links are in one column. Choose two different columns.")
    else:
        source, target = _inferred_ends(table)
        _check_overflow(table, (source, target))
    reading.decided["columns"] = (headings[source], headings[target])
    if table.width > 2 and (table.has_header or (source, target) != (0, 1)):
        reading.understood.append(f"links from '{headings[source]}' to '{headings[target]}'")
    return source, target


def weight_column(table: Table, ends: tuple[int, int], reading: Reading) -> int | None:
    """One that is called a weight; else the only other column, or without a header the third."""
    wanted, headings = reading.options.weight, table.headings
    if wanted is not None:
        return None if wanted is False else position_of(wanted, headings, "column")
    others = [at for at in range(table.width) if at not in ends]
    amounts = [at for at in others if says_weight(headings[at]) or _could_be_weight(table, at)]
    if table.has_header and (named := named_weight([headings[at] for at in amounts])) is not None:
        return amounts[named]
    numeric = [at for at in others if _holds_numbers(table, at)]
    is_alone = sum(at > min(ends) for at in numeric) == 1
    # `uniq -c` counts each pair in front of it. Row ids would not repeat.
    is_tally = amounts == others == [0] and not table.text(0).is_unique
    if amounts and (is_alone if table.has_header else amounts[0] == max(ends) + 1 or is_tally):
        reading.offers[f"Don't use '{headings[amounts[0]]}' as the weight"] = {"weight": False}
        return amounts[0]
    if len(amounts) <= 2:
        reading.offers |= {f"Use '{headings[at]}' as the weight": {"weight": headings[at]} for at in amounts}
    if numeric:
        unused = listed([headings[at] for at in numeric])
        reading.notes.append(f"Each row counts as 1. Not taken for a weight: {unused}.")
    return None


def _inferred_ends(table: Table) -> tuple[int, int]:
    headings = table.headings
    if table.has_header and (ends := named_ends(headings, exactly=True) or named_ends(headings)):
        return ends
    usable = [at for at in range(min(table.width, 30)) if not _is_aside(table, at)]
    written = [heading if heading != f"column {at + 1}" else "" for at, heading in enumerate(headings)]
    if (ends := numbered_ends(written)) and set(ends) <= set(usable):
        # Further right, numbers under "a1" and "a2" more likely describe a link than name its ends.
        return (
            ends if ends[0] in usable[:2] or not is_numeric(table.sample, ends[0]) else (usable[0], usable[1])
        )
    if len(usable) > 2 and usable[0] == 0 and _is_row_id(table):
        usable = usable[1:]
    elif len(usable) > 2 and _is_triple(*(_cells(table, at) for at in usable[:3])):
        del usable[1]
    return (usable[0], usable[1]) if len(usable) >= 2 else (0, 1)


def _is_triple(first: list[str], middle: list[str], last: list[str]) -> bool:
    """As in "ann likes bo": the middle column has a few words, and the outer two share their names."""
    outer, kinds = {*first, *last}, set(middle)
    if kinds and all(map(_CONNECTOR.fullmatch, kinds)):
        return True
    is_shared = 4 * len(set(first) & set(last)) >= len(outer) and all(map(is_text, outer | kinds))
    return is_shared and kinds.isdisjoint(outer) and 2 * len(kinds) <= min(len(middle), 20)


def _check_overflow(table: Table, ends: tuple[int, int]) -> None:
    """A separator in an unquoted name or number pushes the rest of its row into a column of its own."""
    last = table.width - 1
    if table.separator is None or last in ends or table.headings[last] != f"column {last + 1}":
        return
    cells = table.columns[last]
    row = pc.index(pc.not_equal(cells, ""), True).as_py()
    is_rare = 2 * len(_cells(table, last)) < len(table.sample)
    has_text = is_text(cells[row].as_py().strip())
    if (table.has_header and (has_text or last > 2)) or (is_rare and has_text):
        raise ChoiceNeeded(
            f"{table.place(row).capitalize()} has more cells than the first row. "
            "If a name or number there contains the separator, put it in quotation marks.",
            {"Ignore the extra cells": {"columns": tuple(table.headings[end] for end in ends)}},
        )


def _cells(table: Table, column: int) -> list[str]:
    return [row[column] for row in table.sample if row[column]]


def _is_aside(table: Table, column: int) -> bool:
    """Whether a column plainly names no nodes: a weight, a date or a row number."""
    cells, heading = _cells(table, column), table.headings[column]
    if says_weight(heading) or (cells and all(map(_DATE.fullmatch, cells))):
        return True
    if column == 0 and table.has_header and heading in ("column 1", "Unnamed: 0"):
        return all(map(str.isdigit, cells))
    return is_never_weight(heading) and all(map(_YEAR.fullmatch, cells))


def _is_row_id(table: Table) -> bool:
    """Whether the first column counts, tallies or times the rows, and the next two are of one kind."""
    first, second, third = (_cells(table, column) for column in range(3))
    if any(map(is_text, second)) != any(map(is_text, third)):
        return False
    if all(map(_TIMESTAMP.fullmatch, first)) and not any(map(_TIMESTAMP.fullmatch, second)):
        return True
    if any(map(is_text, second)) and is_counter(first):
        return True
    if all(map(is_number, first)) and all(map(is_text, second + third)) and set(second) & set(third):
        return True
    heading = table.headings[0].casefold()
    is_id = re.fullmatch(r"(edge|link|tie|row)?[ _.]?(id|no\.?|nr|number|index|#)?|t|time", heading)
    return bool(table.has_header and is_id and (len(set(first)) == len(first) or heading[0] == "t"))


def _first_values(table: Table, column: int) -> list[str]:
    """The first cells that say anything, however far down they are."""
    if found := [cell for cell in _cells(table, column) if cell.casefold() not in MISSING]:
        return found
    cells = table.text(column)
    return list(cells[~cells.str.lower().isin(MISSING)][:200])


def _holds_numbers(table: Table, column: int) -> bool:
    return is_numeric([[cell] for cell in _first_values(table, column)], 0)


def _could_be_weight(table: Table, column: int) -> bool:
    heading = table.headings[column]
    if (table.has_header and is_never_weight(heading)) or not _holds_numbers(table, column):
        return False
    if table.has_header and named_weight([heading]) is not None:
        return True
    is_index = table.has_header and heading == f"column {column + 1}" and column == 0
    return not (is_index or _is_time_or_counter(table, column))


def _is_time_or_counter(table: Table, column: int) -> bool:
    """Sorted amounts can begin like years or row numbers, so the whole column has the last word."""
    first = list(filter(is_number, _first_values(table, column)))
    time = next((kind for kind in (_YEAR, _TIMESTAMP) if all(map(kind.fullmatch, first))), None)
    if not (time or (len(first) >= _FEWEST_COUNTED and is_counter(first))):
        return False
    try:
        values = cast(table.columns[column], pa.float64())
    except pa.ArrowInvalid:
        values = pd.to_numeric(table.text(column), errors="coerce").to_numpy(float, na_value=np.nan)
    if not len(values := values[np.isfinite(values)]):
        return False
    if time is None:
        return bool(np.mean(np.diff(values) == 1) > 0.9)
    return all(time.fullmatch(f"{value:.0f}") for value in (values.min(), values.max()))
