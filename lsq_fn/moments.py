"""`Moments`: all that a least-squares line needs to know of a cloud of points, exactly.

That is six sums: Σw, Σwx, Σwy, Σwx², Σwxy and Σwy², where a point's weight w is 1 unless one is given.
Exact sums do not depend on the order of adding, so they form a monoid, with these laws:

    Moments() + a        ==  a
    a + b                ==  b + a
    (a + b) + c          ==  a + (b + c)
    (a + b) - b          ==  a
    moments_of(ps + qs)  ==  moments_of(ps) + moments_of(qs)

The adding itself is done in arrays, by other folders:

    Sums                            a named tuple of the six
    Observations                    an x and a y array, and perhaps weights
    sums_of(observations)           their Sums
    map_points, map_complete_rows   read points or columns as Observations, and apply a function to each chunk
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from operator import add, sub
from typing import TypeAlias

from returns.maybe import Maybe, Nothing, Some
from returns.result import Failure, Result, Success

from lsq_fn.columns import Column, Missing, map_complete_rows, map_points
from lsq_fn.errors import LsqError, no_slope
from lsq_fn.exact import (
    NO_SUMS,
    ONE,
    Array,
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
from lsq_fn.scatter import Scatter, about_center, about_origin, squared_errors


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
        return Moments(
            _n=self._n + other._n,
            _n_weighted=self._n_weighted + other._n_weighted,
            _sums=self._sums.zip_with(add, other._sums),
        )

    def __sub__(self, other: "Moments") -> "Moments":
        if not isinstance(other, Moments):
            return NotImplemented
        n = self._n - other._n
        n_weighted = self._n_weighted - other._n_weighted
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
        values = map(rounded, self._sums)
        sums = ", ".join(f"{name}={value:.6g}" for name, value in zip(names, values, strict=True))
        return f"<Moments n={self.n}, {sums}>"


def from_sums(n: int, n_weighted: int, sums: Iterable[Fraction | Ratio]) -> Moments:
    """The moments with these counts, and with Σw, Σwx, Σwy, Σwx², Σwxy and Σwy²."""
    return Moments(_n=n, _n_weighted=n_weighted, _sums=Sums(*map(exact, sums)))


def sums_in(moments: Moments) -> Sums[Ratio]:
    """The six sums, in the form that formulas take."""
    return moments._sums


# From data to moments

Data: TypeAlias = Iterable[Point] | Moments


def single(point: Point) -> Moments:
    """The moments of one point. This is the definition; the faster functions below are tested against it."""
    x, y = exact_point(point)
    return from_sums(n=1, n_weighted=0, sums=(ONE, x, y, x * x, x * y, y * y))


def moments_of_arrays(observations: Observations[Array]) -> Moments:
    """The moments of arrays that are already checked."""
    n = len(observations.x)
    return Moments(_n=n, _n_weighted=count_weighted(observations), _sums=sums_of(observations))


def _moments_of_batch(points: Sequence[Point]) -> Moments:
    return reduce(add, map_points(moments_of_arrays, points))


_moments_of_points = fold_map(_moments_of_batch)


def moments_of(data: Data) -> Moments:
    """The exact sums of points. `Moments` are returned as they are.

    It equals `sum(map(single, points), Moments())`, but is faster: it sums a batch at a time, in arrays.

    Haskell: `momentsOf :: Foldable t => t Point -> Moments`

    >>> moments_of([Point(1, 2), Point(2, 3)]) == single(Point(1, 2)) + single(Point(2, 3))
    True
    """
    return data if isinstance(data, Moments) else _moments_of_points(data)


def moments_of_columns(
    x: Column, y: Column, *, weights: Column | None = None, missing: Missing = "fail"
) -> Result[Moments, LsqError]:
    """The exact sums of two columns, without copying them. Weights are in proportion to 1 / variance.

    >>> moments_of_columns([1, 2], [2, 3], weights=[3, 0.5]).unwrap().sum_x
    Fraction(4, 1)
    """

    def total() -> Moments:
        chunks = map_complete_rows(moments_of_arrays, x, y, weights, missing)
        return reduce(add, chunks)

    return attempt(total)


@curry
def rolling(window: int, points: Iterable[Point]) -> Iterator[Moments]:
    """The moments of each full window of points, lazily.

    Each takes constant time: add the point that enters the window, and subtract the one that leaves.

    Haskell: `rolling :: Int -> [Point] -> [Moments]`

    >>> [moments.sum_y for moments in rolling(2)([Point(0, 1), Point(1, 2), Point(2, 4)])]
    [Fraction(3, 1), Fraction(6, 1)]
    """
    n = count_of(window, "the window, which comes first,")
    pairs = each(point_to_tuple, points)
    return (Moments(_n=n, _sums=sums) for sums in running_sums(n, pairs))


# From moments to what the formulas need


def centered(moments: Moments) -> Scatter[Ratio]:
    """The scatter about the centre; all zeros when there are no points."""
    return about_center(moments._sums) if moments._n else about_origin(moments._sums)


def scatter_of(data: Data, through_origin: bool = False) -> Result[Scatter[Ratio], LsqError]:
    """The scatter about the point that the best line passes through; fails if x does not vary about it."""
    moments = moments_of(data)
    s = about_origin(moments._sums) if through_origin else about_center(moments._sums)
    # With no points, Sxx is the undefined Ratio 0/0. `if` takes that as false, as it does 0.
    return Success(s) if s.sxx else Failure(no_slope(moments.n, through_origin))


def exact_mse(moments: Moments, line: Line) -> Ratio:
    """A line's mean squared error, from that of the parallel line through the centre.

    If that line's error at a point is e, this one's is e + offset. The mean of e is 0, so the mean of
    (e + offset)² is the mean of e², plus offset².
    """
    expect(Line, line)
    s = centered(moments)
    _, slope = exact_coefficients(line)
    offset = y_at(line, s.x) - s.y
    return squared_errors(s, slope) / moments._sums.weight + offset**2
