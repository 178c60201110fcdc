import pytest

from commlab.progress import Cancelled, Watcher, parallel_map, report, watched_by


@pytest.mark.parametrize("threads", ["1", "3"])
def test_maps_keep_their_order_and_nest(monkeypatch, threads):
    monkeypatch.setenv("COMMLAB_THREADS", threads)
    with watched_by(watcher := Watcher()):
        sums = list(parallel_map(lambda n: sum(parallel_map(abs, range(n))), range(6)))
    assert sums == [0, 0, 1, 3, 6, 10]
    assert watcher.fraction == 1


@pytest.mark.parametrize("threads", ["1", "3"])
def test_a_cancel_reaches_into_running_items(monkeypatch, threads):
    monkeypatch.setenv("COMMLAB_THREADS", threads)
    started = []

    def endless(item):
        started.append(item)
        while True:
            report()

    with watched_by(Watcher(lambda: bool(started))), pytest.raises(Cancelled):
        list(parallel_map(endless, range(100)))
    assert len(started) <= 3
