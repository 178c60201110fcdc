"""What the JavaScript in `web/` is sent: its own source, and scenes as bytes."""

import json
import re
import zlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from commlab.figures.palette import NO_GROUP
from commlab.figures.scene import REFERENCE_SIZE, Scene
from commlab.graph import Graph

WEB = Path(__file__).parent / "web"
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(\w+\.js)";\n', re.MULTILINE)


@cache
def script(entry: str) -> str:
    """A module and all that it imports as one, so top-level names must differ between modules."""
    sources: dict[str, str] = {}

    def include(name: str) -> None:
        source = (WEB / name).read_text(encoding="utf-8")
        for imported in _IMPORT.findall(source):
            if imported not in sources:
                include(imported)
        sources[name] = _IMPORT.sub("", source)

    include(entry)
    return "\n".join(sources.values())


def styles(*names: str) -> str:
    return "\n".join((WEB / name).read_text(encoding="utf-8") for name in names)


def pack(content: dict[str, Any]) -> bytes:
    """A header's length, the header as JSON, then each array's raw bytes, all aligned to eight bytes."""
    arrays: list[dict[str, Any]] = []
    blocks: list[bytes] = []

    def without_arrays(value: Any, path: list[str | int]) -> Any:
        if isinstance(value, dict):
            return {name: without_arrays(part, [*path, name]) for name, part in value.items()}
        if isinstance(value, list):  # Long runs of names come as tuples, which need no search.
            return [without_arrays(part, [*path, index]) for index, part in enumerate(value)]
        if not isinstance(value, np.ndarray):
            return value
        offset = sum(map(len, blocks))
        arrays.append({"path": path, "type": value.dtype.name, "offset": offset, "length": value.size})
        blocks.extend([value.tobytes(), bytes(-value.nbytes % 8)])
        return None

    header = json.dumps({"content": without_arrays(content, []), "arrays": arrays}).encode()
    header += b" " * (-len(header) % 8)
    return b"".join([len(header).to_bytes(8, "little"), header, *blocks])


def picture_content(scenes: Sequence[Scene]) -> dict[str, Any]:
    """Scenes of one network, as `Viewer.show` takes them."""
    return {"network": _network(scenes[0].graph), "scenes": [_scene(scene) for scene in scenes]}


def _network(graph: Graph) -> dict[str, Any]:
    return {
        "id": graph.fingerprint,
        "names": graph.names,
        "source": graph.source,
        "target": graph.target,
        "degree": graph.degree.astype(np.int32),
        "side": None if graph.side is None else graph.side.astype(np.uint8),
        "sideNames": graph.side_names,
    }


def _scene(scene: Scene) -> dict[str, Any]:
    positions, widths = scene.positions.astype(np.float32).reshape(-1, 2), scene.edge_width
    is_uniform = bool(np.all(widths == widths[:1]))
    names, colours, sizes = zip(*scene.legend, strict=True) if scene.legend else ((), (), ())
    return {
        "title": scene.title,
        "layoutId": f"{scene.graph.fingerprint}-{zlib.crc32(positions.tobytes())}",
        "positions": positions,
        "extent": positions.max(axis=0, initial=0).tolist(),
        "referenceSize": REFERENCE_SIZE,
        "radius": scene.radius.astype(np.float32),
        "usualRadius": float(np.median(scene.radius)) if len(positions) else 1,
        "largestRadius": float(scene.radius.max(initial=0)),
        "edgeWidth": (widths[:1] if is_uniform else widths).astype(np.float32),  # Repeated as needed.
        "usualEdgeWidth": float(np.median(widths[:: len(widths) // 1000 + 1])) if len(widths) else 1,
        "group": scene.group.astype(np.int32),
        "groupNames": names,
        "groupSizes": np.array(sizes, np.int32),
        "colours": colours,
        "noGroup": NO_GROUP,
        "unknown": int(np.count_nonzero(scene.group < 0)) if scene.legend else 0,
        "marked": scene.marked.astype(np.uint8) if scene.marked.any() else None,
        "markedMeaning": scene.marked_meaning,
        "opacity": scene.opacity.astype(np.float32) if np.any(scene.opacity < 1) else None,
        "labelOrder": scene.label_order.astype(np.int32),
    }
