"""What follows when each weight is exactly 1 / variance, and not just in proportion to it."""

from typing import NamedTuple

from lsq_fn.exact import Root, rounded
from lsq_fn.inference.fit import Fit, formulas_of


class ErrorBarStatistics(NamedTuple):
    """χ², and the standard errors that follow from the error bars alone, whatever the points' scatter."""

    chi_squared: float
    unscaled_slope_stderr: float
    unscaled_intercept_stderr: float | None  # None through the origin


def error_bar_statistics(fit: Fit) -> ErrorBarStatistics:
    """The usual standard errors, with the variance of a reading of weight 1 known to be 1.

    >>> error_bar_statistics(fit([-1, 0, 1], [0, 3, 0], weights=[2, 2, 2]).unwrap()).chi_squared
    12.0
    """
    f = formulas_of(fit)
    slope_variance = 1 / f.s.sxx
    intercept_variance = slope_variance * f.mean_square_x
    return ErrorBarStatistics(
        chi_squared=rounded(f.residual_sum_of_squares),
        unscaled_slope_stderr=rounded(Root(slope_variance)),
        unscaled_intercept_stderr=None if fit.through_origin else rounded(Root(intercept_variance)),
    )
