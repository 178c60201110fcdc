"""Each node's most probable group under a two-mode planted-partition model."""

from dataclasses import replace

import numpy as np

from commlab.graph import Graph
from commlab.methods.engines.planted_model import in_observations
from commlab.methods.engines.posterior_search import best_supported, consult
from commlab.methods.leiden import improve
from commlab.methods.record import USE_WEIGHTS, Found, Method, two_mode_only
from commlab.text import counted

_FINAL_EFFORT = 3
_SURE = 0.8
_LEAST_WEIGHT = 1e-12  # Relative to the heaviest link; it keeps products of strengths in range.


def _run(graph: Graph, rng: np.random.Generator) -> Found:
    linked = graph.degree > 0
    core = graph if linked.all() else graph.with_nodes(linked)
    core = replace(core, weight=np.sqrt(np.maximum(core.weight / core.weight.max(), _LEAST_WEIGHT)))
    start = improve(core, np.arange(core.n_nodes), rng, barber=True)
    core = in_observations(core, start)
    verdict = consult(core, best_supported(core, start, rng).labels, rng, _FINAL_EFFORT)

    labels, certainty = np.arange(graph.n_nodes) + graph.n_nodes, np.ones(graph.n_nodes)
    labels[linked], certainty[linked] = verdict.labels, verdict.certainty
    notes = []
    if verdict.labels.max() == 0:
        notes.append(
            "No division explains the links better than chance does, so all linked nodes form one group. "
            "Barber's modularity will divide the network regardless."
        )
    elif verdict.evidence < 0:
        notes.append("These groups describe the network, but there are too few links to rule out chance.")
    if unsure := int(np.count_nonzero(certainty < _SURE)):
        notes.append(f"For {counted(unsure, 'node')}, the group shown is less than {_SURE:.0%} probable.")
    if graph.is_weighted:
        notes.append("Weights counted by their square roots, so that a few heavy links cannot decide alone.")
    return Found(labels, notes=tuple(notes), details={"certainty": certainty})


METHOD = Method(
    key="posterior",
    title="Most probable groups",
    explanation=(
        "Averages over many divisions that fit the links well, and puts each node in the group that it joins "
        "most often. Groups hold nodes of both sides, and their number is the one with the most evidence."
    ),
    citation=(
        "commlab's own method: Gibbs sampling of a degree-corrected planted partition (Karrer and Newman "
        "2011), started from Barber's modularity (2007)."
    ),
    run=_run,
    parameters=(USE_WEIGHTS,),
    seconds=lambda graph: 0.06 + 6e-6 * graph.n_edges,
    refusal=two_mode_only,
    objective=("barber",),
)
