"""Exact steps that never seek a common factor: on long numbers that would cost more than all else."""

from collections.abc import Iterable
from functools import cmp_to_key
from math import frexp

from lsq_fn.exact.scalars import Ratio


def minus(a: Ratio, b: Ratio) -> Ratio:
    if a.denominator == b.denominator:
        return Ratio(a.numerator - b.numerator, a.denominator)
    return Ratio(a.numerator * b.denominator - b.numerator * a.denominator, a.denominator * b.denominator)


def normalized(number: Ratio) -> tuple[Ratio, int]:
    """(m, e), where the number is m · 2^e, and m is 0 or between 1/2 and 2 in size."""
    numerator, denominator = number.numerator, number.denominator
    exponent = numerator.bit_length() - denominator.bit_length()
    return Ratio(numerator << max(-exponent, 0), denominator << max(exponent, 0)), exponent


@cmp_to_key
def compared(a: Ratio, b: Ratio) -> int:
    """As a key, this orders ratios exactly."""
    if a.denominator == b.denominator:
        return a.numerator - b.numerator
    return a.numerator * b.denominator - b.numerator * a.denominator


def sort_key(number: Ratio) -> tuple[object, ...]:
    """The sign, exponent and leading 53 bits, which settle most comparisons; and then the number."""
    near_one, exponent = normalized(number)
    mantissa, carry = frexp(near_one.numerator / near_one.denominator)
    sign = (mantissa > 0) - (mantissa < 0)
    return sign, sign * (exponent + carry), mantissa, compared(number)


def sorted_at(ranks: list[int], numbers: Iterable[Ratio]) -> list[Ratio]:
    ascending = sorted(numbers, key=sort_key)
    return [ascending[rank] for rank in ranks]
