"""Exact sums from float arithmetic, by error-free splitting (Ozaki, Ogita, Oishi and Rump, 2012).

A product of two floats needs 106 bits, so it is rounded. A product of two short floats is not. So each number
is cut into short slices that add up to it, and BLAS multiplies and adds the slices.

1. A column is scaled by a power of two, so that its largest number is below 2⁶⁸.
2. Rounding a number to a multiple of 2⁴⁶ gives its slice of level 2, and leaves at most 2⁴⁵. Rounding that to
   a multiple of 2²³ gives the slice of level 1, and leaves at most 2²², which is the slice of level 0.

The invariant: a slice of level k is a whole number of units of 2^(23k), and at most 2²² of them in size.
products.py shows that such slices are multiplied and added exactly.

A float has 53 bits, so one that is over 2¹⁵ times smaller than the largest may not be whole after scaling.
Its row is left over: it adds nothing here, and its position is returned, for another method to take.

>>> levels = np.empty((3, 1, 1))
>>> leftovers = _cut([np.array([5 * 2.0**46 + 2.0**23 - 7])], [0], levels)
>>> (levels.ravel() / [1, 2**23, 2**46]).tolist()
[-7.0, 1.0, 5.0]
"""

from collections.abc import Sequence
from functools import cache
from math import ceil, frexp, isfinite
from threading import active_count
from typing import NamedTuple

import numpy as np

from lsq_fn.exact.arrays import Array, split_integers
from lsq_fn.exact.sums.kernel.products import (
    GROUP,
    LEVELS,
    SLICE_BITS,
    UNWEIGHTED,
    WEIGHTED,
    Layout,
    by_matrix,
    fastest_product,
)
from lsq_fn.exact.sums.observations import Observations
from lsq_fn.exact.sums.scratch import empty_aligned

SCALED_BITS = LEVELS * SLICE_BITS - 1  # 68: the top slice, like the others, gives one bit to its sign
MAX_EXPONENT = 1023  # of a float

# Rows are sliced one block at a time, in scratch space that is used again.
BLOCK = 12_288  # the scratch space fits a core's cache
# Threads do better with fewer and longer NumPy calls, since they then wait less often for the GIL.
LONG_BLOCK = 65_536
LONG_WEIGHTED_BLOCK = 32_768  # weights need over three times the scratch space
LONG_INPUT = 2**17  # with fewer rows, the usual blocks are kept even among threads

# The floats from 2⁵² to 2⁵³ are the whole numbers. So adding 1.5 · 2⁵² units to a number of at most 2⁵¹ units
# rounds it to whole units, and subtracting them again is exact. As arrays, NumPy need not convert them.
_ROUNDERS = [np.array(1.5 * 2.0 ** (52 + SLICE_BITS * level)) for level in range(2 * LEVELS)]


class Sliced(NamedTuple):
    """The products of the slices, and the rows that had to be left out of them."""

    layout: Layout
    products: Array  # whole numbers, with a row for each group and a column for each pair of slices
    leftovers: list[Array]  # positions; one may occur once for each column


def shift_of(column: Array) -> int | None:
    """The exponent of the power of two that scales a column; or None if scaling would not be exact."""
    if column.dtype.kind != "f":
        return 0  # integers are whole already, and below 2⁶⁴
    largest = max(column.item(column.argmax()), -column.item(column.argmin()))  # faster than `max` and `min`
    if not isfinite(largest):  # if there is a NaN, `argmax` and `argmin` both point to it
        return None
    shift = SCALED_BITS - frexp(largest)[1]
    if 0 <= shift <= MAX_EXPONENT:
        return shift
    try:
        with np.errstate(all="raise"):  # 1e-300 beside 1e300 would be scaled to 0, which looks whole
            np.multiply(column, np.ldexp(1.0, shift))
    except FloatingPointError:
        return None
    return shift


def sliced_products(observations: Observations[Array], shifts: Sequence[int]) -> Sliced | None:
    """Scale each column by 2^shift, cut it into slices, and multiply those.

    None if too much of a block is left over, since another method is then faster for all the rows.
    """
    columns = observations.columns()
    n = len(observations.x)
    is_weighted = observations.weights is not None
    layout = WEIGHTED if is_weighted else UNWEIGHTED
    multiply = by_matrix if is_weighted or n <= GROUP else fastest_product()
    scratch, in_groups = _scratch_space(layout, n)
    block_size = scratch.shape[1]
    scratch[0] = 1.0
    levels = layout.levels_in(scratch)
    left = in_groups[..., layout.left, :]
    right = in_groups[..., layout.right, :]
    products = []
    leftovers = []
    for start in range(0, n, block_size):
        block = columns if n <= block_size else [column[start : start + block_size] for column in columns]
        not_whole = _cut(block, shifts, levels)
        if 2 * len(not_whole) > block_size:
            return None
        if len(not_whole):
            positions = not_whole % block_size
            levels[:, :, positions] = 0.0
            leftovers.append(start + positions)
        if is_weighted:
            _multiply_by_weights(levels, scratch[1 + 3 * LEVELS :].reshape(-1, 2, block_size))
        products.append(multiply(left, right))
    of_groups = products[0] if n <= block_size else np.concatenate(products)
    return Sliced(layout, of_groups.reshape(-1, len(layout.to_whole)) * layout.to_whole, leftovers)


def _scratch_space(layout: Layout, n: int) -> tuple[Array, Array]:
    """Room for one block; and a view of it, with a first axis for its groups if it has several."""
    height = layout.height
    if n <= GROUP:
        scratch = np.empty((height, n))
        return scratch, scratch
    shares_the_gil = n >= LONG_INPUT and active_count() > 1
    long_block = LONG_WEIGHTED_BLOCK if layout.has_weights else LONG_BLOCK
    blocks = ceil(n / (long_block if shares_the_gil else BLOCK))
    groups = ceil(n / (blocks * GROUP))  # blocks of about one size, so that the last needs little padding
    space = empty_aligned(height * groups * GROUP)
    return space.reshape(height, -1), space.reshape(height, groups, GROUP).swapaxes(0, 1)


def _cut(columns: Sequence[Array], shifts: Sequence[int], levels: Array) -> Array:
    """Fill levels[level, column, row], padded with zeros. Return flat indexes of what is not whole."""
    rest, middle, top = levels[0], levels[1], levels[2]
    n = len(columns[0])
    if n < rest.shape[1]:
        rest[:, n:] = 0.0
    held_back = []
    for i, column in enumerate(columns):
        if column.dtype.kind == "f":
            np.multiply(column, _scale(shifts[i]), rest[i, :n])
        else:
            rest[i, :n], low_bits = split_integers(column)
            if low_bits is not None:
                held_back.append((rest[i, :n], low_bits))
    whole = np.rint(rest, top)  # `top` is not in use yet
    not_whole: Array = (whole != rest).ravel().nonzero()[0]
    _take_level(2, rest, top)
    # With its top slice gone, a 64-bit integer fits a float. Its 11 low bits are too few to make the next
    # slice round to more than 2²² units.
    for remainder, low_bits in held_back:
        remainder += low_bits
    _take_level(1, rest, middle)
    return not_whole


@cache
def _scale(shift: int) -> Array:
    return np.array(2.0**shift)  # unlike a Python float, an array makes a float32 product a float64


def _take_level(level: int, source: Array, target: Array) -> None:
    """Round the source to this level's unit, into the target, and leave the remainder in the source."""
    np.add(source, _ROUNDERS[level], target)
    target -= _ROUNDERS[level]
    source -= target


def _multiply_by_weights(levels: Array, out: Array) -> None:
    """Fill out[0] to out[5] with the slices of wx and wy, by long multiplication. out[6] is scratch space.

    Level k collects the carry from below and each w[i] · xy[k - i]: three products of at most 2⁴⁴ units, so a
    float holds it. Taking the next level from it then leaves at most 2²² units, as the invariant asks.
    Level 5 is only a carry, of about 2²¹ units at most.
    """
    xy = levels[:, :2]
    w = levels[:, 2]
    np.multiply(w[0], xy[0], out[0])
    for level in range(1, 2 * LEVELS):
        total = out[level]
        _take_level(level, out[level - 1], total)
        for i in range(LEVELS):
            if 0 <= level - i < LEVELS:
                total += np.multiply(w[i], xy[level - i], out[-1])
