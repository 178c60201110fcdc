"""Links as people type them, or print them from Python, rewritten as CSV."""

import csv
import io
import re
from collections.abc import Iterable

_CELL = r"""'[^'\n]*+'|"[^"\n]*+"|\{[^{}\n]*+\}|[^\s,(){}\[\]'"][^,(){}\[\]\n]*+"""
_TUPLE = rf"\(\s*+(?:{_CELL})(?:\s*+,\s*+(?:{_CELL}))++\s*+\)"
_TUPLES = re.compile(
    rf"\s*+(?:\w++\s*+=\s*+|\w++\((?=\[))?[\[{{]?(?:[\s,;]*+{_TUPLE})++[\s,;]*+[\]}}]?\)?\s*+"
)
_COLON_LISTS = re.compile(r"(?:\s*+[^:,;\t\n]++:(?: [^:\n]*+)?(?:\n|\Z)){2,}+\s*+")


def tuples_as_csv(text: str) -> str | None:
    """Of "(0, 1), (1, 2)", with or without brackets around them. None for any other text."""
    if not _TUPLES.fullmatch(text):
        return None
    return _csv(map(_plain, re.findall(_CELL, link[0])) for link in re.finditer(_TUPLE, text))


def colon_lists_as_csv(text: str) -> str | None:
    """Of lines such as "ann: bo, cy". None for any other text."""
    if not _COLON_LISTS.fullmatch(text):
        return None
    lines = [line.strip().partition(":") for line in text.split("\n")]
    # "Re: lunch,ann" is a name and another: in lists, a space follows the comma or the nodes recur.
    if re.search(r"[,;]\S", text) and {node for node, _, _ in lines}.isdisjoint(
        re.findall(r"[:,;] ?([^,;\n]+)", text)
    ):
        return None
    has_spaced_names = any(" " in node.strip() for node, _, _ in lines)
    separator = next((mark for mark in ",;" if mark in text), "," if has_spaced_names else None)
    return _csv([node, *neighbours.split(separator)] for node, _, neighbours in lines)


def without_dictionaries(text: str) -> str:
    """networkx ends each line with the edge's attributes: keep only the weight."""
    return _weights_only(text) if re.match(r".*[ ,\t;]\{('.*)?\}[ \t]*(\n|$)", text[:2000]) else text


def _weights_only(text: str) -> str:
    weight = r"'weight': (?:np\.\w+\()?([^,})]+)"
    return re.sub(rf"(?m)\{{(?:.*?{weight})?.*\}}[ \t]*$", r"\1", text)


def _plain(cell: str) -> str:
    return cell[1:-1] if cell[0] in "'\"" else _weights_only(cell) if cell[0] == "{" else cell


def _csv(rows: Iterable[Iterable[str]]) -> str:
    file = io.StringIO()
    csv.writer(file, lineterminator="\n").writerows(rows)
    return file.getvalue()
