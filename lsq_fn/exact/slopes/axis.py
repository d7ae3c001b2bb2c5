"""One coordinate of the points, both exactly and as floats."""

from collections import Counter
from fractions import Fraction
from math import lcm
from typing import NamedTuple

import numpy as np

from lsq_fn.exact.arrays import Array, Floats, split_integers, two_sum
from lsq_fn.exact.scalars import ONE, Ratio, StandardNumber, power_of_two
from lsq_fn.exact.slopes.balls import Balls, combination, tightest
from lsq_fn.exact.slopes.inversions import Indices
from lsq_fn.exact.slopes.ranking import ranks_from, ranks_of


class Axis(NamedTuple):
    """The numbers `values · scale`, where the scale makes most of them easy for floats to hold."""

    values: Array
    scale: Ratio
    balls: Balls
    is_plain: bool  # whether `differences` applies: to integers of 100 bits, and floats below 2^1022

    def take(self, places: Indices) -> "Axis":
        return Axis(self.values[places], self.scale, self.balls.take(places), self.is_plain)

    def value_at(self, place: int) -> Ratio:
        numerator, denominator = self.values.item(place).as_integer_ratio()
        return Ratio(numerator * self.scale.numerator, denominator * self.scale.denominator)

    def ranks(self) -> Indices:
        """For each number, how many distinct ones are smaller."""
        if self.values.dtype == object:
            return ranks_of(self.balls, self.value_at)
        order = self.values.argsort()
        ascending = self.values[order]
        return ranks_from(order, ascending[1:] != ascending[:-1])

    def differences(self, i: Indices, j: Indices) -> Floats:
        """Number j less number i, within two roundings: lows subtract exactly, as do highs that cancel."""
        high, low, _ = self.balls
        return high[j] - high[i] + (low[j] - low[i]) if np.count_nonzero(low) else high[j] - high[i]


def axis_of(values: Array) -> Axis:
    """An axis for finite numbers, of a machine type or as Python objects."""
    machine, others = values, None
    if values.dtype == object:
        is_float = np.array([type(value) is float for value in values], bool)
        machine, others = np.where(is_float, values, 0.0).astype(float), (~is_float).nonzero()[0]
    (top, bottom), zeros = split_integers(machine), np.zeros((2, len(values)))
    high, low = top.astype(float), zeros[0]
    if bottom is not None:
        high, low = two_sum(high, bottom.astype(float))
    balls = Balls(high, low, zeros[1])
    if others is None and 2.0**-500 < abs(high).max(initial=0) < 2.0**500:
        return Axis(values, ONE, balls, is_plain=True)
    scale = _scale(_glance(values))
    if scale != 1:
        balls = combination((scale, balls))
    if others is not None:
        ratios = (value.as_integer_ratio() for value in values[others].tolist())
        up, down = scale.numerator, scale.denominator
        balls.put(others, (tightest(numerator * up, denominator * down) for numerator, denominator in ratios))
    high, low, error = balls
    is_plain = (error == 0) & (abs(high) < 2.0**1022) & (abs(low) < 2.0**50) & (low == low.round())
    return Axis(values, scale, balls, bool(is_plain.all()))


def near_zero(values: Array) -> tuple[Array, Fraction | int]:
    """Numbers less an origin, and the origin: 0, unless most share more leading digits than a float has."""
    if values.dtype != object or not len(values):
        return values, 0
    glance = sorted(_glance(values))
    low, high = (Fraction(glance[len(glance) * quarter // 4]) for quarter in (1, 3))
    if not 0 < high - low < abs(low) / 2**50:
        return values, 0
    return np.array([Fraction(value) - low for value in values.tolist()], object), low


def _glance(values: Array) -> list[StandardNumber]:
    """A hundred or so that stand for the rest, in choices that affect only the speed."""
    return list(values[:: len(values) // 100 + 1].tolist())


def _scale(numbers: list[StandardNumber]) -> Ratio:
    """A factor that clears the usual denominators, and keeps the typical number far from the floats' ends."""
    ratios = [(*number.as_integer_ratio(), type(number)) for number in numbers if number]
    unit = 1
    for denominator, count in Counter(b for _, b, kind in ratios if kind is not float).most_common():
        unit = wider if count > 1 and (wider := lcm(unit, denominator)) < 2**80 else unit
    exponents = sorted(a.bit_length() - b.bit_length() for a, b, _ in ratios) or [0]
    shift = typical if abs(typical := exponents[len(exponents) // 2]) > 500 else 0
    return unit * power_of_two(-shift)
