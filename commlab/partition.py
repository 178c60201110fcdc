"""A division of a network's nodes into groups: found, known, uploaded or made by hand."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from commlab.arrays import Ints, frozen
from commlab.errors import CommlabError
from commlab.history import History
from commlab.text import counted


@dataclass(frozen=True, eq=False, repr=False)
class Partition:
    """Groups are numbered from 0, largest first until edited. A node of unknown group has -1."""

    labels: Ints
    title: str = "Partition"
    scores: Mapping[str, float] = field(default_factory=dict)  # Keys: see `commlab.scores.catalogue`.
    notes: tuple[str, ...] = ()
    method: str | None = None  # The key of the method that found it.
    settings: Mapping[str, Any] = field(default_factory=dict)  # With `method`, the call that repeats it.
    per_side: bool = False  # Each group lies on one side of a two-mode network.
    history: History | None = None
    details: Mapping[str, NDArray[Any]] = field(default_factory=dict)  # A method's own numeric arrays.
    group_names: Mapping[int, str] = field(default_factory=dict)  # Only those that were given one.
    group_colours: Mapping[int, str] = field(default_factory=dict)  # Likewise, as "#rrggbb".

    def __post_init__(self) -> None:
        object.__setattr__(self, "labels", frozen(self.labels, np.int64))

    def __repr__(self) -> str:
        return f"<Partition {self.title!r}: {counted(self.n_groups, 'group')}>"

    @cached_property
    def sizes(self) -> Ints:
        return frozen(np.bincount(self.labels[self.labels >= 0]), np.int64)

    @property
    def n_groups(self) -> int:
        return len(self.sizes)

    @cached_property
    def fingerprint(self) -> str:
        """Equal for equal labels: a key for caches."""
        return hashlib.sha256(self.labels.tobytes()).hexdigest()

    def group_name(self, group: int) -> str:
        """What people see. The number is the label, so that pictures agree with downloads and Python."""
        return "Unknown" if group < 0 else self.group_names.get(group, f"Group {group}")


def checked_partition(partition: Any) -> Partition:
    if not isinstance(partition, Partition):
        raise CommlabError("Give a commlab.Partition, such as the result of commlab.detect.")
    return partition
