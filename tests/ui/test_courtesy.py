import pytest

from commlab.ui import courtesy


class Clock:
    now = rested = 0.0

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds
        self.rested += seconds


def share_at_rest(monkeypatch, is_click):
    """A job of 10,000 steps, each of 10 ms."""
    monkeypatch.setattr(courtesy, "time", clock := Clock())
    monkeypatch.setattr(courtesy, "_last_click", 0.0)
    for step in range(10_000):
        courtesy.give_way(job_started=0)
        clock.now += 0.01
        if is_click(step):
            courtesy.note_local_click()
    return clock.rested / clock.now


def test_clicks_at_the_start_of_a_job_do_not_slow_it(monkeypatch):
    assert share_at_rest(monkeypatch, lambda step: step < 150) == 0


def test_a_later_click_slows_it_for_a_moment(monkeypatch):
    assert 0.005 < share_at_rest(monkeypatch, lambda step: step == 5000) < 0.015


def test_no_number_of_clicks_stops_it(monkeypatch):
    assert share_at_rest(monkeypatch, lambda step: True) == pytest.approx(0.8, abs=0.01)
