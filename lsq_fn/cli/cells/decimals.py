"""A column of numbers exactly as they were written: digits, and powers of ten."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from lsq_fn.exact import Array

_INT64_DIGITS = 18  # any integer of so many digits fits
_INT64_ROOM = 9e18  # a little under 2^63, which leaves room for the error of the floats
_MAX_EXPONENT = 308  # of a float
_SAFE_EXPONENT = 280  # within this, 18 digits neither overflow nor underflow a float
_FLOAT_ERROR = 1e-14  # well above the relative error of `Decimals.floats`, which are rounded three times
_POWERS_OF_TEN = np.array([float(10**exponent) for exponent in range(_MAX_EXPONENT + 1)])


class Decimals(NamedTuple):
    """Each number is exactly digits * 10**exponent.

    >>> numbers = Decimals(np.array([15, 225]), np.array([-1, -2]), np.array([1.5, 2.25]))
    >>> numbers.exact(0), numbers.aligned().digits
    (Fraction(3, 2), array([150, 225]))
    """

    digits: Array  # int64, or Python's integers where that is too small
    exponents: Array
    floats: Array  # approximate: for checks and pictures, never for the fit

    def at(self, rows: Array) -> "Decimals":
        """Some of the numbers."""
        return Decimals(self.digits[rows], self.exponents[rows], self.floats[rows])

    def exact(self, row: int) -> Fraction:
        """One number."""
        return int(self.digits[row]) * Fraction(10) ** int(self.exponents[row])

    def equal_to(self, number: Fraction) -> Array:
        """Where the numbers have this value, however many zeros they end with."""
        equal = np.zeros(len(self.digits), bool)
        for exponent in range(self.exponents.min(), self.exponents.max() + 1):
            digits = number / Fraction(10) ** exponent
            if digits.denominator == 1:
                equal |= (self.exponents == exponent) & (self.digits == digits.numerator)
        return equal

    def plus_integers(self, integers: Array) -> "Decimals":
        """Each number with an integer added. No exponent may be positive."""
        shifted = self.digits + integers.astype(object) * 10 ** (-self.exponents).astype(object)
        digits = shifted.astype(np.int64) if abs(shifted).max() < _INT64_ROOM else shifted
        return Decimals(digits, self.exponents, self.floats + integers)

    def argmin(self) -> int:
        """Where the smallest number is."""
        rows = self._near(float(self.floats.min()))
        return int(rows[self.at(rows).aligned().digits.argmin()])

    def argmax(self) -> int:
        """Where the largest number is."""
        rows = self._near(float(self.floats.max()))
        return int(rows[self.at(rows).aligned().digits.argmax()])

    def aligned(self) -> "Decimals":
        """The same numbers, with one exponent."""
        return self._with_lowest_exponent(np.int64 if self._aligns_in_int64() else object)

    def aligned_if_cheap(self) -> "Decimals":
        """The same numbers, with one exponent unless that would take Python's integers."""
        return self._with_lowest_exponent(np.int64) if self._aligns_in_int64() else self

    def _near(self, extreme: float) -> Array:
        """The rows that the floats cannot tell from their smallest or largest."""
        if np.isinf(extreme):
            return np.flatnonzero(self.floats == extreme)
        margin = abs(extreme) * _FLOAT_ERROR + 10.0**-_SAFE_EXPONENT
        return np.flatnonzero((self.floats >= extreme - margin) & (self.floats <= extreme + margin))

    def _aligns_in_int64(self) -> bool:
        lowest, highest = int(self.exponents.min()), int(self.exponents.max())
        if lowest == highest:
            return True
        if highest - lowest > _INT64_DIGITS or abs(lowest) >= _SAFE_EXPONENT:
            return False
        return bool(abs(self.floats).max() < _INT64_ROOM * 10.0**lowest)

    def _with_lowest_exponent(self, integer_type: type) -> "Decimals":
        shifts = self.exponents - self.exponents.min()
        if not shifts.any():
            return self
        powers: Array = 10 ** np.arange(int(shifts.max()) + 1, dtype=integer_type)
        return Decimals(self.digits * powers.take(shifts), self.exponents - shifts, self.floats)


class Parsed(NamedTuple):
    """What a parser makes of the cells of one shape."""

    numbers: Decimals
    valid: Array  # false where the digits make no sense, as in 2025-02-30


def integers_of(digits: Array) -> Array:
    """The integers whose decimal digits are digits[0], digits[1] and so on.

    >>> integers_of(np.array([[1, 4], [2, 5], [3, 6]], np.uint8))
    array([123, 456])
    """
    if len(digits) > _INT64_DIGITS:
        high = integers_of(digits[:-_INT64_DIGITS])
        low = integers_of(digits[-_INT64_DIGITS:])
        if high.max() >= 9:  # 2^63 is 9.2e18
            high = high.astype(object)
        return np.asarray(high * 10**_INT64_DIGITS + low)
    unpaired = len(digits) % 2
    total: Array = digits[0].astype(np.int64) if unpaired else np.zeros(digits.shape[1], np.int64)
    pairs = digits[unpaired::2] * 10 + digits[unpaired + 1 :: 2]  # two digits still fit a byte
    for pair in pairs:
        total *= 100
        total += pair
    return total


def decimals(digits: Array, exponents: Array) -> Decimals:
    """The numbers digits * 10**exponents. One exponent may serve them all, until they are `assembled`."""
    has_huge_digits = digits.dtype == object and abs(digits).max() > 10**_MAX_EXPONENT
    if has_huge_digits or abs(exponents).max() > _MAX_EXPONENT:  # then only the product may be a float
        texts = map("{}e{}".format, *np.broadcast_arrays(digits, exponents))
        return Decimals(digits, exponents, np.array(list(map(float, texts))))
    sizes = digits.astype(float) if digits.dtype == object else digits
    # One of these two is 1. Dividing by 10 is exact more often than multiplying by 0.1.
    multiplier = _POWERS_OF_TEN.take(exponents, mode="clip")
    divisor = _POWERS_OF_TEN.take(-exponents, mode="clip")
    with np.errstate(over="ignore"):
        return Decimals(digits, exponents, sizes * multiplier / divisor)


def concatenated(parts: Iterable[Decimals]) -> Decimals:
    """One column after another."""
    return Decimals(*map(np.concatenate, zip(*parts, strict=True)))


def assembled(count: int, parts: Iterable[tuple[Array, Decimals]]) -> Decimals:
    """A column from its parts, each with its rows. A row that is in no part has the float NaN."""
    digits = np.zeros(count, np.int64)
    exponents = np.zeros(count, np.int64)
    floats = np.full(count, np.nan)
    for rows, part in parts:
        digits = digits.astype(np.result_type(digits, part.digits), copy=False)
        digits[rows] = part.digits
        exponents[rows] = part.exponents
        floats[rows] = part.floats
    return Decimals(digits, exponents, floats)
