"""Fitted lines in closed form."""

from fractions import Fraction

from returns.result import Failure, Result

from lsq_fn.data.fold import Data, moments_of
from lsq_fn.data.moments import exact_center
from lsq_fn.ground.errors import ConstantX, LsqError, NoUniqueLine, TooFewPoints
from lsq_fn.ground.functional import curry
from lsq_fn.ground.geometry import Line, finite_line
from lsq_fn.ground.number import exact, plain
from lsq_fn.ground.rounding import divide, root, rounded


def no_slope(n: int, through_origin: bool = False) -> LsqError:
    """Why n points with no spread in x give no slope."""
    needed = 1 if through_origin else 2
    if n < needed:
        return TooFewPoints(
            f"x and y have {n} usable point{'s' * (n != 1)}, not counting gaps or zero weights; "
            f"give this line at least {needed}"
        )
    same = "is 0" if through_origin else "equals the first"
    return ConstantX(f"every x {same}, so there is no slope; add a point at another x")


def least_squares(data: Data, *, through_origin: bool = False) -> Result[Line, LsqError]:
    """The line of least mean squared error, correctly rounded.

    Haskell: `leastSquares :: [Point] -> Either LsqError Line`

    >>> least_squares([Point(0, 1), Point(1, 2), Point(2, 6)])
    <Success: y = 2.5x + 0.5>
    """
    moments = moments_of(data)
    w, x, y, xx, xy, _ = moments.numerators  # their common denominator cancels
    if through_origin:
        w, x, y = 1, 0, 0
    determinant = w * xx - x * x
    if determinant == 0:
        return Failure(no_slope(moments.n, through_origin))
    # Cramer's rule on the normal equations.
    return finite_line(divide(xx * y - x * xy, determinant), divide(w * xy - x * y, determinant))


@curry
def deming(variance_ratio: float, data: Data) -> Result[Line, LsqError]:
    """The line for errors in both x and y, given var(y errors) / var(x errors); within an ulp.

    A ratio of 1 is orthogonal regression.

    Haskell: `deming :: Double -> [Point] -> Either LsqError Line`

    >>> deming(1)([Point(0, 0), Point(4, 4), Point(1, 3), Point(3, 1)])
    <Success: y = 1x + 0>
    """
    if not 0 < plain(variance_ratio, "the variance ratio") < float("inf"):
        raise ValueError(
            f"the variance ratio is {variance_ratio}; give a positive, finite var(y errors) / var(x errors), "
            "or use least_squares if x has no errors"
        )
    ratio, m = exact(variance_ratio), moments_of(data)
    if m.n < 2:
        return Failure(no_slope(m.n))
    x, y = exact_center(m)
    excess = m.syy - ratio * m.sxx
    if m.sxy == 0:
        if excess < 0:
            return finite_line(rounded(y), 0.0)
        shape = "the best line is vertical; swap x and y" if excess else "no direction is best; add points"
        return Failure(NoUniqueLine(f"x and y are uncorrelated and {shape}"))
    # The slope is p + q√d.
    p, q, d = excess / (2 * m.sxy), 1 / (2 * m.sxy), excess**2 + 4 * ratio * m.sxy**2
    return finite_line(_rounded_surd(y - p * x, -q * x, d), _rounded_surd(p, q, d))


def _rounded_surd(p: Fraction, q: Fraction, d: Fraction) -> float:
    """p + q√d. Where the terms would cancel, and expose the root's error, the conjugate form adds them."""
    return rounded(p + q * root(d) if p * q >= 0 else (p * p - q * q * d) / (p - q * root(d)))
