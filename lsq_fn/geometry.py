"""Points and lines: the records and helpers of the Haskell notebook that this library ports, in its order.

Each helper turns its numbers into exact fractions, computes, and rounds once. The names for that are:

    Number    any number that a caller may give: an int, float, Fraction, Decimal or NumPy number
    Ratio     an exact fraction, like Haskell's Rational; a faster Fraction, which may also be 1/0 or 0/0
    Exact     a Ratio, or a whole column of them, so that one formula serves both
    exact     from a Number to a Ratio, like toRational
    rounded   from a Ratio to the nearest float, like fromRational
"""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import isfinite
from typing import TYPE_CHECKING

from returns.converters import result_to_maybe
from returns.maybe import Maybe, Nothing
from returns.result import Failure, Result, Success

from lsq_fn.errors import LsqError, OutOfRange
from lsq_fn.exact import (
    Exact,
    Number,
    Ratio,
    as_float,
    exact,
    fraction,
    recall,
    remember,
    require_finite,
    require_floats,
    rounded,
)
from lsq_fn.plumbing import cached, expect, items_of
from lsq_fn.prelude import curry


@dataclass(frozen=True, slots=True)
class Point:
    """A point in the plane. It keeps its numbers as given, and raises `NotFinite` for NaN or infinity.

    Haskell: `data Point = Pt {ptx, pty :: Double}`

    >>> Point(1, 2.5)
    Point(x=1, y=2.5)
    """

    x: float
    y: float

    if TYPE_CHECKING:  # so that checkers let any kind of number in, though the fields say float

        def __init__(self, x: Number, y: Number) -> None: ...

    def __post_init__(self) -> None:
        require_finite(self.x, self.y, "a Point's x", "a Point's y")


@dataclass(frozen=True)
class Line:
    """The line y = intercept + slope * x.

    A fitted line also remembers the fractions that its two floats were rounded from, and is evaluated with
    those. `==`, `repr` and `replace` see only the floats, so two equal lines can differ in their fractions.

    Haskell: `data Line = Line {intercept, slope :: Double}`

    >>> print(Line(intercept=0, slope=2), f"{Line(-1 / 3, 0.5):.2f}", sep="; ")
    y = 2x + 0; y = 0.50x - 0.33
    """

    intercept: float
    slope: float

    if TYPE_CHECKING:  # as for Point

        def __init__(self, intercept: Number, slope: Number) -> None: ...

    def __post_init__(self) -> None:
        require_floats(self.intercept, self.slope, "a Line's intercept", "a Line's slope")

    @cached
    def _exact(self) -> tuple[Ratio, Ratio]:
        """The intercept and slope that `exact_line` stored with `remember`, or else the fields' own values.

        They are kept outside the fields, so that `replace` cannot copy them into a line with another slope.
        """
        return recall(self) or (exact(self.intercept), exact(self.slope))

    @property
    def exact_intercept(self) -> Fraction:
        """The intercept before it was rounded."""
        intercept, _ = self._exact
        return fraction(intercept)

    @property
    def exact_slope(self) -> Fraction:
        """The slope before it was rounded."""
        _, slope = self._exact
        return fraction(slope)

    def __format__(self, spec: str) -> str:
        spec = spec or ".6g"
        slope = as_float(self.slope)
        intercept = as_float(self.intercept)
        sign = "-" if intercept < 0 else "+"
        return f"y = {slope:{spec}}x {sign} {abs(intercept):{spec}}"

    def __str__(self) -> str:
        return format(self)


def exact_line(intercept: Number | Ratio, slope: Number | Ratio) -> Result[Line, LsqError]:
    """The line that shows these coefficients as floats, and remembers them exactly; or `OutOfRange`.

    >>> line = exact_line(Fraction(-(10**20), 3), Fraction(1, 3)).unwrap()
    >>> line.slope, line_y_at_x(line, 10**20 + 6)
    (0.3333333333333333, 2.0)
    """
    exact_intercept, exact_slope = exact(intercept), exact(slope)
    float_intercept, float_slope = rounded(exact_intercept), rounded(exact_slope)
    if not isfinite(float_slope):
        return Failure(_beyond_floats("slope"))
    if not isfinite(float_intercept):
        return Failure(_beyond_floats("intercept"))
    line = Line(float_intercept, float_slope)
    return Success(remember(line, exact_intercept, exact_slope))


def _beyond_floats(coefficient: str) -> OutOfRange:
    return OutOfRange(f"the line's {coefficient} is beyond the range of floats; rescale or shift x or y")


def tuple_to_point(pair: tuple[Number, Number]) -> Point:
    """Make a point from an (x, y) pair.

    Haskell: `tupleToPoint :: (Double, Double) -> Point`

    >>> tuple_to_point((5, 4))
    Point(x=5, y=4)
    """
    return Point(*pair)


def point_to_tuple(point: Point) -> tuple[float, float]:
    """Take a point apart.

    Haskell: `pointToTuple :: Point -> (Double, Double)`

    >>> point_to_tuple(Point(5, 4))
    (5, 4)
    """
    expect(Point, point)
    return point.x, point.y


def exact_point(point: Point) -> tuple[Ratio, Ratio]:
    """A point's x and y as exact numbers."""
    expect(Point, point)
    return exact(point.x), exact(point.y)


def exact_coefficients(line: Line) -> tuple[Ratio, Ratio]:
    """A line's intercept and slope as exact numbers."""
    return line._exact


def y_at(line: Line, x: Exact) -> Exact:
    """A line's y at x, exactly."""
    intercept, slope = line._exact
    return intercept + slope * x


@curry
def line_y_at_x(line: Line, x: Number) -> float:
    """A line's y at x, correctly rounded.

    Haskell: `lineYatX :: Line -> Double -> Double`

    >>> line_y_at_x(Line(intercept=1, slope=2))(5)
    11.0
    """
    expect(Line, line)
    return rounded(y_at(line, exact(x)))


@curry
def error_line_point(line: Line, point: Point) -> float:
    """How far a line passes above a point, correctly rounded.

    Haskell: `errorLinePoint :: Line -> Point -> Double`

    >>> error_line_point(Line(1, 2))(Point(5, 4))
    7.0
    """
    expect(Line, line)
    expect(Point, point)
    return rounded(y_at(line, exact(point.x)) - exact(point.y))


@curry
def find_intercept_line(p: Point, q: Point) -> Maybe[Line]:
    """The line through two points; `Nothing` where no finite line joins them.

    Haskell: `findInterceptLine :: Point -> Point -> Maybe Line`

    >>> find_intercept_line(Point(1, 10))(Point(2, 20))
    <Some: y = 10x + 0>
    """
    px, py = exact_point(p)
    qx, qy = exact_point(q)
    if px == qx:
        return Nothing
    slope = (qy - py) / (qx - px)
    intercept = py - slope * px
    return result_to_maybe(exact_line(intercept, slope))


@curry
def get_line_points(line: Line, xs: Iterable[Number]) -> tuple[Point, ...]:
    """The points of a line at each x; raises `NotFinite` if a y is beyond the float range.

    Haskell: `getLinePoints :: Line -> [Double] -> [Point]`

    >>> get_line_points(Line(1, 2))([1, 2])
    (Point(x=1, y=3.0), Point(x=2, y=5.0))
    """
    return tuple(Point(x, line_y_at_x(line, x)) for x in items_of(xs))
