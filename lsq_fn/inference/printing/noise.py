"""How far the rounding of float input can have moved a line.

The floats 0.1, 0.2 and 0.3 are not quite evenly spaced, so the exact slope through them is
0.099999999999999992. That is the right result for those floats, but its last digits say nothing about the
data, so they are not printed.
"""

from dataclasses import dataclass
from math import gcd, lcm
from typing import Generic

from lsq_fn.exact import ZERO, Exact, Ratio, fraction, power_of_two
from lsq_fn.inference.formulas import Formulas

# Rounding moves a float by at most 2⁻⁵³ of its size.
# Eight times that allows for a few operations before the fit.
RELATIVE_NOISE = power_of_two(-50)

# Halves, quarters and eighths are exact in floats and Decimals alike.
# A fraction that was rounded to a float has a far larger power of two as its denominator.
MIN_BINARY_DENOMINATOR = 2**8

# If x varies only in its last few bits, the whole slope counts as noise. Printing 0 for it would mislead, so
# the noise of x is taken to be at most this share of its standard deviation.
MAX_NOISE_OF_X = Ratio(1, 1000)


@dataclass(frozen=True, slots=True)
class Noise(Generic[Exact]):
    """The squares of the errors that rounding may have caused, so that they compare with variances."""

    formulas: Formulas[Exact]
    of_y: Exact  # the squared error of one point's y, with that of its x counted in

    @property
    def of_slope(self) -> Exact:
        return self.of_y / self.formulas.variance_of_x

    def of_y_at(self, x: Ratio | int) -> Exact:
        """In the line's y at x. It grows with the distance from the data."""
        return self.of_y + self.of_slope * (self.formulas.s.x - x) ** 2

    @property
    def of_reading(self) -> Exact:
        """On the scale of `Formulas.variance`, which is that of a reading of weight 1."""
        return self.of_y * self.formulas.sums.weight / self.formulas.n

    def explains_residuals(self: "Noise[Ratio]") -> bool:
        """Whether the points would be exactly on the line, but for rounding."""
        return not self.formulas.variance or self.formulas.variance <= self.of_reading


def noise_of(f: Formulas[Ratio]) -> Noise[Ratio]:
    """The noise of one fit. A column of integers or Decimals has none."""
    sums = f.sums
    of_x = _noise_of_column(sums.xx, sums.weight) if _held_floats(sums.weight, sums.x, sums.xx) else ZERO
    of_y = _noise_of_column(sums.yy, sums.weight) if _held_floats(sums.weight, sums.y, sums.yy) else ZERO
    return _combined(f, min(of_x, MAX_NOISE_OF_X**2 * f.variance_of_x), of_y)


def most_noise(f: Formulas[Exact]) -> Noise[Exact]:
    """An upper bound on the noise, which needs no look at the numbers, and so works on columns of fits."""
    sums = f.sums
    return _combined(f, _noise_of_column(sums.xx, sums.weight), _noise_of_column(sums.yy, sums.weight))


def _combined(f: Formulas[Exact], of_x: Exact, of_y: Exact) -> Noise[Exact]:
    """An error in x counts as an error in y, once it is scaled by the ratio of their spreads, √(Syy / Sxx).

    For points on a line, that ratio is the slope. The two errors may add, and (a + b)² ≤ 2 (a² + b²).
    """
    return Noise(f, 2 * (of_y + of_x * f.s.syy / f.s.sxx))


def _noise_of_column(sum_of_squares: Exact, weight: Exact) -> Exact:
    return RELATIVE_NOISE**2 * sum_of_squares / weight


def _held_floats(weight: Ratio, total: Ratio, sum_of_squares: Ratio) -> bool:
    """Whether a column held floats with fractional parts, judged by its sums, which are all that a fit keeps.

    If the values have the denominator d, then Σwx² has one more factor of d in its denominator than Σw and
    Σwx have. For integers d is 1. For Decimals it is a power of ten, whose fives outweigh its twos. For
    floats it is all twos.

    >>> from lsq_fn.exact import exact
    >>> [_held_floats(exact(1), x, x * x) for x in map(exact, [3, 0.5, Fraction("0.1"), 0.1])]
    [False, False, False, True]
    """
    of_squares = fraction(sum_of_squares).denominator
    of_the_others = lcm(fraction(weight).denominator, fraction(total).denominator)
    denominator = of_squares // gcd(of_squares, of_the_others)
    twos = denominator & -denominator  # its lowest set bit
    return twos >= MIN_BINARY_DENOMINATOR * (denominator // twos)
