"""An unrounded line with its uncertainty: what predictions, calibration and their intervals share."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Generic, TypeVar

import numpy as np

from lsq_fn.data.column import Array
from lsq_fn.data.pointwise import Floats, deviations, evaluate, full_float, is_column
from lsq_fn.ground.errors import BadWeight
from lsq_fn.ground.number import exact, plain
from lsq_fn.ground.rounding import root

T_co = TypeVar("T_co", covariant=True)


@dataclass(frozen=True, slots=True)
class Interval(Generic[T_co]):
    """A lower and an upper bound: two floats, or two arrays.

    >>> Interval(1.5, 2.5).upper
    2.5
    """

    lower: T_co
    upper: T_co

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Interval):
            return NotImplemented
        mine, theirs = (np.array([bounds.lower, bounds.upper]) for bounds in (self, other))
        return np.array_equal(mine, theirs, equal_nan=True)

    def __hash__(self) -> int:
        return hash((self.lower, self.upper))


def _hypot(a: Floats, b: Floats | float) -> Floats:
    """Like np.hypot, a complex modulus squares nothing out of range; and it is several times as quick."""
    modulus: Floats = np.abs(a + 1j * b)
    return modulus


@dataclass(frozen=True, slots=True)
class Band:
    """The line through a pivot (x, y). Its height's variance is `at_pivot + per_run * (x - pivot's x)²`."""

    x: Fraction
    y: Fraction
    slope: Fraction
    at_pivot: Fraction = Fraction(0)
    per_run: Fraction = Fraction(0)
    per_reading: Fraction = Fraction(0)  # the variance of a new reading of weight 1
    argument: str = "x"

    def inverse(self) -> "Band":
        """The same line read from y to x, with Wald's approximation for the variances."""
        square = self.slope**2
        variances = self.at_pivot / square, self.per_run / square**2, self.per_reading / square
        return Band(self.y, self.x, 1 / self.slope, *variances, argument="y")

    def _exact_height(self, x: Fraction) -> Fraction:
        return self.y + self.slope * (x - self.x)

    def height(self, x: object) -> Any:
        """The line at a number or at a column."""

        def quickly(x: Array) -> tuple[Floats]:
            return (deviations(x, self.x) * full_float(self.slope) + full_float(self.y),)

        return evaluate({self.argument: x}, 1, lambda x: (self._exact_height(x),), quickly)[0]

    def residuals(self, x: object, y: object) -> Any:
        """y minus the line at x."""

        def quickly(x: Array, y: Array) -> tuple[Floats]:
            return (deviations(y, self.y) - deviations(x, self.x) * full_float(self.slope),)

        return evaluate({"x": x, "y": y}, 1, lambda x, y: (y - self._exact_height(x),), quickly)[0]

    def interval(self, x: object, t: float, weight: object = None) -> Interval[Any]:
        """t standard errors to each side of the line; or, given its weight, of a new reading."""
        if weight is not None and not is_column(weight):
            if not 0 < plain(weight, "weight") < float("inf"):
                raise BadWeight(f"weight is {weight}; give the new reading's positive, finite 1 / variance")
            return replace(self, at_pivot=self.at_pivot + self.per_reading / exact(weight)).interval(x, t)

        def exactly(x: Fraction, weight: Fraction | None = None) -> tuple[Fraction, Fraction]:
            variance = self.at_pivot + self.per_run * (x - self.x) ** 2
            reach = Fraction(t) * root(variance + (self.per_reading / weight if weight else 0))
            height = self._exact_height(x)
            return height - reach, height + reach

        def quickly(x: Array, weight: Array | None = None) -> tuple[Floats, Floats]:
            at_pivot, per_run, per_reading = (
                full_float(Fraction(t) * root(variance))
                for variance in (self.at_pivot, self.per_run, self.per_reading)
            )
            run = deviations(x, self.x)
            reach = _hypot(run * per_run, at_pivot)
            if weight is not None:
                reach = _hypot(reach, per_reading / np.sqrt(weight, dtype=np.float64))
            height = run * full_float(self.slope) + full_float(self.y)
            return height - reach, height + reach

        inputs = {self.argument: x} if weight is None else {self.argument: x, "weight": weight}
        return Interval(*evaluate(inputs, 2, exactly, quickly))
