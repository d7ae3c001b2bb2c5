"""Threads for large arrays. Exact sums make the result the same for any number of them."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

MAX_THREADS = 4  # each needs its own scratch space, and they all queue for the GIL between NumPy calls


def thread_count() -> int:
    """As many as the process may use, within `OMP_NUM_THREADS`."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    limit = os.environ.get("OMP_NUM_THREADS", "").partition(",")[0].strip()
    return max(1, min(cores, MAX_THREADS, int(limit) if limit.isdecimal() else cores))


def map_in_threads(function: Callable[[int], T], starts: Sequence[int]) -> list[T]:
    """`map`, with results and the first error in order. No thread outlives it, so forking stays safe."""
    with ThreadPoolExecutor(thread_count()) as pool:
        return list(pool.map(function, starts))
