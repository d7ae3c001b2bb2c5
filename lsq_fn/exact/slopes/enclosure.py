"""`Enclosures`: numbers as two floats and an error bound, which is zero wherever nothing was lost.

`Bounded` is a double-double with a bound too, but the two have opposite needs.

- `Bounded` rounds long formulas. It charges every operation a fixed relative error, which takes almost no
  time, and leaves ties and extreme sizes to exact columns.
- Sorting by y - slope · x meets ties all the time, as on collinear points, and one extreme point must not
  spoil the order of the others. So an enclosure adds up what was really lost, as an absolute error. If that
  is 0, equal floats prove a tie. The bound also holds through underflow. It takes more passes of NumPy,
  and has only one operation, a linear combination.

>>> x = Enclosures.of_floats(np.array([0.1, 0.5]))
>>> three_x = linear_combination((Ratio(3, 1), x))
>>> three_x.low, three_x.error
(array([-2.77555756e-17,  0.00000000e+00]), array([0., 0.]))

One rounding moves a value by at most u = 2⁻⁵³ of its size or, among subnormal floats, by 2⁻¹⁰⁷⁵. A sum never
loses anything to underflow. An overflow makes a bound infinite or NaN, which proves nothing.
"""

from collections.abc import Iterable, Iterator
from itertools import chain
from math import inf
from typing import NamedTuple, TypeAlias

import numpy as np

from lsq_fn.exact.arrays import Floats, Indices, exact_product, two_sum
from lsq_fn.exact.scalars import Ratio, exact, rounded
from lsq_fn.exact.slopes.without_gcd import mantissa_and_exponent, minus

# One number: high, low, and an error whose sign is that of what those two leave out.
Enclosure: TypeAlias = tuple[float, float, float]

# No bound here has to cover more than five roundings. The rest covers the rounding of the bound itself.
ROUNDING = 2.0**-50  # the relative error of eight roundings
UNDERFLOW = 2.0**-1071  # the absolute error of sixteen, among the subnormal floats

# The product of two mantissas is a multiple of 2⁻¹⁰⁶, and a float can hold multiples of 2⁻¹⁰⁷⁴.
LEAST_EXACT_EXPONENT = 106 - 1074


class Enclosures(NamedTuple):
    """Each number is within `error` of `high + low`, and `high` is the float nearest to that sum."""

    high: Floats
    low: Floats
    error: Floats

    @staticmethod
    def of_floats(floats: Floats) -> "Enclosures":
        return Enclosures(floats, np.zeros(len(floats)), np.zeros(len(floats)))

    def take(self, places: Indices) -> "Enclosures":
        return Enclosures(self.high[places], self.low[places], self.error[places])

    def put(self, places: Indices, enclosures: Iterable[Enclosure]) -> None:
        """Overwrite the entries at these places."""
        high, low, signed_error = np.fromiter(chain.from_iterable(enclosures), float).reshape(-1, 3).T
        self.high[places] = high
        self.low[places] = low
        self.error[places] = abs(signed_error)

    def differences(self, i: Indices, j: Indices) -> tuple[Floats, Floats]:
        """Number j less number i, and a bound on its error. Each part is rounded twice on its way."""
        high = self.high[j] - self.high[i]
        low = self.low[j] - self.low[i]
        inherited = self.error[i] + self.error[j]
        return high + low, (abs(high) + abs(low)) * ROUNDING + 2 * inherited


def enclose(numerator: int, denominator: int) -> Enclosure:
    """The tightest enclosure of a fraction: the nearest float, and the float nearest to the rest.

    >>> enclose(2**60 + 1, 1)
    (1.152921504606847e+18, 1.0, 0.0)
    """
    try:
        high = numerator / denominator
    except OverflowError:
        return (inf if numerator > 0 else -inf), 0.0, inf
    high_numerator, high_denominator = high.as_integer_ratio()
    rest_numerator = numerator * high_denominator - high_numerator * denominator
    if rest_numerator == 0:
        return high, 0.0, 0.0
    rest_denominator = denominator * high_denominator

    low = rest_numerator / rest_denominator
    low_numerator, low_denominator = low.as_integer_ratio()
    left_out = rest_numerator * low_denominator - low_numerator * rest_denominator
    if left_out == 0:
        return high, low, 0.0
    error = abs(low) * ROUNDING + UNDERFLOW
    return high, low, (error if left_out > 0 else -error)


def rough_intercepts(x: Enclosures, y: Enclosures, slope: Ratio) -> Enclosures:
    """y - slope · x in plain floats, which is fast, and usually close enough.

    The product is four roundings from the truth: x's low part is left out, and the slope, the product and
    the difference are rounded. For y it is two. The slope's exponent is applied last, so that the slope may
    be beyond the float range.
    """
    mantissa, exponent = mantissa_and_exponent(slope)
    product = np.ldexp(x.high * rounded(mantissa), exponent)
    # The slope is below 2^(exponent + 1). It magnifies x's error, and any underflow in x · mantissa.
    inherited = y.error + np.ldexp(x.error + UNDERFLOW, exponent + 1)
    error = (abs(y.high) + abs(product)) * ROUNDING + 2 * inherited + UNDERFLOW
    return Enclosures(y.high - product, np.zeros(len(error)), error)


def linear_combination(*terms: tuple[Ratio, Enclosures]) -> Enclosures:
    """The sum of factor · numbers over the terms, to about 106 bits.

    Each term is split into floats. The invariant: `high + low` is within `error` of the sum of those added
    so far. `two_sum` gives each rounding error exactly, so `error` grows only by what `low` cannot hold.
    """
    _, first_numbers = terms[0]
    zeros = np.zeros(len(first_numbers.high))
    error = np.zeros(len(first_numbers.high))
    addends = chain.from_iterable(_addends(factor, numbers, error) for factor, numbers in terms)
    high, low = two_sum(next(addends, zeros), next(addends, zeros))
    for addend in addends:
        high, carry = two_sum(high, addend)
        low, lost = two_sum(low, carry)
        high, low = two_sum(high, low)  # after a cancellation, this frees `low` for the smaller addends
        error += abs(lost)
    error *= 2  # for the roundings in adding it up
    error[~np.isfinite(low)] = inf  # an overflow anywhere shows in `low`
    return Enclosures(high, low, error)


def _addends(factor: Ratio, numbers: Enclosures, error: Floats) -> Iterator[Floats]:
    """Floats whose sum is factor · numbers. A bound on whatever they leave out is added to `error`.

    The factor is taken as two floats and a rest. Exponents are kept apart from mantissas until each product
    is made, so the factor may be beyond the float range. Throughout, the part of the factor that is still to
    be used is rest · 2^exponent, which is below 2^(exponent + 1).
    """
    parts = [np.frexp(part) for part in (numbers.high, numbers.low) if np.count_nonzero(part)]
    rest, exponent = mantissa_and_exponent(factor)
    if rest and np.count_nonzero(numbers.error):
        error += _scaled_upwards(numbers.error, exponent + 1)
    for _ in range(2):
        if not rest:
            return
        piece = rounded(rest)
        for mantissas, exponents in parts:
            product_exponents = exponents + exponent
            products = [mantissas * piece] if abs(piece) == 1 else exact_product(mantissas, piece)
            for product in products:
                yield np.ldexp(product, product_exponents)
            may_underflow = (product_exponents < LEAST_EXACT_EXPONENT) & (mantissas != 0)
            error[may_underflow] += UNDERFLOW
        rest, shift = mantissa_and_exponent(minus(rest, exact(piece)))
        exponent += shift
    if rest:
        error += _scaled_upwards(abs(numbers.high), exponent + 1)


def _scaled_upwards(sizes: Floats, exponent: int) -> Floats:
    """At least sizes · 2^exponent, even where that underflows. A size of 0 stays 0."""
    return np.ldexp(sizes, exponent) + np.minimum(sizes, UNDERFLOW)
