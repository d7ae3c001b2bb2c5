"""Exact sums of machine numbers of any size, with a bin for each power of two (a superaccumulator).

A float is an integer, its mantissa, times a power of two. So is a product of floats: multiply the mantissas,
and add the exponents. A long mantissa is held as digits of 22 bits, and each digit is added to the int64 bin
for its own power of two. The invariant: the sum so far is the total over e of bins[e] · 2^e.

No bin overflows. A factor x or y has three digits, so a digit of a product is at most three products of
digits: 3 · 2⁴⁴. Each row adds at most one such digit to any one bin, and 3 · 2⁴⁴ · 2¹⁷ rows is below 2⁶³.

>>> x = np.array([2.0**1000, 3.0, -(2.0**1000)])
>>> binned_sums(Observations(x, x)).x >> SHIFT
3
"""

from typing import NamedTuple

import numpy as np

from lsq_fn.exact.arrays import Array
from lsq_fn.exact.sums.definition import Sums
from lsq_fn.exact.sums.observations import Observations

DIGIT_BITS = 22  # three digits hold any machine integer
DIGIT_MASK = 2**DIGIT_BITS - 1
MANTISSA_BITS = 53
MAX_ROWS = 2**17  # derived above. It is less than a chunk, so methods.py halves longer input.
BLOCK = 2**14  # rows at once, so that their digits stay in a core's cache

# `frexp` gives exponents from -1073 to 1024. Scaling every number by 2^SHIFT makes the least of them bin 0.
SHIFT = 1073 + MANTISSA_BITS
MAX_EXPONENT = 1024 - MANTISSA_BITS + SHIFT

HALF_BITS = 32  # of a bin
MERGED_BINS = 16
# wx has six digits, so wx² has eight. `_totals` then moves half of each bin up, and needs whole runs of bins.
HIGHEST_BIN = 3 * MAX_EXPONENT + 7 * DIGIT_BITS + HALF_BITS
BIN_COUNT = (HIGHEST_BIN // MERGED_BINS + 1) * MERGED_BINS


class LongFloats(NamedTuple):
    """For each row, the total over k of digits[k] · 2^(22k + exponent). The top digit has the sign."""

    digits: list[Array]
    exponent: Array


def binned_sums(observations: Observations[Array]) -> Sums[int]:
    """The sums of at most `MAX_ROWS` rows, after each column is multiplied by 2^SHIFT."""
    n = len(observations.x)
    table = np.zeros((len(Sums._fields), BIN_COUNT), np.int64)
    bins = Sums(*table)
    for start in range(0, n, BLOCK):
        _add_rows(bins, observations, slice(start, start + BLOCK))
    if observations.weights is None:
        return Sums(n, *_totals(table[1:]))
    return Sums(*_totals(table))


def _add_rows(bins: Sums[Array], observations: Observations[Array], rows: slice) -> None:
    block = observations.map(lambda column: _long_floats(column[rows]))
    x, y, w = block.x, block.y, block.weights
    if w is None:
        wx, wy = x, y
    else:
        wx = _carried(_times(w, x))
        wy = _carried(_times(w, y))
        _add(bins.weight, w)
    _add(bins.x, wx)
    _add(bins.y, wy)
    _add(bins.xx, _times(wx, x))
    _add(bins.xy, _times(wx, y))
    _add(bins.yy, _times(wy, y))


def _long_floats(column: Array) -> LongFloats:
    """The numbers times 2^SHIFT."""
    if column.dtype.kind == "f":
        if not np.isfinite(column).all():
            raise ValueError("a number that is not finite has no digits")
        fraction, power = np.frexp(column.astype(np.float64, copy=False))
        mantissa = (fraction * 2.0**MANTISSA_BITS).astype(np.int64)
        exponent = power.astype(np.intp) + (SHIFT - MANTISSA_BITS)
    else:
        mantissa = column if column.itemsize == 8 else column.astype(np.int64)  # a uint64 might not fit
        exponent = np.full(len(column), SHIFT, np.intp)
    low = mantissa & DIGIT_MASK
    middle = (mantissa >> DIGIT_BITS) & DIGIT_MASK
    top = mantissa >> (2 * DIGIT_BITS)
    return LongFloats([digit.view(np.int64) for digit in (low, middle, top)], exponent)


def _times(a: LongFloats, b: LongFloats) -> LongFloats:
    """Long multiplication, without the carries."""
    digits: list[Array] = []
    for i, left in enumerate(a.digits):
        for j, right in enumerate(b.digits):
            if i + j < len(digits):
                digits[i + j] += left * right
            else:
                digits.append(left * right)
    return LongFloats(digits, a.exponent + b.exponent)


def _carried(product: LongFloats) -> LongFloats:
    """The same product in six digits of 22 bits. It is below 2¹²⁸, so the top digit is below 2¹⁸."""
    digits = []
    carry = np.zeros(len(product.exponent), np.int64)
    for digit in product.digits:
        carry += digit
        digits.append(carry & DIGIT_MASK)
        carry >>= DIGIT_BITS
    return LongFloats([*digits, carry], product.exponent)


def _add(bins: Array, numbers: LongFloats) -> None:
    for k, digit in enumerate(numbers.digits):
        np.add.at(bins[DIGIT_BITS * k :], numbers.exponent, digit)


def _totals(table: Array) -> list[int]:
    """For each row of bins, the total over e of bins[e] · 2^e.

    Python is slow, so NumPy first merges each run of 16 bins into one. To make room, the upper half of each
    bin moves 32 bins up. A bin is then below 2³³, and a merged one below 2⁴⁹.
    """
    small = table & (2**HALF_BITS - 1)
    small[:, HALF_BITS:] += table[:, :-HALF_BITS] >> HALF_BITS
    merged = small.reshape(len(table), -1, MERGED_BINS) @ 2 ** np.arange(MERGED_BINS, dtype=np.int64)
    return [
        sum(value << (MERGED_BINS * k) for k, value in enumerate(row) if value) for row in merged.tolist()
    ]
