"""What counts as a number, and its exact value."""

import reprlib
from collections.abc import Iterable
from datetime import date, time, timedelta
from decimal import Decimal
from fractions import Fraction
from math import inf, isfinite, isinf, lcm, nan
from numbers import Rational
from typing import TypeAlias

import numpy as np

from lsq_fn.errors import BadShape, LsqError, NotFinite, NotNumeric, OutOfRange
from lsq_fn.exact.ratio import Ratio, rounded

Plain: TypeAlias = int | float | Fraction | Decimal
Number: TypeAlias = Plain | np.integer | np.floating | np.bool_

MAX_DIGITS = 4000
_TOO_LONG = 10**MAX_DIGITS


def is_missing(value: object) -> bool:
    """Whether this is None, NaN, NaT, `pd.NA` or a masked entry."""
    if isinstance(value, (float, np.floating, np.datetime64, np.timedelta64)):
        return bool(value != value)
    return value is None or type(value).__name__ in ("NAType", "NaTType") or is_masked(value)


def is_masked(value: object) -> bool:
    """Whether this is a masked entry of an array, NumPy's or astropy's."""
    return isinstance(value, np.ndarray) and value.ndim == 0 and bool(getattr(value, "mask", False))


def is_quantity(value: object) -> bool:
    """Whether this computes with a unit, as in astropy, Pint or unyt, and does not just carry its name."""
    strips = hasattr(type(value), "to_value") or hasattr(type(value), "magnitude")
    return strips and (hasattr(value, "unit") or hasattr(value, "units"))


def plain(value: object, name: str) -> Plain:
    """The same number in a standard type. Missing becomes NaN; what is not finite is always a float."""
    if type(value) is int and abs(value) < _TOO_LONG:  # the usual cases, quickly
        return value
    if type(value) is Fraction and type(top := value.numerator) is type(bottom := value.denominator) is int:
        _limit(abs(top) >= _TOO_LONG or bottom >= _TOO_LONG, name)
        return value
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
        return plain(Fraction(int(value.numerator), int(value.denominator)), name)
    if isinstance(value, np.ndarray) and value.ndim == 0 and not is_quantity(value):
        return plain(np.asarray(value)[()], name)
    if hasattr(type(value), "dims") and getattr(value, "ndim", 1) == 0 and hasattr(value, "data"):
        return plain(value.data, name)  # xarray wraps any other array
    raise not_a_number(value, name)


def _limit(too_long: bool, name: str) -> None:
    if too_long:
        raise OutOfRange(f"{name} has over {MAX_DIGITS:,} digits when written out; round or rescale it")


def not_a_number(value: object, name: str) -> LsqError:
    """The error for a value of the wrong kind, with the way out for that kind."""
    if is_quantity(value):
        bare = ".to_value(unit)" if hasattr(value, "to_value") else ".to(unit).magnitude"
        return NotNumeric(f"{name} is a quantity, whose unit would be lost; choose a unit, and pass {bare}")
    found = f"{name} is {reprlib.repr(value)}"
    if isinstance(value, (date, np.datetime64)):
        return NotNumeric(
            f"{name} is a date, and a slope needs a unit and an origin; "
            "convert the dates with elapsed(times, since=...)"
        )
    if isinstance(value, (timedelta, np.timedelta64)):
        return NotNumeric(
            f"{name} is a duration; divide it by a unit, "
            "as in np.asanyarray(durations, 'm8') / np.timedelta64(1, 's')"
        )
    if way := way_to_count(value):
        return NotNumeric(f"{found}, which is not a number; {way}")
    if isinstance(value, (str, bytes)):
        return NotNumeric(f"{found}, which is text; convert it with float() or Decimal()")
    if isinstance(value, (complex, np.complexfloating)):
        return NotNumeric(f"{found}, which is complex; take its .real, its .imag or its abs()")
    if isinstance(value, np.void):
        return BadShape(f"{name} is a record; select a single field of it")
    for method in ("as_py", "compute", "item") if getattr(value, "ndim", 0) == 0 else ():
        if hasattr(type(value), method) and not isinstance(value, np.generic):
            return NotNumeric(f"{found}, which wraps its value; take that out with .{method}()")
    if isinstance(value, Iterable):
        return BadShape(f"{found} where one number belongs; pass one flat column at a time")
    return NotNumeric(f"{found}, which is not a number; convert it to an int, float, Decimal or Fraction")


def way_to_count(value: object) -> str | None:
    """How to make numbers of a kind of time that is not a date."""
    if isinstance(value, time):
        return "join each time of day to its date with datetime.combine, and use elapsed(times, since=...)"
    if hasattr(type(value), "to_timestamp") and hasattr(type(value), "ordinal"):
        return "count to each period's start with elapsed(pd.PeriodIndex(times).to_timestamp(), since=...)"
    if hasattr(type(value), "jd1"):  # astropy's
        return "count days with times.jd"
    if hasattr(type(value), "calendar"):
        return "count days in its own calendar with cftime.date2num(times, 'days since 2000-01-01')"
    return None


def require_finite(a: object, b: object, a_name: str, b_name: str) -> None:
    """Raise unless both are numbers, and neither is NaN or infinite."""
    if type(a) is float and type(b) is float and isfinite(a + b):  # the usual case, quickly
        return
    for value, name in ((a, a_name), (b, b_name)):
        if isinstance(number := plain(value, name), float) and not isfinite(number):
            raise NotFinite(
                f"{name} is {value}, but must be finite; leave it out, "
                "or give columns that have gaps to from_columns(x, y, missing='drop')"
            )


def require_floats(a: object, b: object, a_name: str, b_name: str) -> None:
    """Like `require_finite`, within the float range."""
    if not (type(a) is float and type(b) is float and isfinite(a + b)):
        require_finite(a, b, a_name, b_name)
        as_float(a, a_name), as_float(b, b_name)


def exact(value: object, name: str = "a value") -> Ratio:
    """A number's own value. Missing is 0/0, and an infinity 1/0."""
    if type(value) is Ratio:
        return value
    if type(value) is float and isfinite(value):  # the usual cases, quickly
        ratio = object.__new__(Ratio)
        ratio.numerator, ratio.denominator = value.as_integer_ratio()
        return ratio
    if type(value) is int or type(value) is Fraction:  # of any length; a Fraction may hold NumPy integers
        return Ratio(int(value.numerator), int(value.denominator))
    number = plain(value, name)
    if isinstance(number, float) and not isfinite(number):
        return Ratio((number == inf) - (number == -inf), 0)
    return Ratio(*number.as_integer_ratio())


def require_first(value: object, name: str) -> None:
    """Raise if a curried function was given its data where a number comes first."""
    if (isinstance(value, Iterable) and getattr(value, "ndim", 1) != 0) or hasattr(value, "sum_x"):
        raise TypeError(
            f"{name} comes first, and the data last; here the first is of type {type(value).__name__}"
        )


def positive(value: object, name: str) -> Ratio:
    """A curried function's first argument, which must be a positive, finite number."""
    require_first(value, name)
    if not 0 < plain(value, name) < inf:
        raise ValueError(f"{name} is {value}; give a positive, finite number")
    return exact(value)


def as_float(value: object, name: str = "a value") -> float:
    """The float nearest to a number; raises `OutOfRange` if it is beyond them all."""
    if isinf(nearest := rounded(value if type(value) is Ratio else exact(value, name))):
        raise OutOfRange(f"{name} is too large for a float; rescale or shift the data")
    return nearest


def over_one_denominator(values: Iterable[Plain]) -> tuple[list[int], int]:
    """Finite numbers as integers, and the denominator that they share.

    >>> over_one_denominator([0.5, 3, 1.25])
    ([2, 12, 5], 4)
    """
    ratios = [value.as_integer_ratio() for value in values]
    shared = lcm(*{denominator for _, denominator in ratios})
    return [numerator * (shared // denominator) for numerator, denominator in ratios], shared
