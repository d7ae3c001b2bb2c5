"""Windows that cover a span of time, or of some other quantity: the column called `along`.

The window that ends at row i holds the rows j <= i with along[j] > along[i] - span. That comparison is
exact, so that a row on the very edge of a window is never let in or left out by rounding.
"""

import reprlib
from decimal import Decimal
from fractions import Fraction
from math import ceil, inf
from numbers import Real
from typing import NamedTuple

import numpy as np

from lsq_fn.columns.arranging.sorting import Sorted
from lsq_fn.columns.reading import FlatColumn, check_rows, read_numbers, split_nulls
from lsq_fn.columns.times import is_duration, kind_of, positive_length, read_ticks
from lsq_fn.errors import LsqError, MissingValue, NotNumeric, OutOfOrder
from lsq_fn.exact import Array, Floats, Mask, fraction, is_missing, positive, rounded

_SEARCH_BLOCK = 2**11  # rows searched at once: the part of the column that they can reach stays in the cache
_FLOAT_BITS = 53  # a float holds any integer of this many bits


class Along(NamedTuple):
    """Each row's value as an exact number, and the windows' span in the same unit."""

    values: Array
    span: Fraction


def span_of(window: object) -> Fraction:
    """A window's span, which must be positive. That of a duration is in attoseconds."""
    if is_duration(window):
        return Fraction(positive_length(window, "window"))
    try:
        return fraction(positive(window, "window"))
    except (TypeError, LsqError):  # a mistake in the program raises, where a fault in the data would not
        raise TypeError(
            f"window is {reprlib.repr(window)}; give a number, or a duration such as timedelta(hours=1)"
        ) from None


def read_along(along: FlatColumn, window: object) -> Along:
    """Read a column of times if the window is a duration, and otherwise a column of numbers."""
    _require_window_to_suit(along, window)
    if not is_duration(window):
        rows = check_rows({"along": read_numbers("along", along)}, "drop")
        _require_none_missing(rows.skipped)
        return Along(rows.by_name["along"], span_of(window))

    ticks = read_ticks("along", along)
    _require_none_missing(ticks.nulls)
    if len(ticks.first_of_kind) > 1:
        found = " and ".join(f"along[{row}] is {kind}" for kind, row in ticks.first_of_kind.items())
        raise NotNumeric(f"{found}; make them all of one kind")
    return Along(ticks.counts, span_of(window) / ticks.tick)


def _require_window_to_suit(along: FlatColumn, window: object) -> None:
    """Judging by the first row."""
    present, _ = split_nulls("along", along[:1])
    if len(present) == 0 or is_missing(present[0]):
        return
    holds_times = kind_of(present[0]) is not None
    holds_numbers = not holds_times and isinstance(present[0], (Real, Decimal))
    if holds_times and not is_duration(window):
        raise TypeError(
            f"along holds times, so window must be a duration, such as timedelta(days={window}); "
            "to count rows, leave out along"
        )
    if holds_numbers and is_duration(window):
        raise TypeError("along holds numbers, so window must be a number in their unit, not a duration")


def _require_none_missing(missing: Mask | None) -> None:
    if missing is not None and missing.any():
        raise MissingValue(
            f"along[{missing.argmax()}] is missing, so its row has no place; fill it in, or remove that row"
        )


def span_starts(along: Along, groups: Sorted | None = None) -> Array:
    """For each row, the first row of its window. With groups, both count in the order `groups.order`.

    >>> span_starts(Along(np.array([0, 1, 3, 3, 9]), Fraction(3)))
    array([0, 0, 1, 1, 4])
    """
    values, span = along
    if groups is not None:
        values = values.take(groups.order)
    if len(values) == 0:
        return np.arange(0)
    if values.dtype.hasobject:  # Python may refuse to compare a Decimal with a float
        values = np.fromiter((value if type(value) is int else Fraction(value) for value in values), object)
    _require_ascending(values, groups)

    if values.dtype.kind in "biu":
        return _starts_among_integers(values, span, groups)
    float_span = rounded(span)
    if values.dtype.kind == "f" and float_span == span:
        return _starts_among_floats(values.astype(np.float64, copy=False), float_span, groups)
    return _starts_among_fractions(list(map(Fraction, values.tolist())), span, groups)


def _require_ascending(values: Array, groups: Sorted | None) -> None:
    falls = values[1:] < values[:-1]  # falls[i] is about the step from row i to row i + 1
    if groups is not None:
        falls[groups.borders[1:-1] - 1] = False  # the steps into a new group
    if not falls.any():
        return
    if groups is None:
        row = int(falls.argmax()) + 1
        raise OutOfOrder(f"along[{row}] is less than along[{row - 1}]; sort the rows by along first")
    rows, rows_before = groups.order[1:][falls], groups.order[:-1][falls]
    first = rows.argmin()
    raise OutOfOrder(
        f"along[{rows[first]}] is less than along[{rows_before[first]}], which has the same key; "
        "sort the rows by along first"
    )


def _starts_among_integers(values: Array, span: Fraction, groups: Sorted | None) -> Array:
    """Between integers, being less than `span` apart means being at most ceil(span) - 1 apart."""
    # Distances from the least value fit uint64. The cast may wrap round, but the difference wraps back.
    offsets = np.subtract(values, values.min(keepdims=True), dtype=np.uint64, casting="unsafe")
    greatest = int(offsets.max())
    reach = min(ceil(span) - 1, greatest)
    lowest = np.maximum(offsets, reach) - reach  # the least offset in each window, but not below 0
    if groups is None:
        return _search(offsets, lowest)

    # One search serves all the groups if the offsets ascend through them all. Every offset is below
    # `step`, so adding group * step lifts each group above the one before, if the last still fits uint64.
    step = greatest + 1
    group_lengths = np.diff(groups.borders)
    if len(group_lengths) * step < 2**64:
        lifts = (np.arange(len(group_lengths), dtype=np.uint64) * step).repeat(group_lengths)
        offsets += lifts
        lowest += lifts
        return _search(offsets, lowest)
    group_indexes = groups.group_of_each()
    return _search(_wide_pairs(group_indexes, offsets), _wide_pairs(group_indexes, lowest))


def _starts_among_floats(values: Floats, span: float, groups: Sorted | None) -> Array:
    lowest = _least_floats_above_sum(values, -span)
    if groups is None:
        return _search(values, lowest)
    group_indexes = groups.group_of_each()
    return _search(_pairs(group_indexes, values), _pairs(group_indexes, lowest))


def _starts_among_fractions(values: list[Fraction], span: Fraction, groups: Sorted | None) -> Array:
    """The slow way, which any numbers can take. A window never starts before the one before it."""
    group_starts = set() if groups is None else set(groups.borders.tolist())
    starts = np.empty(len(values), np.intp)
    start = 0
    for row, value in enumerate(values):
        if row in group_starts:
            start = row
        too_early = value - span
        while values[start] <= too_early:
            start += 1
        starts[row] = start
    return starts


def _least_floats_above_sum(a: Floats, b: float) -> Floats:
    """The least floats that are greater than the exact sums a + b.

    That is the rounded sum if it was rounded up, and otherwise the next float. To tell which, subtract
    the addend of greater magnitude from the rounded sum. That subtraction is exact (Dekker, 1971), so
    the result exceeds the other addend exactly when the sum was rounded up.

    >>> _least_floats_above_sum(np.array([1.0, 2.0**60]), -0.5).tolist() == [0.5 + 2**-53, 2**60]
    True
    """
    with np.errstate(over="ignore", under="ignore"):
        sums = a + b
        rounded_up = np.where(abs(a) >= abs(b), sums - a > b, sums - b > a)
        return np.nextafter(sums, inf, out=sums, where=~rounded_up)


def _pairs(first: Array, second: Array) -> Array:
    """Pairs of floats as complex numbers, which NumPy orders as Python orders tuples.

    With the group first, the pairs ascend through all the groups, so that one search serves them all.
    """
    pairs = np.empty(len(first), np.complex128)
    pairs.real = first
    pairs.imag = second
    return pairs


def _wide_pairs(group_indexes: Array, numbers: Array) -> Array:
    """Like `_pairs`, for second items of type uint64, which have 11 bits more than a float holds.

    Those 11 high bits go into the first float, below the group's index. That keeps the order, and is exact
    for up to 2⁴² groups.
    """
    high_bits = numbers >> _FLOAT_BITS
    low_bits = numbers & (2**_FLOAT_BITS - 1)
    return _pairs(group_indexes * 2.0 ** (64 - _FLOAT_BITS) + high_bits, low_bits)


def _search(ascending: Array, targets: Array) -> Array:
    """`ascending.searchsorted(targets)`, for targets that ascend too.

    The answers for a block of targets lie between those for its first target and for the next block's.
    """
    edges = [*ascending.searchsorted(targets[::_SEARCH_BLOCK]).tolist(), len(ascending)]
    positions = np.empty(len(targets), np.intp)
    for index, start in enumerate(range(0, len(targets), _SEARCH_BLOCK)):
        block = slice(start, start + _SEARCH_BLOCK)
        candidates = ascending[edges[index] : edges[index + 1]]
        positions[block] = edges[index] + candidates.searchsorted(targets[block])
    return positions
