"""`Interval`: two bounds."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Generic, TypeVar

import numpy as np

from lsq_fn.exact import Number, exact, standard_number

T_co = TypeVar("T_co", covariant=True)


@dataclass(frozen=True, slots=True)
class Interval(Generic[T_co]):
    """A lower and an upper bound: two floats, or two arrays. A format applies to each number.

    >>> lower, upper = interval = Interval(1.5, 2.5)
    >>> upper, 2 in interval, f"{interval:.2f}"
    (2.5, True, '1.50 to 2.50')
    """

    lower: T_co
    upper: T_co

    def __iter__(self) -> Iterator[T_co]:
        return iter((self.lower, self.upper))

    def __contains__(self: "Interval[float]", value: Number) -> bool:
        if np.ndim(self.lower):
            raise TypeError("these bounds are arrays; write (interval.lower <= v) & (v <= interval.upper)")
        if isinstance(value, np.number):  # NumPy would round one side to the type of the other
            value = standard_number(value, "the value")
        if isinstance(value, Decimal):  # a program may forbid comparing one with a float
            return self.lower <= exact(value) <= self.upper
        return bool(self.lower <= value <= self.upper)

    def __format__(self, spec: str) -> str:
        def written(bound: object) -> str:
            return np.array2string(np.asarray(bound), formatter={"all": lambda number: format(number, spec)})

        if not spec:
            return str(self)
        return f"{written(self.lower)} to {written(self.upper)}"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Interval):
            return NotImplemented
        return np.array_equal(np.array([*self]), np.array([*other]), equal_nan=True)

    def __hash__(self) -> int:
        return hash((self.lower, self.upper))
