"""`Fit`: the least-squares line, with what R's `summary`, `confint` and `predict` would say of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from math import isnan
from typing import Any, TypedDict, cast, overload

from returns.maybe import Maybe, Nothing, Some
from returns.result import Failure, Result

from lsq_fn.columns import Column, Missing
from lsq_fn.errors import LsqError, no_slope
from lsq_fn.exact import Floats, Number, Ratio, Root, exact, roundable, rounded
from lsq_fn.geometry import Line, exact_line, y_at
from lsq_fn.inference.band import Band
from lsq_fn.inference.equation import equation
from lsq_fn.inference.formulas import Formulas
from lsq_fn.inference.interval import Interval
from lsq_fn.inference.pointwise import evaluate
from lsq_fn.inference.reading import bounds_at, require_weight
from lsq_fn.inference.student import checked_level, critical_t, two_sided_p
from lsq_fn.inference.table import pretty, table
from lsq_fn.moments import Data, Moments, moments_of, moments_of_columns, sums_in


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


def _defined(value: Ratio | Root[Ratio]) -> Maybe[float]:
    number = rounded(value)
    return Nothing if isnan(number) else Some(number)


@dataclass(frozen=True, repr=False)
class Fit:
    """A fitted line and its statistics, from `fit` or `summarize`. What is undefined is `Nothing`.

    A method that takes a number also takes a column, and gives NaN wherever that has a gap.
    Standard errors, p-values and intervals assume that the errors of the points are independent.

    >>> result = fit([1, 2, 3, 4], [2, 5, 5, 8]).unwrap()
    >>> result, result.r_squared, result.predict(5)
    (<Fit y = 1.8x + 0.5, n=4>, <Some: 0.9>, 9.5)
    """

    line: Line
    moments: Moments
    through_origin: bool
    _formulas: Formulas[Ratio] = field(compare=False)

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
        return self._formulas.df.numerator

    @property
    def r(self) -> Maybe[float]:
        """Pearson's correlation, about the centre even for a line through the origin."""
        return _defined(self._formulas.r)

    @property
    def r_squared(self) -> Maybe[float]:
        """The share of y's variation that the line explains; uncentred through the origin."""
        return _defined(self._formulas.r_squared)

    @property
    def adjusted_r_squared(self) -> Maybe[float]:
        """R², less what the coefficients would explain by chance."""
        return _defined(self._formulas.adjusted_r_squared)

    @property
    def sigma(self) -> Maybe[float]:
        """The residual standard error."""
        return _defined(self._formulas.sigma)

    @property
    def slope_stderr(self) -> Maybe[float]:
        """The slope's standard error."""
        return _defined(self._formulas.slope_stderr)

    @property
    def intercept_stderr(self) -> Maybe[float]:
        """The intercept's standard error."""
        return _defined(self._formulas.intercept_stderr)

    @property
    def t_value(self) -> Maybe[float]:
        """The slope over its standard error."""
        return _defined(self._formulas.t_value)

    @property
    def intercept_t_value(self) -> Maybe[float]:
        """The intercept over its standard error."""
        return _defined(self._formulas.intercept_t_value)

    @property
    def p_value(self) -> Maybe[float]:
        """The two-sided p-value against a slope of 0."""
        return self._p(self._formulas.t_value)

    @property
    def intercept_p_value(self) -> Maybe[float]:
        """The two-sided p-value against an intercept of 0."""
        return self._p(self._formulas.intercept_t_value)

    def to_dict(self) -> FitDict:
        """The main numbers, with None for `Nothing`: for frames and JSON."""
        values = {name: getattr(self, name) for name in FitDict.__annotations__}
        return cast(
            FitDict, {name: v.value_or(None) if isinstance(v, Maybe) else v for name, v in values.items()}
        )

    def slope_interval(self, level: float = 0.95) -> Maybe[Interval[float]]:
        """The confidence interval of the slope."""
        return self._band(level).map(lambda band: Interval(*map(rounded, roundable(band.of_slope()))))

    def intercept_interval(self, level: float = 0.95) -> Maybe[Interval[float]]:
        """The confidence interval of the intercept."""
        at_zero = self.confidence_interval(0, level)
        return Nothing if self.through_origin else at_zero

    @overload
    def predict(self, x: Number) -> float: ...
    @overload
    def predict(self, x: Column) -> Floats: ...
    def predict(self, x: object) -> object:
        """The line's height at x."""
        return evaluate(lambda x: [y_at(self.line, x)], {"x": x})[0]

    @overload
    def residuals(self, x: Number, y: Number) -> float: ...
    @overload
    def residuals(self, x: Column, y: Column) -> Floats: ...
    def residuals(self, x: object, y: object) -> object:
        """y minus the line's height at x."""
        return evaluate(lambda x, y: [y - y_at(self.line, x)], {"x": x, "y": y})[0]

    @overload
    def confidence_interval(self, x: Number, level: float = 0.95) -> Maybe[Interval[float]]: ...
    @overload
    def confidence_interval(self, x: Column, level: float = 0.95) -> Maybe[Interval[Floats]]: ...
    def confidence_interval(self, x: object, level: float = 0.95) -> Maybe[Interval[Any]]:
        """Where the true line passes at x."""
        return self._band(level).map(lambda band: bounds_at(band, Band.of_height, {"x": x}))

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
        """Where one new reading at x will fall. A weighted fit needs its weight, on the scale of its own."""
        reading = require_weight(weight, self.moments)
        return self._band(level).map(lambda band: bounds_at(band, Band.of_height, {"x": x}, reading))

    @overload
    def x_at(self, y: Number) -> Maybe[float]: ...
    @overload
    def x_at(self, y: Column) -> Maybe[Floats]: ...
    def x_at(self, y: object) -> Maybe[Any]:
        """Calibration: the x at which the line reaches y; `Nothing` if it is flat."""
        f = self._formulas
        return Some(evaluate(lambda y: [(y - f.intercept) / f.slope], {"y": y})[0]) if f.slope else Nothing

    @overload
    def x_interval(
        self, y: Number, level: float = 0.95, *, weight: Number | None = None
    ) -> Maybe[Interval[float]]: ...
    @overload
    def x_interval(
        self, y: Column, level: float = 0.95, *, weight: Number | Column | None = None
    ) -> Maybe[Interval[Floats]]: ...
    def x_interval(self, y: object, level: float = 0.95, *, weight: object = None) -> Maybe[Interval[Any]]:
        """Fieller's interval: each x whose prediction interval holds y. `Nothing` if the slope's holds 0."""
        reading = require_weight(weight, self.moments)
        steep = self._band(level).bind(lambda band: Some(band) if -band.margin < 0 else Nothing)
        return steep.map(lambda band: bounds_at(band, Band.of_x, {"y": y}, reading))

    def _p(self, t: Root[Ratio]) -> Maybe[float]:
        return _defined(t).map(partial(two_sided_p, self.df))

    def _band(self, level: float) -> Maybe[Band]:
        share = checked_level(level)
        return Some(Band(self._formulas, exact(critical_t(self.df, share)))) if self.df else Nothing

    def __str__(self) -> str:
        return table(self)

    def __repr__(self) -> str:
        return f"<Fit {equation(self.line, self._formulas)}, n={self.n}>"

    _repr_pretty_ = pretty


def summarize(data: Data, *, through_origin: bool = False) -> Result[Fit, LsqError]:
    """The least-squares line of points or moments, with its statistics.

    Haskell: `summarize :: [Point] -> Either LsqError Fit`

    >>> summarize([Point(0, 1), Point(1, 2), Point(2, 6)]).unwrap().df
    1
    """
    return _fitted(bool(through_origin), moments_of(data))


def _fitted(through_origin: bool, m: Moments) -> Result[Fit, LsqError]:
    f = Formulas(sums_in(m), m.n, through_origin)
    if not f.s.sxx:
        return Failure(no_slope(m.n, through_origin))
    return exact_line(f.intercept, f.slope).map(lambda line: Fit(line, m, through_origin, f))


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
    return moments.bind(partial(_fitted, bool(through_origin)))


def confidence_band(fit: Fit, xs: Sequence[Ratio], level: float) -> Maybe[list[Interval[Ratio]]]:
    """`Fit.confidence_interval` at each x, not yet rounded, for a plot that shifts its numbers first."""
    return fit._band(level).map(lambda band: [Interval(*roundable(band.of_height(x))) for x in xs])


def equation_of(line: Line, fit: Fit) -> str:
    """A line as text, with the digits that the uncertainty of a fit to the same points calls for."""
    return equation(line, fit._formulas)
