"""`Fit`: the least-squares line, with what R's `summary`, `confint` and `predict` would say of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from math import isnan
from typing import TypedDict, cast, overload

from returns.maybe import Maybe, Nothing, Some
from returns.result import Failure, Result

from lsq_fn.columns import Column, Missing
from lsq_fn.errors import LsqError, no_slope
from lsq_fn.exact import Floats, Number, Ratio, Root, exact, roundable, rounded
from lsq_fn.geometry import Line, exact_line
from lsq_fn.inference.band import Band
from lsq_fn.inference.formulas import Formulas
from lsq_fn.inference.interval import Interval
from lsq_fn.inference.new_reading import interval_at, weight_or_default
from lsq_fn.inference.pointwise import evaluate
from lsq_fn.inference.predictions import predict, residuals
from lsq_fn.inference.printing import equation, pretty, summary_of, table_of_one
from lsq_fn.inference.student import checked_level, critical_t, two_sided_p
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
    """A statistic rounded to a float; `Nothing` if its formula gave 0/0."""
    number = rounded(value)
    return Nothing if isnan(number) else Some(number)


@dataclass(frozen=True, repr=False)
class Fit:
    """A fitted line and its statistics, from `fit` or `summarize`. What is undefined is `Nothing`.

    A method that takes a number also takes a column, and gives NaN wherever a value is missing.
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
        return cast(int, self._formulas.df)  # it is a column only in the formulas of `Fits`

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
        return self._p_value_of(self._formulas.t_value)

    @property
    def intercept_p_value(self) -> Maybe[float]:
        """The two-sided p-value against an intercept of 0."""
        return self._p_value_of(self._formulas.intercept_t_value)

    def to_dict(self) -> FitDict:
        """The main numbers, with None for `Nothing`: for frames and JSON."""

        def unwrapped(name: str) -> object:
            value = getattr(self, name)
            return value.value_or(None) if isinstance(value, Maybe) else value

        return cast(FitDict, {name: unwrapped(name) for name in FitDict.__annotations__})

    def slope_interval(self, level: float = 0.95) -> Maybe[Interval[float]]:
        """The confidence interval of the slope."""
        return self._band(level).map(lambda band: Interval(*map(rounded, roundable(band.slope_bounds()))))

    def intercept_interval(self, level: float = 0.95) -> Maybe[Interval[float]]:
        """The confidence interval of the intercept."""
        at_zero = self.confidence_interval(0, level)  # first, so that a bad level always raises
        return Nothing if self.through_origin else at_zero

    @overload
    def predict(self, x: Number) -> float: ...
    @overload
    def predict(self, x: Column) -> Floats: ...
    def predict(self, x: Number | Column) -> float | Floats:
        """The line's y at x."""
        return predict(self.line, x)

    @overload
    def residuals(self, x: Number, y: Number) -> float: ...
    @overload
    def residuals(self, x: Column, y: Column) -> Floats: ...
    def residuals(self, x: Number | Column, y: Number | Column) -> float | Floats:
        """y minus the prediction at x."""
        return residuals(self.line, cast(Column, x), cast(Column, y))  # or two numbers, as typed above

    @overload
    def confidence_interval(self, x: Number, level: float = 0.95) -> Maybe[Interval[float]]: ...
    @overload
    def confidence_interval(self, x: Column, level: float = 0.95) -> Maybe[Interval[Floats]]: ...
    def confidence_interval(self, x: object, level: float = 0.95) -> Maybe[Interval[float | Floats]]:
        """Where the true line passes at x."""
        return self._band(level).map(lambda band: Interval(*evaluate(band.y_bounds, {"x": x}, 2)))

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
    ) -> Maybe[Interval[float | Floats]]:
        """Where one new reading at x will fall. A weighted fit needs that reading's weight."""
        weight = weight_or_default(weight, self.moments)
        return self._band(level).map(lambda band: interval_at(band.y_bounds, {"x": x}, weight))

    @overload
    def x_at(self, y: Number) -> Maybe[float]: ...
    @overload
    def x_at(self, y: Column) -> Maybe[Floats]: ...
    def x_at(self, y: object) -> Maybe[float | Floats]:
        """Calibration: the x at which the line reaches y; `Nothing` if it is flat."""
        f = self._formulas
        if f.slope == 0:
            return Nothing
        return Some(evaluate(lambda y: [(y - f.intercept) / f.slope], {"y": y})[0])

    @overload
    def x_interval(
        self, y: Number, level: float = 0.95, *, weight: Number | None = None
    ) -> Maybe[Interval[float]]: ...
    @overload
    def x_interval(
        self, y: Column, level: float = 0.95, *, weight: Number | Column | None = None
    ) -> Maybe[Interval[Floats]]: ...
    def x_interval(
        self, y: object, level: float = 0.95, *, weight: object = None
    ) -> Maybe[Interval[float | Floats]]:
        """Fieller's interval: every x whose prediction interval holds y.

        It is `Nothing` if the slope's interval holds 0, since those x then have no bounds.

        With `weight=math.inf`, y is known exactly, so `x_interval(0, weight=math.inf)` is the confidence
        interval of the x-intercept.
        """
        weight = weight_or_default(weight, self.moments)
        band = self._band(level).value_or(None)
        if band is None or not band.excludes_flat_line():
            return Nothing
        return Some(interval_at(band.x_bounds, {"y": y}, weight))

    def _p_value_of(self, t: Root[Ratio]) -> Maybe[float]:
        t_value = rounded(t)
        return Nothing if isnan(t_value) else Some(two_sided_p(self.df, t_value))

    def _band(self, level: float) -> Maybe[Band]:
        level = checked_level(level)
        df = self.df
        if df == 0:
            return Nothing
        return Some(Band(self._formulas, exact(critical_t(df, level))))

    def __str__(self) -> str:
        return table(self)

    def __repr__(self) -> str:
        return f"<Fit {equation(self.line, self._formulas)}, n={self.n}>"

    _repr_pretty_ = pretty


def summarize(data: Data, *, through_origin: bool = False) -> Result[Fit, LsqError]:
    """The least-squares line of points or moments, with its statistics.

    >>> summarize([Point(0, 1), Point(1, 2), Point(2, 6)]).unwrap().df
    1
    """
    return _fit_of_moments(bool(through_origin), moments_of(data))


def _fit_of_moments(through_origin: bool, moments: Moments) -> Result[Fit, LsqError]:
    formulas = Formulas(sums_in(moments), moments.n, through_origin)
    if not formulas.s.sxx:
        return Failure(no_slope(moments.n, through_origin))
    line = exact_line(formulas.intercept, formulas.slope)
    return line.map(lambda line: Fit(line, moments, through_origin, formulas))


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
    return moments.bind(partial(_fit_of_moments, bool(through_origin)))


# For the command, the plots and `Fits`


def formulas_of(fit: Fit) -> Formulas[Ratio]:
    """A fit's statistics before they are rounded."""
    return fit._formulas


def table(fit: Fit, x_name: str = "x") -> str:
    """`str(fit)`, with a name for the slope's row."""
    return table_of_one(fit.line, fit._formulas, x_name, weighted=fit.moments.n_weighted > 0)


def written_r_squared(fit: Fit) -> str:
    """R² as the table has it, where a dash means that it is undefined."""
    return summary_of(fit._formulas).r_squared


def confidence_band(fit: Fit, xs: Sequence[Ratio], level: float) -> Maybe[list[Interval[Ratio]]]:
    """`Fit.confidence_interval` at each x, not yet rounded, for a plot that shifts its numbers first."""
    return fit._band(level).map(lambda band: [Interval(*roundable(band.y_bounds(x))) for x in xs])


def equation_of(line: Line, fit: Fit) -> str:
    """A line as text, with the digits that the uncertainty of a fit to the same points calls for."""
    return equation(line, fit._formulas)
