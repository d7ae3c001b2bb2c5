"""Exact sums over any range of magnitudes, by adding each product into a bin for its exponent."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lsq_fn.exact.arrays import Array

LIMB_BITS = 22  # a bin gets at most three products of limbs from each of 2¹⁷ points: within int64
LIMB_MASK = 2**LIMB_BITS - 1
SHIFT = 1126  # scaled by this power of two, every float is its 53-bit mantissa times a whole power of two
BIN_COUNT = 6528  # room for the exponents of three factors, and for their limbs
BLOCK = 2**14


class Limbs(NamedTuple):
    """For each point, the sum over k of limbs[k] * 2^(22k + exponent)."""

    limbs: list[Array]
    exponent: Array


def binned_sums(columns: Sequence[Array]) -> list[int]:
    """For x, y and perhaps w: the sums of the columns, each scaled by 2^SHIFT."""
    n = len(columns[0])
    bins = np.zeros((6, BIN_COUNT), np.int64)
    for start in range(0, n, BLOCK):
        x, y, *w = (_limbs(column[start : start + BLOCK]) for column in columns)
        wx, wy = (_carried(_times(w[0], x)), _carried(_times(w[0], y))) if w else (x, y)
        for row, a, b in ((1, wx, None), (2, wy, None), (3, wx, x), (4, wx, y), (5, wy, y)):
            _add(bins[row], a if b is None else _times(a, b))
        if w:
            _add(bins[0], w[0])
    return _totals(bins if len(columns) == 3 else bins[1:])


def _limbs(column: Array) -> Limbs:
    if column.dtype.kind == "f":
        fraction, power = np.frexp(column.astype(np.float64, copy=False))
        whole, exponent = (fraction * 2.0**53).astype(np.int64), power.astype(np.intp) + (SHIFT - 53)
    else:
        whole = column if column.itemsize == 8 else column.astype(np.int64)
        exponent = np.full(len(column), SHIFT)
    limbs = whole & LIMB_MASK, whole >> LIMB_BITS & LIMB_MASK, whole >> 2 * LIMB_BITS
    return Limbs([limb.view(np.int64) for limb in limbs], exponent)


def _times(a: Limbs, b: Limbs) -> Limbs:
    """Long multiplication, without the carries."""
    product: list[Array] = []
    for i, left in enumerate(a.limbs):
        for j, right in enumerate(b.limbs):
            if i + j < len(product):
                product[i + j] += left * right
            else:
                product.append(left * right)
    return Limbs(product, a.exponent + b.exponent)


def _carried(number: Limbs) -> Limbs:
    limbs, carry = [], np.zeros_like(number.exponent, np.int64)
    for limb in number.limbs:
        carry += limb
        limbs.append(carry & LIMB_MASK)
        carry >>= LIMB_BITS
    return Limbs([*limbs, carry], number.exponent)


def _add(bins: Array, number: Limbs) -> None:
    for k, limb in enumerate(number.limbs):
        np.add.at(bins[LIMB_BITS * k :], number.exponent, limb)


def _totals(bins: Array) -> list[int]:
    """For each row, the sum over e of bins[e] * 2^e."""
    # Moving each bin's high half up makes room to merge 16 bins in int64, so Python sees few of them.
    halves = bins & 2**32 - 1
    halves[:, 32:] += bins[:, :-32] >> 32
    merged = halves.reshape(len(bins), -1, 16) @ 2 ** np.arange(16)
    return [sum(value << 16 * k for k, value in enumerate(row) if value) for row in merged.tolist()]
