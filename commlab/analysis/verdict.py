"""A check's answer, in plain words."""

from typing import Literal, NamedTuple


class Verdict(NamedTuple):
    tone: Literal["good", "mixed", "poor"]  # How well the partition comes out of the check.
    headline: str
    detail: str

    def __str__(self) -> str:
        return f"{self.headline} {self.detail}"
