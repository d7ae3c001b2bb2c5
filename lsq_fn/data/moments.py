"""`Moments`: all that a least-squares line needs to know of a cloud of points, exactly.

The laws, under `==`:

    Moments() + a == a           a + b == b + a           (a + b) + c == a + (b + c)
    (a + b) - b == a             moments_of(ps + qs) == moments_of(ps) + moments_of(qs)
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import gcd, lcm
from typing import NamedTuple

from returns.maybe import Maybe, Nothing, Some

from lsq_fn.ground.geometry import Line, line_to_tuple
from lsq_fn.ground.number import exact
from lsq_fn.ground.rounding import rounded


@dataclass(frozen=True, slots=True, eq=False, repr=False, kw_only=True)
class Moments:
    """The exact sums of a cloud of points. `Moments()` is empty; `moments_of` makes the others.

    Haskell: `instance Monoid Moments`

    >>> both = moments_of([Point(1, 2)]) + moments_of([Point(0.5, 4)])
    >>> both.n, both.sum_x, both.sxy
    (2, Fraction(3, 2), Fraction(-1, 2))
    """

    n: int = 0
    # The rest is the representation, and not public. Fractions would cost microseconds an operation.
    n_weighted: int = 0  # points whose weight is not 1, which the weights' sum cannot reveal
    numerators: tuple[int, ...] = (0, 0, 0, 0, 0, 0)  # of Σw, Σwx, Σwy, Σwx², Σwxy, Σwy²
    denominator: int = 1

    @property
    def weight(self) -> Fraction:
        """Σw, which is n without weights."""
        return Fraction(self.numerators[0], self.denominator)

    @property
    def sum_x(self) -> Fraction:
        """Σwx."""
        return Fraction(self.numerators[1], self.denominator)

    @property
    def sum_y(self) -> Fraction:
        """Σwy."""
        return Fraction(self.numerators[2], self.denominator)

    @property
    def sum_xx(self) -> Fraction:
        """Σwx²."""
        return Fraction(self.numerators[3], self.denominator)

    @property
    def sum_xy(self) -> Fraction:
        """Σwxy."""
        return Fraction(self.numerators[4], self.denominator)

    @property
    def sum_yy(self) -> Fraction:
        """Σwy²."""
        return Fraction(self.numerators[5], self.denominator)

    @property
    def sxx(self) -> Fraction:
        """Σw(x - x̄)²; 0 when empty."""
        return self._about_center(scatter_of(self).xx)

    @property
    def sxy(self) -> Fraction:
        """Σw(x - x̄)(y - ȳ); 0 when empty."""
        return self._about_center(scatter_of(self).xy)

    @property
    def syy(self) -> Fraction:
        """Σw(y - ȳ)²; 0 when empty."""
        return self._about_center(scatter_of(self).yy)

    def _about_center(self, numerator: int) -> Fraction:
        return Fraction(numerator, self.numerators[0] * self.denominator or 1)

    def mse(self, line: Line) -> Maybe[float]:
        """The weighted mean squared error of a line, exactly and in constant time; `Nothing` when empty.

        >>> moments_of([Point(1, 2), Point(2, 3), Point(4, 5)]).mse(Line(1, 2))
        <Some: 7.0>
        """
        intercept, slope = map(exact, line_to_tuple(line))
        return Some(rounded(exact_mse(self, intercept, slope))) if self.n else Nothing

    def __add__(self, other: "Moments") -> "Moments":
        return self._plus(1, other) if isinstance(other, Moments) else NotImplemented

    def __sub__(self, other: "Moments") -> "Moments":
        if not isinstance(other, Moments):
            return NotImplemented
        rest = self._plus(-1, other)
        if not _possible(rest):
            raise ValueError("no points have the sums of this a - b; subtract only a b that is part of a")
        return rest

    def _plus(self, sign: int, other: "Moments") -> "Moments":
        shared = lcm(self.denominator, other.denominator)
        mine, theirs = shared // self.denominator, sign * shared // other.denominator
        sums = [a * mine + b * theirs for a, b in zip(self.numerators, other.numerators, strict=True)]
        denominator, *numerators = _lowest_terms((shared, *sums))
        return Moments(
            n=self.n + sign * other.n,
            n_weighted=self.n_weighted + sign * other.n_weighted,
            numerators=tuple(numerators),
            denominator=denominator,
        )

    def _key(self) -> tuple[int, ...]:
        return self.n, self.n_weighted, *_lowest_terms((self.denominator, *self.numerators))

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Moments) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        names = ("weight", "sum_x", "sum_y", "sum_xx", "sum_xy", "sum_yy")
        sums = ", ".join(f"{name}={rounded(getattr(self, name)):.6g}" for name in names)
        return f"<Moments n={self.n}, {sums}>"


class Scatter(NamedTuple):
    """The sums about a pivot, as integers.

    The pivot is (x / weight, y / weight), and Sxx is xx / (weight * the moments' denominator).
    Sxy and Syy share that divisor, so it cancels from most formulas: the slope is just xy / xx.
    """

    weight: int
    x: int
    y: int
    xx: int
    xy: int
    yy: int


def scatter_of(moments: Moments, through_origin: bool = False) -> Scatter:
    """The sums about the centre, or about the origin."""
    w, x, y, xx, xy, yy = moments.numerators
    if through_origin:
        return Scatter(1, 0, 0, xx, xy, yy)
    return Scatter(w, x, y, w * xx - x * x, w * xy - x * y, w * yy - y * y)


def exact_center(moments: Moments) -> tuple[Fraction, Fraction]:
    """The weighted means of x and y, for moments that are not empty."""
    return moments.sum_x / moments.weight, moments.sum_y / moments.weight


def exact_mse(moments: Moments, intercept: Fraction, slope: Fraction) -> Fraction:
    """Σw(intercept + slope * x - y)² / Σw with the square multiplied out, for moments that are not empty."""
    w, x, y, xx, xy, yy = moments.numerators
    return (intercept * (intercept * w + 2 * (slope * x - y)) + slope * (slope * xx - 2 * xy) + yy) / w


def _lowest_terms(integers: Sequence[int]) -> list[int]:
    factor = gcd(*integers)
    return [integer // factor for integer in integers]


def _possible(moments: Moments) -> bool:
    """Whether some n points could have these sums."""
    n, n_weighted = moments.n, moments.n_weighted
    weight, _, _, xx, xy, yy = scatter_of(moments)
    if n == 0:
        return moments == Moments()
    extra_weight = weight - (n - n_weighted) * moments.denominator
    counts_agree = 0 <= n_weighted <= n and (extra_weight > 0 if n_weighted else extra_weight == 0)
    area = xx * yy - xy * xy
    # One point has no spread, and two lie on a line.
    return counts_agree and min(xx, yy, area) >= 0 and (n > 1 or xx == yy == 0) and (n > 2 or area == 0)
