"""For each row, the range of rows in the window that ends there."""

import reprlib
from decimal import Decimal
from fractions import Fraction
from math import ceil, inf
from numbers import Real
from typing import Any

import numpy as np

from lsq_fn.columns.arranged import Arranged, blanked, counted, named, numbers_of
from lsq_fn.columns.column import Column, entries
from lsq_fn.columns.keys import Listed
from lsq_fn.columns.numbers import numbers_in
from lsq_fn.columns.rows import Missing, checked, held_whole
from lsq_fn.columns.times import DURATION, kind_of, positive_length, ticks_in
from lsq_fn.errors import LsqError, MissingValue, NotNumeric, OutOfOrder
from lsq_fn.exact import Array, Mask, Observations, Ranges, fraction, is_missing, positive, rounded

BLOCK = 2**11  # rows searched at once: the part of the column that they can reach stays in a core's cache


def by_window(
    window: Any, along: object, x: Column, y: Column, weights: Column | None, missing: Missing
) -> Arranged[int]:
    """One entry for each row. `window` counts rows, or is a span of `along` that is open at its start."""
    span = Fraction(rows_in(window)) if along is None else _span(window)
    sources = held_whole(named(x=x, y=y, weights=weights, along=along))
    rows = counted(numbers_of(sources), missing)
    size = len(rows.columns[0])
    if along is None:
        reach = min(int(span), size)
        borders = np.arange(1 - reach, size + 1)
        borders[:reach] = 0
        starts, stops = borders[:size], borders[reach:]
    else:
        starts = _starts(*_positions(sources["along"], window, span)) if size else np.arange(0)
        stops = np.arange(1, size + 1)
    columns = [column.copy() for column in rows.columns] if rows.skipped is None else blanked(rows)
    return Arranged(Listed(range(size)), (size,), Ranges(Observations(*columns), rows.skipped, starts, stops))


def rows_in(window: Any) -> int:
    """A window that counts rows."""
    if kind_of(window) == DURATION:
        raise TypeError("window is a duration, so it needs times to run along; pass them as along=")
    if not isinstance(window, (int, np.integer)) or isinstance(window, bool):
        raise TypeError(
            f"window is {reprlib.repr(window)}; give a whole number of rows, or a span with along="
        )
    return int(_span(window))


def _span(window: Any) -> Fraction:
    if kind_of(window) == DURATION:
        return Fraction(positive_length(window, "window"))
    try:
        return fraction(positive(window, "window"))
    except (TypeError, LsqError):  # not the data's fault
        raise TypeError(
            f"window is {reprlib.repr(window)}; give a number, or a duration such as timedelta(hours=1)"
        ) from None


def _positions(along: Any, window: Any, span: Fraction) -> tuple[Array, Fraction]:
    """`along` as exact numbers, and the span in their unit."""
    first = next(iter(entries("along", along[:1])[0]), None)
    timed = kind_of(window) == DURATION
    if not timed:
        if kind_of(first) and not is_missing(first):
            raise TypeError(
                f"along holds times, so window must be a duration, such as timedelta(days={window})"
            )
        rows = checked({"along": numbers_in("along", along, 0)}, 0, "drop")
        _require_no_gap(rows.skipped)
        return rows.columns[0], span
    if isinstance(first, (Real, Decimal)) and not (kind_of(first) or is_missing(first)):
        raise TypeError("along holds numbers, so window must be a number in their unit, not a duration")
    counts, tick, gaps, kinds = ticks_in("along", along)
    _require_no_gap(gaps)
    if len(kinds) > 1:
        found = " and ".join(f"along[{position}] is {kind}" for kind, position in kinds.items())
        raise NotNumeric(f"{found}; make them all of one kind")
    return counts, span / tick


def _require_no_gap(gaps: Mask | None) -> None:
    if gaps is not None and gaps.any():
        raise MissingValue(
            f"along[{gaps.argmax()}] is missing, so its row has no place; fill it in, or remove that row"
        )


def _starts(along: Array, span: Fraction) -> Array:
    """For each row, the first that is less than `span` before it."""
    if along.dtype.hasobject:
        along = np.fromiter((n if type(n) is int else Fraction(n) for n in along), object)
    if (falls := along[1:] < along[:-1]).any():
        row = int(falls.argmax()) + 1
        raise OutOfOrder(f"along[{row}] is less than along[{row - 1}]; sort the rows by along first")
    if along.dtype.kind in "biu":
        offsets = np.subtract(along, along[:1], dtype=np.uint64, casting="unsafe")  # wraps to the right value
        reach = min(ceil(span) - 1, int(offsets[-1]))
        return _searched(offsets, np.maximum(offsets, reach) - reach)
    if along.dtype.kind == "f" and (width := rounded(span)) == span:
        along = along.astype(np.float64, copy=False)
        return _searched(along, _just_above(along, -width))
    return _swept(list(map(Fraction, along.tolist())), span)


def _just_above(a: Array, b: float) -> Array:
    """The least floats that exceed the exact sums. Dekker's method gives each sum's rounding error."""
    with np.errstate(over="ignore", under="ignore"):
        sums = a + b
        rounded_up = np.where(abs(a) >= abs(b), sums - a > b, sums - b > a)
        return np.nextafter(sums, inf, out=sums, where=~rounded_up)


def _searched(along: Array, bounds: Array) -> Array:
    """`along.searchsorted(bounds)`, for ascending bounds."""
    edges = [*along.searchsorted(bounds[::BLOCK]).tolist(), len(along)]
    starts = np.empty(len(bounds), np.int64)
    for block, at in enumerate(range(0, len(bounds), BLOCK)):
        near = along[edges[block] : edges[block + 1]]
        starts[at : at + BLOCK] = near.searchsorted(bounds[at : at + BLOCK]) + edges[block]
    return starts


def _swept(along: list[Fraction], span: Fraction) -> Array:
    starts, start = np.empty(len(along), np.int64), 0
    for row, bound in enumerate(number - span for number in along):
        while along[start] <= bound:
            start += 1
        starts[row] = start
    return starts
