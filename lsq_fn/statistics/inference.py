"""`Fit`: the least-squares line, with what R's `confint` and `predict` would say of it."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, overload

from returns.maybe import Maybe, Nothing, Some
from returns.result import Result

from lsq_fn.data.column import Column
from lsq_fn.data.fold import Data, moments_of, moments_of_columns
from lsq_fn.data.moments import scatter_of
from lsq_fn.data.pointwise import Floats
from lsq_fn.data.rows import Missing
from lsq_fn.ground.errors import LsqError
from lsq_fn.ground.number import Number
from lsq_fn.ground.rounding import root, rounded
from lsq_fn.statistics.band import Band, Interval
from lsq_fn.statistics.estimates import Estimates
from lsq_fn.statistics.lines import least_squares
from lsq_fn.statistics.student import checked_level, critical_t
from lsq_fn.statistics.table import table


@dataclass(frozen=True, repr=False, init=False)
class Fit(Estimates):
    """A fitted line and its statistics, from `fit` or `summarize`. What is undefined is `Nothing`.

    A method that takes a number also takes a column, and gives NaN wherever that has a gap.

    >>> result = fit([1, 2, 3, 4], [2, 5, 5, 8]).unwrap()
    >>> result, result.r_squared, result.predict(5)
    (<Fit y = 1.8x + 0.5, n=4>, <Some: 0.9>, 9.5)
    """

    def __str__(self) -> str:
        return table(self)

    def __repr__(self) -> str:
        return f"<Fit {self.line}, n={self.n}>"

    def slope_interval(self, level: float = 0.95) -> Maybe[Interval[float]]:
        """The confidence interval of the slope."""
        band = self._band
        reaches = self._critical_t(level).map(lambda t: Fraction(t) * root(band.per_run))
        return reaches.map(lambda reach: Interval(rounded(band.slope - reach), rounded(band.slope + reach)))

    def intercept_interval(self, level: float = 0.95) -> Maybe[Interval[float]]:
        """The confidence interval of the intercept."""
        at_zero = self.confidence_interval(0, level)
        return Nothing if self._through_origin else at_zero

    @overload
    def predict(self, x: Number) -> float: ...
    @overload
    def predict(self, x: Column) -> Floats: ...
    def predict(self, x: object) -> object:
        """The unrounded line's height at x, so a large offset in x costs no digits."""
        return self._band.height(x)

    @overload
    def residuals(self, x: Number, y: Number) -> float: ...
    @overload
    def residuals(self, x: Column, y: Column) -> Floats: ...
    def residuals(self, x: object, y: object) -> object:
        """y minus the prediction at x."""
        return self._band.residuals(x, y)

    @overload
    def confidence_interval(self, x: Number, level: float = 0.95) -> Maybe[Interval[float]]: ...
    @overload
    def confidence_interval(self, x: Column, level: float = 0.95) -> Maybe[Interval[Floats]]: ...
    def confidence_interval(self, x: object, level: float = 0.95) -> Maybe[Interval[Any]]:
        """Where the true line passes at x."""
        return self._critical_t(level).map(lambda t: self._band.interval(x, t))

    @overload
    def prediction_interval(
        self, x: Number, level: float = 0.95, *, weight: Number | None = None
    ) -> Maybe[Interval[float]]: ...
    @overload
    def prediction_interval(
        self, x: Column, level: float = 0.95, *, weight: Number | Column | None = None
    ) -> Maybe[Interval[Floats]]: ...
    def prediction_interval(
        self, x: object, level: float = 0.95, *, weight: object = None
    ) -> Maybe[Interval[Any]]:
        """Where one new reading at x will fall. A weighted fit needs that reading's weight."""
        reading = self._reading_weight(weight)
        return self._critical_t(level).map(lambda t: self._band.interval(x, t, reading))

    @overload
    def x_at(self, y: Number) -> Maybe[float]: ...
    @overload
    def x_at(self, y: Column) -> Maybe[Floats]: ...
    def x_at(self, y: object) -> Maybe[Any]:
        """Calibration: the x at which the line reaches y; `Nothing` if it is flat."""
        return self._inverse.map(lambda band: band.height(y))

    @overload
    def x_interval(
        self, y: Number, level: float = 0.95, *, weight: Number | None = None
    ) -> Maybe[Interval[float]]: ...
    @overload
    def x_interval(
        self, y: Column, level: float = 0.95, *, weight: Number | Column | None = None
    ) -> Maybe[Interval[Floats]]: ...
    def x_interval(self, y: object, level: float = 0.95, *, weight: object = None) -> Maybe[Interval[Any]]:
        """The Wald interval for the x behind one new reading y. A weighted fit needs its weight."""
        reading = self._reading_weight(weight)
        return Maybe.do(
            band.interval(y, t, reading) for t in self._critical_t(level) for band in self._inverse
        )

    @cached_property
    def _band(self) -> Band:
        s = self._scatter
        line = Band(Fraction(s.x, s.weight), Fraction(s.y, s.weight), Fraction(s.xy, s.xx))
        if self.df == 0:
            return line
        variance = Fraction(*self._residual_variance)
        at_pivot = Fraction(0) if self._through_origin else variance / self.moments.weight
        return replace(line, at_pivot=at_pivot, per_run=Fraction(*self._slope_variance), per_reading=variance)

    @cached_property
    def _inverse(self) -> Maybe[Band]:
        return Some(self._band.inverse()) if self._band.slope else Nothing

    def _critical_t(self, level: float) -> Maybe[float]:
        share = checked_level(level)
        return Some(critical_t(self.df, share)) if self.df else Nothing

    def _reading_weight(self, weight: object) -> object:
        if weight is None and self.moments.n_weighted:
            raise ValueError("this fit is weighted; pass the new reading's 1 / variance as weight=...")
        return 1 if weight is None else weight


def summarize(data: Data, *, through_origin: bool = False) -> Result[Fit, LsqError]:
    """The least-squares line of points or moments, with its statistics.

    Haskell: `summarize :: [Point] -> Either LsqError Fit`

    >>> summarize([Point(0, 1), Point(1, 2), Point(2, 6)]).unwrap().df
    1
    """
    moments = moments_of(data)
    line = least_squares(moments, through_origin=through_origin)
    return line.map(
        lambda line: Fit(line, moments, bool(through_origin), scatter_of(moments, through_origin))
    )


def fit(
    x: Column,
    y: Column,
    *,
    weights: Column | None = None,
    missing: Missing = "fail",
    through_origin: bool = False,
) -> Result[Fit, LsqError]:
    """Fit y on x: `moments_of_columns`, then `summarize`.

    >>> fit([1, 2, 3], [2, 4, 6]).unwrap().line
    Line(intercept=0.0, slope=2.0)
    """
    moments = moments_of_columns(x, y, weights=weights, missing=missing)
    return moments.bind(lambda moments: summarize(moments, through_origin=through_origin))
