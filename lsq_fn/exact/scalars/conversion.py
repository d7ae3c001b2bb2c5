"""From any number that a user gives to one of Python's own types, and from there to its exact value."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from math import isfinite, isinf, isnan, lcm, nan
from numbers import Rational

import numpy as np

from lsq_fn.errors import OutOfRange
from lsq_fn.exact.scalars.advice import not_a_number
from lsq_fn.exact.scalars.kinds import StandardNumber, is_missing, is_quantity
from lsq_fn.exact.scalars.ratio import UNDEFINED, Ratio
from lsq_fn.exact.scalars.rounding import rounded

# Exact arithmetic takes as long as its numbers are: Decimal("1e999999999") would never finish.
MAX_DIGITS = 4000
_TOO_LONG = 10**MAX_DIGITS


def standard_number(value: object, name: str) -> StandardNumber:
    """The same number in one of Python's own types. Raises an `LsqError` that calls the value `name`.

    A missing value becomes NaN, and whatever is not finite becomes a float.

    >>> standard_number(np.int8(3), "x"), standard_number(None, "x"), standard_number(Decimal("inf"), "x")
    (3, nan, inf)
    """
    # Short cuts for the commonest types
    if type(value) is float:
        return value
    if type(value) is int and abs(value) < _TOO_LONG:
        return value
    if type(value) is Fraction:
        return _standard_fraction(value, name)
    if isinstance(value, (float, np.float32, np.float16)):
        return float(value)
    if isinstance(value, Decimal):
        return _standard_decimal(value, name)
    is_duration = isinstance(value, np.timedelta64)  # NumPy counts these among its integers
    if isinstance(value, (int, np.integer, np.bool_)) and not is_duration:
        if abs(int(value)) >= _TOO_LONG:
            raise _too_many_digits(name)
        return int(value)
    if is_missing(value):
        return nan
    if isinstance(value, np.floating):
        return _standard_long_double(np.longdouble(value), name)
    if isinstance(value, Rational) and not is_duration:
        return _standard_fraction(Fraction(int(value.numerator), int(value.denominator)), name)
    return standard_number(_unwrapped(value, name), name)


def _standard_fraction(value: Fraction, name: str) -> Fraction:
    numerator, denominator = value.numerator, value.denominator
    if type(numerator) is not int or type(denominator) is not int:  # NumPy's integers would overflow
        return _standard_fraction(Fraction(int(numerator), int(denominator)), name)
    if abs(numerator) >= _TOO_LONG or denominator >= _TOO_LONG:
        raise _too_many_digits(name)
    return value


def _standard_decimal(value: Decimal, name: str) -> StandardNumber:
    if not value.is_finite():
        return nan if value.is_nan() else float(value)
    if not value:  # zero may have any exponent
        return 0
    if abs(value.adjusted()) + len(str(value)) < MAX_DIGITS:  # an upper bound, far faster than `as_tuple`
        return value
    digits_before_point = max(value.adjusted() + 1, 0)
    digits_after_point = max(-int(value.as_tuple().exponent), 0)
    if digits_before_point + digits_after_point > MAX_DIGITS:
        raise _too_many_digits(name)
    return value


def _standard_long_double(value: np.longdouble, name: str) -> Fraction | float:
    """It may have more bits than a float."""
    if not np.isfinite(value):
        return float(value)
    return _standard_fraction(Fraction(*value.as_integer_ratio()), name)


def _unwrapped(value: object, name: str) -> object:
    """What an array with no axes holds. Anything else that gets this far is not a number."""
    if isinstance(value, np.ndarray) and value.ndim == 0 and not is_quantity(value):
        return np.asarray(value)[()]
    is_from_xarray = hasattr(type(value), "dims")
    if is_from_xarray and getattr(value, "ndim", 1) == 0 and hasattr(value, "data"):
        return value.data
    raise not_a_number(value, name)


def _too_many_digits(name: str) -> OutOfRange:
    return OutOfRange(f"{name} has over {MAX_DIGITS:,} digits when written out; round or rescale it")


def exact(value: object, name: str = "a value") -> Ratio:
    """A number's own value, with nothing rounded. A missing value gives 0/0, and an infinity ±1/0.

    >>> exact(0.1), exact(Decimal("0.1"))
    (Ratio(3602879701896397, 36028797018963968), Ratio(1, 10))
    """
    if type(value) is Ratio:
        return value
    if type(value) is float and isfinite(value):  # the commonest case, without the cost of `__init__`
        ratio = object.__new__(Ratio)
        ratio.numerator, ratio.denominator = value.as_integer_ratio()
        return ratio
    if type(value) is int or type(value) is Fraction:  # our own results among them, so of any length
        return Ratio(int(value.numerator), int(value.denominator))
    number = standard_number(value, name)
    if isinstance(number, float) and isnan(number):
        return UNDEFINED
    if isinstance(number, float) and isinf(number):
        return Ratio(1 if number > 0 else -1, 0)
    return Ratio(*number.as_integer_ratio())


def as_float(value: object, name: str = "a value") -> float:
    """The float nearest to a number; raises `OutOfRange` if it is beyond the float range."""
    nearest = rounded(exact(value, name))
    if isinf(nearest):
        raise OutOfRange(f"{name} is too large for a float; rescale or shift the data")
    return nearest


def over_one_denominator(values: Iterable[StandardNumber]) -> tuple[list[int], int]:
    """Finite numbers as integers, and the denominator that they share.

    >>> over_one_denominator([0.5, 3, 1.25])
    ([2, 12, 5], 4)
    """
    ratios = [value.as_integer_ratio() for value in values]
    shared = lcm(*{denominator for _, denominator in ratios})
    return [numerator * (shared // denominator) for numerator, denominator in ratios], shared
