"""`Ratio`, an exact number; and the one rounding, to the nearest float, ties to even, and never -0.0."""

from collections.abc import Callable
from fractions import Fraction
from math import gcd, inf, isqrt, nan
from typing import TypeAlias

Rational: TypeAlias = "Ratio | Fraction | int"

ROOT_BITS = 112  # finer than the error bound of a column's root, so that both round to the same float


class Ratio:
    """A fraction that is never reduced, which makes it several times as quick as `Fraction`.

    Dividing by zero gives 1/0, which rounds to infinity; or 0/0, which is undefined and rounds to NaN.
    """

    __slots__ = ("denominator", "numerator")

    def __init__(self, numerator: int, denominator: int) -> None:
        self.numerator = numerator
        self.denominator = denominator  # never negative

    def __add__(self, other: Rational) -> "Ratio":
        try:
            c, d = other.numerator, other.denominator
        except AttributeError:  # a column, which knows how
            return NotImplemented
        b = self.denominator
        if b == d:
            return Ratio(self.numerator + c, b)
        shared = gcd(b, d)  # quick, as one is usually a multiple of the other
        b //= shared
        return Ratio(self.numerator * (d // shared) + c * b, b * d)

    def __sub__(self, other: Rational) -> "Ratio":
        return self + -other

    def __rsub__(self, other: Rational) -> "Ratio":
        return -self + other

    def __neg__(self) -> "Ratio":
        return Ratio(-self.numerator, self.denominator)

    def __mul__(self, other: Rational) -> "Ratio":
        try:
            return Ratio(self.numerator * other.numerator, self.denominator * other.denominator)
        except AttributeError:
            return NotImplemented

    def __truediv__(self, other: Rational) -> "Ratio":
        try:
            c, d = other.numerator, other.denominator
        except AttributeError:
            return NotImplemented
        a, b = self.numerator, self.denominator
        if b != d:
            a, c = a * d, b * c
        return Ratio(-a, -c) if c < 0 else Ratio(a, c)

    def __rtruediv__(self, other: Rational) -> "Ratio":
        return Ratio(other.numerator, other.denominator) / self

    __radd__, __rmul__ = __add__, __mul__

    def __pow__(self, power: int) -> "Ratio":
        return Ratio(self.numerator**power, self.denominator**power)

    def root(self) -> "Ratio":
        """The square root to `ROOT_BITS`, which rounds to the same float as the true one."""
        if not self.denominator:
            return self
        whole, unit, inexact = _cut_root(self, ROOT_BITS)
        return Ratio(whole | inexact, unit)  # the sticky bit: made odd, a cut root cannot pass for a tie

    def over_root(self, square: "Ratio") -> "Ratio":
        """self / √square, taken as a single root so that it too rounds as the true value does."""
        size = (self * self / square).root()
        return -size if self.numerator < 0 else size

    def rounded(self) -> float:
        """The nearest float."""
        return rounded(self)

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


def _cut_root(square: Ratio, bits: int) -> tuple[int, int, bool]:
    """A root cut to at least these bits, as a numerator and a denominator; and whether it lost any."""
    shift = max(0, bits + (square.denominator.bit_length() - square.numerator.bit_length()) // 2)
    scaled, remainder = divmod(square.numerator << 2 * shift, square.denominator)
    whole = isqrt(scaled)
    return whole, 1 << shift, remainder != 0 or whole * whole != scaled


def at_root(linear: Callable[[Ratio], tuple[Ratio, Ratio]], of: Ratio) -> tuple[Ratio, Ratio]:
    """A linear function's two values at a square root, too fine for cancellation to change their floats."""
    square, bits = fraction(of), ROOT_BITS
    near = Ratio(isqrt(square.numerator), isqrt(square.denominator))
    if near**2 == square:  # a rational root could be on a tie, or give 0, where no bounds ever agree
        return linear(near)
    while True:
        whole, unit, _ = _cut_root(of, bits)
        below, above = linear(Ratio(whole, unit)), linear(Ratio(whole + 1, unit))
        if list(map(rounded, below)) == list(map(rounded, above)):
            return below
        bits *= 2


def rounded_sqrt(fraction: Fraction) -> float:
    """The float nearest to a fraction's square root; raises `ValueError` if the fraction is negative.

    >>> rounded_sqrt(Fraction(10**400, 4))
    5e+199
    """
    if fraction < 0:
        raise ValueError("rounded_sqrt needs a fraction that is not negative; test its sign first")
    square = Fraction(fraction)
    return rounded(Ratio(int(square.numerator), int(square.denominator)).root())  # they may be NumPy integers
