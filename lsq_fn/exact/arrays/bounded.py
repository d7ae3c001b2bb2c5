"""`Bounded`: a column of numbers to about 100 bits, with a bound on how wrong each may be.

Each number is a double-double (Dekker, 1971): two floats, `high + low`, of which the second holds what the
first has no room for. A formula runs on these in a few dozen passes of NumPy. If all the values within a
result's bound round to one float, then that float is the correctly rounded result.

>>> third = bounded(np.array([1.0])) / 3
>>> third.high, third.low
(array([0.33333333]), array([1.85037171e-17]))
>>> third.rounded_ends()
(array([0.33333333]), array([0.33333333]))

How the bounds are derived. Let u = 2⁻⁵³. Rounding a value of size s moves it by at most u·s, and a low part
is at most u times its high part. So rounding a term of k times the size of a low part costs k·u², relative
to the high part. Each operation lists these costs. The totals are 3, 8, 12 and 5 u², and `STEP` covers them
all more than twice over. The margin pays for the terms in u³, and for the rounding of the bounds themselves.

None of this holds through an overflow or an underflow. So a caller either keeps the numbers well inside the
float range, or has NumPy raise. An error that is infinite or NaN is allowed, and decides nothing.

`slopes/enclosure.py` has another double-double, and says why this one cannot serve there.
"""

from typing import final

import numpy as np

from lsq_fn.exact.arrays.error_free import Part, exact_product, fast_two_sum, two_sum
from lsq_fn.exact.arrays.machine import Array, Floats, Indices, split_integers
from lsq_fn.exact.arrays.operators import DerivedOperators
from lsq_fn.exact.scalars import Ratio, exact, rounded

U_SQUARED = 2.0**-106
STEP = 32 * U_SQUARED  # the relative error that one operation may add

# Between this size and its reciprocal, `exact_product` can split a number without overflow. And what a low
# part may lose to underflow, 2⁻¹⁰⁷⁵, is far below u² of the number.
SAFE_SIZE = 2.0**900


@final
class Bounded(DerivedOperators):
    """high + low, which is within `error · |high|` of the true value. `high` is the float nearest to the sum.

    The error is relative, so through products and quotients it stays one float for the whole column.
    """

    __slots__ = ("error", "high", "low")

    def __init__(self, high: Part, low: Part, error: Part) -> None:
        self.high = high
        self.low = low
        self.error = error

    def __neg__(self) -> "Bounded":
        return Bounded(-self.high, -self.low, self.error)

    def __add__(self, other: "Bounded | Ratio | int") -> "Bounded":
        """The highs add exactly. Adding the lows costs 1 u², and adding those to the rest costs 2.

        These costs are relative to the operands, and do not shrink when the operands cancel. So the bound
        grows by as much as is cancelled, and a sum of 0 has no bound at all.
        """
        other = _as_bounded(other)
        high, rest = two_sum(self.high, other.high)
        # Even if the highs cancel, what is left is a multiple of their last place, as `fast_two_sum` needs.
        high, low = fast_two_sum(high, rest + (self.low + other.low))
        absolute_error = (self.error + STEP) * np.abs(self.high) + (other.error + STEP) * np.abs(other.high)
        return Bounded(high, low, absolute_error / np.abs(high))

    def __mul__(self, other: "Bounded | Ratio | int") -> "Bounded":
        """The highs multiply exactly. The rest costs 8 u².

        Leaving out low · low costs 1, the two cross products 1 each, and adding them to the rest 2 and 3.
        """
        other = _as_bounded(other)
        high, rest = exact_product(self.high, other.high)
        rest += self.high * other.low
        rest += self.low * other.high
        high, low = fast_two_sum(high, rest)
        # Operands with the errors a and b have a product with the error (1 + a)(1 + b) - 1 = a(1 + b) + b.
        return Bounded(high, low, self.error * (1 + other.error) + (other.error + STEP))

    def __truediv__(self, other: "Bounded | Ratio | int") -> "Bounded":
        """Long division in two steps: divide the highs, and then divide the remainder. This costs 12 u².

        The remainder of the highs is exact, and at most u of the dividend. The lows' share costs 1 for its
        product, 2 for its difference and 3 to add it. The remainder is now at most 3u, so dividing it costs
        3, and leaving the low part out of that divisor costs 3 more.
        """
        other = _as_bounded(other)
        first = self.high / other.high
        product, product_error = exact_product(first, other.high)
        remainder = self.high - product
        remainder -= product_error
        remainder += self.low - first * other.low
        high, low = fast_two_sum(first, remainder / other.high)
        # (1 + a) / (1 - b) - 1 = (a + b) / (1 - b). From b = 1 on, the divisor may be 0: there is no bound.
        return Bounded(high, low, (self.error + other.error + STEP) / np.maximum(1 - other.error, 0))

    def __rtruediv__(self, other: Ratio | int) -> "Bounded":
        return _as_bounded(other) / self

    def root(self) -> "Bounded":
        """The square root, by one step of Newton's method from the float root. This costs under 5 u².

        The remainder is exact until the low part joins it, and then is at most 3u of the square. So the
        correction is at most 1.5u of the root. Rounding the remainder costs 1.5, the division 1.5, and
        Newton's step itself misses by 1.5² / 2. A root never makes its operand's relative error larger.
        """
        first = np.sqrt(self.high)
        square, square_error = exact_product(first, first)
        remainder = self.high - square - square_error + self.low
        derivative = np.where(first == 0, 1, 2 * first)  # the root of 0 needs no correction
        high, low = fast_two_sum(first, remainder / derivative)
        return Bounded(high, low, self.error + STEP)

    def take(self, positions: Indices) -> "Bounded":
        """The numbers at these positions. A column of length 1 stands for any length."""
        if np.size(self.high) == 1:
            positions = np.zeros_like(positions)

        def taken(part: Part) -> Part:
            return part.take(positions) if isinstance(part, np.ndarray) else part

        return Bounded(taken(self.high), taken(self.low), taken(self.error))

    def rounded_ends(self) -> tuple[Floats, Floats]:
        """The floats nearest to the inner and outer ends of an interval that holds the true value.

        The inner end is the one nearer to 0. Rounding keeps order, so where the two floats are equal, the
        true value rounds to that float too. On a tie they differ, and the caller must decide in another way.

        The interval is twice as wide as the bound, which more than covers the rounding of `low ± reach`.
        """
        reach = 2 * self.error * self.high
        inner_end = np.subtract(self.low, reach)
        inner_end += self.high
        outer_end = np.add(self.low, reach)
        outer_end += self.high
        return inner_end, outer_end


def bounded(column: Array) -> Bounded:
    """Machine numbers, exactly."""
    leading, low_bits = split_integers(column)
    floats = leading.astype(np.float64, copy=False)
    if low_bits is None:
        return Bounded(floats, 0.0, 0.0)
    high, low = fast_two_sum(floats, low_bits)
    return Bounded(high, low, 0.0)


def _as_bounded(value: Bounded | Ratio | int) -> Bounded:
    """A constant becomes its nearest float and the float nearest to the rest. That rounding costs 1 u²."""
    if isinstance(value, Bounded):
        return value
    high = rounded(value)
    if value and not 1 / SAFE_SIZE < abs(high) < SAFE_SIZE:
        raise FloatingPointError("a constant is too near the ends of the float range")
    return Bounded(high, rounded(value - exact(high)), U_SQUARED)
