"""The six sums, and their definition in Python integers. The array kernel must equal it, only sooner."""

from collections.abc import Callable, Iterable, Sequence
from operator import mul
from typing import Generic, NamedTuple

from lsq_fn.exact.field import N
from lsq_fn.exact.number import Plain, over_one_denominator
from lsq_fn.exact.ratio import ZERO, Ratio, ratios


class Sums(NamedTuple, Generic[N]):
    """Σw, Σwx, Σwy, Σwx², Σwxy and Σwy²."""

    weight: N
    x: N
    y: N
    xx: N
    xy: N
    yy: N

    def zip_with(self, combine: Callable[[N, N], N], other: "Sums[N]") -> "Sums[N]":
        """Combine each sum with its counterpart."""
        return Sums(*map(combine, self, other))


NO_SUMS = Sums(ZERO, ZERO, ZERO, ZERO, ZERO, ZERO)


def denominators(x: int, y: int, w: int = 1) -> tuple[int, ...]:
    """How many times too large each sum is, if the columns were multiplied by the integers x, y and w."""
    return w, w * x, w * y, w * x * x, w * x * y, w * y * y


def over(totals: Iterable[int], denominators: Iterable[int]) -> Sums[Ratio]:
    """Six integers, each divided by its own."""
    return tuple.__new__(Sums, ratios(totals, denominators))


def sums_by_definition(
    xs: Sequence[Plain], ys: Sequence[Plain], weights: Sequence[Plain] | None = None
) -> Sums[Ratio]:
    """The sums of finite numbers of any kind."""
    (x, x_unit), (y, y_unit) = over_one_denominator(xs), over_one_denominator(ys)
    if weights is None:
        weight, w_unit, wx, wy = len(x), 1, x, y
    else:
        w, w_unit = over_one_denominator(weights)
        weight, wx, wy = sum(w), list(map(mul, w, x)), list(map(mul, w, y))
    totals = weight, sum(wx), sum(wy), sum(map(mul, wx, x)), sum(map(mul, wx, y)), sum(map(mul, wy, y))
    return over(totals, denominators(x_unit, y_unit, w_unit))
