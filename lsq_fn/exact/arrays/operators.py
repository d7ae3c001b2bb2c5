"""The arithmetic that `Bounded` and `Quotient` derive in the same way."""

from abc import abstractmethod
from typing import Self

from lsq_fn.exact.scalars import Ratio


class DerivedOperators:
    """Subtraction, powers and the reflected operators, for a type that defines the first three methods."""

    __slots__ = ()

    @abstractmethod
    def __neg__(self) -> Self: ...

    @abstractmethod
    def __add__(self, other: Self | Ratio | int) -> Self: ...

    @abstractmethod
    def __mul__(self, other: Self | Ratio | int) -> Self: ...

    def __radd__(self, other: Ratio | int) -> Self:
        return self + other

    def __sub__(self, other: Self | Ratio | int) -> Self:
        return self + -other

    def __rsub__(self, other: Ratio | int) -> Self:
        return -self + other

    def __rmul__(self, other: Ratio | int) -> Self:
        return self * other

    def __pow__(self, power: int) -> Self:
        """For a power of 1 or more."""
        return self if power == 1 else self * self ** (power - 1)
