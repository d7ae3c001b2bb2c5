"""The sums over a block of series.

Here a table has a column for each series. Five of the sums are a vector that all series share, times a table:

    Σw   = w · usable      Σwy  = w · y
    Σwx  = wx · usable     Σwxy = wx · y
    Σwx² = wx² · usable

`usable` holds 1 where a row counts, and 0 where it is skipped. If no row is skipped, the three sums on the
left are the same for all series. The sixth sum, Σwy², is not needed for a line, so it waits until asked for.
"""

from functools import reduce

import numpy as np

from lsq_fn.exact.arrays import Array, Factor, Fixed, Limbs, Mask, Quotient, known
from lsq_fn.exact.sums.definition import Sums
from lsq_fn.exact.sums.observations import Observations
from lsq_fn.exact.sums.selections.dot_products import TILE, Table, dot_products, table_of, tiles
from lsq_fn.exact.sums.selections.range_sums import concatenated, with_units


def series_sums(columns: Observations[Fixed], y: Array, skipped: Mask | None) -> Sums[Quotient]:
    """The sums of each series. `y` is the table that `columns.y` was made from."""
    length, series = y.shape
    x = columns.x.limbs(slice(None))
    if columns.weights is None:
        w = Limbs(np.ones((1, length), np.int64), 1)
        wx = x
    else:
        w = columns.weights.limbs(slice(None))
        wx = (w * x).carried()
    wxx = (wx * x).carried()

    if skipped is None:
        sum_w, sum_x, sum_xx = (_down_the_rows(_as_table(vector)) for vector in (w, wx, wxx))
    else:
        usable = Table(series, 1, lambda rows, some_series: ~skipped[np.newaxis, rows, some_series])
        sum_w, sum_x, sum_xx = dot_products([w, wx, wxx], usable)
    sum_y, sum_xy = dot_products([w, wx], table_of(columns.y, y))
    sum_yy = Factor(lambda: _sums_of_squares(columns, length, series))
    integers = Sums(known(sum_w), known(sum_x), known(sum_y), known(sum_xx), known(sum_xy), sum_yy)
    return with_units(columns, integers)


def _sums_of_squares(columns: Observations[Fixed], length: int, series: int) -> Limbs:
    runs_of_rows, runs_of_series = tiles(length, series, TILE)

    def of_tile(rows: slice, some_series: slice) -> Limbs:
        y = columns.y.limbs((rows, some_series))
        if columns.weights is None:
            return _down_the_rows(y * y)
        w = columns.weights.limbs(rows)
        return _down_the_rows(_as_table(w) * y * y)

    def of_all_rows(some_series: slice) -> Limbs:
        parts = (of_tile(rows, some_series) for rows in runs_of_rows)
        return reduce(lambda total, part: total.plus(part, 1), parts)

    return concatenated(list(map(of_all_rows, runs_of_series))).carried()


def _as_table(vector: Limbs) -> Limbs:
    """With one series, which stands for all of them."""
    return Limbs(vector.digits[..., np.newaxis], vector.peak)


def _down_the_rows(table: Limbs) -> Limbs:
    """The sum of each series."""
    length = table.digits.shape[1]
    table = table.with_room(length)
    return Limbs(np.add.reduce(table.digits, axis=1), table.peak * length)
