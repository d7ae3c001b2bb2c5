"""Exact steps that never seek a common factor. On long numbers, a gcd would cost more than all the rest."""

from collections.abc import Iterable
from functools import cmp_to_key
from math import frexp

from lsq_fn.exact.scalars import Ratio


def minus(a: Ratio, b: Ratio) -> Ratio:
    """a - b, over the product of the denominators unless they are equal."""
    if a.denominator == b.denominator:
        return Ratio(a.numerator - b.numerator, a.denominator)
    return Ratio(a.numerator * b.denominator - b.numerator * a.denominator, a.denominator * b.denominator)


def mantissa_and_exponent(number: Ratio) -> tuple[Ratio, int]:
    """(m, e), where the number is m · 2^e, and m is 0 or between 1/2 and 2 in size.

    >>> mantissa_and_exponent(Ratio(40, 3))
    (Ratio(40, 48), 4)
    """
    numerator, denominator = number.numerator, number.denominator
    exponent = numerator.bit_length() - denominator.bit_length()
    if exponent >= 0:
        return Ratio(numerator, denominator << exponent), exponent
    return Ratio(numerator << -exponent, denominator), exponent


@cmp_to_key
def exact_order(a: Ratio, b: Ratio) -> int:
    """A sort key for finite ratios. Unlike `Ratio`'s own `<`, it multiplies nothing if denominators match."""
    if a.denominator == b.denominator:
        return a.numerator - b.numerator
    return a.numerator * b.denominator - b.numerator * a.denominator


def sorted_at(ranks: list[int], numbers: Iterable[Ratio]) -> list[Ratio]:
    """What stands at these ranks when the numbers are sorted."""
    ascending = sorted(numbers, key=_leading_bits_first)
    return [ascending[rank] for rank in ranks]


def _leading_bits_first(number: Ratio) -> tuple[object, ...]:
    """The sign, exponent and leading 53 bits, which settle most comparisons; and then the number itself."""
    near_one, exponent = mantissa_and_exponent(number)
    mantissa, extra_exponent = frexp(near_one.numerator / near_one.denominator)
    exponent += extra_exponent
    if mantissa > 0:
        return 1, exponent, mantissa, exact_order(number)
    if mantissa < 0:
        return -1, -exponent, mantissa, exact_order(number)
    return (0,)
