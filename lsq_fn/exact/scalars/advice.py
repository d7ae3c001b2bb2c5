"""What to tell a user whose value is not a number."""

import reprlib
from collections.abc import Iterable
from datetime import date, time, timedelta

import numpy as np

from lsq_fn.errors import BadShape, LsqError, NotNumeric
from lsq_fn.exact.scalars.kinds import is_quantity

_UNWRAPPING_METHODS = ("as_py", "compute", "item")  # of Arrow's scalars, Dask's, and tensors


def not_a_number(value: object, name: str) -> LsqError:
    """The error for a value of the wrong kind, which says how to convert that kind."""
    if is_quantity(value):
        bare = ".to_value(unit)" if hasattr(value, "to_value") else ".to(unit).magnitude"
        return NotNumeric(f"{name} is a quantity, whose unit would be lost; choose a unit, and pass {bare}")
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
    if isinstance(value, np.void):
        return BadShape(f"{name} is a record; select a single field of it")

    found = f"{name} is {reprlib.repr(value)}"
    if advice := how_to_convert_time(value):
        return NotNumeric(f"{found}, which is not a number; {advice}")
    if isinstance(value, (str, bytes)):
        return NotNumeric(f"{found}, which is text; convert it with float() or Decimal()")
    if isinstance(value, (complex, np.complexfloating)):
        return NotNumeric(f"{found}, which is complex; take its .real, its .imag or its abs()")
    if method := _unwrapping_method(value):
        return NotNumeric(f"{found}, which wraps its value; take that out with .{method}()")
    if isinstance(value, Iterable):
        return BadShape(f"{found} where one number belongs; pass one flat column at a time")
    return NotNumeric(f"{found}, which is not a number; convert it to an int, float, Decimal or Fraction")


def how_to_convert_time(value: object) -> str | None:
    """How to make numbers of a kind of time that is not a date; None for any other value."""
    kind = type(value)
    if isinstance(value, time):
        return "join each time of day to its date with datetime.combine, and use elapsed(times, since=...)"
    if hasattr(kind, "to_timestamp") and hasattr(kind, "ordinal"):  # a pandas Period
        return "count to each period's start with elapsed(pd.PeriodIndex(times).to_timestamp(), since=...)"
    if hasattr(kind, "jd1"):  # an astropy Time
        return "count days with times.jd"
    if hasattr(kind, "calendar"):  # a cftime date
        return "count days in its own calendar with cftime.date2num(times, 'days since 2000-01-01')"
    return None


def _unwrapping_method(value: object) -> str | None:
    """The method that takes the single value out of another library's scalar, if this is one."""
    if isinstance(value, np.generic) or getattr(value, "ndim", 0) != 0:
        return None
    return next((method for method in _UNWRAPPING_METHODS if hasattr(type(value), method)), None)
