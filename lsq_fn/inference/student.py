"""Student's t distribution, from SciPy."""

from functools import cache
from importlib import import_module
from math import pi
from types import ModuleType

import numpy as np

from lsq_fn.exact import Floats, standard_number

# SciPy squares t, which overflows not far above this, and then gives a tail of 0. That is right to within the
# float range, except with one degree of freedom. There t has Cauchy's distribution, whose two tails add up
# to 2 / (π t).
HUGE_T = 1e150


@cache
def _for_numbers() -> ModuleType:
    """SciPy's functions of single numbers, which skip NumPy's overhead. The slow import waits until now."""
    return import_module("scipy.special.cython_special")


def _for_arrays() -> ModuleType:
    return import_module("scipy.special")


def two_sided_p(df: float, t: float) -> float:
    """The chance of a t statistic at least this far from 0."""
    if df == 1 and abs(t) > HUGE_T:
        return 2 / pi / abs(t)
    return 2 * float(_for_numbers().stdtr(float(df), -abs(t)))


def two_sided_ps(df: Floats, t: Floats) -> Floats:
    """`two_sided_p` for each entry."""
    size = abs(t)
    p: Floats = 2 * _for_arrays().stdtr(df, -size)
    for position in np.flatnonzero((df == 1) & (size > HUGE_T) & np.isfinite(size)):
        p[position] = two_sided_p(1, t.item(position))
    return p


def checked_level(level: float) -> float:
    """A confidence level as a float, or raises `ValueError`."""
    number = standard_number(level, "level")
    if not 0 < number < 1 or float(number) == 1:  # a Fraction just below 1 may round up to it
        raise ValueError(f"level is {level}; give a number between 0 and 1, such as 0.95 for 95%")
    return float(number)


def critical_t(df: float, level: float) -> float:
    """How many standard errors an interval of this level reaches to each side."""
    lower_tail = (1 - level) / 2  # the upper one, (1 + level) / 2, would lose digits near 1
    return abs(float(_for_numbers().stdtrit(float(df), lower_tail)))


def critical_ts(df: Floats, level: float) -> Floats:
    """`critical_t` for each entry. It is slow, so it is found once for each distinct df."""
    distinct, positions = np.unique(df, return_inverse=True)
    return np.array([critical_t(value, level) for value in distinct.tolist()])[positions]
