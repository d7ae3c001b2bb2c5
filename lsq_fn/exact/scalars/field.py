"""What a formula may do with its numbers, so that one formula serves a single number and a whole column.

A formula's numbers are all of one type: `Ratio` for one fit, or `Quotient` or `Bounded` for a column.
"""

from collections.abc import Sequence
from typing import Generic, Protocol, Self, TypeAlias, TypeVar, final

from lsq_fn.exact.scalars.ratio import Ratio


class Field(Protocol):
    """`+ - * /` and whole powers, among numbers of one type and with constants."""

    def __add__(self, other: Self | Ratio | int, /) -> Self: ...
    def __radd__(self, other: Ratio | int, /) -> Self: ...
    def __sub__(self, other: Self | Ratio | int, /) -> Self: ...
    def __rsub__(self, other: Ratio | int, /) -> Self: ...
    def __mul__(self, other: Self | Ratio | int, /) -> Self: ...
    def __rmul__(self, other: Ratio | int, /) -> Self: ...
    def __truediv__(self, other: Self | Ratio | int, /) -> Self: ...
    def __rtruediv__(self, other: Ratio | int, /) -> Self: ...
    def __pow__(self, power: int, /) -> Self: ...


# The type of a formula's numbers: one exact number, or a column of them.
Exact = TypeVar("Exact", bound=Field)
Exact_co = TypeVar("Exact_co", bound=Field, covariant=True)


@final
class Root(Generic[Exact_co]):
    """√square, with the sign of `sign_of` if that is given.

    A root is seldom a fraction, so it has no arithmetic: it can only be rounded. A formula must take its
    root last. So write √variance / mean as `Root(variance / mean**2, sign_of=mean)`.

    >>> from lsq_fn.exact import Ratio, rounded
    >>> rounded(Root(Ratio(2, 1)))
    1.4142135623730951
    """

    __slots__ = ("sign_of", "square")

    def __init__(self, square: Exact_co, sign_of: Exact_co | None = None) -> None:
        self.square = square
        self.sign_of = sign_of


def over_root(value: Exact, square: Exact) -> Root[Exact]:
    """value / √square, rewritten as the single root ±√(value² / square), so that it is rounded only once."""
    return Root(value * value / square, sign_of=value)


class EitherSide(Generic[Exact_co]):
    """The two bounds of an interval, middle ± multiple · √square. Like a `Root`, they can only be rounded."""

    __slots__ = ("middle", "multiple", "square")

    def __init__(self, middle: Exact_co, multiple: Exact_co | Ratio, square: Exact_co) -> None:
        self.middle = middle
        self.multiple = multiple
        self.square = square


# What a formula gives: some numbers, or the two bounds of an interval.
Results: TypeAlias = Sequence[Exact] | EitherSide[Exact]
