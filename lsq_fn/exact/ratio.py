"""`Ratio`, an exact number; and the one rounding, to the nearest float, ties to even, and never -0.0."""

from collections.abc import Callable
from fractions import Fraction
from math import gcd, inf, isqrt, nan
from operator import add, sub
from typing import TypeAlias

Rational: TypeAlias = "Ratio | Fraction | int"

STICKY_BITS = 58  # enough for a root that is only rounded: a float's 53, and room for the sticky bit
FINE_BITS = 112  # at least, for a root in a sum

_new = object.__new__  # the operators fill the slots themselves, which saves a third of their time


def _adding(combine: Callable[[int, int], int]) -> Callable[["Ratio", Rational], "Ratio"]:
    def operator(self: "Ratio", other: Rational) -> "Ratio":
        try:
            c, d = other.numerator, other.denominator
        except AttributeError:  # a column, which knows how
            return NotImplemented  # type: ignore[no-any-return]
        a, b, total = self.numerator, self.denominator, _new(Ratio)
        # In most formulas one denominator is a multiple of the other.
        if 0 < b <= d and not (times := divmod(d, b))[1]:
            a *= times[0]
        elif 0 < d < b and not (times := divmod(b, d))[1]:
            c, d = c * times[0], b
        else:
            shared = gcd(b, d) or 1
            a, c, d = a * (d // shared), c * (b // shared), b // shared * d
        total.numerator, total.denominator = combine(a, c), d
        return total

    return operator


class Ratio:
    """A fraction that is never reduced, which makes it several times as quick as `Fraction`.

    Dividing by zero gives 1/0, which rounds to infinity; or 0/0, which is undefined and rounds to NaN.
    """

    __slots__ = ("denominator", "numerator")

    def __init__(self, numerator: int, denominator: int) -> None:
        self.numerator = numerator
        self.denominator = denominator  # never negative

    __add__ = __radd__ = _adding(add)
    __sub__ = _adding(sub)

    def __rsub__(self, other: Rational) -> "Ratio":
        return -self + other

    def __neg__(self) -> "Ratio":
        return Ratio(-self.numerator, self.denominator)

    def __mul__(self, other: Rational) -> "Ratio":
        product = _new(Ratio)
        try:
            product.numerator = self.numerator * other.numerator
        except AttributeError:
            return NotImplemented
        product.denominator = self.denominator * other.denominator
        return product

    def __truediv__(self, other: Rational) -> "Ratio":
        try:
            c, d = other.numerator, other.denominator
        except AttributeError:
            return NotImplemented
        a, b, quotient = self.numerator, self.denominator, _new(Ratio)
        if b != d:
            a, c = a * d, b * c
        if c < 0:
            a, c = -a, -c
        quotient.numerator, quotient.denominator = a, c
        return quotient

    def __rtruediv__(self, other: Rational) -> "Ratio":
        return Ratio(other.numerator, other.denominator) / self

    __rmul__ = __mul__

    def __pow__(self, power: int) -> "Ratio":
        return Ratio(self.numerator**power, self.denominator**power)

    def root(self) -> "Ratio":
        """A square root that rounds to the same float as the true one."""
        a, b, root = self.numerator, self.denominator, _new(Ratio)
        if not b:
            return self
        shift = max(0, STICKY_BITS + (b.bit_length() - a.bit_length()) // 2)
        square, remainder = divmod(a << 2 * shift, b)
        whole = isqrt(square)
        # The sticky bit: a root that was cut short is made odd, so it cannot pass for a tie.
        root.numerator, root.denominator = whole | (remainder != 0 or whole * whole != square), 1 << shift
        return root

    def at_root(self, linear: "Callable[[Ratio], tuple[Ratio, Ratio]]") -> "tuple[Ratio, Ratio]":
        """A linear function's two values at a root so fine that they round as the true ones do."""
        shift = FINE_BITS
        while True:
            square, unit = self.numerator * self.denominator << 2 * shift, self.denominator << shift
            whole = isqrt(square)
            below, above = linear(Ratio(whole, unit)), linear(Ratio(whole + 1, unit))
            if whole * whole == square or list(map(rounded, below)) == list(map(rounded, above)):
                return below
            shift *= 2

    def over_root(self, square: "Ratio") -> "Ratio":
        """self / √square, taken as a single root so that it too rounds as the true value does."""
        size = (self * self / square).root()
        return -size if self.numerator < 0 else size

    def __bool__(self) -> bool:
        return self.numerator != 0

    def __lt__(self, other: Rational) -> bool:
        return (self - other).numerator < 0

    def __eq__(self, other: object) -> bool:
        return not self - other if isinstance(other, (Ratio, int, Fraction)) else NotImplemented

    def __hash__(self) -> int:
        return hash(fraction(self))

    def __reduce__(self) -> tuple[type, tuple[int, int]]:
        return Ratio, (self.numerator, self.denominator)


ZERO, ONE, UNDEFINED = Ratio(0, 1), Ratio(1, 1), Ratio(0, 0)


def fraction(value: Ratio) -> Fraction:
    """The same number in lowest terms."""
    return Fraction(value.numerator, value.denominator)


def rounded(value: Rational) -> float:
    """The float nearest to an exact number; infinite beyond the float range."""
    try:
        # Python rounds int / int correctly at any size. Adding zero clears the sign of -0.0.
        return value.numerator / value.denominator + 0.0
    except (OverflowError, ZeroDivisionError):
        return inf if value.numerator > 0 else -inf if value.numerator else nan


def rounded_sqrt(fraction: Fraction) -> float:
    """The float nearest to a fraction's square root; raises `ValueError` if the fraction is negative.

    >>> rounded_sqrt(Fraction(10**400, 4))
    5e+199
    """
    if fraction < 0:
        raise ValueError("rounded_sqrt needs a fraction that is not negative; test its sign first")
    square = Fraction(fraction)
    return rounded(Ratio(int(square.numerator), int(square.denominator)).root())  # they may be NumPy integers
