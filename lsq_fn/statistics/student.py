"""Student's t distribution. SciPy is slow to import, so that waits for the first need."""

from functools import cache
from importlib import import_module
from types import ModuleType

from lsq_fn.ground.number import as_float


@cache
def _special() -> ModuleType:
    return import_module("scipy.special.cython_special")  # the same functions, quicker on one number


def two_sided_p(df: int, t: float) -> float:
    """The chance of a t statistic at least this far from 0."""
    return 2 * float(_special().stdtr(float(df), -abs(t)))


def checked_level(level: float) -> float:
    """A confidence level as a float, or raises `ValueError`."""
    if not 0 < (share := as_float(level, "level")) < 1:
        raise ValueError(f"level is {level}; give a number between 0 and 1, such as 0.95 for 95%")
    return share


def critical_t(df: int, level: float) -> float:
    """How many standard errors an interval of this level reaches to each side."""
    return abs(float(_special().stdtrit(float(df), (1 - level) / 2)))  # the lower tail keeps its digits
