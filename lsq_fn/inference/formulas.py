"""The statistics of a least-squares line, as R's `summary` gives them.

Each formula is written once. `Fit` runs it on single ratios, and `Fits` on whole columns. So a formula may
use only what `Exact` offers: `+ - * /` and whole powers, with a `Root` as its last step. It cannot branch on
a value.

Nothing is rounded here, and nothing raises. A statistic with no value comes out as 0/0, which `Fit` gives as
`Nothing` and `Fits` as NaN. With two points, for example, the squared residuals and the degrees of freedom
are both 0.

To add a statistic, follow "Adding a statistic" in docs/extending.md.
"""

from typing import Generic

from lsq_fn.describe import pearson
from lsq_fn.exact import UNDEFINED, Exact, Root, Sums, over_root
from lsq_fn.lines import coefficients
from lsq_fn.plumbing import cached
from lsq_fn.scatter import about_center, about_origin


def coefficient_count(through_origin: bool) -> int:
    """How many numbers the fit estimates. Each costs one degree of freedom."""
    return 1 if through_origin else 2


class Formulas(Generic[Exact]):
    """The line of n points with these sums.

    `s` is their `Scatter`: the pivot (s.x, s.y) that the line passes through, and the sums of squares about
    it. The pivot is the weighted mean of the points, or (0, 0) for a line through the origin.
    """

    def __init__(self, sums: Sums[Exact], n: Exact | int, through_origin: bool) -> None:
        self.sums = sums
        self.n = n
        self.df: Exact | int = n - coefficient_count(through_origin)  # the residual degrees of freedom
        self.through_origin = through_origin
        self.s = about_origin(sums) if through_origin else about_center(sums)
        self.intercept, self.slope = coefficients(self.s)

    # Steps that several statistics share

    @property
    def residual_sum_of_squares(self) -> Exact:
        return self.s.syy - self.slope * self.s.sxy

    @cached
    def variance(self) -> Exact:
        """The variance of one reading of weight 1, estimated from the residuals."""
        return self.residual_sum_of_squares / self.df

    @cached
    def slope_variance(self) -> Exact:
        return self.variance / self.s.sxx

    @property
    def mean_square_x(self) -> Exact:
        return self.sums.xx / self.sums.weight

    @property
    def variance_of_x(self) -> Exact:
        """The mean squared distance of x from the pivot."""
        return self.s.sxx / self.sums.weight

    @property
    def intercept_variance(self) -> Exact:
        """variance · (1 / Σw + x̄² / Sxx), with the bracket as one fraction. Undefined through the origin."""
        return self.slope_variance * (UNDEFINED if self.through_origin else self.mean_square_x)

    @property
    def pivot_variance(self) -> Exact:
        """The variance of the line's y at the pivot. At the origin there is none."""
        # Multiplying by 0 gives a zero of the formula's own type, which may be a column.
        return 0 * self.variance if self.through_origin else self.variance / self.sums.weight

    # The statistics

    @property
    def r(self) -> Root[Exact]:
        return pearson(about_center(self.sums) if self.through_origin else self.s)

    @property
    def r_squared(self) -> Exact:
        return self.s.sxy**2 / (self.s.sxx * self.s.syy)

    @property
    def adjusted_r_squared(self) -> Exact:
        variance_of_y = self.s.syy / (self.df + 1)
        return 1 - self.variance / variance_of_y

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
