"""Arrays of machine numbers, or of Python objects where no machine type is exact."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]  # of whatever type the user's column has
Floats: TypeAlias = NDArray[np.float64]
Mask: TypeAlias = NDArray[np.bool_]
Indices: TypeAlias = NDArray[np.intp]  # only 32 bits wide on a 32-bit machine

MAX_EXACT_INTEGER = 2**53  # a float holds every integer up to this size
LOW_BITS_MASK = 2 ** (64 - 53) - 1  # the bits of a 64-bit integer that may not fit in a float
MAX_FLOAT_EXPONENT = 1022  # 2¹⁰²² and 2⁻¹⁰²² are both normal floats


def split_integers(column: Array) -> tuple[Array, Array | None]:
    """A column as two parts that floats hold exactly. The second is None unless 64-bit integers need it.

    >>> high, low = split_integers(np.array([2**60 + 5]))
    >>> high - 2**60, low
    (array([0]), array([5]))
    """
    has_wide_integers = column.dtype.kind != "f" and column.itemsize == 8 and len(column) > 0
    if not has_wide_integers:
        return column, None
    # The first entry is tried alone: in a column of timestamps it is already too large, which saves the
    # search.
    if abs(column.item(0)) <= MAX_EXACT_INTEGER and largest_size(column) <= MAX_EXACT_INTEGER:
        return column, None
    low = column & LOW_BITS_MASK
    return column - low, low


def largest_size(integers: Array) -> int:
    """The largest absolute value of some machine integers. `abs` would overflow on the most negative one."""
    # On a short array, argmax and item together take a third of the time of max.
    largest: int = integers.item(integers.argmax())
    least: int = integers.item(integers.argmin())
    return largest if largest >= -least else -least


def times_power_of_two(floats: Floats | float, exponent: Array | int) -> Floats:
    """floats · 2^exponent."""
    if isinstance(exponent, int) and abs(exponent) <= MAX_FLOAT_EXPONENT:
        return np.multiply(floats, 2.0**exponent)  # three times as fast as ldexp
    return np.ldexp(floats, exponent)


def trailing_zeros(integer: int) -> int:
    """How many times 2 divides an integer that is not 0.

    >>> trailing_zeros(0b101000)
    3
    """
    lowest_set_bit = integer & -integer
    return lowest_set_bit.bit_length() - 1
