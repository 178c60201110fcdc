"""Files in and out. `docs/files.md` describes the formats and the rules of reading."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from commlab.graph import Graph
    from commlab.io.source import FileLike


def read(file: FileLike, /, **keywords: Any) -> Graph:
    """The network in a file: a path, an open binary file, or bytes (with `name=` for a title).

    Keywords override what is inferred; `commlab.io.reading.Options` lists them. A file that can be read
    in several ways raises `ChoiceNeeded`, whose `choices` hold the keywords for each way.
    """
    from commlab.io.network import examine

    return examine(file, **keywords).result()
