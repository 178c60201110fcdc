"""How much commlab reads. Each is checked before the memory for it is taken."""

from dataclasses import dataclass

from commlab.errors import CommlabError


@dataclass(frozen=True)
class Limit:
    most: int
    unit: str
    remedy: str = "Open a part of it instead."

    def check(self, amount: float) -> None:
        if amount > self.most:
            raise self.refusal()

    def refusal(self) -> CommlabError:
        return CommlabError(f"The file is past the limit of {self.most:,} {self.unit}. {self.remedy}")


MEGABYTE = 2**20
SIZE = Limit(500, "MB, unpacked")
NODES = Limit(5_000_000, "nodes")
RECORDS = Limit(10_000_000, "links or rows")
CELLS = Limit(100_000_000, "cells", "Save it as an edge list with only the columns you need.")
COLUMNS = Limit(20_000, "columns", "Save it as an edge list, with one link in each row.")
NESTING = Limit(100, "levels of nesting", "Export it again without nested groups.")
ARCHIVES = Limit(3, "archives inside one another", "Unpack it first.")
