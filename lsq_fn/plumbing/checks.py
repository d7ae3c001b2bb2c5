"""Checks for mistakes in a program, many of which Haskell's compiler would catch.

Each raises an error that says how to fix the mistake.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from numbers import Integral
from typing import TypeVar

from returns.primitives.container import BaseContainer

T = TypeVar("T")

MAX_ITEMS_TO_PAIR = 3000  # their nine million ordered pairs take over half a gigabyte

_HOW_TO_GET = {
    "Point": "write map(tuple_to_point, pairs) for pairs, and from_columns(x, y) for columns",
    "Line": "the line comes first, as Line(intercept, slope), fit.line or result.unwrap()",
    "Maybe": "convert a Result with returns.converters.result_to_maybe",
    "Result": "convert a Maybe with returns.converters.maybe_to_result; for a plain function use each",
}


def misplaced(kind: type, value: object) -> TypeError:
    """The error for a value that stands where a `Point`, `Line`, `Maybe` or `Result` belongs."""
    return TypeError(f"expected a {kind.__name__}, not {type(value).__name__}: {_HOW_TO_GET[kind.__name__]}")


def expect(kind: type, value: T) -> T:
    """The value, if it is of this kind; raises `TypeError` if not."""
    if isinstance(value, kind):
        return value
    raise misplaced(kind, value)


def items_of(items: Iterable[T]) -> Iterator[T]:
    """Like `iter`, but refuses a `Result` or a `Maybe`, which Python would iterate as a single item."""
    if isinstance(items, BaseContainer):
        raise TypeError(
            f"the data is still inside a {type(items).__name__}; take it out with .unwrap(), "
            "or hand the function to its .map or .bind"
        )
    if not isinstance(items, Iterable):
        raise TypeError(
            f"expected points or other items, not {type(items).__name__}; "
            "other arguments come first, and the data last"
        )
    return iter(items)


def count_of(value: object, name: str) -> int:
    """An argument that counts points, as an `int`; raises unless it is a whole number of 1 or more."""
    if not isinstance(value, Integral) or isinstance(value, bool):
        raise TypeError(f"{name} is of type {type(value).__name__}; give a whole number of points")
    if int(value) < 1:
        raise ValueError(f"{name} is {value}; give a count of 1 or more points")
    return int(value)


def few_enough(items: Iterable[T]) -> tuple[T, ...]:
    """The items as a tuple; raises `ValueError` if they have too many pairs to list."""
    listed = tuple(islice(items_of(items), MAX_ITEMS_TO_PAIR + 1))
    if len(listed) > MAX_ITEMS_TO_PAIR:
        raise ValueError(
            f"over {MAX_ITEMS_TO_PAIR:,} items make too many pairs to list; fit a line with least_squares "
            "or theil_sen, or walk the pairs lazily with itertools.combinations"
        )
    return listed
