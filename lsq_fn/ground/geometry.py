"""Points and lines: the Haskell notebook's two records and their helpers."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import isfinite

from returns.converters import result_to_maybe
from returns.maybe import Maybe, Nothing
from returns.primitives.container import BaseContainer
from returns.result import Failure, Result, Success

from lsq_fn.ground.errors import LsqError, OutOfRange
from lsq_fn.ground.functional import curry
from lsq_fn.ground.number import as_float, finite, over_one_denominator
from lsq_fn.ground.rounding import divide


@dataclass(frozen=True, slots=True)
class Point:
    """A point in the plane. It keeps its numbers as given, and raises `NotFinite` for NaN or infinity.

    Haskell: `data Point = Pt {ptx, pty :: Double}`

    >>> Point(1, 2.5)
    Point(x=1, y=2.5)
    """

    x: float
    y: float

    def __post_init__(self) -> None:
        if not _finite_floats(self.x, self.y):
            finite(self.x, "a Point's x")
            finite(self.y, "a Point's y")


@dataclass(frozen=True, slots=True)
class Line:
    """The line y = intercept + slope * x, both finite. A format applies to each of the two numbers.

    Haskell: `data Line = Line {intercept, slope :: Double}`

    >>> print(Line(intercept=0, slope=2), f"{Line(-1 / 3, 0.5):.2f}", sep="; ")
    y = 2x + 0; y = 0.50x - 0.33
    """

    intercept: float
    slope: float

    def __post_init__(self) -> None:
        if not _finite_floats(self.intercept, self.slope):
            for value, name in ((self.intercept, "a Line's intercept"), (self.slope, "a Line's slope")):
                as_float(finite(value, name), name)

    def __format__(self, spec: str) -> str:
        slope, intercept, spec = as_float(self.slope) + 0.0, as_float(self.intercept), spec or ".6g"
        return f"y = {slope:{spec}}x {'-' if intercept < 0 else '+'} {abs(intercept):{spec}}"

    def __str__(self) -> str:
        return format(self)


def _finite_floats(a: object, b: object) -> bool:
    """The usual case, quickly."""
    return type(a) is float and type(b) is float and isfinite(a + b)


def finite_line(intercept: float, slope: float) -> Result[Line, LsqError]:
    """The line with these rounded coefficients, unless one of them overflowed."""
    if isfinite(intercept) and isfinite(slope):
        return Success(Line(intercept, slope))
    name = "intercept" if isfinite(slope) else "slope"
    return Failure(OutOfRange(f"the line's {name} is too large for a float; rescale or shift x or y"))


def not_a_point(value: object) -> TypeError:
    """The error for anything else where a `Point` belongs."""
    return TypeError(
        f"expected points, not {type(value).__name__}: write map(tuple_to_point, pairs) for pairs, "
        "from_columns(x, y) for columns, and result.bind(function) for points inside a Result"
    )


def iterate(points: Iterable[Point]) -> Iterator[Point]:
    """`iter`, but not into a `Result` or a `Maybe`, which Python would allow."""
    if isinstance(points, BaseContainer) or not isinstance(points, Iterable):
        raise not_a_point(points)
    return iter(points)


def tuple_to_point(pair: tuple[float, float]) -> Point:
    """Make a point from an (x, y) pair.

    Haskell: `tupleToPoint :: (Double, Double) -> Point`

    >>> tuple_to_point((5, 4))
    Point(x=5, y=4)
    """
    x, y = pair
    return Point(x, y)


def point_to_tuple(point: Point) -> tuple[float, float]:
    """Take a point apart.

    Haskell: `pointToTuple :: Point -> (Double, Double)`

    >>> point_to_tuple(Point(5, 4))
    (5, 4)
    """
    if not isinstance(point, Point):
        raise not_a_point(point)
    return point.x, point.y


def line_to_tuple(line: Line) -> tuple[float, float]:
    """Take a line apart, intercept first."""
    if not isinstance(line, Line):
        raise TypeError(
            f"expected a Line, not {type(line).__name__}: the line comes first, "
            "as Line(intercept, slope), fit.line or result.unwrap()"
        )
    return line.intercept, line.slope


@curry
def line_y_at_x(line: Line, x: float) -> float:
    """The height of a line at x, in float arithmetic.

    Haskell: `lineYatX :: Line -> Double -> Double`

    >>> line_y_at_x(Line(intercept=1, slope=2))(5)
    11.0
    """
    intercept, slope = line_to_tuple(line)
    return as_float(intercept) + as_float(slope) * as_float(x, "x") + 0.0  # + 0.0: never -0.0


@curry
def error_line_point(line: Line, point: Point) -> float:
    """How far a line passes above a point, in float arithmetic.

    Haskell: `errorLinePoint :: Line -> Point -> Double`

    >>> error_line_point(Line(1, 2))(Point(5, 4))
    7.0
    """
    x, y = point_to_tuple(point)
    return line_y_at_x(line, x) - as_float(y, "y")


@curry
def find_intercept_line(p: Point, q: Point) -> Maybe[Line]:
    """The line through two points, correctly rounded; `Nothing` where no finite line joins them.

    Haskell: `findInterceptLine :: Point -> Point -> Maybe Line`

    >>> find_intercept_line(Point(1, 10))(Point(2, 20))
    <Some: y = 10x + 0>
    """
    (px, py, qx, qy), denominator = over_one_denominator(point_to_tuple(p) + point_to_tuple(q))
    if px == qx:
        return Nothing
    slope = divide(qy - py, qx - px)
    intercept = divide(py * qx - qy * px, (qx - px) * denominator)
    return result_to_maybe(finite_line(intercept, slope))


@curry
def get_line_points(line: Line, xs: Iterable[float]) -> tuple[Point, ...]:
    """The points of a line at each x.

    Haskell: `getLinePoints :: Line -> [Double] -> [Point]`

    >>> get_line_points(Line(1, 2))([1, 2])
    (Point(x=1, y=3.0), Point(x=2, y=5.0))
    """
    return tuple(Point(x, line_y_at_x(line, x)) for x in xs)
