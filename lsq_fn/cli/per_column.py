"""The record in which x, y and the weights travel together."""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")
U = TypeVar("U")
V = TypeVar("V")
R = TypeVar("R")


class PerColumn(NamedTuple, Generic[T]):
    """One value for each column that is fitted: its position, say, or its numbers.

    `weights` is for the column of --weights or of --yerr, and is None if there is neither.

    >>> PerColumn("dose", "signal").map(len)
    PerColumn(x=4, y=6, weights=None)
    """

    x: T
    y: T
    weights: T | None = None

    def given(self) -> list[T]:
        """The values, for code that treats all the columns alike."""
        return [value for value in (self.x, self.y, self.weights) if value is not None]

    def map(self, function: Callable[[T], R]) -> "PerColumn[R]":
        """Apply a function to each value."""
        x, y = function(self.x), function(self.y)
        return PerColumn(x, y, None if self.weights is None else function(self.weights))


def for_each_column(
    function: Callable[[T, U, V], R], first: PerColumn[T], second: PerColumn[U], third: PerColumn[V]
) -> PerColumn[R]:
    """Call a function with the three values of x, then those of y, and then those of any weights."""
    x = function(first.x, second.x, third.x)
    y = function(first.y, second.y, third.y)
    if first.weights is None or second.weights is None or third.weights is None:
        return PerColumn(x, y)
    return PerColumn(x, y, function(first.weights, second.weights, third.weights))
