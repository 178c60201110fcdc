"""A control for each decision that reading a file made, showing what was decided."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from commlab.io.reading import KINDS, SEPARATORS, Reading

ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western European",
    "mac-roman": "Western European (Mac)",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "gb18030": "Simplified Chinese",
    "big5": "Traditional Chinese",
    "cp932": "Japanese",
    "cp949": "Korean",
}
_YES_NO = {True: "Yes", False: "No"}
# keyword: its label, its explanation, and its values where they do not depend on the file.
_CONTROLS: dict[str, tuple[str, str | None, Mapping[Any, str]]] = {
    "member": ("File in the archive", None, {}),
    "sheet": ("Sheet", None, {}),
    "kind": ("Kind of table", "An edge list has one link in each row; a matrix, one in each cell.", KINDS),
    "header": ("First row is a header", None, _YES_NO),
    "row_names": ("First column has names", None, _YES_NO),
    "weight": ("Weight", "How strong a link is. With none, each row counts as 1.", {False: "None"}),
    "two_mode": ("Two-mode", "Links join two kinds of node, such as people and clubs.", _YES_NO),
    "negative": ("Negative weights", None, {"drop": "Drop those links", "absolute": "Absolute values"}),
    "separator": ("Separator", None, SEPARATORS),
    "decimal": ("Decimal mark", None, {".": "Point", ",": "Comma"}),
    "encoding": ("Encoding", "How letters are stored. Change it if the names look garbled.", ENCODINGS),
}
# These change what the columns are called, so that earlier choices of column no longer hold.
_RESHAPING = ("member", "sheet", "kind", "header", "separator", "encoding")


def show_overrides(reading: Reading, key: str, revise: Callable[[dict[str, Any]], None]) -> None:
    """`revise` gets the changed keywords. `key` must change with the reading."""
    with st.container(horizontal=True, gap="xsmall"):
        for keyword in _CONTROLS:
            if keyword == "weight" and "columns" in reading.candidates:
                _ends(reading, key, revise)
            if keyword in reading.decided or keyword in reading.candidates:
                _control(keyword, reading, key, revise)


def _control(keyword: str, reading: Reading, key: str, revise: Callable[[dict[str, Any]], None]) -> None:
    label, explanation, fixed = _CONTROLS[keyword]
    values = {**fixed, **{name: name for name in reading.candidates.get(keyword, ())}}
    current = reading.decided.get(keyword)
    if keyword == "weight" and keyword not in reading.candidates:
        values, current = {None: "As in the file", **values}, reading.options.weight
    elif current is not None:
        values.setdefault(current, str(current))
    forgotten = {"columns": None, "weight": None} if keyword in _RESHAPING else {}
    _box(label, values, current, key, lambda value: revise(forgotten | {keyword: value}), explanation)


def _ends(reading: Reading, key: str, revise: Callable[[dict[str, Any]], None]) -> None:
    headings = {name: name for name in reading.candidates["columns"]}
    first, second = reading.decided.get("columns") or list(headings)[:2]
    # Choosing the other end's column swaps the two.
    _box(
        "From",
        headings,
        first,
        key,
        lambda new: revise({"columns": (new, first if new == second else second)}),
    )
    _box(
        "To", headings, second, key, lambda new: revise({"columns": (second if new == first else first, new)})
    )


def _box(
    label: str,
    values: Mapping[Any, str],
    current: Any,
    key: str,
    choose: Callable[[Any], None],
    explanation: str | None = None,
) -> None:
    options, widget = list(values), f"{label} {key}"
    st.selectbox(
        label,
        range(len(options)),
        index=options.index(current) if current in options else None,
        format_func=lambda at: values[options[at]],
        key=widget,
        placeholder="Automatic",
        on_change=lambda: choose(None if (at := st.session_state[widget]) is None else options[at]),
        help=explanation,
        width=195,
    )
