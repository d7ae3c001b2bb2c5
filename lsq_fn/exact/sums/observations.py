"""`Observations`: the columns of a fit."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

T_co = TypeVar("T_co", covariant=True)
U = TypeVar("U")


@dataclass(frozen=True, slots=True)
class Observations(Generic[T_co]):
    """x and y, and the weights if there are any. They are usually arrays of one length."""

    x: T_co
    y: T_co
    weights: T_co | None = None

    def map(self, function: Callable[[T_co], U]) -> "Observations[U]":
        """Apply a function to each column.

        >>> Observations([1, 2], [3, 4]).map(sum)
        Observations(x=3, y=7, weights=None)
        """
        weights = None if self.weights is None else function(self.weights)
        return Observations(function(self.x), function(self.y), weights)

    def columns(self) -> list[T_co]:
        """The columns that are there, for work that treats them all alike."""
        return [self.x, self.y] if self.weights is None else [self.x, self.y, self.weights]
