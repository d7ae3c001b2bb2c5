"""The arithmetic that `Bounded` and `Quotient` derive in the same way."""

from typing import Any


class DerivedOperators:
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
