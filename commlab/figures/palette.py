"""Group colours that people with colour blindness can tell apart, on light and dark backgrounds."""

from commlab.partition import Partition

# The first seven are Okabe and Ito's; the rest are from Paul Tol's schemes.
PALETTE = (
    "#0072b2",
    "#e69f00",
    "#009e73",
    "#cc79a7",
    "#56b4e9",
    "#d55e00",
    "#f0e442",
    "#882255",
    "#99ddcc",
    "#6644aa",
    "#999933",
    "#ffaabb",
)
NO_GROUP = "#9aa0a6"


def group_colours(partition: Partition) -> list[str]:
    """One colour for each group: the user's choice, else the palette's."""
    return [
        partition.group_colours.get(group, PALETTE[group % len(PALETTE)])
        for group in range(partition.n_groups)
    ]
