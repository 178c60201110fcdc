"""Runs every kernel once, so that a new install compiles them before anyone has to wait.

`python -m commlab.warmup` prints each step as it begins, the most needed first.
"""

from collections.abc import Callable, Iterator
from functools import partial

from commlab.analysis.significance import significance
from commlab.generators import GENERATORS, generate
from commlab.generators.samples import sample
from commlab.layouts import layout
from commlab.methods import all_methods, detect, why_not


def steps() -> Iterator[tuple[str, Callable[[], object]]]:
    karate, women = sample("karate"), sample("southern-women")
    larger = generate("lfr", nodes=1500)
    for position, method in enumerate(all_methods()):
        for graph in (karate, women):
            if not why_not(method, graph):
                yield method.title, partial(detect, graph, method.key)
        if position == 0:
            yield "the layout of large networks", partial(layout, larger)
    for method in all_methods():  # Larger networks take other paths through some methods.
        if not why_not(method, larger) and method.seconds(larger) < 1:
            yield method.title, partial(detect, larger, method.key)
    yield "the checks", partial(significance, karate, "greedy")
    yield "the checks", partial(significance, sample("les-miserables"), "greedy", networks=20)
    for key in GENERATORS:
        yield "the generators", partial(generate, key)


if __name__ == "__main__":
    for title, run in steps():
        print(title, flush=True)
        run()
