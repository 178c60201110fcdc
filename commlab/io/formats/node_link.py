"""Node-link JSON, as d3, networkx, sigma.js, graphology, vis.js and Cytoscape write it."""

import json
import re
from typing import Any

from commlab.errors import CommlabError
from commlab.io import limits
from commlab.io.draft import Draft
from commlab.io.formats.records import Records
from commlab.io.reading import Reading
from commlab.io.vocabulary import named_ends

_ID_KEYS = ("id", "key", "name", "label")
_WRAPPERS = ("data", "attributes", "position", "metadata", "properties")


def parse(text: str, reading: Reading) -> Draft:
    records = Records(reading)
    document = _network_in(_loaded(text))
    options = document.get("options")
    records.directed = document.get("directed") is True or (
        isinstance(options, dict) and options.get("type") == "directed"
    )
    nodes = _nodes(document.get("nodes"))
    links = [_link(link) for link in _links(document)]
    has_ids = any(key.casefold() in ("id", "key") for node in nodes[:1] for key in node)
    keys = [_pop_id(node, position) for position, node in enumerate(nodes)]
    ends = {end for source, target, _ in links for end in (source, target)} - {""}
    by_position = dict(zip(map(str, range(len(keys))), keys, strict=True))
    # d3 refers to nodes by their place in the list.
    key_of = by_position if ends <= by_position.keys() and not (has_ids and ends <= set(keys)) else {}
    if len(set(keys)) < len(keys) and key_of:
        nodes = [{"label": key} | node for key, node in zip(keys, nodes, strict=True)]
        keys, key_of = list(by_position), {}
    for key, node in zip(keys, nodes, strict=True):
        records.add_node(key, node)
    for source, target, values in links:
        records.add_edge(key_of.get(source, source), key_of.get(target, target), values)
    return records.draft()


def _loaded(text: str) -> Any:
    text = re.sub(r"(?m)^[ \t]*(//|#).*", "", text)  # Comments are not JSON, but people add them.
    try:
        # Numbers stay as they were typed, since they may be names.
        return json.loads(text, parse_int=str, parse_float=str, parse_constant=str, strict=False)
    except RecursionError:
        raise limits.NESTING.refusal() from None
    except json.JSONDecodeError as error:
        raise CommlabError(
            f"Line {error.lineno} is not valid JSON: {error.msg}. Correct it there, or export the file again."
        ) from error


def _network_in(document: Any) -> dict[str, Any]:
    if isinstance(document, list):
        return {"links": document}
    document = {key.casefold(): value for key, value in document.items()}
    if document.keys() & {"links", "edges", "adjacency"}:
        return document
    for wrapper in ("elements", "graph", "data", "network"):
        if isinstance(inner := document.get(wrapper), dict) and inner.keys() & {"nodes", "links", "edges"}:
            return inner
    raise CommlabError('This JSON holds no list called "links" or "edges". Export it in node-link form.')


def _nodes(nodes: Any) -> list[dict[str, str]]:
    if isinstance(nodes, dict):
        return [_flat(node) | {"id": key} for key, node in nodes.items()]
    return [_flat(node) if isinstance(node, dict) else {"id": _text(node)} for node in _listed(nodes or [])]


def _links(document: dict[str, Any]) -> list[Any]:
    if "adjacency" in document:
        raise CommlabError("This JSON is in adjacency form. Export it in node-link form (node_link_data).")
    return _listed(document.get("links") or document.get("edges") or [])


def _listed(items: Any) -> list[Any]:
    if not isinstance(items, list):
        raise CommlabError("The nodes and links in this JSON are not lists. Export it in node-link form.")
    return items


def _link(link: Any) -> tuple[str, str, dict[str, str]]:
    if isinstance(link, list):
        link = dict(zip(("source", "target", "weight"), link, strict=False))
    values = _flat(link)
    keys = ["source", "target"]
    if "source" not in values and (ends := named_ends(list(values))):
        keys = [list(values)[end] for end in ends]
    values.pop("key", None)
    return values.pop(keys[0], ""), values.pop(keys[1], ""), values


def _flat(record: Any) -> dict[str, str]:
    if not isinstance(record, dict):
        return {}
    values: dict[str, str] = {}
    for key, value in record.items():
        if key in _WRAPPERS and isinstance(value, dict):
            values = {name: _text(each) for name, each in value.items() if each is not None} | values
        elif key in ("source", "target") and isinstance(value, dict):  # d3 puts the node itself there.
            values[key] = next((_text(value[name]) for name in _ID_KEYS if name in value), "")
        elif value is not None:
            values[key] = _text(value)
    return values


def _pop_id(node: dict[str, str], position: int) -> str:
    for wanted in _ID_KEYS:
        for key in node:
            if key.casefold() == wanted:
                return node.pop(key)
    return str(position)


def _text(value: Any) -> str:
    if isinstance(value, str):
        # JSON can spell half of a surrogate pair, which no table can hold.
        return value if value.isascii() else value.encode(errors="replace").decode()
    if isinstance(value, list):
        return ", ".join(_text(item) for item in value if not isinstance(item, list))
    return str(value).lower() if isinstance(value, bool) else ""
