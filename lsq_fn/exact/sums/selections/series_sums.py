"""The sums over a block of series, as exact matrix products.

Here a table has a column for each series. Each sum is a vector that all series share, times a table:

    Σw   = w · usable      Σwy  = w · y       Σwy² = w · y²
    Σwx  = wx · usable     Σwxy = wx · y
    Σwx² = wx² · usable

`usable` holds 1 where a row counts, and 0 where it is skipped. All are integers in limbs, so a product is
long multiplication: each limb of the vector times each limb of the table.

BLAS does that far faster than NumPy's integer loops, but only in floats. A float holds every integer up to
2⁵³, so a dot product is exact, in any order of adding, if the sizes of its terms add up to no more. A limb is
at most 2²⁶, and the vector's limbs are cut into halves of at most 2¹³. So a term is at most 2³⁹, and a tile
of up to 2¹⁴ rows is exact. The tiles are then added up in int64.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from lsq_fn.exact.arrays import Array, Factor, Fixed, Limbs, Mask, Quotient, known
from lsq_fn.exact.sums.definition import Sums
from lsq_fn.exact.sums.observations import Observations
from lsq_fn.exact.sums.selections.range_sums import with_units

LIMB_BITS = 26
HALF_BITS = LIMB_BITS // 2
HALF_MASK = 2**HALF_BITS - 1
MAX_TILE_ROWS = 2 ** (53 - LIMB_BITS - HALF_BITS)
# So many rows add up to at most 2⁵⁴. A limb of the result collects fewer than 2⁸ such totals: within int64.
MAX_LENGTH = 2**15

TILE = 2**15  # values at once, so that their limbs stay in a core's cache
MIN_TILE_ROWS = 64  # with fewer, storing a tile's products would cost more than reading the tile


class Table(NamedTuple):
    """Integers with a column for each series, which are made one tile at a time."""

    series: int
    limb_count: int  # no tile has more
    tile: Callable[[slice, slice], Array]  # from rows and series to limbs, along a new first axis


def series_sums(
    columns: Observations[Fixed], skipped: Mask | None, length: int, series: int
) -> Sums[Quotient]:
    """The sums of each series. y and `skipped` have the shape (length, series)."""
    x = columns.x.limbs(slice(None))
    if columns.weights is None:
        w = Limbs(np.ones((1, length), np.int64), 1)
        wx = x
    else:
        w = columns.weights.limbs(slice(None))
        wx = (w * x).carried()
    wxx = (wx * x).carried()

    def tile_of_y(rows: slice, some_series: slice) -> Array:
        return columns.y.limbs((rows, some_series)).digits

    def tile_of_y_squared(rows: slice, some_series: slice) -> Array:
        y = columns.y.limbs((rows, some_series))
        return (y * y).carried().digits

    if skipped is None:
        sum_w, sum_x, sum_xx = map(_total, (w, wx, wxx))
    else:
        usable = Table(series, 1, lambda rows, some_series: ~skipped[np.newaxis, rows, some_series])
        sum_w, sum_x, sum_xx = dot_products([w, wx, wxx], usable)
    sum_y, sum_xy = dot_products([w, wx], Table(series, columns.y.width, tile_of_y))
    y_squared = Table(series, 2 * columns.y.width, tile_of_y_squared)
    sum_yy = Factor(lambda: dot_products([w], y_squared)[0])  # a line does not need it
    integers = Sums(known(sum_w), known(sum_x), known(sum_y), known(sum_xx), known(sum_xy), sum_yy)
    return with_units(columns, integers)


def _total(vector: Limbs) -> Limbs:
    """The sum of a vector, as a column of length 1, which stands for every series."""
    length = vector.digits.shape[1]
    return Limbs(np.add.reduce(vector.digits, axis=1, keepdims=True), vector.peak * length)


def dot_products(vectors: Sequence[Limbs], table: Table) -> list[Limbs]:
    """Each vector times the table, in one pass over the table. No limb of either may exceed 2²⁶.

    >>> digits = np.array([[[1, 2], [3, 4]]])  # one limb, two rows, two series
    >>> table = Table(2, 1, lambda rows, series: digits[:, rows, series])
    >>> (product,) = dot_products([Limbs(np.array([[10, 10_000]], np.int64))], table)
    >>> product.integers(np.array([True, True])).tolist()
    [30010, 40020]
    """
    limbs = np.concatenate([vector.digits for vector in vectors])
    halves = np.concatenate([limbs & HALF_MASK, limbs >> HALF_BITS])
    totals = _matrix_product(halves.astype(np.float64), table)
    of_low_halves = totals[:, : len(limbs)]
    of_high_halves = totals[:, len(limbs) :]
    # The high halves count 2¹³ times as much, which might overflow. So their upper bits go to the next limb.
    of_low_halves += (of_high_halves & HALF_MASK) << HALF_BITS
    of_high_halves >>= HALF_BITS
    products = []
    start = 0
    for vector in vectors:
        own = slice(start, start + len(vector.digits))
        products.append(_added_by_place(of_low_halves[:, own], of_high_halves[:, own]))
        start = own.stop
    return products


def _matrix_product(left: Array, table: Table) -> Array:
    """At [j, i, s]: row i of `left` times limb j of series s."""
    length = left.shape[1]
    tile_rows = min(max(MIN_TILE_ROWS, TILE // table.series), length, MAX_TILE_ROWS)
    tile_series = TILE // tile_rows
    totals = np.zeros((table.limb_count, len(left), table.series), np.int64)
    for first_series in range(0, table.series, tile_series):
        series = slice(first_series, first_series + tile_series)
        for first_row in range(0, length, tile_rows):
            rows = slice(first_row, first_row + tile_rows)
            products = left[:, rows] @ table.tile(rows, series).astype(np.float64)
            totals[: len(products), :, series] += products.astype(np.int64)
    return totals


def _added_by_place(products: Array, carries: Array) -> Limbs:
    """Long multiplication: products[j, i] belongs to limb i + j, and carries[j, i] to the limb above."""
    table_limbs, vector_limbs, series = products.shape
    digits = np.zeros((table_limbs + vector_limbs, series), np.int64)
    for j in range(table_limbs):
        digits[j : j + vector_limbs] += products[j]
        digits[j + 1 : j + 1 + vector_limbs] += carries[j]
    return Limbs(digits, 2**62).carried()
