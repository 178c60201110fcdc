"""Guimerà's two-mode modularity M_B, maximised on each side by the Leiden search."""

import numpy as np
from scipy import sparse

from commlab.graph import Graph
from commlab.methods.engines.leiden_search import maximise
from commlab.methods.engines.two_mass import Network
from commlab.methods.record import USE_WEIGHTS, Found, Method, two_mode_only


def projection(incidence: sparse.csr_array) -> Network:
    """M_B of the rows in two-mass form: links count shared columns, and both masses are the strength."""
    share = incidence / incidence.sum()
    shared = sparse.csr_array(share @ share.T)
    shared.setdiag(0)
    shared.eliminate_zeros()
    strength = share.sum(axis=1)
    weight = shared.data / shared.data.sum() * 2
    return Network(
        shared.indptr.astype(np.uint32), shared.indices.astype(np.uint32), weight, strength, strength
    )


def _run(graph: Graph, rng: np.random.Generator) -> Found:
    labels = np.empty(graph.n_nodes, np.int64)
    incidence = graph.biadjacency()
    for side, matrix in enumerate((incidence, incidence.T.tocsr())):
        labels[graph.side_nodes(side)] = 2 * maximise(projection(matrix), rng) + side
    return Found(labels)


METHOD = Method(
    key="guimera",
    title="Guimerà's modularity",
    explanation=(
        "Groups the nodes of each side separately, putting together those that share more neighbours on "
        "the other side than chance would give."
    ),
    citation=(
        "Guimerà, Sales-Pardo and Amaral (2007), Module identification in bipartite and directed "
        "networks. doi:10.1103/PhysRevE.76.036102"
    ),
    run=_run,
    parameters=(USE_WEIGHTS,),
    seconds=lambda graph: 0.05 + 2e-7 * float(np.sum(graph.degree**2)),
    refusal=two_mode_only,
    per_side=True,
    objective=("guimera",),
)
