"""The one rounding: to the nearest float, with ties to even, and never to -0.0."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import isqrt

from lsq_fn.exact.scalars.field import EitherSide, Results, Root
from lsq_fn.exact.scalars.ratio import Ratio, Rational, not_finite

ROOT_BITS = 58  # a float's 53 bits, the bit that marks a tie, a sticky bit below that, and three to spare
FIRST_TRY_BITS = 112  # about two floats' worth, so that `at_root` seldom needs a second try


def rounded(value: "Rational | Root[Ratio]") -> float:
    """The float nearest to an exact number. It is infinite beyond the float range, and NaN for 0/0.

    >>> rounded(Ratio(1, 10)), rounded(Ratio(10**400, 1)), rounded(Ratio(0, 0))
    (0.1, inf, nan)
    """
    if type(value) is Root:
        sign_of = value.sign_of
        value = approximate_root(value.square)
        if sign_of is not None and sign_of.numerator < 0:
            value = -value
    try:
        # Python rounds int / int correctly at any size. Adding zero turns -0.0 into 0.0.
        return value.numerator / value.denominator + 0.0
    except (OverflowError, ZeroDivisionError):
        return not_finite(value.numerator)


def approximate_root(square: Ratio) -> Ratio:
    """The square root, cut to enough bits that it rounds to the same float as the true root.

    √(a/b) is √(a · 4ᵏ / b) / 2ᵏ, and k is chosen to give that root at least 58 whole bits. A float has 53,
    so those decide the rounding, except near a tie: a root just above the midpoint of two floats would be
    cut down to the midpoint itself, and might then round the wrong way. So whenever anything is cut off,
    the last bit is set to 1. An odd number of 58 bits is never a midpoint.

    >>> approximate_root(Ratio(9, 4)) == Ratio(3, 2)
    True
    """
    a, b = square.numerator, square.denominator
    if b == 0:  # infinite or undefined, and so is its root
        return square
    bits_of_root = (a.bit_length() - b.bit_length() + 1) // 2  # or one more
    k = ROOT_BITS - bits_of_root if bits_of_root < ROOT_BITS else 0
    scaled_square, remainder = divmod(a << 2 * k, b)
    scaled_root = isqrt(scaled_square)
    if remainder or scaled_root * scaled_root != scaled_square:
        scaled_root |= 1
    return Ratio(scaled_root, 1 << k)


def at_root(square: Ratio, linear: Callable[[Ratio], tuple[Ratio, Ratio]]) -> tuple[Ratio, Ratio]:
    """Two linear functions of √square, so nearly exact that they round as the true values do.

    √(a/b) is √(ab · 4ᵏ) / (b · 2ᵏ), so an integer root gives a fraction on each side of it. A linear
    function's true value lies between its values at those two. If they round to the same float, so does the
    true one; if not, k is doubled. That ends, because a rational root is found exactly at once, and an
    irrational value is never on a tie.

    >>> lower, upper = at_root(Ratio(2, 1), lambda root: (1 - root, 1 + root))
    >>> rounded(lower), 1 - 2**0.5  # the second is rounded twice
    (-0.41421356237309503, -0.41421356237309515)
    """
    a, b = square.numerator, square.denominator
    k = FIRST_TRY_BITS
    while True:
        scaled_square = (a * b) << (2 * k)
        scaled_root = isqrt(scaled_square)
        first, second = linear(Ratio(scaled_root, b << k))
        if scaled_root * scaled_root == scaled_square:
            return first, second
        first_from_above, second_from_above = linear(Ratio(scaled_root + 1, b << k))
        if rounded(first) == rounded(first_from_above) and rounded(second) == rounded(second_from_above):
            return first, second
        k *= 2


def roundable(results: Results[Ratio]) -> Sequence[Ratio]:
    """A formula's results as ratios that round as the true values do."""
    if not isinstance(results, EitherSide):
        return results

    def bounds(root: Ratio) -> tuple[Ratio, Ratio]:
        half_width = results.multiple * root
        return results.middle - half_width, results.middle + half_width

    return at_root(results.square, bounds)


def rounded_sqrt(fraction: Fraction) -> float:
    """The float nearest to a fraction's square root; raises `ValueError` if the fraction is negative.

    >>> rounded_sqrt(Fraction(10**400, 4))
    5e+199
    """
    if fraction < 0:
        raise ValueError("rounded_sqrt needs a fraction that is not negative; test its sign first")
    numerator, denominator = Fraction(fraction).as_integer_ratio()
    return rounded(Root(Ratio(int(numerator), int(denominator))))  # they may be NumPy's integers
