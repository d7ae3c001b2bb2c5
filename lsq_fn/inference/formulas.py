"""The statistics of a least-squares line, as R's `summary` gives them.

One text serves one fit, where `N` is a ratio, and a million, where it is a column. Nothing is rounded here.
What has no value comes out as 0/0: with two points, both the residuals and their degrees of freedom are 0.
"""

from typing import Any, Generic

from lsq_fn.describe import pearson
from lsq_fn.exact import UNDEFINED, N, Sums
from lsq_fn.lines import coefficients
from lsq_fn.moments import about_center, about_origin
from lsq_fn.plumbing import cached


def degrees_of_freedom(n: Any, through_origin: bool) -> Any:
    """The points, less one for each coefficient."""
    return n - (1 if through_origin else 2)


class Formulas(Generic[N]):
    """The line of n points with these sums. `s` is their scatter, about the centre or about the origin."""

    def __init__(self, sums: Sums[N], n: N | int, through_origin: bool) -> None:
        self.sums, self.through_origin = sums, through_origin
        self.s = about_origin(sums) if through_origin else about_center(sums)
        self.df: N | int = degrees_of_freedom(n, through_origin)
        self.intercept, self.slope = coefficients(self.s)

    @cached
    def variance(self) -> N:
        """The residual sum of squares, for each degree of freedom: the variance of a reading of weight 1."""
        return (self.s.syy - self.slope * self.s.sxy) / self.df

    @cached
    def slope_variance(self) -> N:
        return self.variance / self.s.sxx

    @property
    def intercept_variance(self) -> N:
        return self.slope_variance * (UNDEFINED if self.through_origin else self.sums.xx / self.sums.weight)

    @property
    def pivot_variance(self) -> N:
        """That of the line's height at the pivot. The origin is certain."""
        return (0 if self.through_origin else 1) * self.variance / self.sums.weight

    @property
    def r(self) -> N:
        return pearson(about_center(self.sums) if self.through_origin else self.s)

    @property
    def r_squared(self) -> N:
        return self.s.sxy**2 / (self.s.sxx * self.s.syy)

    @property
    def adjusted_r_squared(self) -> N:
        return 1 - self.variance / (self.s.syy / (self.df + 1))

    @property
    def sigma(self) -> N:
        return self.variance.root()

    @property
    def slope_stderr(self) -> N:
        return self.slope_variance.root()

    @property
    def intercept_stderr(self) -> N:
        return self.intercept_variance.root()

    @property
    def t_value(self) -> N:
        return self.slope.over_root(self.slope_variance)

    @property
    def intercept_t_value(self) -> N:
        return self.intercept.over_root(self.intercept_variance)
