"""Student's t distribution. SciPy is slow to import, so that waits for the first need."""

from functools import cache
from importlib import import_module
from math import pi
from types import ModuleType

import numpy as np

from lsq_fn.exact import Floats, standard_number

FAR = 1e150  # SciPy squares t. Beyond this only one degree of freedom leaves a tail: Cauchy's


@cache
def _special(name: str = "scipy.special.cython_special") -> ModuleType:
    return import_module(name)  # by default the same functions, quicker on one number


def two_sided_p(df: float, t: float) -> float:
    """The chance of a t statistic at least this far from 0."""
    if df == 1 and abs(t) > FAR:
        return 2 / pi / abs(t)
    return 2 * float(_special().stdtr(float(df), -abs(t)))


def two_sided_ps(df: Floats, t: Floats) -> Floats:
    """`two_sided_p` for each entry."""
    p: Floats = 2 * _special("scipy.special").stdtr(df, -abs(t))
    for far in np.flatnonzero(abs(t) > FAR).tolist() if (df == 1).any() else ():
        p[far] = two_sided_p(df.item(far), t.item(far))
    return p


def checked_level(level: float) -> float:
    """A confidence level as a float, or raises `ValueError`."""
    if not 0 < (share := standard_number(level, "level")) < 1 or float(share) == 1:
        raise ValueError(f"level is {level}; give a number between 0 and 1, such as 0.95 for 95%")
    return float(share)


def critical_t(df: int, level: float) -> float:
    """How many standard errors an interval of this level reaches to each side."""
    return abs(float(_special().stdtrit(float(df), (1 - level) / 2)))  # the lower tail keeps its digits
