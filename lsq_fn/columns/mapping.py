"""A function of arrays, applied to each chunk of columns, of points or of values."""

import os
from collections.abc import Callable, Iterable, Sequence, Set
from itertools import starmap
from operator import length_hint
from typing import TypeVar

from returns.maybe import Maybe, Nothing, Some
from returns.pipeline import is_successful

from lsq_fn.columns.column import Column, Values
from lsq_fn.columns.rows import (
    CHUNK,
    Chunk,
    Missing,
    checked,
    chunk_at,
    chunks,
    ready,
    require_policy,
    side_by_side,
)
from lsq_fn.columns.sample import Sample, coordinates
from lsq_fn.exact import Array, Observations
from lsq_fn.geometry import Point
from lsq_fn.plumbing import attempt

T = TypeVar("T")

POINTS = 2**13  # taken apart at once: their numbers stay in a core's cache
MIN_THREADED = 24 * CHUNK  # below three million rows, threads cost what they gain
MAX_THREADS = 4  # each needs its own scratch space, and they all queue for the GIL between NumPy calls


def map_complete_rows(
    function: Callable[[Observations[Array]], T],
    x: Column,
    y: Column,
    weights: Column | None,
    missing: Missing,
) -> Iterable[T]:
    """For x, y and perhaps weights, without the rows that are masked, dropped or of zero weight."""
    require_policy(missing)
    if weights is None and (arrays := ready(x, y)):
        return [function(Observations(*arrays))]
    sources = side_by_side({"x": x, "y": y} if weights is None else {"x": x, "y": y, "weights": weights})

    def of_chunk(start: int, chunk: Chunk) -> T:
        rows = checked(chunk, start, missing)
        return function(Observations(*(rows if weights is None else rows.weighed()).complete()))

    # Lists hold the GIL while they are converted, and iterators may belong to their thread.
    if length_hint(sources["x"]) >= MIN_THREADED and all(hasattr(s, "__array__") for s in sources.values()):
        return _in_threads(lambda start: of_chunk(start, chunk_at(sources, start)[1]), len(sources["x"]))
    return starmap(of_chunk, chunks(sources))


def map_points(function: Callable[[Observations[Array]], T], points: Sequence[Point]) -> Iterable[T]:
    """For the x and y of points."""
    if isinstance(points, Sample):
        return map_complete_rows(function, points.x, points.y, None, "fail")
    return (
        function(Observations(*coordinates(points[at : at + POINTS])))
        for at in range(0, len(points) or 1, POINTS)
    )


def map_values(function: Callable[[Array], T], column: Values) -> Maybe[list[T]]:
    """For one column; `Nothing` if a value is missing or infinite."""
    results = []
    for start, chunk in chunks(side_by_side({"column": iter(column) if isinstance(column, Set) else column})):
        # Only around the check: what the caller's iterator raises is no gap.
        if not is_successful(rows := attempt(checked, chunk, start, "fail")):
            return Nothing
        results.append(function(*rows.unwrap().complete()))
    return Some(results)


def thread_count() -> int:
    """As many as the process may use, within `OMP_NUM_THREADS`."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    limit = os.environ.get("OMP_NUM_THREADS", "").partition(",")[0].strip()
    return max(1, min(cores, MAX_THREADS, int(limit) if limit.isdecimal() else cores))


def _in_threads(function: Callable[[int], T], length: int) -> Iterable[T]:
    """`map` over the chunks' positions, in order. No thread outlives it, so forking stays safe."""
    from concurrent.futures import ThreadPoolExecutor  # slow to import, and seldom needed

    starts, count = range(0, length, CHUNK), thread_count()
    if count == 1:
        return map(function, starts)
    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(function, starts))
