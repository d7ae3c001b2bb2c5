"""An estimate as text, with as many digits as its uncertainty calls for.

A digit's *place* is its power of ten: in 52.8, the 5 has the place 1 and the 8 has the place -1.
"""

from decimal import MAX_EMAX, MIN_EMIN, ROUND_HALF_EVEN, Context, Decimal
from fractions import Fraction

from lsq_fn.exact import Ratio, fraction, rounded

USUAL_DIGITS = 6
FLOAT_DIGITS = 17  # enough to read any float back


def estimate(value: Ratio, variance: Ratio, noise: Ratio) -> str:
    """A number to six digits, or to a twentieth of its standard error if that takes more.

    No digit is printed below `noise`, the squared error from the rounding of float input, unless the standard
    error needs it. With a variance of 0 or 0/0, the number is otherwise written so that it reads back as the
    same float.

    >>> third, zero = Ratio(1, 3), Ratio(0, 1)
    >>> estimate(third, Ratio(1, 100), zero), estimate(third, Ratio(1, 10**16), zero)
    ('0.333333', '0.333333333')
    >>> estimate(third, zero, zero), estimate(third, zero, Ratio(1, 10**9))
    ('0.3333333333333333', '0.3333')
    """
    if not value:
        return "0"
    first = first_place(value)
    if variance:
        usual = first - USUAL_DIGITS + 1
        wanted = max(usual, noise_place(noise)) if noise else usual
        needed = first_place_of_root(variance) - 1  # rounding there costs at most 1/20 of the error
        last = min(wanted, needed)
    elif noise and noise_place(noise) > first - FLOAT_DIGITS:
        last = noise_place(noise)
    else:
        return repr(rounded(value)).removesuffix(".0")
    return written(rounded_at(last, value), known_digits=first - last + 1)


def noise_place(noise: Ratio) -> int:
    """The lowest place whose unit is greater than the error whose square is given."""
    return first_place_of_root(noise) + 1


def first_place(value: Ratio) -> int:
    """The place of the first digit of a number that is not 0."""
    return _to_digits(20, value).adjusted()


def first_place_of_root(square: Ratio) -> int:
    """The place of the first digit of a square root. Taking the root halves the exponent."""
    return first_place(square) // 2


def rounded_at(place: int, value: Ratio) -> Decimal:
    """The nearest multiple of 10^place, without zeros at its end, whatever the program's decimal context is.

    >>> rounded_at(1, Ratio(17_996, 1))
    Decimal('1.8E+4')
    """
    digits = first_place(value) - place + 1
    if digits >= 1:
        return _to_digits(digits, value)
    if digits < 0:
        return Decimal(0)
    units = round(fraction(value) / Fraction(10) ** place)  # -1, 0 or 1
    return Decimal(f"{units}e{place}") if units else Decimal(0)


def written(number: Decimal, known_digits: int = 0) -> str:
    """Like the format `g`: with an exponent only if it is small, or would end in zeros that are not known."""
    first = number.adjusted()
    longest_worth_padding = len(number.as_tuple().digits) + 3  # three zeros are shorter than an exponent
    if -4 <= first < max(USUAL_DIGITS, known_digits, longest_worth_padding):  # -4 is the limit of `g`
        return f"{number:f}"
    mantissa, _, _ = f"{number:e}".partition("e")
    return f"{mantissa}e{first:+03d}"


def _to_digits(digits: int, value: Ratio) -> Decimal:
    """Rounded to so many significant digits, whatever the program's own decimal context is."""
    context = Context(digits, ROUND_HALF_EVEN, Emin=MIN_EMIN, Emax=MAX_EMAX, traps=[])
    # Decimal reads long integers in quadratic time. Four bits for each digit, and 99 to spare, are plenty.
    shorter = min(value.numerator.bit_length(), value.denominator.bit_length())
    excess = max(0, shorter - (4 * digits + 99))
    return context.normalize(context.divide(value.numerator >> excess, value.denominator >> excess))
