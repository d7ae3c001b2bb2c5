"""For each row, the range of rows in the window that ends there."""

import reprlib
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from lsq_fn.columns.arranging.arranged import Arranged, OwnedRows, if_given, read_observations
from lsq_fn.columns.arranging.key_columns import key_columns, rank_keys
from lsq_fn.columns.arranging.keys import RowKeys
from lsq_fn.columns.arranging.sorting import Sorted, inverse_of, sort_rows
from lsq_fn.columns.arranging.spans import Along, read_along, span_of, span_starts
from lsq_fn.columns.reading import (
    Column,
    Missing,
    Rows,
    check_rows,
    pair_in_memory,
    require_policy,
    set_to_zero,
)
from lsq_fn.columns.times import is_duration
from lsq_fn.exact import Array, Floats, Mask, Observations, Ranges

Extent: TypeAlias = int | Along  # how far back a window reaches: so many rows, or a span of `along`


@dataclass(frozen=True, eq=False)
class Windows(Arranged[int]):
    """There is one window for each row, in the same order, and it owns that row."""

    selections: Ranges

    def owned_row_count(self) -> int:
        return self.selections.observations.y.size

    def owned_rows(self, block: slice) -> OwnedRows:
        observations, skipped = self.selections.observations, self.selections.skipped
        x, y = observations.x[block], observations.y[block]
        return OwnedRows(x, y, None if skipped is None else skipped[block], np.arange(len(x)))

    def in_input_order(self, values: Floats) -> Floats:
        return values if self.selection_of_key is None else values.take(self.selection_of_key)


def by_window(
    window: object,
    along: object,
    x: Column,
    y: Column,
    weights: Column | None,
    missing: Missing,
    by: object = None,
) -> Arranged[int]:
    """One selection for each row. `window` counts rows, or is a span of `along` that is open at its start.

    With `by`, a window holds only rows that have the key of its last row.
    """
    require_policy(missing)
    span = rows_in(window) if along is None else span_of(window)  # a bad window raises, whatever the data
    first_keys, *more_keys = [None] if by is None else key_columns("by", by)
    columns = pair_in_memory({"x": x, "y": y, **if_given(weights=weights, along=along, by=first_keys)})
    chunk = read_observations(columns)
    if by is not None:
        chunk["by"] = rank_keys("by", columns["by"], *more_keys).column
    rows = check_rows(chunk, missing)
    rows.require_no_negative_weight()

    extent: Extent = int(span)
    if along is not None and len(columns["x"]) > 0:  # an empty column has no kind for the window to suit
        extent = read_along(columns["along"], window)
    if by is None:
        return _windows_of_all_rows(rows, extent)
    keys = chunk["by"]
    return _windows_within_groups(rows, extent, sort_rows(keys.values, left_out=keys.nulls, stable=True))


def rows_in(window: object) -> int:
    """The length of a window that counts rows."""
    if is_duration(window):
        raise TypeError("window is a duration, so it needs times to run along; pass them as along=")
    if not isinstance(window, (int, np.integer)) or isinstance(window, bool):
        raise TypeError(
            f"window is {reprlib.repr(window)}; give a whole number of rows, or a span with along="
        )
    return int(span_of(window))


def _windows_of_all_rows(rows: Rows, extent: Extent) -> Windows:
    length = len(rows.by_name["x"])
    if isinstance(extent, Along):
        starts = span_starts(extent)
        stops = np.arange(1, length + 1)
    else:
        starts, stops = _ranges_of_rows(extent, length)
    return _windows(rows.observations().map(np.copy), rows.skipped, starts, stops)


def _windows_within_groups(rows: Rows, extent: Extent, groups: Sorted) -> Windows:
    """The groups are laid end to end, and no window starts before its own group does.

    The rows that have no key come last, each with an empty window.
    """
    length = len(rows.by_name["x"])
    with_key = len(groups.order)
    if isinstance(extent, Along):
        starts = span_starts(extent, groups)
    else:
        group_starts = groups.borders[:-1].repeat(np.diff(groups.borders))
        starts_across_groups, _ = _ranges_of_rows(extent, with_key)
        starts = np.maximum(starts_across_groups, group_starts)
    stops = np.arange(1, length + 1)

    order = groups.order
    if with_key < length:
        has_no_key = np.ones(length, bool)
        has_no_key[order] = False
        order = np.concatenate([order, np.flatnonzero(has_no_key)])
        starts = np.concatenate([starts, stops[with_key:]])

    observations = rows.observations().map(lambda column: column.take(order))
    skipped = None if rows.skipped is None else rows.skipped.take(order)
    return _windows(observations, skipped, starts, stops, inverse_of(order))


def _ranges_of_rows(window: int, length: int) -> tuple[Array, Array]:
    """The starts and stops of windows of so many rows. To save memory, they are views of one array.

    >>> _ranges_of_rows(3, 5)
    (array([0, 0, 0, 1, 2]), array([1, 2, 3, 4, 5]))
    """
    window = min(window, length)
    borders = np.arange(1 - window, length + 1)
    borders[:window] = 0
    return borders[:length], borders[window:]


def _windows(
    copies: Observations[Array],
    skipped: Mask | None,
    starts: Array,
    stops: Array,
    selection_of_key: Array | None = None,
) -> Windows:
    """A skipped row keeps its place in the windows, as zeros, which add nothing to a sum."""
    for column in copies.columns():
        set_to_zero(column, skipped)
    selections = Ranges(copies, skipped, starts, stops)
    return Windows(RowKeys(len(stops)), (len(stops),), selections, selection_of_key=selection_of_key)
