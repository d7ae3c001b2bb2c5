"""Residuals, predictions and intervals of many lines, from their exact coefficients."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

import numpy as np

from lsq_fn.columns import is_column, spread_out, values_for_keys
from lsq_fn.exact import (
    Array,
    EitherSide,
    Exact,
    Floats,
    Formula,
    Gathered,
    Mask,
    Quotient,
    Ratio,
    Results,
    exact,
    is_missing,
    rounded_rows,
)
from lsq_fn.inference.many.batch import Batch
from lsq_fn.inference.pointwise import finite_or_missing
from lsq_fn.inference.student import checked_level, critical_ts

K = TypeVar("K")

# Residuals are found for about this many rows at a time. A block of long series has far more, and each row
# needs some working memory.
ROWS_AT_ONCE = 2**17


def residuals_of(batch: Batch[K]) -> Floats:
    """Each row's residual from the line that owns it, in the input's order.

    A row's *owner* is its group, its series, or the window that ends at it.
    """
    arranged = batch.arranged
    has_line = batch.in_order_of_selections(batch.has_line())
    found = np.empty(arranged.owned_row_count())
    line_count, row_count = len(has_line), len(found)
    lines_at_once = max(1, ROWS_AT_ONCE * line_count // max(1, row_count))
    done = 0
    for block, f in batch.blocks():
        for first in range(block.start, block.stop, lines_at_once):
            lines = slice(first, min(first + lines_at_once, block.stop))
            rows = arranged.owned_rows(lines)
            usable = has_line[lines].take(rows.owners)
            if rows.skipped is not None:
                usable &= ~rows.skipped
            owners_in_block = rows.owners + (first - block.start)
            (part,) = _evaluated(_residual, [f.intercept, f.slope], owners_in_block, [rows.x, rows.y], usable)
            found[done : done + len(part)] = part
            done += len(part)
    return arranged.in_input_order(found)


def predictions_of(batch: Batch[K], x: object) -> Floats:
    """Each line's y at one x, or at an x of its own."""
    if not is_column(x):
        return _predictions_at_one(batch, x)
    rows = values_for_keys("x", x, batch.arranged)
    usable = batch.has_line() if rows.skipped is None else batch.has_line() & ~rows.skipped
    usable = batch.in_order_of_selections(usable)
    xs = batch.in_order_of_selections(rows.by_name["x"])
    found = np.empty(len(xs))
    for block, f in batch.blocks():
        coefficients = [f.intercept, f.slope]
        (predictions,) = _evaluated(_prediction, coefficients, _one_each(block), [xs[block]], usable[block])
        found[block] = predictions
    return batch.in_order_of_keys(found)


def _predictions_at_one(batch: Batch[K], x: object) -> Floats:
    number = finite_or_missing(x, "x")
    if is_missing(number):
        return np.full(len(batch.arranged.keys), np.nan)
    (found,) = batch.rounded([lambda f: _y_at(f.intercept, f.slope, exact(number))])
    return np.where(batch.has_line(), found, np.nan)


def slope_bounds_of(batch: Batch[K], level: float) -> tuple[Floats, Floats]:
    """The lower and the upper bounds of each slope's confidence interval."""
    level = checked_level(level)
    df = batch.in_order_of_selections(batch.statistic("df"))
    usable = df > 0  # false for NaN, where there is no line
    t = critical_ts(np.where(usable, df, 1), level)
    found = np.empty((2, len(df)))
    for block, f in batch.blocks():
        found[:, block] = _evaluated(
            _slope_bounds,
            [f.slope, f.slope_variance],
            _one_each(block),
            [t[block]],
            usable[block],
            result_count=2,
        )
    lower, upper = map(batch.in_order_of_keys, found)
    return lower, upper


def _y_at(intercept: Exact, slope: Exact, x: Exact | Ratio) -> Exact:
    return intercept + slope * x


def _prediction(intercept: Exact, slope: Exact, x: Exact) -> Results[Exact]:
    return [_y_at(intercept, slope, x)]


def _residual(intercept: Exact, slope: Exact, x: Exact, y: Exact) -> Results[Exact]:
    return [y - _y_at(intercept, slope, x)]


def _slope_bounds(slope: Exact, variance: Exact, t: Exact) -> Results[Exact]:
    return EitherSide(slope, t, variance)


def _one_each(block: slice) -> Array:
    """The owners, if each line of a block owns just one row: row i belongs to line i."""
    return np.arange(block.stop - block.start)


def _evaluated(
    formula: Formula,
    of_lines: Sequence[Quotient | Ratio],
    owners: Array,
    of_rows: Sequence[Array],
    usable: Mask,
    result_count: int = 1,
) -> Sequence[Floats]:
    """A formula's results for each row, or NaN where the row is not usable.

    The formula takes the exact numbers of the line that owns the row, and then the row's own numbers.
    """
    if not usable.any():
        return list(np.full((result_count, len(usable)), np.nan))
    left_out = None if usable.all() else ~usable
    if left_out is not None:
        owners = owners[usable]
        of_rows = [column[usable] for column in of_rows]
    is_one_line = all(isinstance(values, Ratio) for values in of_lines)
    if is_one_line:  # constants are far cheaper to set up than columns
        results = rounded_rows(partial(formula, *of_lines), of_rows, result_count)
    else:
        gathered = [Gathered(values, owners) for values in of_lines]
        results = rounded_rows(formula, [*gathered, *of_rows], result_count)
    return [spread_out(result, left_out, np.nan) for result in results]
