"""The band of uncertainty around a fitted line, read from x to y and from y to x."""

from typing import NamedTuple

from lsq_fn.exact import EitherSide, Exact, Ratio, Results
from lsq_fn.inference.formulas import Formulas


class Band(NamedTuple):
    """t standard errors to each side of a line.

    With no `weight` it is the confidence band, which holds the true line. With the weight of one new reading
    it is the wider prediction band, which holds that reading. Below, `run` is x and `rise` is y, each
    measured from the line's pivot.
    """

    formulas: Formulas[Ratio]
    t: Ratio

    def slope_bounds(self) -> Results[Ratio]:
        return EitherSide(self.formulas.slope, self.t, self.formulas.slope_variance)

    def y_bounds(self, x: Exact, weight: Exact | Ratio | None = None) -> Results[Exact]:
        """The band's edges at x. The slope and y at the pivot are independent, so their variances add."""
        f = self.formulas
        run = x - f.s.x
        y = f.s.y + f.slope * run
        if not f.variance:  # a perfect fit: with no root to take, columns are much faster
            return y, y
        return EitherSide(y, self.t, self._variance_at_pivot(weight) + f.slope_variance * run**2)

    def x_bounds(self, y: Exact, weight: Exact | Ratio | None = None) -> Results[Exact]:
        """Fieller's interval: where the band's edges reach y. It needs `excludes_flat_line`.

        With v for the variance at the pivot, the edges are where

            (rise - slope · run)² = t² (v + slope_variance · run²).

        That is a quadratic in run, whose leading coefficient is a = slope² - t² · slope_variance. Its roots
        are

            run = slope · rise / a ± (t / a) √(v · a + slope_variance · rise²).
        """
        f = self.formulas
        a = self._leading_coefficient()
        rise = y - f.s.y
        middle = f.s.x + f.slope / a * rise
        if not f.variance:
            return middle, middle
        square = self._variance_at_pivot(weight) * a + f.slope_variance * rise**2
        return EitherSide(middle, self.t / a, square)

    def excludes_flat_line(self) -> bool:
        """Whether the slope's interval leaves out 0. Only then does each edge reach each y just once."""
        return self._leading_coefficient() > 0

    def _leading_coefficient(self) -> Ratio:
        return self.formulas.slope**2 - self.t**2 * self.formulas.slope_variance

    def _variance_at_pivot(self, weight: Exact | Ratio | None) -> Exact | Ratio:
        if weight is None:
            return self.formulas.pivot_variance
        return self.formulas.pivot_variance + self.formulas.variance / weight
