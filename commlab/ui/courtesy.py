"""A browser on the server's own computer needs its cores to paint, so long jobs give way after a click."""

import threading
import time

LONG_JOB_SECONDS = 2.0  # A job is never held up by the click that started it, nor when it is short.
PAINTING_SECONDS = 1.5
REST_FOR_WORK = 4  # However many clicks come, a job keeps a fifth of its speed.

_last_click = -float("inf")
_thread = threading.local()


def note_local_click() -> None:
    global _last_click
    _last_click = time.monotonic()


def give_way(job_started: float) -> None:
    """Call it often, from each thread of a job."""
    now = time.monotonic()
    painting = _last_click + PAINTING_SECONDS - now
    if painting > 0 and _last_click > job_started + LONG_JOB_SECONDS:
        time.sleep(min(painting, REST_FOR_WORK * (now - getattr(_thread, "resumed", now))))
    _thread.resumed = time.monotonic()
