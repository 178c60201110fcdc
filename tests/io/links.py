"""Networks in a form that tests can spell out."""

import commlab


def links(graph):
    """{"a-b": weight}, each pair in alphabetical order."""
    ends = zip(graph.source, graph.target, graph.weight.tolist(), strict=True)
    return {"-".join(sorted((graph.names[u], graph.names[v]))): weight for u, v, weight in ends}


def read_text(text, **keywords):
    return commlab.read(text.encode(), **keywords)
