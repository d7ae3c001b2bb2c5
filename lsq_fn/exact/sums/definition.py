"""The six sums, and their definition in Python integers. Every faster method must give the same sums."""

from collections.abc import Callable, Sequence
from operator import mul
from typing import Any, Generic, NamedTuple, TypeVar

from lsq_fn.exact.scalars import ZERO, Ratio, StandardNumber, exact, fraction, over_one_denominator

T = TypeVar("T")
Multiplier = TypeVar("Multiplier", int, Ratio)


class Sums(NamedTuple, Generic[T]):
    """Σw, Σwx, Σwy, Σwx², Σwxy and Σwy². Without weights, every w is 1."""

    weight: T
    x: T
    y: T
    xx: T
    xy: T
    yy: T

    def zip_with(self, combine: Callable[[T, Any], T], other: "Sums[Any]") -> "Sums[T]":
        """Combine each sum with its counterpart."""
        return Sums(*map(combine, self, other))

    def reduced(self: "Sums[Any]") -> "Sums[Ratio]":
        """In lowest terms, so that an extreme number that was subtracted again leaves no long integers."""
        return Sums(*(exact(fraction(total)) for total in self))


NO_SUMS = Sums(ZERO, ZERO, ZERO, ZERO, ZERO, ZERO)


def scale_of_sums(x: Multiplier, y: Multiplier, w: Multiplier) -> Sums[Multiplier]:
    """What each sum is multiplied by, if the columns are multiplied by x, y and w.

    >>> scale_of_sums(10, 2, 1)
    Sums(weight=1, x=10, y=2, xx=100, xy=20, yy=4)
    """
    return Sums(w, w * x, w * y, w * x * x, w * x * y, w * y * y)


def sums_by_definition(
    xs: Sequence[StandardNumber],
    ys: Sequence[StandardNumber],
    weights: Sequence[StandardNumber] | None = None,
) -> Sums[Ratio]:
    """The sums of finite numbers of any kind. Over a common denominator, they are sums of integers.

    >>> sums_by_definition([0.5, 1], [3, 4]).xy
    Ratio(22, 4)
    """
    n = len(xs)
    integers, denominator = over_one_denominator([*xs, *ys])  # one for both spares the formulas some gcds
    x, y = integers[:n], integers[n:]
    if weights is None:
        weight = n
        weight_denominator = 1
        wx, wy = x, y
    else:
        w, weight_denominator = over_one_denominator(weights)
        weight = sum(w)
        wx = list(map(mul, w, x))
        wy = list(map(mul, w, y))
    linear = weight_denominator * denominator
    quadratic = linear * denominator
    return Sums(
        Ratio(weight, weight_denominator),
        Ratio(sum(wx), linear),
        Ratio(sum(wy), linear),
        Ratio(sum(map(mul, wx, x)), quadratic),
        Ratio(sum(map(mul, wx, y)), quadratic),
        Ratio(sum(map(mul, wy, y)), quadratic),
    )


def are_possible(n: int, n_weighted: int, sums: Sums[Ratio]) -> bool:
    """Whether n rows, of which so many have a weight other than 1, could have these sums.

    >>> two_points = sums_by_definition([1, 2], [3, 5])
    >>> are_possible(2, 0, two_points), are_possible(2, 0, two_points._replace(yy=Ratio(35, 1)))
    (True, False)
    """
    if not 0 <= n_weighted <= n:
        return False
    if n == 0:
        return not any(sums)
    other_weights = sums.weight - (n - n_weighted)  # the total of those that are not 1
    weights_agree = other_weights > 0 if n_weighted else other_weights == 0
    return weights_agree and _is_possible_scatter(n, sums)


def _is_possible_scatter(n: int, sums: Sums[Ratio]) -> bool:
    # The sums of squares and products about the centre, each times Σw, which is positive.
    sxx = sums.weight * sums.xx - sums.x * sums.x
    sxy = sums.weight * sums.xy - sums.x * sums.y
    syy = sums.weight * sums.yy - sums.y * sums.y
    if n == 1:  # the point is its own centre
        return sxx == sxy == syy == 0
    if sxx < 0 or syy < 0:
        return False
    # The Cauchy-Schwarz inequality, which is an equality for points on one line, as any two are.
    return sxy * sxy == sxx * syy if n == 2 else sxy * sxy <= sxx * syy
