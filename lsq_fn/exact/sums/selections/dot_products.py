"""The exact product of a vector with each column of a table, through BLAS.

Both are integers in limbs, so a product is long multiplication: each limb of the vector times each limb of
the table. BLAS does that far faster than NumPy's integer loops, but only in floats.

A float holds every integer up to 2⁵³. So a dot product is exact, in any order of adding, if the sizes of its
terms add up to no more. A limb is at most 2²⁶, and the vector's limbs are cut into halves if they exceed 2¹³.
So a term is at most 2³⁹, and a tile of up to 2¹⁴ rows is exact. The tiles are then added up in int64.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from lsq_fn.exact.arrays import LIMB_BITS, Array, Fixed, Limbs
from lsq_fn.exact.sums.scratch import empty_aligned

HALF_BITS = LIMB_BITS // 2
HALF_MASK = 2**HALF_BITS - 1
MAX_TILE_ROWS = 2 ** (53 - LIMB_BITS - HALF_BITS)

# This many terms of 2³⁹ add up to at most 2⁵⁴, and the vector's high halves add less than 2⁴² more. So a
# total is below `MAX_TOTAL`. A limb of the result collects one such total for each limb of the table. Those
# are fewer than 2⁷, so it fits an int64.
MAX_LENGTH = 2**15
MAX_TOTAL = 2**55

MAX_EXPONENT = 1000  # a power of two within this is a normal float

TILE = 2**15  # values at once, so that their limbs stay in a core's cache
MAX_PRODUCTS = 2**18  # in one call: for more, OpenBLAS starts threads, which are very slow on a busy machine
MIN_TILE_ROWS = 64  # with fewer, storing a tile's products would cost more than reading the tile


class Table(NamedTuple):
    """Integers with a column for each series, which are made one tile at a time."""

    series: int
    limb_count: int
    tile: Callable[[slice, slice], Array]  # the limbs of some rows and series, along a new first axis


def table_of(column: Fixed, y: Array) -> Table:
    """Any table of numbers has integer limbs. Ordinary floats give their limbs faster as floats."""
    lower_bits = LIMB_BITS * (column.width - 1)
    # The exponent of the power of two that puts the point just below the top limb.
    shift = column.unit.denominator.bit_length() - column.unit.numerator.bit_length() - lower_bits
    scales_exactly = y.dtype.kind == "f" and abs(shift) < MAX_EXPONENT and lower_bits < MAX_EXPONENT

    def tile(rows: slice, series: slice) -> Array:
        if scales_exactly:
            return _float_limbs(y[rows, series], shift, column.width)
        return column.limbs((rows, series)).digits

    return Table(y.shape[1], column.width, tile)


def _float_limbs(floats: Array, shift: int, count: int) -> Array:
    """From the top: the nearest whole number is a limb, and the remainder, times 2²⁶, holds the others.

    >>> _float_limbs(np.array([5 * 2.0**26 - 3]), shift=-26, count=2).tolist()
    [[-3.0], [5.0]]
    """
    limbs = empty_aligned(count * floats.size).reshape(count, *floats.shape)
    rest = limbs[0]
    np.multiply(floats, np.float64(2.0**shift), rest)  # a Python float would leave a float32 as it is
    for k in reversed(range(1, count)):
        rest -= np.rint(rest, limbs[k])
        rest *= 2.0**LIMB_BITS
    return limbs


def tiles(length: int, series: int, size: int) -> tuple[list[slice], list[slice]]:
    """Runs of rows, and runs of series. Each pair of them is a tile of at most this size."""
    tile_rows = min(max(MIN_TILE_ROWS, size // series), size, length, MAX_TILE_ROWS)
    tile_series = size // tile_rows
    runs_of_rows = [slice(start, start + tile_rows) for start in range(0, length, tile_rows)]
    runs_of_series = [slice(start, start + tile_series) for start in range(0, series, tile_series)]
    return runs_of_rows, runs_of_series


def dot_products(vectors: Sequence[Limbs], table: Table) -> list[Limbs]:
    """Each vector times the table, in one pass over the table. No limb of either may exceed 2²⁶.

    >>> digits = np.array([[[1, 2], [3, 4]]])  # one limb, two rows, two series
    >>> table = Table(2, 1, lambda rows, series: digits[:, rows, series])
    >>> (product,) = dot_products([Limbs(np.array([[10, 10_000]], np.int64))], table)
    >>> product.integers(np.array([True, True])).tolist()
    [30010, 40020]
    """
    limbs = np.concatenate([vector.digits for vector in vectors])
    if max(vector.peak for vector in vectors) <= 2**HALF_BITS:  # as for years, or a count of steps
        products = _matrix_product(limbs, table)
    else:
        products = _matrix_product_by_halves(limbs, table)
    results = []
    start = 0
    for vector in vectors:
        stop = start + len(vector.digits)
        results.append(_added_by_place(products[:, start:stop]))
        start = stop
    return results


def _matrix_product_by_halves(left: Array, table: Table) -> Array:
    """The same as `_matrix_product`, for entries of up to 2²⁶. The result has one more limb."""
    both = _matrix_product(np.concatenate([left & HALF_MASK, left >> HALF_BITS]), table)
    of_low_halves = both[:, : len(left)]
    of_high_halves = both[:, len(left) :]
    # The high halves count 2¹³ times as much, which might overflow. So their upper bits go to the next limb.
    products = np.zeros((table.limb_count + 1, len(left), table.series), np.int64)
    np.right_shift(of_high_halves, HALF_BITS, out=products[1:])
    products[:-1] += (of_high_halves & HALF_MASK) << HALF_BITS
    products[:-1] += of_low_halves
    return products


@np.errstate(all="ignore")  # some BLAS builds raise false alarms
def _matrix_product(left: Array, table: Table) -> Array:
    """At [j, i, s]: row i of `left` times limb j of series s. No entry of `left` may exceed 2¹³."""
    left = left.astype(np.float64)
    tile_size = min(TILE, MAX_PRODUCTS // len(left))
    runs_of_rows, runs_of_series = tiles(left.shape[1], table.series, tile_size)
    totals = np.zeros((table.limb_count, len(left), table.series), np.int64)
    for series in runs_of_series:
        for rows in runs_of_rows:
            products = left[:, rows] @ table.tile(rows, series).astype(np.float64, copy=False)
            totals[:, :, series] += products.astype(np.int64)
    return totals


def _added_by_place(products: Array) -> Limbs:
    """Long multiplication: products[j, i] belongs to limb i + j."""
    table_limbs, vector_limbs, series = products.shape
    digits = np.zeros((table_limbs + vector_limbs - 1, series), np.int64)
    for j in range(table_limbs):
        digits[j : j + vector_limbs] += products[j]
    return Limbs(digits, MAX_TOTAL * table_limbs).carried()
