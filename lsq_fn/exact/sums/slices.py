"""Exact sums from float arithmetic, by Ozaki's error-free splitting.

A column is scaled by a power of two to below 2⁶⁸ and cut into three slices. The slice of level k
holds integers of at most 2²², times 2^(23k). So 512 products of two slices add up to at most 2⁵³
such units, which a float holds exactly, in whatever order BLAS adds them.

A point with bits below the lowest slice is left over: it adds nothing here, and its position is returned.
"""

from collections.abc import Sequence
from ctypes import addressof, c_char
from functools import cache
from math import frexp

import numpy as np

from lsq_fn.exact.arrays import Array, split_integers
from lsq_fn.exact.sums.products import BITS, GROUP, PLAIN, WEIGHTED, by_matrix, quickest_product

# Adding and then subtracting _ROUNDER[k] rounds to a multiple of level k's unit.
_ROUNDER = [np.array(1.5 * 2.0 ** (52 + BITS * level)) for level in range(6)]


def shift_of(column: Array) -> int | None:
    """The exponent of a column's scale, or None where no scale is exact."""
    if column.dtype.kind != "f":
        return 0
    peak = max(column.item(column.argmax()), -column.item(column.argmin()))
    shift = 3 * BITS - 1 - frexp(peak)[1]
    if not 0 <= shift <= 1023:
        try:
            with np.errstate(all="raise"):  # 1e-300 beside 1e300 would scale to 0 and look finished
                np.multiply(column, np.ldexp(1.0, shift))
        except FloatingPointError:
            return None
    return shift


def sliced_products(
    columns: Sequence[Array], shifts: list[int], block_size: int
) -> tuple[Array, list[Array]] | None:
    """For x, y and perhaps w: each group's products in whole units, and the leftovers' positions.

    None if most of a block is left over, since picking out the rest would cost more than it saves.
    """
    n, weighted = len(columns[0]), len(columns) == 3
    layout = WEIGHTED if weighted else PLAIN
    product = by_matrix if weighted or n <= GROUP else quickest_product()
    scratch: Array
    grouped: Array
    if n <= GROUP:
        width = n
        scratch = grouped = np.empty((layout.height, n))
    else:
        blocks = -(-n // block_size)
        width = -(-n // (blocks * GROUP)) * GROUP
        scratch = _aligned(layout.height, width)
        grouped = scratch.reshape(layout.height, -1, GROUP).swapaxes(0, 1)
    scratch[0] = 1.0
    slices = scratch[1:10].reshape(3, 3, -1).swapaxes(0, 1) if weighted else scratch[1:].reshape(3, 2, -1)
    rest, middle, top = slices[0], slices[1], slices[2]
    left, right = grouped[..., layout.left, :], grouped[..., layout.right, :]
    scales = list(map(_scale, shifts))
    products, leftovers = [], []
    for start in range(0, n, width):
        block = columns if width >= n else [column[start : start + width] for column in columns]
        if len(unfinished := _cut(block, scales, rest, middle, top)):
            if 2 * len(unfinished) > width:
                return None
            positions = unfinished % width
            slices[:, :, positions] = 0.0
            leftovers.append(positions + start)
        if weighted:
            _multiply(slices[:, 2], slices[:, :2], scratch[10:].reshape(7, 2, -1))
        products.append(product(left, right))
    groups = products[0] if width >= n else np.concatenate(products)
    return groups.reshape(-1, len(layout.units)) * layout.units, leftovers


@cache
def _scale(shift: int) -> Array:
    return np.array(2.0**shift)  # as an array, it widens float32 too


def _aligned(height: int, width: int) -> Array:
    """Rows that start on cache lines, so that no vector load straddles two."""
    space = np.empty(height * width + 8)
    start = -addressof(c_char.from_buffer(space.data)) % 64 // 8
    return space[start : start + height * width].reshape(height, width)


def _cut(columns: Sequence[Array], scales: list[Array], rest: Array, middle: Array, top: Array) -> Array:
    """Fill the three levels, a row to a column, padded with zeros; return the flat indexes of leftovers."""
    n, low_bits = len(columns[0]), []
    if n < rest.shape[1]:
        rest[:, n:] = 0.0
    for i, column in enumerate(columns):
        if column.dtype.kind == "f":
            np.multiply(column, scales[i], rest[i, :n])
        else:
            rest[i, :n], low = split_integers(column)
            if low is not None:
                low_bits.append((rest[i, :n], low))
    unfinished: Array = (np.rint(rest, top) != rest).ravel().nonzero()[0]  # top is free until the next line
    _move_level(2, rest, top)
    for row, low in low_bits:  # with the top slice gone, a float has room for them
        row += low
    _move_level(1, rest, middle)
    return unfinished


def _move_level(level: int, source: Array, target: Array) -> None:
    """Round source to this level's unit, into target, and leave the remainder in source."""
    np.add(source, _ROUNDER[level], target)
    target -= _ROUNDER[level]
    source -= target


def _multiply(w: Array, xy: Array, out: Array) -> None:
    """Long multiplication: the six slices of wx and wy, each within the same bound. out[6] is spare."""
    np.multiply(w[0], xy[0], out[0])
    for level in range(1, 6):
        digit = out[level]
        _move_level(level, out[level - 1], digit)
        for i in range(max(0, level - 2), min(level, 2) + 1):
            digit += np.multiply(w[i], xy[level - i], out[6])
