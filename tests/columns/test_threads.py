"""Threads change no result and no error, and end with the call."""

import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import lsq_fn as lsq
from lsq_fn.columns import map_complete_rows, threads
from lsq_fn.columns.mapping import MIN_THREADED
from lsq_fn.columns.reading import CHUNK
from lsq_fn.columns.threads import map_in_threads, thread_count

PATIENCE = 20  # seconds, so that a fault fails a test and does not hang it


@pytest.fixture(autouse=True)
def three_threads_that_do_not_linger(monkeypatch):
    monkeypatch.setattr(threads, "thread_count", lambda: 3)
    before = threading.active_count()
    yield
    assert threading.active_count() == before


def test_threads_change_nothing(monkeypatch):
    x, y = np.random.default_rng(0).normal(size=(2, MIN_THREADED + 7))
    y[[CHUNK + 1, CHUNK * 2]] = np.nan
    threaded = lsq.fit(x, y), lsq.fit(x, y, missing="drop")
    monkeypatch.setattr(threads, "thread_count", lambda: 1)
    assert threaded == (lsq.fit(x, y), lsq.fit(x, y, missing="drop"))
    assert f"y[{CHUNK + 1}]" in str(threaded[0].failure())


def test_the_caller_works_beside_the_other_threads():
    all_working = threading.Barrier(3, timeout=PATIENCE)

    def meet(chunk):
        all_working.wait()
        return threading.get_ident(), chunk.x[0]

    x = np.arange(6 * CHUNK)
    workers, firsts = zip(*map_complete_rows(meet, x, x, None, "fail"), strict=True)
    assert list(firsts) == x[::CHUNK].tolist()
    assert len(set(workers)) == 3
    assert threading.get_ident() in workers


def test_the_earliest_error_is_raised_even_if_it_comes_last():
    later_failed = threading.Event()
    started = []

    def fail(item):
        started.append(item)
        if item == 0:
            later_failed.wait(PATIENCE)
        later_failed.set()
        raise ValueError(f"item {item}")

    with pytest.raises(ValueError, match="item 0"):
        map_in_threads(fail, range(100))
    assert len(started) <= 3


def test_an_interrupt_is_raised_ahead_of_any_error():
    caller = threading.get_ident()
    all_working = threading.Barrier(3, timeout=PATIENCE)

    def fail(_):
        all_working.wait()
        raise KeyboardInterrupt if threading.get_ident() == caller else ValueError

    with pytest.raises(KeyboardInterrupt):
        map_in_threads(fail, range(100))


def test_where_no_thread_can_start_the_caller_does_the_work(monkeypatch):
    def refuse(_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert map_in_threads(str, range(3)) == ["0", "1", "2"]


def test_in_a_thread_that_outlives_the_main_one():
    program = f"""
import threading, numpy as np, lsq_fn as lsq
def late():
    threading.main_thread().join()
    x = np.arange({MIN_THREADED})
    print(lsq.fit(x, 2 * x).unwrap().slope)
threading.Thread(target=late).start()
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout == "2.0\n", done.stderr


@pytest.mark.parametrize("setting", ["1", "1,4", "0", "many", "", "999"])
def test_the_thread_limit(setting, monkeypatch):
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    unlimited = thread_count()
    monkeypatch.setenv("OMP_NUM_THREADS", setting)
    assert thread_count() == (1 if setting in ("1", "1,4", "0") else unlimited)


def test_threads_share_nothing():
    tables = np.random.default_rng(0).normal(size=(8, 2, 40_000))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda table: lsq.fit(*table), tables)) == [lsq.fit(*table) for table in tables]
