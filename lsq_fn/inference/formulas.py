"""The statistics of a least-squares line, as R's `summary` gives them.

One text serves one fit, where `Exact` is a ratio, and a million, where it is a column.
What has no value comes out as 0/0: with two points, both the residuals and their degrees of freedom are 0.
"""

from typing import Any, Generic

from lsq_fn.describe import pearson
from lsq_fn.exact import UNDEFINED, Exact, Root, Sums, over_root
from lsq_fn.lines import coefficients
from lsq_fn.moments import about_center, about_origin
from lsq_fn.plumbing import cached


def degrees_of_freedom(n: Any, through_origin: bool) -> Any:
    """The points, less one for each coefficient."""
    return n - (1 if through_origin else 2)


class Formulas(Generic[Exact]):
    """The line of n points with these sums. `s` is their scatter, about the centre or about the origin."""

    def __init__(self, sums: Sums[Exact], n: Exact | int, through_origin: bool) -> None:
        self.sums, self.through_origin = sums, through_origin
        self.s = about_origin(sums) if through_origin else about_center(sums)
        self.df: Exact | int = degrees_of_freedom(n, through_origin)
        self.intercept, self.slope = coefficients(self.s)

    @cached
    def variance(self) -> Exact:
        """The residual sum of squares, for each degree of freedom: the variance of a reading of weight 1."""
        return (self.s.syy - self.slope * self.s.sxy) / self.df

    @cached
    def slope_variance(self) -> Exact:
        return self.variance / self.s.sxx

    @property
    def intercept_variance(self) -> Exact:
        return self.slope_variance * (UNDEFINED if self.through_origin else self.sums.xx / self.sums.weight)

    @property
    def pivot_variance(self) -> Exact:
        """That of the line's height at the pivot. The origin is certain."""
        return (0 if self.through_origin else 1) * self.variance / self.sums.weight

    @property
    def r(self) -> Root[Exact]:
        return pearson(about_center(self.sums) if self.through_origin else self.s)

    @property
    def r_squared(self) -> Exact:
        return self.s.sxy**2 / (self.s.sxx * self.s.syy)

    @property
    def adjusted_r_squared(self) -> Exact:
        return 1 - self.variance / (self.s.syy / (self.df + 1))

    @property
    def sigma(self) -> Root[Exact]:
        return Root(self.variance)

    @property
    def slope_stderr(self) -> Root[Exact]:
        return Root(self.slope_variance)

    @property
    def intercept_stderr(self) -> Root[Exact]:
        return Root(self.intercept_variance)

    @property
    def t_value(self) -> Root[Exact]:
        return over_root(self.slope, self.slope_variance)

    @property
    def intercept_t_value(self) -> Root[Exact]:
        return over_root(self.intercept, self.intercept_variance)
