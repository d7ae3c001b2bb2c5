"""`map` on several cores, with plain threads that end before it returns."""

import os
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from threading import Thread
from typing import TypeVar

A = TypeVar("A")
T = TypeVar("T")

MAX_THREADS = 4  # each needs its own scratch space, and they all queue for the GIL between NumPy calls


def thread_count() -> int:
    """How many threads should work, the caller's among them: one for each core, within `OMP_NUM_THREADS`."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    count = min(cores or 1, MAX_THREADS)
    limit = os.environ.get("OMP_NUM_THREADS", "").partition(",")[0].strip()  # "4,2" is for nested threads
    return max(1, min(count, int(limit))) if limit.isdecimal() else count


def map_in_threads(function: Callable[[A], T], items: Sequence[A]) -> list[T]:
    """Like `list(map(function, items))`, in its results and in the error that it raises.

    The caller and the other threads all take their next item from one queue, in order, and an item that
    has been taken is always finished. An error empties the queue. Every earlier item has been taken by
    then, so the earliest error that was recorded is the one that a single thread would have met.

    A `ThreadPoolExecutor` would leave the caller idle, and refuses work once the main thread has ended.

    >>> map_in_threads(abs, [-1, 2, -3])
    [1, 2, 3]
    """
    waiting = deque(range(len(items)))  # its `popleft` and `clear` are thread-safe
    results: dict[int, T] = {}
    errors: dict[int, BaseException] = {}

    def work(errors_to_record: type[BaseException]) -> None:
        while True:
            try:
                position = waiting.popleft()
            except IndexError:
                return
            try:
                results[position] = function(items[position])
            except errors_to_record as error:
                errors[position] = error
                waiting.clear()

    helpers = [Thread(target=work, args=[BaseException]) for _ in range(min(thread_count(), len(items)) - 1)]
    try:
        with suppress(RuntimeError):  # where no thread can be started, the caller does all the work
            for helper in helpers:
                helper.start()
        work(Exception)  # a KeyboardInterrupt is not held back
    finally:
        waiting.clear()
        for helper in helpers:
            if helper.is_alive():
                helper.join()
    if errors:
        raise errors[min(errors)]
    return [results[position] for position in range(len(items))]
