"""`Bounded`: a column of numbers to about 100 bits, which knows how wrong it may be.

Each number is the unevaluated sum of two floats (a double-double; Dekker, 1971). The bounds hold only if
nothing overflows or underflows, so a caller keeps the numbers near 1, or has NumPy raise if they do.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np

from lsq_fn.exact.arrays.machine import Array, Floats, scaled, split_integers
from lsq_fn.exact.arrays.operators import DerivedOperators
from lsq_fn.exact.scalars import Ratio, exact, rounded

Part: TypeAlias = Any  # floats, or one float for the whole column

STEP = 2.0**-101  # the relative error of one operation: 32 units of 2⁻¹⁰⁶, of which the worst takes 15
SAFE_SIZE = 2.0**900


class Bounded(DerivedOperators):
    """high + low, which is within `error * |high|` of the truth. low is at most half an ulp of high."""

    __slots__ = ("error", "high", "low")

    def __init__(self, high: Part, low: Part, error: Part) -> None:
        self.high, self.low, self.error = high, low, error

    def __neg__(self) -> "Bounded":
        return Bounded(-self.high, -self.low, self.error)

    def __add__(self, other: "Bounded | Ratio | int") -> "Bounded":
        other = _lifted(other)
        high, low = two_sum(self.high, other.high)
        high, low = quick_sum(high, low + (self.low + other.low))
        # Whatever cancels, the operands' errors stay. So a sum of 0 has no bound, and is in doubt.
        slack = (self.error + STEP) * abs(self.high) + (other.error + STEP) * abs(other.high)
        return Bounded(high, low, slack / abs(high))

    def __mul__(self, other: "Bounded | Ratio | int") -> "Bounded":
        other = _lifted(other)
        high, low = exact_product(self.high, other.high)
        low += self.high * other.low
        low += self.low * other.high
        return Bounded(*quick_sum(high, low), self.error * (1 + other.error) + (other.error + STEP))

    def __truediv__(self, other: "Bounded | Ratio | int") -> "Bounded":
        other = _lifted(other)
        first = self.high / other.high
        high, low = exact_product(first, other.high)
        rest = self.high - high
        rest -= low
        rest += self.low - first * other.low
        rest /= other.high
        error = (self.error + other.error + STEP) / np.maximum(1 - other.error, 0)
        return Bounded(*quick_sum(first, rest), error)

    def __rtruediv__(self, other: Ratio | int) -> "Bounded":
        return _lifted(other) / self

    def root(self) -> "Bounded":
        """The square root, by one step of Newton's method from the float one."""
        first = np.sqrt(self.high)
        high, low = exact_product(first, first)
        correction = (self.high - high - low + self.low) / np.where(first == 0, 1, 2 * first)
        return Bounded(*quick_sum(first, correction), self.error + STEP)

    def take(self, positions: Array) -> "Bounded":
        """The numbers at these positions. A column of length 1 stands for any length."""
        if len(self.high) == 1:
            positions = np.zeros_like(positions)
        parts = (self.high, self.low, self.error)
        return Bounded(*(part.take(positions) if np.ndim(part) else part for part in parts))

    def rounded_ends(self) -> tuple[Floats, Floats]:
        """The floats nearest to the two ends of the bound. Where they are equal, that float is right."""
        reach = 2 * self.error * self.high  # doubled, for the rounding in the bounds' own arithmetic
        one, other = self.low - reach, self.low + reach
        one += self.high
        other += self.high
        return one, other


class Scaled(NamedTuple):
    """mantissa · 2^exponent: a `Bounded` that may lie beyond the range of floats."""

    mantissa: Bounded
    exponent: Array | int

    def times(self, other: "Scaled") -> "Scaled":
        return Scaled(self.mantissa * other.mantissa, self.exponent + other.exponent)

    def normalized(self) -> "Scaled":
        """The same numbers, with mantissas from 1/2 to 1 in size, or 0."""
        high, shift = np.frexp(self.mantissa.high)
        low = np.ldexp(self.mantissa.low, -shift)
        return Scaled(Bounded(high, low, self.mantissa.error), self.exponent + shift)

    def root(self) -> "Scaled":
        """The square root. An odd exponent cannot be halved, so it first gives a 2 to the mantissa."""
        mantissa, exponent = self
        one_or_two = 1.0 + (exponent & 1)
        square = Bounded(one_or_two * mantissa.high, one_or_two * mantissa.low, mantissa.error)
        return Scaled(square.root(), exponent >> 1)

    def unscaled(self) -> Bounded:
        """The same numbers with no exponent; NaN where one is not 0 and is outside the safe range."""
        mantissa, exponent = self
        high = scaled(mantissa.high, exponent)
        is_safe = (abs(high) > 1 / SAFE_SIZE) & (abs(high) < SAFE_SIZE)
        is_zero = mantissa.high == 0
        return Bounded(
            np.where(is_safe | is_zero, high, np.nan), scaled(mantissa.low, exponent), mantissa.error
        )


def bounded(column: Array) -> Bounded:
    """Machine numbers, exactly."""
    high, low = split_integers(column)
    floats = high.astype(np.float64, copy=False)
    return Bounded(floats, 0.0, 0.0) if low is None else Bounded(*quick_sum(floats, low), 0.0)


def _lifted(value: Bounded | Ratio | int) -> Bounded:
    if isinstance(value, Bounded):
        return value
    high = rounded(value)
    if value and not 2.0**-900 < abs(high) < 2.0**900:
        raise FloatingPointError("a constant is too near the ends of the float range")
    return Bounded(high, rounded(value - exact(high)), STEP / 32)


def two_sum(a: Part, b: Part) -> tuple[Part, Part]:
    """A rounded sum and its exact error (Knuth)."""
    total = a + b
    taken = total - a
    return total, (a - (total - taken)) + (b - taken)


def quick_sum(large: Part, small: Part) -> tuple[Part, Part]:
    """A rounded sum and its exact error, if `large` is a multiple of the last place of `small`."""
    high = large + small
    low = large - high
    low += small
    return high, low


def exact_product(a: Part, b: Part) -> tuple[Part, Part]:
    """A rounded product and its exact error."""
    (a_high, a_low), (b_high, b_low), high = _halves(a), _halves(b), a * b
    low = a_high * b_high
    low -= high
    low += a_high * b_low
    low += a_low * b_high
    low += a_low * b_low
    return high, low


def _halves(a: Part) -> tuple[Part, Part]:
    """Two floats of 26 bits that add up to a (Veltkamp's split)."""
    high = a * (2.0**27 + 1)
    high -= high - a
    return high, a - high
