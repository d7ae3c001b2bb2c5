"""A column of numbers in fixed point: as integers that all count one unit.

Every finite float, integer, `Decimal` or `Fraction` is a whole multiple of some unit. With a unit that suits
the whole column, sums and products of its numbers are sums and products of integers. A coarse unit keeps
those integers short.

>>> column = fixed(np.array([0.75, -1.5, 6.0]))
>>> column.unit, column.limbs(slice(None)).digits.tolist()
(Ratio(1, 4), [[3, -6, 24]])
"""

from collections.abc import Callable
from math import frexp, inf, lcm
from typing import NamedTuple, TypeAlias

import numpy as np

from lsq_fn.exact.arrays.limbs import BASE, LIMB_BITS, Limbs, limb_count, limbs_of_integers
from lsq_fn.exact.arrays.machine import Array, Floats, largest_size, times_power_of_two, trailing_zeros
from lsq_fn.exact.scalars import ONE, Ratio, power_of_two

Region: TypeAlias = slice | tuple[slice, slice]  # some rows of a column, or a rectangle of a table

MAX_LIMBS = 120  # room for every float at once: from 2⁻¹⁰⁷⁴ to 2¹⁰²⁴ is 81 limbs
BLOCK_SIZE = 2**15  # floats whose temporary arrays fit a core's cache


class Fixed(NamedTuple):
    """Numbers as unit · integers. The integers are made on request, so a caller can work a tile at a time."""

    unit: Ratio
    width: int  # the limbs in each integer. Above `MAX_LIMBS`, the other two fields must not be used.
    limbs: Callable[[Region], Limbs]


def fixed(column: Array) -> Fixed:
    """A column or a table in fixed point. It must be finite, and not empty."""
    if column.dtype.kind == "f":
        return _of_floats(column)
    if column.dtype.kind == "O":
        return _of_objects(column)
    return _of_integers(column)


def _of_integers(column: Array) -> Fixed:
    """The unit is the largest power of two that divides them all."""
    if column.itemsize < 8:
        column = column.astype(np.int64)
    bits_in_use = int(np.bitwise_or.reduce(column, axis=None))
    shift = trailing_zeros(bits_in_use) if bits_in_use else 0
    peak = largest_size(column) >> shift

    def limbs(region: Region) -> Limbs:
        return limbs_of_integers(column[region] >> shift, peak)

    return Fixed(power_of_two(shift), limb_count(peak.bit_length()), limbs)


def _of_floats(column: Array) -> Fixed:
    """The unit is the lowest bit that is set in any of them, or half of that."""
    lowest_bit, largest = inf, 0.0
    block_rows = max(1, BLOCK_SIZE // column[0].size)
    for start in range(0, len(column), block_rows):
        sizes = np.abs(column[start : start + block_rows], dtype=np.float64).ravel()
        largest = max(largest, sizes.item(sizes.argmax()))
        # A float has no bit as low as 2⁻⁵³ of its size, so only those below this limit need a closer look.
        limit = lowest_bit * 2.0**53
        if limit < largest:
            sizes = sizes.compress(sizes < limit)
        if len(sizes) > 0:
            lowest_bit = min(lowest_bit, _lowest_set_bit(sizes))

    # frexp(v)[1] is the e for which 2^(e - 1) ≤ v < 2^e.
    unit_exponent = frexp(lowest_bit)[1] - 1 if largest else 0
    bits = frexp(largest)[1] - unit_exponent

    def limbs(region: Region) -> Limbs:
        floats = column[region].astype(np.float64, copy=False)  # a table of float32 is never widened whole
        digits = _digits_of_floats(floats, unit_exponent, limb_count(bits))
        return Limbs(digits, min(1 << bits, BASE))

    return Fixed(power_of_two(unit_exponent), limb_count(bits), limbs)


def _lowest_set_bit(sizes: Floats) -> float:
    """The value of the lowest bit that is set in any of these, or at least half of it; inf if all are 0.

    `pattern & (pattern - 1)` clears a pattern's lowest set bit, so the float falls by just that bit's value.
    A power of two has no bit set in its stored mantissa. It loses a bit of its exponent instead, and falls
    by between a half and all of itself. That can only make the unit finer than it need be.
    """
    patterns = sizes.view(np.uint64)
    without_lowest_bit = (patterns & (patterns - 1)).view(np.float64)
    lowest_bits = sizes - without_lowest_bit
    # Positive floats are in the same order as their patterns. Subtracting 1 wraps a zero round to the top.
    place = (lowest_bits.view(np.uint64) - 1).argmin()
    return float(lowest_bits[place]) or inf


@np.errstate(under="ignore")  # only fractions underflow, and `trunc` drops those
def _digits_of_floats(floats: Floats, unit_exponent: int, count: int) -> Array:
    """The limbs of floats / 2^unit_exponent, cut off from the top, two at a time since a float holds two.

    Every step is exact: scaling by a power of two, taking the whole part, and subtracting leading bits.
    """
    digits = np.empty((count, *floats.shape), np.int64)
    rest = floats
    for k in reversed(range(0, count, 2)):
        place_exponent = unit_exponent + LIMB_BITS * k
        pair = times_power_of_two(rest, -place_exponent)
        if k > 0:  # the lowest pair is a whole number already, and leaves nothing
            np.trunc(pair, out=pair)
            rest = rest - times_power_of_two(pair, place_exponent)
        digits[k] = pair
        if k + 1 < count:
            np.right_shift(digits[k], LIMB_BITS, out=digits[k + 1])
            digits[k] &= BASE - 1
    return digits


def _of_objects(column: Array) -> Fixed:
    """The unit is 1 over the least common denominator."""
    values = column.ravel().tolist()
    if set(map(type, values)) == {int}:
        return _of_python_integers(column, peak=max(max(values), -min(values)))

    ratios = [value.as_integer_ratio() for value in values]
    common = _common_denominator({denominator for _, denominator in ratios})
    largest_whole_part = max(abs(numerator) // denominator for numerator, denominator in ratios)
    peak = (largest_whole_part + 1) * common

    def limbs(region: Region) -> Limbs:
        part = column[region]
        ratios = (value.as_integer_ratio() for value in part.ravel().tolist())
        integers = (numerator * (common // denominator) for numerator, denominator in ratios)
        return limbs_of_integers(np.fromiter(integers, object).reshape(part.shape), peak)

    return Fixed(Ratio(1, common), limb_count(peak.bit_length()), limbs)


def _of_python_integers(column: Array, peak: int) -> Fixed:
    if peak < 2**63:
        return _of_integers(column.astype(np.int64))
    return Fixed(ONE, limb_count(peak.bit_length()), lambda region: limbs_of_integers(column[region], peak))


def _common_denominator(denominators: set[int]) -> int:
    """Their least common multiple; or, if that is wider than `MAX_LIMBS`, some number that is too."""
    common = 1
    for denominator in denominators:
        common = lcm(common, denominator)
        if common.bit_length() > LIMB_BITS * MAX_LIMBS:
            break  # unrelated denominators would take quadratic time and memory
    return common
