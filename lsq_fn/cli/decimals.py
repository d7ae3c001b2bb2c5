"""Numbers as written: columns of digits and powers of ten."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from lsq_fn.exact import Array

INT64_DIGITS = 18
_POWERS = np.array([float(10**exponent) for exponent in range(309)])


class Decimals(NamedTuple):
    """Each number is exactly digits * 10**exponent. The floats are for doubts and pictures, never sums."""

    digits: Array  # int64, or Python's integers where they must be
    exponents: Array
    floats: Array

    def at(self, rows: Array) -> "Decimals":
        """Some of the numbers."""
        return Decimals(*(part[rows] for part in self))

    def exact(self, row: int) -> Fraction:
        """One number."""
        return int(self.digits[row]) * Fraction(10) ** int(self.exponents[row])

    def equal_to(self, number: Fraction) -> Array:
        """Where the numbers have this value, however many zeros they end with."""
        equal = np.zeros(len(self.digits), bool)
        for exponent in range(self.exponents.min(), self.exponents.max() + 1):
            if (digits := number / Fraction(10) ** exponent).denominator == 1:
                equal |= (self.exponents == exponent) & (self.digits == digits.numerator)
        return equal

    def least(self) -> int:
        """Where the smallest number is."""
        near = np.flatnonzero(self.floats <= self.floats.min() + abs(self.floats.min()) * 1e-14)
        return int(near[self.at(near).aligned(at_any_cost=True).digits.argmin()])

    def aligned(self, at_any_cost: bool) -> "Decimals":
        """The same numbers with one exponent; but not if that takes Python's integers, unless at any cost."""
        low = int(self.exponents.min())
        if not (widest := int(self.exponents.max()) - low):
            return self
        quick = widest <= INT64_DIGITS and abs(low) < 280 and abs(self.floats).max() < 9e18 * 10.0**low
        if not (quick or at_any_cost):
            return self
        shifts = self.exponents - low
        powers = 10 ** np.arange(widest + 1, dtype=np.int64 if quick else object)
        return Decimals(self.digits * powers.take(shifts), self.exponents - shifts, self.floats)


def whole(digits: Array) -> Array:
    """The integers whose decimal digits are digits[0], digits[1] and so on."""
    if len(digits) > INT64_DIGITS:
        high, low = whole(digits[:-INT64_DIGITS]), whole(digits[-INT64_DIGITS:])
        return np.asarray((high if high.max() < 9 else high.astype(object)) * 10**INT64_DIGITS + low)
    odd = len(digits) % 2
    total: Array = digits[0].astype(np.int64) if odd else np.zeros(digits.shape[1], np.int64)
    for pair in digits[odd::2] * 10 + digits[odd + 1 :: 2]:  # two digits still fit a byte
        total *= 100
        total += pair
    return total


def decimals(digits: Array, exponents: Array) -> Decimals:
    """The numbers digits * 10**exponents; one exponent may serve them all."""
    sizes = np.clip(digits, -(10**308), 10**308).astype(float) if digits.dtype == object else digits
    with np.errstate(over="ignore"):  # dividing by 10 is exact more often than multiplying by 0.1
        floats = sizes * _POWERS.take(exponents, mode="clip") / _POWERS.take(-exponents, mode="clip")
    return Decimals(digits, exponents, floats)


def joined(parts: Iterable[Decimals]) -> Decimals:
    """One column after another."""
    return Decimals(*map(np.concatenate, zip(*parts, strict=True)))


def assembled(count: int, parts: Iterable[tuple[Array, Decimals]]) -> Decimals:
    """A column from its parts and their rows, with the float NaN where there is none."""
    digits, exponents, floats = np.zeros(count, np.int64), np.zeros(count, np.int64), np.full(count, np.nan)
    for rows, part in parts:
        digits = digits.astype(np.result_type(digits, part.digits), copy=False)
        digits[rows], exponents[rows], floats[rows] = part
    return Decimals(digits, exponents, floats)
