"""The x or the y of the points, both exactly and as floats.

Scaling a coordinate, or moving its origin, keeps the order of the slopes. So both are chosen to let floats
hold the numbers well: prices in cents, say, become integers. These choices affect only the speed.
"""

from collections import Counter
from fractions import Fraction
from math import lcm
from statistics import median_high
from typing import NamedTuple

import numpy as np

from lsq_fn.exact.arrays import Array, Floats, Indices, split_integers, two_sum
from lsq_fn.exact.scalars import ONE, Ratio, StandardNumber, power_of_two
from lsq_fn.exact.slopes.enclosure import Enclosures, enclose, linear_combination
from lsq_fn.exact.slopes.ranking import changes, dense_ranks, ranks_along

SAMPLE_SIZE = 100  # numbers that stand for the rest when a scale or an origin is chosen
MODERATE_EXPONENT = 500  # a quotient of numbers from 2⁻⁵⁰⁰ to 2⁵⁰⁰ is within the float range
MAX_MULTIPLIER = 2**80  # two floats hold such an integer, even when it is multiplied by one of 26 bits
CROWDED = Fraction(1, 2**50)  # numbers as close as this, relative to their size, are only a few floats apart
MAX_HIGH = 2.0**1022  # a difference of two such floats does not overflow
MAX_LOW = 2.0**50  # a difference of two such integers is exact


class Coordinate(NamedTuple):
    """The numbers `values · scale`, and enclosures of them."""

    values: Array
    scale: Ratio
    enclosures: Enclosures
    subtracts_well: bool  # whether `differences` may be used

    def take(self, places: Indices) -> "Coordinate":
        return Coordinate(self.values[places], self.scale, self.enclosures.take(places), self.subtracts_well)

    def value_at(self, place: int) -> Ratio:
        numerator, denominator = self.values.item(place).as_integer_ratio()
        return Ratio(numerator * self.scale.numerator, denominator * self.scale.denominator)

    def ranks(self) -> Indices:
        """For each number, how many distinct ones are smaller."""
        if self.values.dtype == object:
            return dense_ranks(self.enclosures, self.value_at)
        order = self.values.argsort()
        return ranks_along(order, changes(self.values[order]))

    def differences(self, i: Indices, j: Indices) -> Floats:
        """Number j less number i, within two roundings of that difference, however much cancels.

        The enclosures have no error, and the lows subtract exactly. If the highs are within a factor of 2,
        so do they, and only the sum is rounded. If not, their difference is too large for the lows to cancel.
        """
        high, low, _ = self.enclosures
        differences = high[j] - high[i]
        if np.count_nonzero(low):
            differences += low[j] - low[i]
        return differences


def coordinate_of(values: Array) -> Coordinate:
    """A coordinate for finite numbers, of a machine type or as Python objects."""
    if values.dtype == object:
        scale = _helpful_scale(_sample(values))
        enclosures = _enclose_objects(values, scale)
    else:
        enclosures = _enclose_machine_numbers(values)
        largest = abs(enclosures.high).max(initial=0)
        if 2.0**-MODERATE_EXPONENT < largest < 2.0**MODERATE_EXPONENT:
            return Coordinate(values, ONE, enclosures, subtracts_well=True)
        scale = _helpful_scale(_sample(values))
        enclosures = _rescaled(enclosures, scale)
    return Coordinate(values, scale, enclosures, _subtracts_well(enclosures))


def moved_near_zero(values: Array) -> tuple[Array, Fraction | int]:
    """Numbers less an origin, and that origin. It is 0, unless floats could not tell most of them apart."""
    if values.dtype != object or len(values) == 0:
        return values, 0
    sample = sorted(_sample(values))
    lower_quartile = Fraction(sample[len(sample) // 4])
    upper_quartile = Fraction(sample[len(sample) * 3 // 4])
    is_crowded = 0 < upper_quartile - lower_quartile < abs(lower_quartile) * CROWDED
    if not is_crowded:
        return values, 0
    return np.array([Fraction(value) - lower_quartile for value in values.tolist()], object), lower_quartile


def _enclose_machine_numbers(values: Array) -> Enclosures:
    leading, low_bits = split_integers(values)
    if low_bits is None:
        return Enclosures.of_floats(leading.astype(float))
    high, low = two_sum(leading.astype(float), low_bits.astype(float))
    return Enclosures(high, low, np.zeros(len(values)))


def _enclose_objects(values: Array, scale: Ratio) -> Enclosures:
    """Enclosures of values · scale. The floats among them are done together, and the rest one at a time."""
    is_float = np.array([type(value) is float for value in values], bool)
    floats = np.where(is_float, values, 0.0).astype(float)
    enclosures = _rescaled(Enclosures.of_floats(floats), scale)
    others = (~is_float).nonzero()[0]
    ratios = (value.as_integer_ratio() for value in values[others].tolist())
    enclosures.put(others, (enclose(a * scale.numerator, b * scale.denominator) for a, b in ratios))
    return enclosures


def _rescaled(enclosures: Enclosures, scale: Ratio) -> Enclosures:
    return enclosures if scale == 1 else linear_combination((scale, enclosures))


def _subtracts_well(enclosures: Enclosures) -> bool:
    """True for floats that are not near overflow, and for integers of up to about 100 bits."""
    high, low, error = enclosures
    has_small_whole_low = (abs(low) < MAX_LOW) & (low == low.round())
    return bool(((error == 0) & (abs(high) < MAX_HIGH) & has_small_whole_low).all())


def _sample(values: Array) -> list[StandardNumber]:
    step = len(values) // SAMPLE_SIZE + 1
    return list(values[::step].tolist())


def _helpful_scale(sample: list[StandardNumber]) -> Ratio:
    """A factor that clears the usual denominators, and keeps the typical number far from the floats' ends."""
    denominators: Counter[int] = Counter()
    exponents = []
    for number in sample:
        if number == 0:
            continue
        numerator, denominator = number.as_integer_ratio()
        exponents.append(numerator.bit_length() - denominator.bit_length())
        if type(number) is not float:  # a float is held exactly as it is
            denominators[denominator] += 1

    multiplier = 1
    for denominator, count in denominators.most_common():
        if count > 1 and lcm(multiplier, denominator) < MAX_MULTIPLIER:
            multiplier = lcm(multiplier, denominator)

    typical_exponent = median_high(exponents) if exponents else 0
    if abs(typical_exponent) > MODERATE_EXPONENT:
        return multiplier * power_of_two(-typical_exponent)
    return Ratio(multiplier, 1)
