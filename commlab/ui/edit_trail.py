"""The editor's steps, for undo and redo."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from commlab.partition import Partition

MOST_STEPS = 500
MOST_LABELS = 20_000_000  # In all steps together.


class Step(NamedTuple):
    partition: Partition
    account: str = ""  # What was done to reach it.


@dataclass(frozen=True)
class Trail:
    done: tuple[Step, ...]  # The last is the present.
    undone: tuple[Step, ...] = ()  # The first is the next to redo.

    @property
    def present(self) -> Step:
        return self.done[-1]

    def then(self, step: Step) -> "Trail":
        room = min(MOST_STEPS, max(MOST_LABELS // len(step.partition.labels), 2))
        return Trail((*self.done, step)[-room:])

    def undo(self) -> "Trail":
        return Trail(self.done[:-1], (self.present, *self.undone)) if len(self.done) > 1 else self

    def redo(self) -> "Trail":
        return Trail((*self.done, self.undone[0]), self.undone[1:]) if self.undone else self

    def arriving_at(self, partition: Partition) -> "Trail":
        """This trail if it leads to `partition`, else a new one. A renaming elsewhere is a step."""
        present = self.present.partition
        if partition.fingerprint != present.fingerprint or partition.title != present.title:
            return Trail((Step(partition),))
        if (partition.group_names, partition.group_colours) != (present.group_names, present.group_colours):
            return self.then(Step(partition, "Changed names or colours."))
        return self

    def titled(self, title: str) -> "Trail":
        """Every step under the title that the edited partition is kept by."""
        done, undone = (
            tuple(step._replace(partition=replace(step.partition, title=title)) for step in steps)
            for steps in (self.done, self.undone)
        )
        return Trail(done, undone)
