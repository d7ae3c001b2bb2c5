"""`Scaled`: a `Bounded` with a separate exponent, for sizes beyond the range of floats."""

from typing import NamedTuple

import numpy as np

from lsq_fn.exact.arrays.bounded import SAFE_SIZE, Bounded
from lsq_fn.exact.arrays.machine import Array, times_power_of_two


class Scaled(NamedTuple):
    """mantissa · 2^exponent. There is one exponent for each entry, or one for them all."""

    mantissa: Bounded
    exponent: Array | int

    def times(self, other: "Scaled") -> "Scaled":
        return Scaled(self.mantissa * other.mantissa, self.exponent + other.exponent)

    def root(self) -> "Scaled":
        """The square root. An odd exponent cannot be halved, so it first gives a 2 to the mantissa."""
        mantissa, exponent = self
        one_or_two = np.add(exponent & 1, 1, dtype=np.float64)
        square = Bounded(one_or_two * mantissa.high, one_or_two * mantissa.low, mantissa.error)
        return Scaled(square.root(), exponent >> 1)

    def normalized(self) -> "Scaled":
        """The same numbers, with mantissas that are 0, or from 1/2 to 1 in size."""
        mantissa, exponent = self
        high, shift = np.frexp(mantissa.high)
        low = np.ldexp(mantissa.low, -shift)
        return Scaled(Bounded(high, low, mantissa.error), exponent + shift)

    def unscaled(self) -> Bounded:
        """The same numbers with no exponent; NaN where one is not 0, and is too large or small to be safe."""
        mantissa, exponent = self
        high = times_power_of_two(mantissa.high, exponent)
        low = times_power_of_two(mantissa.low, exponent)
        size = abs(high)
        is_safe = (size > 1 / SAFE_SIZE) & (size < SAFE_SIZE)
        is_zero = mantissa.high == 0
        return Bounded(np.where(is_safe | is_zero, high, np.nan), low, mantissa.error)
