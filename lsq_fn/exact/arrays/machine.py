"""Arrays of machine numbers, or of Python objects where no machine type is exact."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Floats: TypeAlias = NDArray[np.float64]
Mask: TypeAlias = NDArray[np.bool_]


def split_integers(column: Array) -> tuple[Array, Array | None]:
    """A column as a part that floats hold exactly, and the low bits of 64-bit integers if they need it."""
    if column.dtype.kind == "f" or column.itemsize < 8 or not len(column):
        return column, None
    if column.item(column.argmax()) <= 2**53 and column.item(column.argmin()) >= -(2**53):
        return column, None
    low = column & 2047
    return column - low, low


def scaled(floats: Floats, exponent: Array | int) -> Floats:
    """floats * 2^exponent. Multiplying is three times as quick, where the power is itself a float."""
    return (
        floats * 2.0**exponent
        if isinstance(exponent, int) and abs(exponent) < 1000
        else np.ldexp(floats, exponent)
    )


def trailing_zeros(integer: int) -> int:
    """How many times 2 divides an integer that is not 0.

    >>> trailing_zeros(0b101000)
    3
    """
    lowest_set_bit = integer & -integer
    return lowest_set_bit.bit_length() - 1
