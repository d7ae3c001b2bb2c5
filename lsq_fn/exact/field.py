"""What a formula may do with its numbers, so that one text serves for a number and for a column."""

from collections.abc import Callable
from typing import Any, Protocol, Self, TypeVar

from lsq_fn.exact.ratio import Ratio


class Field(Protocol):
    """`+ - * /`, whole powers and a root, among numbers of one kind and with constants."""

    def __add__(self, other: Self | Ratio | int, /) -> Self: ...
    def __radd__(self, other: Ratio | int, /) -> Self: ...
    def __sub__(self, other: Self | Ratio | int, /) -> Self: ...
    def __rsub__(self, other: Ratio | int, /) -> Self: ...
    def __mul__(self, other: Self | Ratio | int, /) -> Self: ...
    def __rmul__(self, other: Ratio | int, /) -> Self: ...
    def __truediv__(self, other: Self | Ratio | int, /) -> Self: ...
    def __rtruediv__(self, other: Ratio | int, /) -> Self: ...
    def __pow__(self, power: int, /) -> Self: ...
    def root(self) -> Self: ...
    def over_root(self, square: Self, /) -> Self: ...


class Banded(Field, Protocol):
    """A kind of number that can also go on computing with a root."""

    def at_root(self, linear: Callable[[Self], tuple[Self, Self]], /) -> tuple[Self, Self]: ...


N = TypeVar("N", bound=Field)
B = TypeVar("B", bound=Banded)


class Derived:
    """The rest of a column's arithmetic, from its `+`, `*`, `/` and negation."""

    __slots__ = ()

    def __radd__(self: Any, other: Any) -> Any:
        return self + other

    def __sub__(self: Any, other: Any) -> Any:
        return self + -other

    def __rsub__(self: Any, other: Any) -> Any:
        return -self + other

    def __rmul__(self: Any, other: Any) -> Any:
        return self * other

    def __pow__(self: Any, power: int) -> Any:
        return self if power == 1 else self * self ** (power - 1)
