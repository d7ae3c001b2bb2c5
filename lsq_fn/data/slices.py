"""Exact sums from float arithmetic, by Ozaki's error-free splitting.

A column is scaled by a power of two to below 2⁶⁸ and cut into three slices. The slice of level k
holds integers of at most 2²², times 2^(23k). So 512 products of two slices add up to at most 2⁵³
such units, which a float holds exactly, in whatever order BLAS adds them.

A point with bits below the lowest slice is left over: it adds nothing here, and its position is returned.
"""

from collections.abc import Callable, Sequence
from math import frexp, isfinite
from operator import itemgetter, lshift
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lsq_fn.ground.errors import NotFinite

Array = NDArray[Any]

BITS = 23
GROUP = 512
MAX_POINTS = 2**17  # keeps the total over all groups within int64
BLOCK = 2**14  # points sliced at once: their scratch space fits a core's cache

# Adding and then subtracting ROUNDER[k] rounds to a multiple of level k's unit.
ROUNDER = [np.array(1.5 * 2.0 ** (52 + BITS * level)) for level in range(6)]

# What each scratch row holds, as (factors, level). BLAS likes multiples of four rows, hence the fillers.
PLAIN_ROWS = [(name, level) for level in range(3) for name in "xy"] + [("", 0), ("filler", 0)]
WEIGHTED_ROWS = [(name, level) for level in range(6) for name in "xy"]
WEIGHTED_ROWS += [("", 0), ("", 1), ("", 2), ("filler", 0)]
SUMS = [("", ""), ("x", ""), ("y", ""), ("x", "x"), ("x", "y"), ("y", "y")]


class Plan(NamedTuple):
    """How the products of slices make up each of the six sums."""

    units: Array
    terms: list[tuple[Callable[[list[int]], Any], tuple[int, ...]]]


def _plan(rows: list[tuple[str, int]], lower_triangle: bool) -> Plan:
    shifts = [BITS * (a + b) for _, a in rows for _, b in PLAIN_ROWS]
    terms: list[tuple[Callable[[list[int]], Any], tuple[int, ...]]] = []
    for left, right in SUMS[lower_triangle:]:
        cells = [
            (max(i, j), min(i, j)) if lower_triangle else (i, j)
            for i, (row, _) in enumerate(rows)
            for j, (column, _) in enumerate(PLAIN_ROWS)
            if (row, column) == (left, right)
        ]
        pick = itemgetter(*(i * len(PLAIN_ROWS) + j for i, j in cells))
        terms.append((pick, pick(shifts)))
    return Plan(np.ldexp(1.0, -np.array(shifts)), terms)


PLAIN, WEIGHTED = _plan(PLAIN_ROWS, True), _plan(WEIGHTED_ROWS, False)


def sliced_sums(columns: Sequence[Array]) -> tuple[list[int], list[int], Array]:
    """For x, y and perhaps w: the six sums of the scaled columns, each scale's exponent, the leftovers.

    Raises `FloatingPointError` where a scale would overflow, or flush a small value to zero.
    """
    n, weighted = len(columns[0]), len(columns) == 3
    shifts = list(map(_shift, columns))
    group = min(n, GROUP)
    groups = -(-n // group)
    blocks = -(-n // (BLOCK // 2 if weighted else BLOCK))
    block_groups = -(-groups // blocks)
    scratch = _aligned(26 if weighted else 8, block_groups * group)
    scratch[6:8] = 1.0
    grouped = scratch.reshape(-1, block_groups, group).transpose(1, 0, 2)
    products = np.zeros((blocks, block_groups, 16 if weighted else 8, 8))
    leftovers = []
    with np.errstate(under="raise"):
        for start, out in zip(range(0, n, block_groups * group), products, strict=False):
            block = [column[start : start + block_groups * group] for column in columns]
            xy = scratch[:6].reshape(3, 2, -1)
            unfinished = _cut(block[:2], shifts[:2], xy)
            if weighted:
                unfinished = np.vstack([unfinished, _cut(block[2:], shifts[2:], scratch[20:23, None])])
            if np.count_nonzero(unfinished):
                positions = np.flatnonzero(unfinished.any(axis=0))
                (scratch[20:23] if weighted else scratch[:6])[:, positions] = 0.0
                leftovers.append(positions + start)
            if weighted:
                scratch[23] = 0.0
                _multiply(scratch[20:23], xy, scratch[8:20].reshape(6, 2, -1), scratch[24:26])
                np.matmul(grouped[:, 8:24], grouped[:, :8].mT, out=out)
            else:
                np.matmul(grouped, grouped[:, :4].mT, out=out[:, :, :4])
                np.vecdot(grouped[:, 4:7, None], grouped[:, None, 4:6], out=out[:, 4:7, 4:6])
    plan = WEIGHTED if weighted else PLAIN
    whole = (products.reshape(-1, len(plan.units)) * plan.units).astype(np.int64)
    totals = (whole.sum(axis=0) if groups > 1 else whole[0]).tolist()
    sums = [sum(map(lshift, pick(totals), by)) for pick, by in plan.terms]
    left = np.concatenate(leftovers) if leftovers else NONE_LEFT
    return (sums if weighted else [n - len(left), *sums]), shifts, left


NONE_LEFT = np.empty(0, np.intp)


def _shift(column: Array) -> int:
    if column.dtype.kind != "f":
        return 0
    peak = max(column.item(column.argmax()), -column.item(column.argmin()))
    if not isfinite(peak):
        raise NotFinite("a column holds NaN or infinity")
    shift = 3 * BITS - 1 - frexp(peak)[1]
    if shift > 1023:
        raise FloatingPointError("the scale overflows")
    return shift


def _aligned(rows: int, width: int) -> Array:
    if width < GROUP:
        return np.empty((rows, width))
    space = np.empty(rows * width + 8)
    start = -space.ctypes.data % 64 // 8
    return space[start : start + rows * width].reshape(rows, width)


def _cut(columns: Sequence[Array], shifts: Sequence[int], slices: Array) -> Array:
    rest, middle, top = slices[0], slices[1], slices[2]
    n = len(columns[0])
    if n < rest.shape[1]:
        rest[:, n:] = 0.0
    low_bits = []
    for i, column in enumerate(columns):
        if column.dtype.kind != "f" and column.itemsize == 8:
            column, low = split_integers(column)
            low_bits.append((i, low))
        np.multiply(column, np.float64(2.0 ** shifts[i]), out=rest[i, :n])
    unfinished: Array = np.rint(rest, out=top) != rest
    _move_level(2, rest, top)
    for i, low in low_bits:
        rest[i, :n] += low
    _move_level(1, rest, middle)
    return unfinished


def split_integers(column: Array) -> tuple[Array, Array]:
    low = column & 2047
    return column - low, low


def _move_level(level: int, source: Array, target: Array) -> None:
    np.add(source, ROUNDER[level], out=target)
    target -= ROUNDER[level]
    source -= target


def _multiply(w: Array, xy: Array, out: Array, spare: Array) -> None:
    np.multiply(w[0], xy[0], out=out[0])
    for level in range(1, 6):
        _move_level(level, out[level - 1], out[level])
        for i in range(max(0, level - 2), min(level, 2) + 1):
            out[level] += np.multiply(w[i], xy[level - i], out=spare)
