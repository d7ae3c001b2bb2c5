"""`Moments`: all that a least-squares line needs to know of a cloud of points, exactly.

The laws, under `==`:

    Moments() + a == a           a + b == b + a           (a + b) + c == a + (b + c)
    (a + b) - b == a             moments_of(ps + qs) == moments_of(ps) + moments_of(qs)
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from operator import add, sub
from typing import Generic, NamedTuple, TypeAlias

from returns.maybe import Maybe, Nothing, Some
from returns.result import Failure, Result, Success

from lsq_fn.columns import Column, Missing, map_complete_rows, map_points
from lsq_fn.errors import LsqError, no_slope
from lsq_fn.exact import (
    NO_SUMS,
    ONE,
    Array,
    Exact,
    Observations,
    Ratio,
    Sums,
    are_possible,
    count_weighted,
    exact,
    fraction,
    read_record,
    rounded,
    running_sums,
    sums_of,
    write_record,
)
from lsq_fn.fold import fold_map
from lsq_fn.geometry import Line, Point, exact_coefficients, exact_point, point_to_tuple, y_at
from lsq_fn.plumbing import attempt, count_of, expect
from lsq_fn.prelude import curry, each


@dataclass(frozen=True, slots=True, repr=False, kw_only=True)
class Moments:
    """The exact sums of a cloud of points. `Moments()` is empty; `moments_of` makes the others.

    Haskell: `instance Monoid Moments`

    >>> both = moments_of([Point(1, 2)]) + moments_of([Point(0.5, 4)])
    >>> both.n, both.sum_x, both.sxy
    (2, Fraction(3, 2), Fraction(-1, 2))
    """

    _n: int = 0
    _n_weighted: int = 0
    _sums: Sums[Ratio] = NO_SUMS

    def __add__(self, other: "Moments") -> "Moments":
        if not isinstance(other, Moments):
            return NotImplemented
        sums = self._sums.zip_with(add, other._sums)
        return Moments(_n=self.n + other.n, _n_weighted=self.n_weighted + other.n_weighted, _sums=sums)

    def __sub__(self, other: "Moments") -> "Moments":
        if not isinstance(other, Moments):
            return NotImplemented
        n, n_weighted = self.n - other.n, self.n_weighted - other.n_weighted
        sums = self._sums.zip_with(sub, other._sums).reduced()
        if not are_possible(n, n_weighted, sums):
            raise ValueError("no points have the sums of this a - b; subtract only a b that is part of a")
        return from_sums(n, n_weighted, sums)

    @property
    def n(self) -> int:
        """The number of points."""
        return self._n

    @property
    def n_weighted(self) -> int:
        """How many of them have a weight other than 1."""
        return self._n_weighted

    @property
    def weight(self) -> Fraction:
        """Σw, which is n without weights."""
        return fraction(self._sums.weight)

    @property
    def sum_x(self) -> Fraction:
        """Σwx."""
        return fraction(self._sums.x)

    @property
    def sum_y(self) -> Fraction:
        """Σwy."""
        return fraction(self._sums.y)

    @property
    def sum_xx(self) -> Fraction:
        """Σwx²."""
        return fraction(self._sums.xx)

    @property
    def sum_xy(self) -> Fraction:
        """Σwxy."""
        return fraction(self._sums.xy)

    @property
    def sum_yy(self) -> Fraction:
        """Σwy²."""
        return fraction(self._sums.yy)

    @property
    def sxx(self) -> Fraction:
        """Σw(x - x̄)²; 0 when empty."""
        return fraction(centered(self).sxx)

    @property
    def sxy(self) -> Fraction:
        """Σw(x - x̄)(y - ȳ); 0 when empty."""
        return fraction(centered(self).sxy)

    @property
    def syy(self) -> Fraction:
        """Σw(y - ȳ)²; 0 when empty."""
        return fraction(centered(self).syy)

    def mse(self, line: Line) -> Maybe[float]:
        """The weighted mean squared error of a line, exactly and in constant time; `Nothing` when empty.

        >>> moments_of([Point(1, 2), Point(2, 3), Point(4, 5)]).mse(Line(1, 2))
        <Some: 7.0>
        """
        return Some(rounded(exact_mse(self, line))) if self.n else Nothing

    def to_json(self) -> str:
        """The sums as text, which `from_json` reads in this release and every later one."""
        return write_record(self.n, self.n_weighted, self._sums)

    @staticmethod
    def from_json(text: str | bytes) -> Result["Moments", LsqError]:
        """The sums that `to_json` wrote, or `BadRecord`.

        >>> Moments.from_json(moments_of([Point(1, 2)]).to_json()).unwrap().sum_y
        Fraction(2, 1)
        """
        return attempt(read_record, text).map(lambda record: from_sums(*record))

    def __repr__(self) -> str:
        names = ("weight", "sum_x", "sum_y", "sum_xx", "sum_xy", "sum_yy")
        sums = (f"{name}={rounded(total):.6g}" for name, total in zip(names, self._sums, strict=True))
        return f"<Moments n={self.n}, {', '.join(sums)}>"


def from_sums(n: int, n_weighted: int, sums: Iterable[Fraction | Ratio]) -> Moments:
    """The moments with these counts, and with Σw, Σwx, Σwy, Σwx², Σwxy and Σwy²."""
    return Moments(_n=n, _n_weighted=n_weighted, _sums=Sums(*map(exact, sums)))


def sums_in(moments: Moments) -> Sums[Ratio]:
    """The six sums, in the form that formulas take."""
    return moments._sums


# The ways in

Data: TypeAlias = Iterable[Point] | Moments


def single(point: Point) -> Moments:
    """The moments of one point. This is the definition; the ways in below are tested against it."""
    x, y = exact_point(point)
    return from_sums(1, 0, (ONE, x, y, x * x, x * y, y * y))


def moments_of_arrays(observations: Observations[Array]) -> Moments:
    """The moments of checked arrays: x, y and perhaps weights."""
    return Moments(
        _n=len(observations.x), _n_weighted=count_weighted(observations), _sums=sums_of(observations)
    )


def moments_of(data: Data) -> Moments:
    """`sum(map(single, points), Moments())`, but a batch at a time, in arrays. Moments pass through.

    Haskell: `momentsOf :: Foldable t => t Point -> Moments`

    >>> moments_of([Point(1, 2), Point(2, 3)]) == single(Point(1, 2)) + single(Point(2, 3))
    True
    """
    return data if isinstance(data, Moments) else fold_map(_of_points)(data)


def _of_points(points: Sequence[Point]) -> Moments:
    return reduce(add, map_points(moments_of_arrays, points))


def moments_of_columns(
    x: Column, y: Column, *, weights: Column | None = None, missing: Missing = "fail"
) -> Result[Moments, LsqError]:
    """The exact sums of two columns, without copying them. Weights are in proportion to 1 / variance.

    >>> moments_of_columns([1, 2], [2, 3], weights=[3, 0.5]).unwrap().sum_x
    Fraction(4, 1)
    """
    return attempt(lambda: reduce(add, map_complete_rows(moments_of_arrays, x, y, weights, missing)))


@curry
def rolling(window: int, points: Iterable[Point]) -> Iterator[Moments]:
    """The moments of each full window of points, lazily. Each is the last one, plus a point and less a point.

    Haskell: `rolling :: Int -> [Point] -> [Moments]`

    >>> [moments.sum_y for moments in rolling(2)([Point(0, 1), Point(1, 2), Point(2, 4)])]
    [Fraction(3, 1), Fraction(6, 1)]
    """
    n = count_of(window, "the window, which comes first,")
    return (Moments(_n=n, _sums=sums) for sums in running_sums(n, each(point_to_tuple, points)))


# The way out


class Scatter(NamedTuple, Generic[Exact]):
    """A pivot (x, y), and the sums of squares about it."""

    x: Exact
    y: Exact
    sxx: Exact
    sxy: Exact
    syy: Exact


def about_center(sums: Sums[Exact]) -> Scatter[Exact]:
    """Σw(x - x̄)² is Σwx² - x̄ Σwx. In floats that would cancel away the digits; here it costs none."""
    weight, sum_x, sum_y, sum_xx, sum_xy, sum_yy = sums
    x, y = sum_x / weight, sum_y / weight
    return Scatter(x, y, sum_xx - x * sum_x, sum_xy - x * sum_y, sum_yy - y * sum_y)


def about_origin(sums: Sums[Exact]) -> Scatter[Exact]:
    """For a line that must pass through (0, 0)."""
    return Scatter(0 * sums.x, 0 * sums.y, sums.xx, sums.xy, sums.yy)


def centered(m: Moments) -> Scatter[Ratio]:
    """The scatter about the centre; all zeros when there are no points."""
    return about_center(m._sums) if m._n else about_origin(m._sums)


def scatter(m: Moments, through_origin: bool = False) -> Result[Scatter[Ratio], LsqError]:
    """The scatter about the point that the best line must pass through, if it can give a slope."""
    s = (about_origin if through_origin else about_center)(m._sums)
    return Success(s) if s.sxx else Failure(no_slope(m.n, through_origin))


def squared_errors(s: Scatter[Ratio], slope: Ratio) -> Ratio:
    """The sum of squared errors of the line through the pivot: a parabola in its slope."""
    return s.sxx * slope**2 - 2 * s.sxy * slope + s.syy


def exact_mse(m: Moments, line: Line) -> Ratio:
    """A line that misses the centre by h has h² more error than the parallel line through it."""
    s, (_, slope) = centered(m), exact_coefficients(expect(Line, line))
    return squared_errors(s, slope) / m._sums.weight + (y_at(line, s.x) - s.y) ** 2
