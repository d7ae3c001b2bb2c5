"""Two exact numbers kept in a frozen value, outside its fields: how a `Line` remembers its coefficients."""

from typing import TypeVar

from lsq_fn.exact.scalars.ratio import Ratio

T = TypeVar("T")


def remember(value: T, a: Ratio, b: Ratio) -> T:
    """Store two numbers in a value that was just made, and return the value."""
    # The garbage collector stops tracking a tuple of integers, but would visit every Ratio again and again.
    object.__setattr__(value, "_memory", (a.numerator, a.denominator, b.numerator, b.denominator))
    return value


def recall(value: object) -> tuple[Ratio, Ratio] | None:
    """The two numbers that `remember` stored in a value, if it did."""
    memory = getattr(value, "_memory", None)
    if memory is None:
        return None
    a_numerator, a_denominator, b_numerator, b_denominator = memory
    return Ratio(a_numerator, a_denominator), Ratio(b_numerator, b_denominator)
