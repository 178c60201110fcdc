"""A network together with everything that a person has made of it."""

from dataclasses import dataclass, replace

from commlab.graph import Graph
from commlab.partition import Partition
from commlab.text import unique_names


@dataclass(frozen=True, eq=False)
class Study:
    graph: Graph
    partitions: tuple[Partition, ...] = ()  # Their titles are unique.
    shown: str | None = None  # The title of the partition on show.
    layout: str = "force"
    layout_seed: int = 0
    recipe: tuple[tuple[str, str], ...] = ()  # Link parameters that rebuild a sample or generated network.
    code: tuple[str, ...] = ()  # Lines of Python that rebuild `graph`.

    @property
    def partition(self) -> Partition | None:
        return self.titled(self.shown)

    def titled(self, title: str | None) -> Partition | None:
        return next((each for each in self.partitions if each.title == title), None)

    def twin_of(self, partition: Partition) -> Partition | None:
        """The listed partition with the same groups from the same origin, if any."""
        same = (each for each in self.partitions if each.fingerprint == partition.fingerprint)
        return next((each for each in same if _origin(each) == _origin(partition)), None)

    def with_partition(self, partition: Partition, show: bool = True) -> "Study":
        """Add a partition. One that is already listed stays as it is, with its names and colours."""
        if listed := self.twin_of(partition):
            return replace(self, shown=listed.title) if show and listed.title != self.shown else self
        title = unique_names([*(each.title for each in self.partitions), partition.title])[-1]
        partitions = (*self.partitions, replace(partition, title=title))
        return replace(self, partitions=partitions, shown=title if show or not self.shown else self.shown)

    def joined_by(self, other: "Study") -> "Study":
        """With the partitions of another study of this network added, and showing what that one shows."""
        joined = replace(self, layout=other.layout, layout_seed=other.layout_seed)
        for partition in other.partitions:
            joined = joined.with_partition(partition, show=partition.title == other.shown)
        return joined

    def with_changed(self, title: str, partition: Partition | None) -> "Study":
        """Put `partition` in place of the one with this title, or remove that one if it is None."""
        if partition is not None:
            others = [each.title for each in self.partitions if each.title != title]
            partition = replace(partition, title=unique_names([*others, partition.title])[-1])
        changed = (partition if each.title == title else each for each in self.partitions)
        partitions = tuple(each for each in changed if each is not None)
        successor = partition or (partitions[-1] if partitions else None)
        shown = self.shown if self.shown != title else successor.title if successor else None
        return replace(self, partitions=partitions, shown=shown)


def _origin(partition: Partition) -> object:
    return (partition.method, dict(partition.settings)) if partition.method else partition.title
