"""The statistics of a least-squares line's coefficients, as R's `summary` gives them.

Each is a ratio of integers, or the root of one, until its single rounding.
"""

from dataclasses import dataclass, field
from math import inf
from typing import TypeAlias, TypedDict

from returns.maybe import Maybe, Nothing, Some

from lsq_fn.data.moments import Moments, Scatter, scatter_of
from lsq_fn.ground.geometry import Line
from lsq_fn.ground.rounding import divide, over_root, root_of_ratio
from lsq_fn.statistics.student import two_sided_p

Ratio: TypeAlias = tuple[int, int]


class FitDict(TypedDict):
    """What `Fit.to_dict` returns."""

    slope: float
    intercept: float
    n: int
    df: int
    r: float | None
    r_squared: float | None
    adjusted_r_squared: float | None
    sigma: float | None
    slope_stderr: float | None
    intercept_stderr: float | None
    p_value: float | None
    intercept_p_value: float | None


@dataclass(frozen=True, repr=False)
class Estimates:
    """The half of `Fit` that takes no arguments."""

    line: Line
    moments: Moments
    _through_origin: bool
    _scatter: Scatter = field(compare=False)

    @property
    def slope(self) -> float:
        """The line's slope."""
        return self.line.slope

    @property
    def intercept(self) -> float:
        """The line's intercept; 0 through the origin."""
        return self.line.intercept

    @property
    def n(self) -> int:
        """The number of points, without those of zero weight."""
        return self.moments.n

    @property
    def df(self) -> int:
        """The residual degrees of freedom."""
        return self.moments.n - (1 if self._through_origin else 2)

    @property
    def r(self) -> Maybe[float]:
        """Pearson's correlation, about the centre even for a line through the origin."""
        s = scatter_of(self.moments) if self._through_origin else self._scatter
        return Some(over_root(s.xy, s.xx * s.yy)) if s.xx and s.yy else Nothing

    @property
    def r_squared(self) -> Maybe[float]:
        """The share of y's variation that the line explains; uncentred through the origin."""
        s = self._scatter
        return Some(divide(s.xy * s.xy, s.xx * s.yy)) if s.yy else Nothing

    @property
    def adjusted_r_squared(self) -> Maybe[float]:
        """1 - (1 - R²)(df + 1) / df."""
        total = self._scatter.xx * self._scatter.yy * self.df
        return Some(divide(total - self._unexplained * (self.df + 1), total)) if total else Nothing

    @property
    def sigma(self) -> Maybe[float]:
        """The residual standard error: √(RSS / df)."""
        return Some(root_of_ratio(*self._residual_variance)) if self.df else Nothing

    @property
    def slope_stderr(self) -> Maybe[float]:
        """The slope's standard error: sigma / √Sxx."""
        return Some(root_of_ratio(*self._slope_variance)) if self.df else Nothing

    @property
    def intercept_stderr(self) -> Maybe[float]:
        """The intercept's standard error: the slope's, times the root mean square of x."""
        return Some(root_of_ratio(*self._intercept_variance)) if self._tests_intercept else Nothing

    @property
    def p_value(self) -> Maybe[float]:
        """The two-sided p-value against a slope of 0."""
        return self._slope_t.map(lambda t: two_sided_p(self.df, t))

    @property
    def intercept_p_value(self) -> Maybe[float]:
        """The two-sided p-value against an intercept of 0."""
        return self._intercept_t.map(lambda t: two_sided_p(self.df, t))

    def to_dict(self) -> FitDict:
        """The numbers above, with None for `Nothing`: for frames and JSON."""
        return FitDict(
            slope=self.slope,
            intercept=self.intercept,
            n=self.n,
            df=self.df,
            r=self.r.value_or(None),
            r_squared=self.r_squared.value_or(None),
            adjusted_r_squared=self.adjusted_r_squared.value_or(None),
            sigma=self.sigma.value_or(None),
            slope_stderr=self.slope_stderr.value_or(None),
            intercept_stderr=self.intercept_stderr.value_or(None),
            p_value=self.p_value.value_or(None),
            intercept_p_value=self.intercept_p_value.value_or(None),
        )

    @property
    def _unexplained(self) -> int:
        """Sxx Syy - Sxy², which is Sxx times the residual sum of squares."""
        s = self._scatter
        return s.xx * s.yy - s.xy * s.xy

    @property
    def _residual_variance(self) -> Ratio:
        """RSS / df."""
        s = self._scatter
        return self._unexplained, s.xx * s.weight * self.moments.denominator * self.df

    @property
    def _slope_variance(self) -> Ratio:
        """The residual variance over Sxx."""
        return self._unexplained, self._scatter.xx**2 * self.df

    @property
    def _intercept_variance(self) -> Ratio:
        """The slope's variance times Σwx² / Σw."""
        weight, _, _, sum_xx, _, _ = self.moments.numerators
        numerator, denominator = self._slope_variance
        return numerator * sum_xx, denominator * weight

    @property
    def _tests_intercept(self) -> bool:
        return self.df > 0 and not self._through_origin

    @property
    def _slope_t(self) -> Maybe[float]:
        """(xy / xx) / √`_slope_variance`, from which xx cancels."""
        return _t(self._scatter.xy * self.df, self._unexplained * self.df)

    @property
    def _intercept_t(self) -> Maybe[float]:
        """Likewise, (intercept / (weight * xx)) / √`_intercept_variance`."""
        s, (_, _, _, sum_xx, _, _) = self._scatter, self.moments.numerators
        intercept = s.y * s.xx - s.x * s.xy
        square = self._unexplained * self.df * sum_xx * s.weight
        return _t(intercept * self.df, square) if self._tests_intercept else Nothing


def _t(numerator: int, square: int) -> Maybe[float]:
    """An estimate over its standard error, as numerator / √square; 0 / 0 has no answer."""
    if square:
        return Some(over_root(numerator, square))
    return Some(inf if numerator > 0 else -inf) if numerator else Nothing
