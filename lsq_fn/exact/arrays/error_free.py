"""A float sum or product, together with its rounding error, which is itself exactly a float.

These are the "error-free transformations". Their proofs are in Muller and others, Handbook of Floating-Point
Arithmetic, chapter 4. They need each operation to be rounded once, to nearest, and nothing to overflow.
Underflow does no harm to the sums, but a product's error may be too small for a float to hold.

>>> two_sum(1.0, 1e-20)
(1.0, 1e-20)
>>> exact_product(2.0**30 + 1, 2.0**30 + 1) == (2.0**60 + 2.0**31, 1.0)
True

The steps work in place where they can, since a new array costs about as much as the arithmetic.
"""

from typing import TypeAlias, overload

from lsq_fn.exact.arrays.machine import Floats

Part: TypeAlias = Floats | float  # a column, or one float that stands for the whole column

SPLITTER = 2.0**27 + 1  # 27 is half of a float's 53 bits, rounded up


@overload
def two_sum(a: Floats, b: Part) -> tuple[Floats, Floats]: ...
@overload
def two_sum(a: Part, b: Part) -> tuple[Part, Part]: ...
def two_sum(a: Part, b: Part) -> tuple[Part, Part]:
    """The rounded sum and its error, for any a and b (Knuth)."""
    total = a + b
    b_in_total = total - a
    a_in_total = total - b_in_total
    return total, (a - a_in_total) + (b - b_in_total)


def fast_two_sum(large: Part, small: Part) -> tuple[Part, Part]:
    """The same in half the steps, if `large` is a multiple of the last place of `small` (Dekker).

    It always is if it is the larger in size, or is 0. Then `large - total` is exact.
    """
    total = large + small
    error = large - total
    error += small
    return total, error


@overload
def exact_product(a: Floats, b: Part) -> tuple[Floats, Floats]: ...
@overload
def exact_product(a: Part, b: Part) -> tuple[Part, Part]: ...
def exact_product(a: Part, b: Part) -> tuple[Part, Part]:
    """The rounded product and its error (Dekker).

    Halves of 26 bits have exact products. Those four are added to -product from the largest down. Each
    cancels the leading bits of what is left, so no sum is rounded.
    """
    a_high, a_low = _halves(a)
    b_high, b_low = _halves(b)
    product = a * b
    error = a_high * b_high
    error -= product
    error += a_high * b_low
    error += a_low * b_high
    error += a_low * b_low
    return product, error


def _halves(a: Part) -> tuple[Part, Part]:
    """Two floats of 26 bits that add up to a (Veltkamp). The sign of the second stands for the 53rd bit."""
    high = a * SPLITTER
    high -= high - a  # a, rounded at the last place of a number 2²⁷ times as large
    return high, a - high
