"""A network in one sentence."""

import numpy as np

from commlab.graph import Graph
from commlab.text import counted, listed, number


def network_summary(graph: Graph) -> str:
    """What kind of network this is, and whatever in it might surprise."""
    if graph.n_edges == 0:
        return "This network has no edges." if graph.n_nodes else "This network is empty."
    components = int(graph.component.max()) + 1
    facts = [
        counted(components, "connected piece"),
    ]
    for noun, found in (("isolated node", graph.degree == 0), ("self-loop", graph.loop_weight > 0)):
        if found.any():
            facts.append(counted(int(np.count_nonzero(found)), noun))
    facts.append(f"a total weight of {number(graph.total_weight)}" if graph.is_weighted else "no weights")
    if graph.side is None:
        return f"This network has {listed(facts)}."
    first, second = (f"{len(graph.side_nodes(side)):,} {graph.side_names[side]}" for side in (0, 1))
    return f"This two-mode network links {first} (circles) to {second} (squares). It has {listed(facts)}."
