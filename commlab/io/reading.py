"""What a person asks of a reading, and what the reading finds out on its way."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Literal

import pandas as pd

from commlab.errors import ChoiceNeeded, CommlabError
from commlab.graph import Graph
from commlab.text import listed

KINDS = {"edges": "Edge list", "matrix": "Matrix", "lists": "Adjacency lists"}
SEPARATORS = {"\t": "Tab", ";": "Semicolon", ",": "Comma", "|": "Vertical bar", " ": "Spaces"}
_SWITCH = (True, False)
_ALLOWED: dict[str, Sequence[Any]] = {
    "kind": list(KINDS),
    "separator": list(SEPARATORS),
    "decimal": (".", ","),
    "negative": ("drop", "absolute"),
    "header": _SWITCH,
    "row_names": _SWITCH,
    "two_mode": _SWITCH,
}

Column = str | int  # A heading, or a position counted from 0.


@dataclass(frozen=True)
class Options:
    """The keywords of `commlab.read`. None leaves the decision to the reader."""

    name: str | None = None  # The file's name, where only its bytes are given.
    member: str | None = None  # The file to take from a zip.
    sheet: str | int | None = None  # Of a workbook, or one of the matrices in a DL file.
    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    kind: str | None = None
    header: bool | None = None
    row_names: bool | None = None  # Whether a matrix's first column names its rows.
    columns: Sequence[Column] | None = None  # The two ends of each link.
    weight: Column | Literal[False] | None = None  # False: each record counts as 1.
    two_mode: bool | None = None
    negative: str | None = None
    nodes: Any = None  # A second file, with a node table or a partition.
    truth: str | None = None  # The node attribute that holds the known groups.

    @classmethod
    def checked(cls, keywords: Mapping[str, Any]) -> "Options":
        known = [each.name for each in fields(cls)]
        for keyword, value in keywords.items():
            if keyword not in known:
                raise CommlabError(f"There is no keyword {keyword!r}. Reading takes {listed(known, 99)}.")
            if value is not None and keyword in _ALLOWED and value not in _ALLOWED[keyword]:
                allowed = ", ".join(map(repr, _ALLOWED[keyword]))
                raise CommlabError(f"The keyword {keyword} must be one of {allowed}, not {value!r}.")
        columns = keywords.get("columns")
        if columns is not None and (not isinstance(columns, list | tuple) or len(columns) != 2):
            raise CommlabError('Give the two ends of the links as a pair, such as columns=("from", "to").')
        if keywords.get("weight") is True:
            raise CommlabError("Give weight the name of a column, or False to ignore weights.")
        return cls(**keywords)


@dataclass
class Reading:
    """Filled in as reading goes on, so that a preview has something to show even after a failure."""

    options: Options
    is_second_file: bool = False  # Then the sheet or file to take is the one about nodes.
    understood: list[str] = field(default_factory=list)  # Phrases such as "edge list".
    notes: list[str] = field(default_factory=list)
    decided: dict[str, Any] = field(default_factory=dict)  # Each keyword that applies, and its value.
    candidates: dict[str, list[str]] = field(default_factory=dict)  # What a keyword could name here.
    offers: dict[str, dict[str, Any]] = field(default_factory=dict)  # Other fair readings, as keywords.
    first_rows: pd.DataFrame | str = ""
    graph: Graph | None = None
    error: CommlabError | None = None

    @property
    def summary(self) -> str:
        return "; ".join(self.understood)

    def result(self) -> Graph:
        if self.graph is not None:
            return self.graph
        assert self.error is not None
        if isinstance(self.error, ChoiceNeeded):
            # In Python there are no buttons to press, so the message must spell out the keywords.
            ways = [f"{way}: {as_arguments(keywords)}" for way, keywords in self.error.choices.items()]
            raise ChoiceNeeded(f"{self.error} ({'; '.join(ways)}.)", self.error.choices)
        raise self.error


def as_arguments(keywords: Mapping[str, Any]) -> str:
    """Keywords as they are typed in Python."""
    return ", ".join(f"{keyword}={value!r}" for keyword, value in keywords.items())


def position_of(wanted: Column, names: Sequence[str], noun: str) -> int:
    """Find a column, sheet or attribute by its name, in any letter case, or by its position."""
    if isinstance(wanted, int) and 0 <= wanted < len(names):
        return wanted
    for spell in (str, str.casefold):
        spelled = [spell(name) for name in names]
        if isinstance(wanted, str) and spell(wanted.strip()) in spelled:
            return spelled.index(spell(wanted.strip()))
    raise CommlabError(f"There is no {noun} {wanted!r}. The file has: {listed(names, most=20) or 'none'}.")
