"""Colours for two partitions, such that groups that answer to each other look alike."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import cycle

from commlab.analysis.comparison import Comparison
from commlab.figures.palette import PALETTE, group_colours
from commlab.partition import Partition


def matched_colours(comparison: Comparison) -> tuple[list[str], list[str]]:
    """One colour for each group of the first partition, and of the second. The user's own are kept."""
    first, second, pairs = comparison.first, comparison.second, comparison.pairs
    # A group that spans two sides has a partner on each, so it must be the one that lends its colour.
    if first.per_side and not second.per_side:
        return _lend(second, first, pairs[:, ::-1].tolist())[::-1]
    return _lend(first, second, pairs.tolist())


def spare_colours(used: Iterable[str]) -> Iterator[str]:
    """The palette without end, its least used colours first."""
    uses = Counter(used)
    return cycle(sorted(PALETTE, key=uses.__getitem__))


def _lend(lender: Partition, borrower: Partition, pairs: list[list[int]]) -> tuple[list[str], list[str]]:
    chosen = {one: borrower.group_colours[other] for one, other in pairs if other in borrower.group_colours}
    chosen |= lender.group_colours
    reserved = {*chosen.values(), *borrower.group_colours.values()} - {*lender.group_colours.values()}
    usual = group_colours(lender)
    spare = spare_colours([*usual, *reserved])
    lent = [
        chosen.get(group) or (next(spare) if colour in reserved else colour)
        for group, colour in enumerate(usual)
    ]
    borrowed = {other: lent[one] for one, other in pairs} | dict(borrower.group_colours)
    spare = spare_colours([*lent, *borrower.group_colours.values()])
    return lent, [borrowed.get(group) or next(spare) for group in range(borrower.n_groups)]
