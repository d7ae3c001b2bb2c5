"""Two exact numbers kept behind a frozen value, out of sight of its fields."""

from typing import TypeVar

from lsq_fn.exact.ratio import Ratio

T = TypeVar("T")


def remember(value: T, a: Ratio, b: Ratio) -> T:
    """Give a new value its memory: as bare integers, which the garbage collector need not visit."""
    object.__setattr__(value, "_memory", (a.numerator, a.denominator, b.numerator, b.denominator))
    return value


def recall(value: object) -> tuple[Ratio, Ratio] | None:
    """What a value was given to remember, if anything."""
    memory = getattr(value, "_memory", None)
    return (Ratio(*memory[:2]), Ratio(*memory[2:])) if memory else None
