"""Numbers known to about 106 bits, with an error bound that is zero wherever nothing was lost.

Unlike `Bounded`, these can prove a tie, and their bounds hold through underflow. An overflow makes a
bound infinite or NaN, which proves nothing.
"""

from collections.abc import Iterable, Iterator
from itertools import chain
from math import inf
from typing import NamedTuple, TypeAlias

import numpy as np

from lsq_fn.exact.arrays import Floats, exact_product, two_sum
from lsq_fn.exact.scalars import Ratio, exact, rounded
from lsq_fn.exact.slopes.inversions import Indices
from lsq_fn.exact.slopes.ratios import minus, normalized

Ball: TypeAlias = tuple[float, float, float]  # high, low, and an error with the sign of what they omit

ROUNDING = 2.0**-50  # the relative error of eight roundings
UNDERFLOW = 2.0**-1071  # the absolute error of sixteen, among the subnormal floats


class Balls(NamedTuple):
    """Each number is within `error` of `high + low`, and `high` is the float nearest to that sum."""

    high: Floats
    low: Floats
    error: Floats

    def take(self, places: Indices) -> "Balls":
        return Balls(self.high[places], self.low[places], self.error[places])

    def put(self, places: Indices, balls: Iterable[Ball]) -> None:
        high, low, excess = np.fromiter(chain.from_iterable(balls), float).reshape(-1, 3).T
        self.high[places], self.low[places], self.error[places] = high, low, abs(excess)

    def differences(self, i: Indices, j: Indices) -> tuple[Floats, Floats]:
        """Number j less number i, and a bound on its error. Sums lose nothing to underflow."""
        high, low = self.high[j] - self.high[i], self.low[j] - self.low[i]
        return high + low, (abs(high) + abs(low)) * ROUNDING + 2 * (self.error[i] + self.error[j])


def tightest(numerator: int, denominator: int) -> Ball:
    """A ratio's ball: the nearest float, the float nearest to the rest, and the error."""
    try:
        high = numerator / denominator
    except OverflowError:
        return inf if numerator > 0 else -inf, 0.0, inf
    top, bottom = high.as_integer_ratio()
    if not (numerator := numerator * bottom - top * denominator):
        return high, 0.0, 0.0
    low = numerator / (denominator := denominator * bottom)
    top, bottom = low.as_integer_ratio()
    rest, error = numerator * bottom - top * denominator, abs(low) * ROUNDING + UNDERFLOW
    return high, low, error if rest > 0 else -error if rest else 0.0


def rough_heights(x: Balls, y: Balls, slope: Ratio) -> Balls:
    """y - slope · x in plain floats: four roundings deep, counting those of x and the slope."""
    mantissa, exponent = normalized(slope)
    product = np.ldexp(x.high * rounded(mantissa), exponent)
    inherited = y.error + np.ldexp(x.error + UNDERFLOW, exponent + 1)
    error = (abs(y.high) + abs(product)) * ROUNDING + 2 * inherited + UNDERFLOW
    return Balls(y.high - product, np.zeros(len(error)), error)


def combination(*terms: tuple[Ratio, Balls]) -> Balls:
    """The sum of factor · balls."""
    zeros, error = np.zeros((2, len(terms[0][1].high)))
    addends = chain.from_iterable(_products(factor, balls, error) for factor, balls in terms)
    high, low = two_sum(next(addends, zeros), next(addends, zeros))
    for addend in addends:
        high, carry = two_sum(high, addend)
        low, lost = two_sum(low, carry)
        high, low = two_sum(high, low)  # after a cancellation, this frees `low` for the smaller addends
        error += abs(lost)
    return Balls(high, low, 2 * error + 0 * low)  # doubled for its own roundings; NaN after an overflow


def _products(factor: Ratio, balls: Balls, error: Floats) -> Iterator[Floats]:
    """Floats whose sum is factor · balls, but for what this adds to `error`.

    Exponents are kept apart until the end, so the factor may be beyond the float range.
    """
    parts = [np.frexp(part) for part in (balls.high, balls.low) if np.count_nonzero(part)]
    rest, exponent = normalized(factor)
    if rest and np.count_nonzero(balls.error):
        error += _at_least(balls.error, exponent + 1)
    for _ in range(2):  # the factor is two floats and a rest
        if not rest:
            return
        piece = rounded(rest)
        for mantissas, exponents in parts:
            scale = exponents + exponent
            for product in [mantissas * piece] if abs(piece) == 1 else exact_product(mantissas, piece):
                yield np.ldexp(product, scale)
            error[(scale < 106 - 1074) & (mantissas != 0)] += UNDERFLOW  # a product has 106 bits
        rest, shift = normalized(minus(rest, exact(piece)))
        exponent += shift
    if rest:
        error += _at_least(abs(balls.high), exponent + 1)


def _at_least(sizes: Floats, exponent: int) -> Floats:
    """sizes · 2^exponent, rounded up where that underflows."""
    return np.ldexp(sizes, exponent) + np.minimum(sizes, UNDERFLOW)
