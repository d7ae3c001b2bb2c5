"""The one rounding: from an exact ratio to the nearest float, ties to even, and never -0.0."""

from fractions import Fraction
from math import inf, isqrt

ROOT_BITS = 60  # a float's 53, and room for the sticky bit


def divide(numerator: int, denominator: int) -> float:
    """The float nearest to a ratio; infinite beyond the float range."""
    try:
        # Python rounds int / int correctly at any size. Adding zero clears the sign of -0.0.
        return numerator / denominator + 0.0
    except OverflowError:
        return inf if (numerator > 0) == (denominator > 0) else -inf


def rounded(exact: Fraction) -> float:
    """The float nearest to a fraction."""
    return divide(exact.numerator, exact.denominator)


def near_root(numerator: int, denominator: int) -> tuple[int, int]:
    """A ratio's square root to about `ROOT_BITS`, as a ratio that rounds to the same float as the root."""
    shift = max(0, ROOT_BITS + (denominator.bit_length() - numerator.bit_length()) // 2)
    square, remainder = divmod(numerator << 2 * shift, denominator)
    whole = isqrt(square)
    # The sticky bit: a root that was cut short is made odd, so it cannot pass for a tie.
    inexact = remainder != 0 or whole * whole != square
    return whole | inexact, 1 << shift


def root(square: Fraction) -> Fraction:
    """A square root that is finer than a float, and cannot overflow."""
    return Fraction(*near_root(square.numerator, square.denominator))


def root_of_ratio(numerator: int, denominator: int) -> float:
    """The float nearest to a ratio's square root."""
    whole, unit = near_root(numerator, denominator)
    return divide(whole, unit)


def over_root(numerator: int, square: int) -> float:
    """The float nearest to numerator / √square."""
    whole, unit = near_root(numerator * numerator, square)
    return divide(whole if numerator >= 0 else -whole, unit)


def rounded_sqrt(fraction: Fraction) -> float:
    """The float nearest to a fraction's square root; raises `ValueError` if the fraction is negative.

    >>> rounded_sqrt(Fraction(10**400, 4))
    5e+199
    """
    if fraction < 0:
        raise ValueError("rounded_sqrt needs a fraction that is not negative; test its sign first")
    square = Fraction(fraction)
    return root_of_ratio(int(square.numerator), int(square.denominator))  # they may be NumPy integers
