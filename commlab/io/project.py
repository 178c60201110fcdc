"""Project files: a whole study in one zip archive. `docs/projects.md` describes the format."""

import json
import re
import zipfile
import zlib
from io import BytesIO
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray
from pyarrow import parquet

from commlab.errors import CommlabError
from commlab.graph import Graph
from commlab.history import History
from commlab.partition import Partition
from commlab.scores.catalogue import describe
from commlab.study import Study

SUFFIX = ".commlab"
FORMAT = "commlab project"
VERSION = 1
MOST_UNPACKED_BYTES = 2 * 1024**3

_GRAPH_ARRAYS = ("source", "target", "weight", "side", "truth", "coordinates")
_GRAPH_FIELDS = ("title", "names", "notes", "side_names", "truth_names", "truth_attribute")
_PARTITION_FIELDS = ("title", "notes", "method", "per_side")
_HISTORY_ARRAYS = ("kept", "absorbed", "quality")
_STUDY_FIELDS = ("shown", "layout", "layout_seed", "recipe", "code")
_SIGNS_OF_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, pa.ArrowException, EOFError, OSError, MemoryError, RuntimeError),
    *(LookupError, ValueError, TypeError, AttributeError),
)


def project_bytes(study: Study, compress: bool = True) -> bytes:
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:

        def add(name: str, content: bytes) -> None:
            # A bare ZipInfo carries no date, so that equal studies give equal files.
            packing = zipfile.ZIP_DEFLATED if compress else zipfile.ZIP_STORED
            archive.writestr(zipfile.ZipInfo(name), content, packing, compresslevel=1)

        add("project.json", json.dumps(_description(study), default=np.generic.item).encode())
        add("attributes.parquet", _parquet_bytes(study.graph.attributes))
        for name, array in _arrays(study).items():
            content = BytesIO()
            np.save(content, array, allow_pickle=False)
            add(f"{name}.npy", content.getvalue())
    return buffer.getvalue()


def read_project(content: bytes) -> Study:
    try:
        with zipfile.ZipFile(BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED_BYTES:
                raise CommlabError("This project unpacks to more than the limit of 2 GB.")
            _require(archive.testzip() is None)  # Else a damaged name would pass for an absent array.
            description = json.loads(archive.read("project.json"))
            _require(description["format"] == FORMAT and description["version"] >= 1)
            if description["version"] > VERSION:
                raise CommlabError(
                    f"This project was saved by a newer commlab (format {description['version']}; "
                    f"this one reads up to {VERSION}). Update commlab to open it."
                )
            return _study(archive, description)
    except _SIGNS_OF_DAMAGE as error:
        raise CommlabError(
            "This file is damaged, or is not a commlab project. Try another copy of it."
        ) from error


def _description(study: Study) -> dict[str, Any]:
    def picked(record: object, names: tuple[str, ...]) -> dict[str, Any]:
        return {name: getattr(record, name) for name in names}

    partitions = [
        picked(each, _PARTITION_FIELDS)
        | {name: dict(getattr(each, name)) for name in ("scores", "settings", "group_names", "group_colours")}
        | {"details": list(each.details)}
        | {"history": None if each.history is None else picked(each.history, ("score", "divisive"))}
        for each in study.partitions
    ]
    whole = {"network": picked(study.graph, _GRAPH_FIELDS), "partitions": partitions}
    return {"format": FORMAT, "version": VERSION, **picked(study, _STUDY_FIELDS), **whole}


def _arrays(study: Study) -> dict[str, NDArray[Any]]:
    arrays = {f"network/{name}": getattr(study.graph, name) for name in _GRAPH_ARRAYS}
    for index, partition in enumerate(study.partitions):
        folder = f"partitions/{index}"
        arrays[f"{folder}/labels"] = partition.labels
        arrays |= {f"{folder}/details/{name}": array for name, array in partition.details.items()}
        arrays |= {f"{folder}/{name}": getattr(partition.history, name, None) for name in _HISTORY_ARRAYS}
    return {name: array for name, array in arrays.items() if array is not None}


def _parquet_bytes(attributes: pd.DataFrame) -> bytes:
    # Parquet holds one type in a column; a column of mixed types is kept as its text.
    mixed = [name for name, column in attributes.items() if "mixed" in pd.api.types.infer_dtype(column)]
    return attributes.astype(dict.fromkeys(mixed, "string")).to_parquet(index=False)


def _study(archive: zipfile.ZipFile, description: dict[str, Any]) -> Study:
    graph = _graph(archive, description["network"])
    partitions = tuple(
        _partition(archive, f"partitions/{index}", fields, graph)
        for index, fields in enumerate(description["partitions"])
    )
    study = Study(graph, partitions, **{name: _as_tuples(description[name]) for name in _STUDY_FIELDS})
    _require(study.shown is None or study.partition is not None)
    return study


def _graph(archive: zipfile.ZipFile, fields: dict[str, Any]) -> Graph:
    present = [name for name in _GRAPH_ARRAYS if f"network/{name}.npy" in archive.namelist()]
    table = parquet.ParquetFile(BytesIO(archive.read("attributes.parquet")))
    n_nodes = len(fields["names"])
    _require(table.metadata.num_rows in (0, n_nodes))
    values = {name: _as_tuples(fields[name]) for name in _GRAPH_FIELDS}
    values |= {name: _array(archive, f"network/{name}") for name in present}
    graph = Graph(attributes=table.read().to_pandas(), **values)
    # Kernels index by these arrays without checking, so a wrong number must not get past here.
    _require(set(map(type, graph.names)) <= {str} and len(set(graph.names)) == n_nodes)
    _require(graph.source.shape == graph.target.shape == graph.weight.shape == (graph.n_edges,))
    _require(np.all((graph.source >= 0) & (graph.source <= graph.target) & (graph.target < n_nodes)))
    _require(np.all(np.diff(graph.source.astype(np.int64) << 32 | graph.target) > 0))
    _require(np.all((graph.weight > 0) & np.isfinite(graph.weight)) and len(graph.attributes) == n_nodes)
    _require(graph.truth is None or graph.truth.shape == (n_nodes,))
    _require(graph.coordinates is None or graph.coordinates.shape == (n_nodes, 2))
    if graph.side is not None:
        _require(graph.side.shape == (n_nodes,) and _within(graph.side, 0, 2) and len(graph.side_names) == 2)
        _require(np.all(graph.side[graph.source] != graph.side[graph.target]))
    return graph


def _partition(archive: zipfile.ZipFile, folder: str, fields: dict[str, Any], graph: Graph) -> Partition:
    history = None
    if fields["history"] is not None:
        kept, absorbed, quality = (_array(archive, f"{folder}/{name}") for name in _HISTORY_ARRAYS)
        history = History(graph.n_nodes, kept, absorbed, quality, **fields["history"])
        _check_history(history)
    partition = Partition(
        _array(archive, f"{folder}/labels"),
        history=history,
        scores={key: float(value) for key, value in fields["scores"].items() if describe(key, graph)},
        settings={name: _as_tuples(value) for name, value in fields["settings"].items()},
        details={name: _array(archive, f"{folder}/details/{name}") for name in fields["details"]},
        group_names={int(group): str(name) for group, name in fields["group_names"].items()},
        group_colours={int(group): colour for group, colour in fields["group_colours"].items()},
        **{name: _as_tuples(fields[name]) for name in _PARTITION_FIELDS},
    )
    _require(partition.labels.shape == (graph.n_nodes,) and _within(partition.labels, -1, graph.n_nodes))
    _require(all(re.fullmatch("#[0-9a-fA-F]{6}", colour) for colour in partition.group_colours.values()))
    return partition


def _check_history(history: History) -> None:
    steps = np.arange(len(history))
    _require(_within(history.kept, 0, history.n_nodes) and _within(history.absorbed, 0, history.n_nodes))
    _require(history.absorbed.shape == steps.shape and history.quality.shape == (len(steps) + 1,))
    absorbed_at = np.full(history.n_nodes, len(steps))
    absorbed_at[history.absorbed] = steps
    _require(np.all(absorbed_at[history.absorbed] == steps) and np.all(absorbed_at[history.kept] > steps))


def _array(archive: zipfile.ZipFile, name: str) -> NDArray[Any]:
    return np.load(BytesIO(archive.read(f"{name}.npy")), allow_pickle=False)


def _as_tuples(value: Any) -> Any:
    return tuple(map(_as_tuples, value)) if isinstance(value, list) else value


def _within(values: NDArray[Any], low: int, past: int) -> bool:
    return bool(np.all((values >= low) & (values < past)))


def _require(holds: Any) -> None:
    if not holds:
        raise ValueError("inconsistent project")
