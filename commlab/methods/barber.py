"""Barber's two-mode modularity, maximised by the Leiden search."""

import numpy as np

from commlab.graph import Graph
from commlab.methods import leiden
from commlab.methods.engines.leiden_search import maximise
from commlab.methods.engines.two_mass import modularity_network
from commlab.methods.record import USE_WEIGHTS, Found, Method, two_mode_only


def _run(graph: Graph, rng: np.random.Generator) -> Found:
    return Found(maximise(modularity_network(graph, barber=True), rng))


METHOD = Method(
    key="barber",
    title="Barber's modularity",
    explanation=(
        "Finds groups that hold nodes of both sides, with more links inside than chance would give. "
        "Chance here only ever links opposite sides, as the network itself does."
    ),
    citation=(
        "Barber (2007), Modularity and community detection in bipartite networks. "
        "doi:10.1103/PhysRevE.76.066102"
    ),
    run=_run,
    parameters=(USE_WEIGHTS,),
    seconds=leiden.METHOD.seconds,
    refusal=two_mode_only,
    objective=("barber",),
)
