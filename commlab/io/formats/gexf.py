"""GEXF of any version. networkx accepts only some namespaces, and no mixed graphs."""

from contextlib import suppress
from dataclasses import replace
from xml.etree.ElementTree import Element

import numpy as np

from commlab.io.draft import Draft
from commlab.io.formats.records import Records
from commlab.io.formats.xml_elements import elements
from commlab.io.reading import Reading
from commlab.io.vocabulary import says_weight


def parse(text: str, reading: Reading) -> Draft:
    records = Records(reading)
    titles: dict[str, dict[str, str]] = {"node": {}, "edge": {}}
    defaults: dict[str, dict[str, str]] = {"node": {}, "edge": {}}
    edge_type = "undirected"
    for element, line in elements(text, whole={"attributes", "node", "edge"}, bare={"graph"}):
        if element.tag == "edge":
            values = _values(element, ("id", "weight"), titles["edge"], defaults["edge"])
            records.directed |= element.get("type", edge_type) == "directed"
            records.add_edge(element.get("source", ""), element.get("target", ""), values, line)
        elif element.tag == "node":
            values = _values(element, ("label",), titles["node"], defaults["node"])
            if (position := element.find("position")) is not None:
                values |= {axis: position.get(axis, "") for axis in "xy"}
            records.add_node(element.get("id") or f"line {line}", values)
        elif element.tag == "attributes":
            owner = "edge" if element.get("class") == "edge" else "node"
            for attribute in element.iter("attribute"):
                key = attribute.get("id", "")
                titles[owner][key] = "weight" if key == "weight" else attribute.get("title") or key
                if default := attribute.findtext("default"):
                    defaults[owner][titles[owner][key]] = default
        else:
            edge_type = element.get("defaultedgetype", edge_type)
            if element.get("mode") == "dynamic":
                reading.notes.append(
                    "The network changes over time, and all periods were joined: "
                    "a link's weights add up, and an attribute keeps its last value."
                )
    draft = records.draft()
    # The format itself sets a weight of 1 where none is given.
    return draft if draft.weight is None else replace(draft, weight=np.nan_to_num(draft.weight, nan=1.0))


def _values(
    owner: Element, own: tuple[str, ...], titles: dict[str, str], defaults: dict[str, str]
) -> dict[str, str]:
    given: dict[str, str] = {}
    for entry in owner.iter("attvalue"):
        key, value = entry.get("for") or entry.get("id", ""), entry.get("value", "")
        name = titles.get(key, key)
        if name in given and owner.tag == "edge" and says_weight(name):
            with suppress(ValueError):  # Text in place of a number is reported with all other weights.
                value = repr(float(given[name]) + float(value))
        given[name] = value
    stated = {name: owner.attrib[name] for name in own if owner.get(name)}
    return defaults | (stated | given if owner.tag == "edge" else given | stated)
