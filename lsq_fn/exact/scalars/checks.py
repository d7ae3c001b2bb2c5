"""Checks of the single numbers that public functions take."""

from collections.abc import Iterable
from math import isfinite

from lsq_fn.errors import NotFinite
from lsq_fn.exact.scalars.conversion import as_float, exact, standard_number
from lsq_fn.exact.scalars.ratio import Ratio


def require_finite(a: object, b: object, a_name: str, b_name: str) -> None:
    """Raise unless both are numbers, and neither is NaN or infinite."""
    if type(a) is float and type(b) is float and isfinite(a + b):  # a short cut, since every Point comes here
        return
    for value, name in ((a, a_name), (b, b_name)):
        number = standard_number(value, name)
        if isinstance(number, float) and not isfinite(number):
            raise NotFinite(
                f"{name} is {value}, but must be finite; leave it out, "
                "or give columns that have missing values to from_columns(x, y, missing='drop')"
            )


def require_floats(a: object, b: object, a_name: str, b_name: str) -> None:
    """Raise unless both are numbers within the float range."""
    if type(a) is float and type(b) is float and isfinite(a + b):  # a short cut, since every Line comes here
        return
    require_finite(a, b, a_name, b_name)
    as_float(a, a_name)
    as_float(b, b_name)


def require_not_data(value: object, name: str) -> None:
    """Raise if a curried function was given its data first, where a number belongs."""
    is_collection = isinstance(value, Iterable) and getattr(value, "ndim", 1) != 0
    is_moments = hasattr(value, "sum_x")
    if is_collection or is_moments:
        raise TypeError(
            f"{name} comes first, and the data last; here the first is of type {type(value).__name__}"
        )


def is_positive_and_finite(value: object, name: str) -> bool:
    """Compared as exact numbers, since a program may forbid comparing a `Decimal` with a float."""
    number = exact(standard_number(value, name))
    return number.numerator > 0 and number.denominator > 0


def positive(value: object, name: str) -> Ratio:
    """A curried function's first argument, which must be a positive, finite number."""
    require_not_data(value, name)
    if not is_positive_and_finite(value, name):
        raise ValueError(f"{name} is {value}; give a positive, finite number")
    return exact(value)
