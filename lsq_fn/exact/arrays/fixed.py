"""A column of numbers in fixed point: as `Limbs` that count one unit."""

from collections.abc import Callable
from math import frexp, lcm
from typing import NamedTuple

import numpy as np

from lsq_fn.exact.arrays.limbs import BASE, BITS, Limbs, limb_count, limbs_of_integers, peak_of
from lsq_fn.exact.arrays.machine import Array, scaled
from lsq_fn.exact.scalars import Ratio, power_of_two

MAX_LIMBS = 120  # room for every float at once


class Fixed(NamedTuple):
    """The coarsest unit that counts every number, the limbs that takes, and the limbs of any of the rows."""

    unit: Ratio
    width: int
    limbs: Callable[[slice], Limbs]


def fixed(column: Array) -> Fixed:
    """A finite column or table that is not empty. Past a width of `MAX_LIMBS`, the rest is meaningless."""
    return {"f": _of_floats, "O": _of_objects}.get(column.dtype.kind, _of_integers)(column)


def _of_integers(column: Array) -> Fixed:
    column = column if column.itemsize == 8 else column.astype(np.int64)
    used = int(np.bitwise_or.reduce(column, axis=None)) or 1
    zeros = (used & -used).bit_length() - 1
    peak = peak_of(column) >> zeros
    width = limb_count(peak.bit_length())
    return Fixed(power_of_two(zeros), width, lambda rows: limbs_of_integers(column[rows] >> zeros, peak))


def _of_floats(column: Array) -> Fixed:
    column = column.astype(np.float64, copy=False)
    step = max(1, 2**14 // column[0].size)  # rows that fit a core's cache
    spans = [_span(column[start : start + step]) for start in range(0, len(column), step)]
    finest, peak = min(low for low, _ in spans), max(high for _, high in spans)
    low = frexp(finest)[1] - 1 if peak else 0
    bits = frexp(peak)[1] - low

    @np.errstate(under="ignore")  # only in what `trunc` then drops
    def limbs(rows: slice) -> Limbs:
        rest = column[rows]
        digits = np.empty((limb_count(bits), *rest.shape), np.int64)
        for k in reversed(range(0, len(digits), 2)):  # two limbs at a time, which is what a float holds
            whole = scaled(rest, -low - BITS * k)
            digits[k] = np.trunc(whole, whole) if k else whole
            if k:
                rest = rest - scaled(whole, low + BITS * k)
            if k + 1 < len(digits):
                np.right_shift(digits[k], BITS, digits[k + 1])
                digits[k] &= BASE - 1
        return Limbs(digits, min(1 << bits, BASE))

    return Fixed(power_of_two(low), limb_count(bits), limbs)


def _span(floats: Array) -> tuple[float, float]:
    """The value of the lowest bit that is set in any of them, or a little less; and the largest size."""
    sizes = abs(floats).ravel()
    bits = sizes.view(np.uint64)
    lowest = (sizes - (bits & bits - 1).view(np.float64)).view(np.uint64)
    finest = lowest[(lowest - 1).argmin()].view(np.float64)  # a zero wraps round to the end
    return float(finest) or np.inf, float(sizes[sizes.argmax()])


def _of_objects(column: Array) -> Fixed:
    ratios, shared = [value.as_integer_ratio() for value in column.ravel().tolist()], 1
    for denominator in {denominator for _, denominator in ratios}:
        if (shared := lcm(shared, denominator)).bit_length() > BITS * MAX_LIMBS:
            break  # unrelated denominators would take quadratic time and memory
    largest = max(abs(numerator) // denominator for numerator, denominator in ratios)
    peak = (largest + 1) * shared

    def limbs(rows: slice) -> Limbs:
        ratios = (value.as_integer_ratio() for value in column[rows].ravel().tolist())
        integers = np.fromiter((a * (shared // b) for a, b in ratios), object)
        return limbs_of_integers(integers.reshape(column[rows].shape), peak)

    return Fixed(Ratio(1, shared), limb_count(peak.bit_length()), limbs)
