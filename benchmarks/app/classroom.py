"""Thirty tabs work through the samples while one more runs a long sweep.

Thirty browsers need ten times the processor that their server does. So the class meets twice: with all its
browsers on this machine, and as the server sees it when students have computers of their own.
"""

import heapq
import random
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.app.driving import control, nav, server, start_timing, timed, visitor
from benchmarks.app.remote_tab import Action, Recorder, RemoteTab
from commlab.generators.samples import SAMPLES

STUDENTS = 30
SECONDS = 180
BRISK, STEADY = (5, 15), (15, 45)  # Seconds between one student's clicks.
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
OWN_SAMPLE = [list(SAMPLES)[index % len(SAMPLES)] for index in range(STUDENTS)]


def run(browser: Any, folder: Path) -> None:
    print(
        "| Browsers | Pause | Clicks | Median | 95% within | Errors | Server's MB, each 30 s | Busy after |"
    )
    print("|---" * 8 + "|")
    for where, meet, pause in (
        ("elsewhere", _remote_class, BRISK),
        ("on the server", _local_class, STEADY),
        ("on the server", _local_class, BRISK),
    ):
        with server() as (url, process), ThreadPoolExecutor() as watchers:
            with meet(browser, url, pause) as work, _long_sweep(browser, url):
                memory = watchers.submit(_megabytes, process)
                seconds, errors = work()
            time.sleep(8)  # By now the sweep, whose tab has closed, must have stopped.
            busy = process.cpu_percent(2)
        middle, slow = np.quantile(seconds, [0.5, 0.95])
        times = f"{pause[0]}–{pause[1]} s | {len(seconds)} | {middle:.2f} s | {slow:.2f} s"
        print(f"| {where} | {times} | {errors} | {memory.result()} | {busy:.0f}% |", flush=True)


@contextmanager
def _long_sweep(browser: Any, url: str) -> Iterator[None]:
    page = visitor(browser, url).open(LONG_SWEEP).page
    control("Run the sweep")(page).click()
    yield
    assert control("Cancel")(page).is_visible(), "the sweep ended too soon to count"
    page.context.close()


def _megabytes(process: Any) -> str:
    sizes = []
    for _ in range(SECONDS // 30):
        time.sleep(30)
        sizes.append(f"{process.memory_info().rss / 2**20:.0f}")
    return ", ".join(sizes)


@contextmanager
def _local_class(browser: Any, url: str, pause: tuple[int, int]) -> Iterator[Any]:
    """Timed from the click to the painted result."""
    students = [visitor(browser, url).open(f"?sample={sample}") for sample in OWN_SAMPLE]

    def work() -> tuple[Any, int]:
        _click_on([each.page for each in students], pause)
        for student, sample in zip(students, OWN_SAMPLE, strict=True):
            assert SAMPLES[sample].title in student.page.locator(".st-key-top_bar").inner_text()
        errors = sum(
            len(each.problems) + each.page.get_by_test_id("stException").count() for each in students
        )
        return np.concatenate([each.page.evaluate("timings") for each in students]) / 1000, errors

    yield work
    for student in students:
        student.page.context.close()


def _click_on(pages: list[Any], pause: tuple[int, int]) -> None:
    rng, start = random.Random(0), time.monotonic()
    due = sorted((rng.uniform(0, pause[1]), index) for index in range(len(pages)))
    steps = [0] * len(pages)
    while due[0][0] < SECONDS:
        moment, index = heapq.heappop(due)
        time.sleep(max(start + moment - time.monotonic(), 0))
        page = pages[index]
        if page.evaluate("timings.length") == steps[index]:  # Nobody clicks on before the page has answered.
            start_timing(page)
            COURSE[steps[index] % len(COURSE)](page).dispatch_event("click")
            steps[index] += 1
        heapq.heappush(due, (time.monotonic() - start + rng.uniform(*pause), index))
    for page, step in zip(pages, steps, strict=True):  # The slowest clicks count too.
        page.wait_for_function(f"timings.length == {step}", polling=200)


@contextmanager
def _remote_class(browser: Any, url: str, pause: tuple[int, int]) -> Iterator[Any]:
    """Timed from the request to the last of the server's answer."""
    courses = {sample: _recorded_course(browser, url, sample) for sample in set(OWN_SAMPLE)}
    tabs = [RemoteTab(url) for _ in range(STUDENTS)]

    def study(index: int) -> list[float]:
        rng, end = random.Random(index), time.monotonic() + SECONDS
        arrival, *course = courses[OWN_SAMPLE[index]]
        seconds = [tabs[index].play(arrival)]  # All thirty at once.
        while time.monotonic() + (wait := rng.uniform(*pause)) < end:
            time.sleep(wait)
            seconds.append(tabs[index].play(course[(len(seconds) - 1) % len(course)]))
        return seconds[1:]

    def work() -> tuple[Any, int]:
        with ThreadPoolExecutor(STUDENTS) as students:
            seconds = np.concatenate(list(students.map(study, range(STUDENTS))))
        return seconds, sum(tab.errors for tab in tabs)

    yield work
    for tab in tabs:
        tab.socket.close()


def _recorded_course(browser: Any, url: str, sample: str) -> list[Action]:
    student = visitor(browser, url)
    recorder = Recorder(student.page)
    steps = [partial(student.open, f"?sample={sample}")]
    steps += [partial(timed, student.page, target(student.page).click) for target in COURSE]
    actions = [recorder.record(step) for step in steps]
    student.page.context.close()
    return actions
