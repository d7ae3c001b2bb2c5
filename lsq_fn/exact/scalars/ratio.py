"""`Ratio`: an exact number, like `Fraction` but never reduced.

`Fraction` divides by a greatest common divisor after every operation, and that is most of its cost. Our
formulas are a dozen operations long, so their integers stay small enough without it.
"""

from collections.abc import Callable
from fractions import Fraction
from math import gcd, inf, nan
from operator import add, eq, ge, gt, le, lt, sub
from typing import Any, TypeAlias

Rational: TypeAlias = "Ratio | Fraction | int"

# The operators make an empty Ratio and fill it in. Skipping `__init__` saves a third of their time.
_empty = object.__new__


def _additive(combine: Callable[[int, int], int]) -> Callable[["Ratio", Rational], "Ratio"]:
    """The method for a/b + c/d or a/b - c/d, over the least common denominator."""

    def method(self: "Ratio", other: Rational) -> "Ratio":
        try:
            c, d = other.numerator, other.denominator
        except AttributeError:  # `other` is a column, and Python will try its method next
            return NotImplemented  # type: ignore[no-any-return]
        a, b = self.numerator, self.denominator
        # Floats have powers of two as denominators, so one is usually a multiple of the other. That needs no
        # gcd.
        if b == 0 or d == 0:  # an infinity, or 0/0
            is_multiple = False
        else:
            times, remainder = divmod(d, b) if b <= d else divmod(b, d)
            is_multiple = not remainder
        if not is_multiple:
            shared = gcd(b, d) or 1  # the gcd is 0 if neither number is finite
            a *= d // shared
            c *= b // shared
            denominator = b // shared * d
        elif b <= d:
            a *= times
            denominator = d
        else:
            c *= times
            denominator = b
        result = _empty(Ratio)
        result.numerator = combine(a, c)
        result.denominator = denominator
        return result

    return method


def _comparison(holds: Callable[[Any, Any], bool]) -> Callable[["Ratio", object], bool]:
    """The method for one of ==, <, <=, > and >=."""

    def method(self: "Ratio", other: object) -> bool:
        if isinstance(other, (Ratio, int)) and self.denominator and other.denominator:
            return holds(self.numerator * other.denominator, other.numerator * self.denominator)
        # Python's own numbers know how to compare with infinity, NaN and other types.
        return holds(_as_standard(self), _as_standard(other) if isinstance(other, Ratio) else other)

    return method


class Ratio:
    """numerator / denominator, where the denominator is never negative.

    Dividing by zero does not raise. 1/0 and -1/0 are the infinities, and 0/0 is undefined: like NaN, it
    spreads through a formula, and is neither equal to, less than nor greater than anything.

    >>> Ratio(1, 2) + Ratio(1, 6), Ratio(2, 4) == Ratio(1, 2), UNDEFINED == 5
    (Ratio(4, 6), True, False)
    """

    __slots__ = ("denominator", "numerator")

    def __init__(self, numerator: int, denominator: int) -> None:
        self.numerator = numerator
        self.denominator = denominator

    __add__ = __radd__ = _additive(add)
    __sub__ = _additive(sub)

    def __rsub__(self, other: Rational) -> "Ratio":
        return -self + other

    def __neg__(self) -> "Ratio":
        return Ratio(-self.numerator, self.denominator)

    def __abs__(self) -> "Ratio":
        return Ratio(abs(self.numerator), self.denominator)

    def __mul__(self, other: Rational) -> "Ratio":
        product = _empty(Ratio)
        try:
            product.numerator = self.numerator * other.numerator
        except AttributeError:  # `other` is a column
            return NotImplemented
        product.denominator = self.denominator * other.denominator
        return product

    __rmul__ = __mul__

    def __truediv__(self, other: Rational) -> "Ratio":
        """(a/b) / (c/d) is ad / bc, and just a / c where b and d are equal."""
        try:
            c, d = other.numerator, other.denominator
        except AttributeError:  # `other` is a column
            return NotImplemented
        a, b = self.numerator, self.denominator
        if b != d:
            a *= d
            c *= b
        if c < 0:
            a, c = -a, -c
        quotient = _empty(Ratio)
        quotient.numerator = a
        quotient.denominator = c
        return quotient

    def __rtruediv__(self, other: Rational) -> "Ratio":
        if not isinstance(other, (int, Fraction)):
            return NotImplemented
        return Ratio(other.numerator, other.denominator) / self

    def __pow__(self, power: int) -> "Ratio":
        """For a power that is not negative."""
        if power == 2:  # multiplying is faster than `**`
            return self * self
        return Ratio(self.numerator**power, self.denominator**power)

    def __bool__(self) -> bool:
        """False for zero, and for 0/0."""
        return self.numerator != 0

    __eq__ = _comparison(eq)
    __lt__ = _comparison(lt)
    __le__ = _comparison(le)
    __gt__ = _comparison(gt)
    __ge__ = _comparison(ge)

    def __hash__(self) -> int:
        return hash(_as_standard(self))

    def __repr__(self) -> str:
        return f"Ratio({_written(self.numerator)}, {_written(self.denominator)})"

    def __reduce__(self) -> tuple[type, tuple[int, int]]:
        return Ratio, (self.numerator, self.denominator)


ZERO = Ratio(0, 1)
ONE = Ratio(1, 1)
UNDEFINED = Ratio(0, 0)


def fraction(value: Ratio) -> Fraction:
    """The same finite number, in lowest terms."""
    return Fraction(value.numerator, value.denominator)


def power_of_two(exponent: int) -> Ratio:
    """2 to a positive or negative power."""
    return Ratio(1 << exponent, 1) if exponent >= 0 else Ratio(1, 1 << -exponent)


def not_finite(numerator: int) -> float:
    """The float for numerator / 0."""
    if numerator == 0:
        return nan
    return inf if numerator > 0 else -inf


def _as_standard(value: Ratio) -> Fraction | float:
    return fraction(value) if value.denominator else not_finite(value.numerator)


def _written(integer: int) -> str:
    try:
        return str(integer)
    except ValueError:  # Python refuses to write more than a few thousand decimal digits
        return hex(integer)
