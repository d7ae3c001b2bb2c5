"""Which kinds of value are numbers, and which stand for a missing one."""

from decimal import Decimal
from fractions import Fraction
from typing import TypeAlias

import numpy as np

StandardNumber: TypeAlias = int | float | Fraction | Decimal
Number: TypeAlias = StandardNumber | np.integer | np.floating | np.bool_

_PANDAS_MISSING_TYPES = ("NAType", "NaTType")


def is_missing(value: object) -> bool:
    """Whether this is None, NaN, NaT, `pd.NA` or a masked entry."""
    if isinstance(value, (float, np.floating, np.datetime64, np.timedelta64)):
        return bool(value != value)
    if isinstance(value, Decimal):
        return value.is_nan()
    return value is None or type(value).__name__ in _PANDAS_MISSING_TYPES or is_masked(value)


def is_masked(value: object) -> bool:
    """Whether this is a masked entry of an array, NumPy's or astropy's."""
    return isinstance(value, np.ndarray) and value.ndim == 0 and bool(getattr(value, "mask", False))


def is_quantity(value: object) -> bool:
    """Whether this computes with a unit, as in astropy, Pint or unyt, and does not just carry its name."""
    can_drop_unit = hasattr(type(value), "to_value") or hasattr(type(value), "magnitude")
    return can_drop_unit and (hasattr(value, "unit") or hasattr(value, "units"))
