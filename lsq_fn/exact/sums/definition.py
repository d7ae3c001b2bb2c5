"""The six sums, and their definition in Python integers. The array kernel must equal it, only sooner."""

from collections.abc import Callable, Iterable, Sequence
from operator import mul
from typing import Any, Generic, NamedTuple, TypeVar

from lsq_fn.exact.scalars import ZERO, Ratio, StandardNumber, exact, fraction, over_one_denominator

T = TypeVar("T")


class Sums(NamedTuple, Generic[T]):
    """Σw, Σwx, Σwy, Σwx², Σwxy and Σwy²."""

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


def scale_of_sums(x: Any, y: Any, w: Any = 1) -> tuple[Any, ...]:
    """What each sum is multiplied by, if the columns are multiplied by x, y and w."""
    return w, w * x, w * y, w * x * x, w * x * y, w * y * y


def over(totals: Iterable[int], denominators: Iterable[int]) -> Sums[Ratio]:
    """Six integers, each divided by its own."""
    return tuple.__new__(Sums, map(Ratio, totals, denominators))


def sums_by_definition(
    xs: Sequence[StandardNumber],
    ys: Sequence[StandardNumber],
    weights: Sequence[StandardNumber] | None = None,
) -> Sums[Ratio]:
    """The sums of finite numbers of any kind."""
    integers, unit = over_one_denominator([*xs, *ys])  # one unit spares later formulas their gcds
    x, y = integers[: len(xs)], integers[len(xs) :]
    if weights is None:
        weight, w_unit, wx, wy = len(x), 1, x, y
    else:
        w, w_unit = over_one_denominator(weights)
        weight, wx, wy = sum(w), list(map(mul, w, x)), list(map(mul, w, y))
    totals = weight, sum(wx), sum(wy), sum(map(mul, wx, x)), sum(map(mul, wx, y)), sum(map(mul, wy, y))
    return over(totals, scale_of_sums(unit, unit, w_unit))


def are_possible(n: int, n_weighted: int, sums: Sums[Ratio]) -> bool:
    """Whether n rows, of which so many have a weight other than 1, could have these sums.

    They make the Gram matrix of 1, x and y, which has no negative principal minor and a rank of at most n.
    """
    w, x, y, xx, xy, yy = sums
    extra_weight = w - (n - n_weighted)
    if not (0 <= n_weighted <= n and (-extra_weight < 0 if n_weighted else extra_weight == 0)):
        return False
    a, b, c = w * xx - x * x, w * xy - x * y, w * yy - y * y
    minors = [(w, xx, yy), (a, c), (a * c - b * b,)]
    within_rank = not any(minor for of_order in minors[n:] for minor in of_order) and (n > 0 or not any(sums))
    return within_rank and not any(minor < 0 for of_order in minors for minor in of_order)
