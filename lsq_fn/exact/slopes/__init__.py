"""The slopes of all pairs of rows, in order, without listing them."""

from fractions import Fraction

from lsq_fn.exact.arrays import Array
from lsq_fn.exact.number import over_one_denominator
from lsq_fn.exact.slopes.selection import Cloud, middle_slopes

__all__ = ["PairSlopes"]


class PairSlopes:
    """The slopes of the pairs with unequal x."""

    def __init__(self, x: Array, y: Array) -> None:
        (self._x, self._x_unit), (self._y, self._y_unit) = (over_one_denominator(c.tolist()) for c in (x, y))
        self.count = Cloud(self._x, self._y).last.rank if len(x) else 0

    def median(self) -> Fraction:
        """The median slope."""
        middle = middle_slopes(self._x, self._y)
        return sum(middle, Fraction(0)) / len(middle) * self._x_unit / self._y_unit

    def median_intercept(self, slope: Fraction) -> Fraction:
        """The median of y - slope * x."""
        rise, run = (slope * self._y_unit / self._x_unit).as_integer_ratio()
        heights = sorted(y * run - x * rise for x, y in zip(self._x, self._y, strict=True))
        return Fraction(heights[(len(heights) - 1) // 2] + heights[len(heights) // 2], 2 * run * self._y_unit)
