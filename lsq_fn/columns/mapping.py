"""A function of arrays, applied to each chunk of columns, of points or of values."""

from collections.abc import Callable, Iterable, Sequence, Set
from contextlib import suppress
from functools import partial
from itertools import starmap
from operator import length_hint
from typing import TypeVar

from returns.maybe import Maybe, Nothing, Some
from returns.pipeline import is_successful

from lsq_fn.columns.reading import (
    CHUNK,
    Chunk,
    Column,
    Missing,
    NumericColumn,
    Values,
    check_rows,
    pair_columns,
    plain_observations,
    read_chunk,
    read_chunks,
    require_policy,
)
from lsq_fn.columns.sample import Sample, coordinates
from lsq_fn.columns.threads import map_in_threads
from lsq_fn.exact import Array, Observations
from lsq_fn.geometry import Point
from lsq_fn.plumbing import attempt

T = TypeVar("T")

POINTS_AT_ONCE = 2**13  # few enough that their numbers stay in a core's cache while they are taken apart
MAX_SHORT_CUT = 2**15  # with more rows, skipping the reading saves little, and one NaN wastes a whole sum
MIN_THREADED = 2**19  # with fewer rows, threads cost as much time as they save

_NOT_FINITE = (ValueError, OverflowError)  # what Python raises when NaN or infinity is made an integer


def map_complete_rows(
    function: Callable[[Observations[Array]], T],
    x: Column,
    y: Column,
    weights: Column | None,
    missing: Missing,
) -> Iterable[T]:
    """Apply a function to each chunk, without the rows that are masked, dropped or of zero weight.

    Looking for a NaN or an infinity would cost a tenth of a fit's time. So the function is often tried first
    on rows that have not been checked. If it meets such a number, it must raise `ValueError` or
    `OverflowError`, as `sums_of` does. The rows are then checked, which names the bad row or drops it, and
    the function may be called again. So it must have no side effects.
    """
    require_policy(missing)
    arrays = plain_observations(x, y, MAX_SHORT_CUT) if weights is None else None
    if arrays is not None:  # a short cut, which matters to small fits
        try:
            return [function(arrays)]
        except _NOT_FINITE:
            pass  # the usual path, below, drops the row or names it
    columns = pair_columns({"x": x, "y": y} if weights is None else {"x": x, "y": y, "weights": weights})

    def of_chunk(start: int, chunk: Chunk) -> T:
        # No sum would raise for a bad weight, or for a null or masked entry, which holds 0.
        # With missing="drop", a NaN is likely, so trying first would often be wasted.
        try_unchecked = missing == "fail" and weights is None and not any(map(_has_masks, chunk.values()))
        if try_unchecked:
            with suppress(*_NOT_FINITE):
                return function(Observations(chunk["x"].values, chunk["y"].values))
        rows = check_rows(chunk, missing, start).weighed()
        return function(rows.without_skipped().observations())

    # Only arrays gain from threads: a list holds the GIL while it is read, and an iterator must go in order.
    length = length_hint(columns["x"])
    if length >= MIN_THREADED and all(hasattr(column, "__array__") for column in columns.values()):
        starts = range(0, length, CHUNK)
        return map_in_threads(lambda start: of_chunk(start, read_chunk(columns, start)), starts)
    return starmap(of_chunk, read_chunks(columns))


def _has_masks(column: NumericColumn) -> bool:
    return column.nulls is not None or column.masked is not None


def map_points(function: Callable[[Observations[Array]], T], points: Sequence[Point]) -> Iterable[T]:
    """Apply a function to the x and y of each chunk of points. There is at least one chunk."""
    if isinstance(points, Sample):
        return map_complete_rows(function, points.x, points.y, None, "fail")
    starts = range(0, max(len(points), 1), POINTS_AT_ONCE)
    return (function(Observations(*coordinates(points[start : start + POINTS_AT_ONCE]))) for start in starts)


def map_values(function: Callable[[Array], T], column: Values) -> Maybe[list[T]]:
    """Apply a function to each chunk of one column; `Nothing` if a value is missing or infinite."""
    in_some_order = iter(column) if isinstance(column, Set) else column
    results = []
    for start, chunk in read_chunks(pair_columns({"column": in_some_order})):
        rows = attempt(partial(check_rows, chunk, "fail", start))  # errors in the reading are still raised
        if not is_successful(rows):
            return Nothing
        results.append(function(rows.unwrap().without_skipped().by_name["column"]))
    return Some(results)
