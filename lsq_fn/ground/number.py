"""What counts as a number, and its exact value."""

import reprlib
from collections.abc import Iterable
from datetime import date, time, timedelta
from decimal import Decimal
from fractions import Fraction
from math import isfinite, lcm, nan
from numbers import Rational
from typing import TypeAlias

import numpy as np

from lsq_fn.ground.errors import BadShape, LsqError, NotFinite, NotNumeric, OutOfRange
from lsq_fn.ground.rounding import divide

Plain: TypeAlias = int | float | Fraction | Decimal
Number: TypeAlias = Plain | np.integer | np.floating | np.bool_

MAX_DIGITS = 4000
_TOO_LONG = 10**MAX_DIGITS


def is_missing(value: object) -> bool:
    """Whether this is None, NaN, NaT, `pd.NA` or NumPy's masked constant."""
    if isinstance(value, (float, np.floating, np.datetime64, np.timedelta64)):
        return bool(value != value)
    return value is None or type(value).__name__ in ("NAType", "NaTType", "MaskedConstant")


def plain(value: object, name: str) -> Plain:
    """The same number in a standard type. Missing becomes NaN; what is not finite is always a float."""
    if isinstance(value, (float, np.float32, np.float16)):
        return float(value)
    if isinstance(value, (int, np.integer, np.bool_)) and not isinstance(value, np.timedelta64):
        _limit(abs(int(value)) >= _TOO_LONG, name)
        return int(value)
    if isinstance(value, Decimal):
        if not value.is_finite():
            return nan if value.is_nan() else float(value)
        if not value:
            return 0
        _limit(max(value.adjusted() + 1, 0) - min(int(value.as_tuple().exponent), 0) > MAX_DIGITS, name)
        return value
    if is_missing(value):
        return nan
    if isinstance(value, np.floating):
        wide = np.longdouble(value)
        return plain(Fraction(*wide.as_integer_ratio()), name) if np.isfinite(wide) else float(wide)
    if isinstance(value, Rational) and not isinstance(value, np.timedelta64):
        numerator, denominator = int(value.numerator), int(value.denominator)
        _limit(max(abs(numerator), denominator) >= _TOO_LONG, name)
        return Fraction(numerator, denominator)
    if isinstance(value, np.ndarray) and value.ndim == 0:
        return plain(value[()], name)
    raise not_a_number(value, name)


def _limit(too_long: bool, name: str) -> None:
    if too_long:
        raise OutOfRange(f"{name} has over {MAX_DIGITS:,} digits when written out; round or rescale it")


def not_a_number(value: object, name: str) -> LsqError:
    """The error for a value of the wrong kind, with the way out for that kind."""
    found = f"{name} is {reprlib.repr(value)}"
    if isinstance(value, (date, np.datetime64)):
        return NotNumeric(
            f"{name} is a date, and a slope needs a unit and an origin; "
            "convert the dates with elapsed(times, since=...)"
        )
    if isinstance(value, (timedelta, np.timedelta64)):
        return NotNumeric(f"{name} is a duration; divide it by a unit, such as timedelta(seconds=1)")
    if isinstance(value, time):
        return NotNumeric(f"{name} is a time of day; join it to its date and use elapsed(times, since=...)")
    if isinstance(value, (str, bytes)):
        return NotNumeric(f"{found}, which is text; convert it with float() or Decimal()")
    if isinstance(value, (complex, np.complexfloating)):
        return NotNumeric(f"{found}, which is complex; take its .real, its .imag or its abs()")
    if isinstance(value, Iterable):
        return BadShape(f"{found} where one number belongs; pass one flat column at a time")
    return NotNumeric(f"{found}, which is not a number; convert it to an int, float, Decimal or Fraction")


def finite(value: object, name: str) -> Plain:
    """Like `plain`, but raises `NotFinite` for NaN and the infinities."""
    number = plain(value, name)
    if isinstance(number, float) and not isfinite(number):
        raise NotFinite(
            f"{name} is {value}, but must be finite; leave it out, "
            "or give columns that have gaps to from_columns(x, y, missing='drop')"
        )
    return number


def ratio(value: object) -> tuple[int, int]:
    """A finite number as its numerator and denominator."""
    if type(value) is float and isfinite(value):  # the usual cases, quickly
        return value.as_integer_ratio()
    if type(value) is int and abs(value) < _TOO_LONG:
        return value, 1
    return finite(value, "a value").as_integer_ratio()


def exact(value: object) -> Fraction:
    """A finite number as a fraction."""
    return Fraction(*ratio(value))


def as_float(value: object, name: str = "a value") -> float:
    """The float nearest to a number, for float arithmetic; raises `OutOfRange` if there is none."""
    number = value if type(value) is float else plain(value, name)
    if isinstance(number, float):
        return number
    if not isfinite(nearest := divide(*number.as_integer_ratio())):
        raise OutOfRange(f"{name} is too large for a float; rescale it")
    return nearest


def over_one_denominator(values: Iterable[object]) -> tuple[list[int], int]:
    """Finite numbers as integers, and the denominator that they share.

    >>> over_one_denominator([0.5, 3, 1.25])
    ([2, 12, 5], 4)
    """
    ratios = list(map(ratio, values))
    shared = lcm(*{denominator for _, denominator in ratios})
    return [numerator * (shared // denominator) for numerator, denominator in ratios], shared
