"""Thirty tabs work through the samples while one more runs a long sweep. All share this machine's cores."""

import heapq
import random
import time
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.app.driving import control, nav, server, start_timing, visitor
from commlab.generators.samples import SAMPLES

STUDENTS = 30
MINUTES = 3
PAUSE_SECONDS = (5, 15)  # Between one student's clicks.
LONG_SWEEP = "benchmark?methods.planted=leiden&sweep.repeats=1000&steps.planted.mixing=20"
COURSE = (
    nav("Communities"),
    control("Groups, names", "tab"),
    nav("Merge steps"),
    control("Next"),
    control("Jump to best"),
    nav("Block models"),
    nav("Compare"),
    nav("Check"),
    control("Take Q apart", "tab"),
    nav("Network"),
)


def run(browser: Any, folder: Path) -> None:
    samples = [list(SAMPLES)[index % len(SAMPLES)] for index in range(STUDENTS)]
    with server() as (url, process):
        students = [visitor(browser, url).open(f"?sample={sample}") for sample in samples]
        lecturer = visitor(browser, url).open(LONG_SWEEP)
        control("Run the sweep")(lecturer.page).click()
        memory = _work(students, process)
        seconds = np.concatenate([each.page.evaluate("timings") for each in students]) / 1000
        assert control("Cancel")(lecturer.page).is_visible(), "the sweep ended too soon to count"
        for student, sample in zip(students, samples, strict=True):
            assert SAMPLES[sample].title in student.page.locator(".st-key-top_bar").inner_text()
        errors = sum(
            len(each.problems) + each.page.get_by_test_id("stException").count() for each in students
        )
        for person in (*students, lecturer):
            person.page.context.close()
        time.sleep(8)
        idle = process.cpu_percent(2)
    middle, slow = np.quantile(seconds, [0.5, 0.95])
    print(f"{len(seconds)} clicks: median {middle:.2f} s, 95% within {slow:.2f} s; {errors} errors.")
    print("Each tab still shows its own network.")
    print("The server's memory each half minute, in MB:", ", ".join(f"{each:.0f}" for each in memory))
    print(
        f"Ten seconds after the tabs closed, the sweep's among them, the server used {idle:.0f}% of a core."
    )


def _work(students: list[Any], process: Any) -> list[float]:
    """Each student clicks on through the course. Returns the server's memory as time goes by."""
    rng, start = random.Random(0), time.monotonic()
    due = sorted((rng.uniform(0, PAUSE_SECONDS[1]), index, 0) for index in range(len(students)))
    memory: list[float] = []
    while due[0][0] < 60 * MINUTES:
        moment, index, step = heapq.heappop(due)
        time.sleep(max(start + moment - time.monotonic(), 0))
        page = students[index].page
        if page.evaluate("timings.length") == step:  # Nobody clicks on before the page has answered.
            start_timing(page)
            COURSE[step % len(COURSE)](page).dispatch_event("click")
            step += 1
        heapq.heappush(due, (time.monotonic() - start + rng.uniform(*PAUSE_SECONDS), index, step))
        if moment >= 30 * (len(memory) + 1):
            memory.append(process.memory_info().rss / 2**20)
    return memory
