"""The forms of a key: the one that is compared, the one that a lookup means, and the one that a user sees.

A key is a single value, or a tuple of keys. The single values in it are its *parts*.
"""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from datetime import datetime
from decimal import FloatOperation, localcontext
from itertools import product
from typing import Any, TypeAlias, TypeGuard

import numpy as np

from lsq_fn.columns.reading import unwrap_scalar
from lsq_fn.columns.times import (
    NAIVE,
    ZONED,
    clock_reading,
    comparing_by_instant,
    is_repeated,
    kind_of,
    parse_time,
    time_value,
)
from lsq_fn.exact import is_missing

Comparable: TypeAlias = Any  # users' keys may be of any type, and comparing two of them may raise


def parts_of(key: object) -> list[object]:
    """The single values in a key."""
    return [part for item in key for part in parts_of(item)] if isinstance(key, tuple) else [key]


def has_zone(part: object) -> TypeGuard[datetime]:
    """Whether this is a time with a time zone."""
    return isinstance(part, datetime) and part.tzinfo is not None


def comparable(key: object) -> Comparable:
    """A key in a form that compares and hashes by its exact value. This is where times become instants."""
    if type(key) in (int, str, float):
        return key
    if isinstance(key, tuple):
        return tuple(map(comparable, key))
    if is_missing(key):
        return None
    time = time_value(key, "a key")
    if time is not None:
        return time
    return key.item() if isinstance(key, np.generic) else key


@contextmanager
def comparing_any_numbers() -> Iterator[None]:
    """Let a `Decimal` be compared with a float, which is exact, even if the program has forbidden that."""
    with localcontext() as context:
        context.traps[FloatOperation] = False
        yield


def as_meant(key: object, example: Any) -> object:
    """What a key that is looked up means, given an example of the keys: among times, text is a time."""
    if isinstance(key, tuple) and isinstance(example, tuple) and len(key) == len(example):
        return tuple(map(as_meant, key, example))
    if not isinstance(key, str):
        return unwrap_scalar(key)
    if type(example).__name__ == "Period":
        period = type(example)(key, example.freq)
        # pandas would also read "2025-03-14" as the month 2025-03. Only the period's own text may find it.
        return period if str(period) == key else key
    return parse_time(key) if kind_of(example) in (NAIVE, ZONED) else key


def forms_that_find(key: object) -> list[Comparable]:
    """The comparable forms that name a key: a time with a zone also goes by its local clock's reading."""
    if isinstance(key, tuple):
        return list(product(*map(forms_that_find, key)))
    return [comparable(key), clock_reading(key)] if has_zone(key) else [comparable(key)]


def is_ambiguous(wanted: object, key: object) -> bool:
    """Whether a lookup that has matched a key's local clock could also mean another instant.

    It could if the clocks show that reading twice. And a NumPy time could be meant as UTC, which is what
    pandas and xarray give when they drop a zone.
    """
    for wanted_part, part in zip(parts_of(wanted), parts_of(key), strict=True):
        matched_by_instant = comparable(wanted_part) == comparable(part)
        if matched_by_instant or not has_zone(part):
            continue
        if isinstance(wanted_part, np.datetime64) or is_repeated(part):
            return True
    return False


def as_shown(key: Hashable) -> Hashable:
    """A key as it is handed out: unequal to every other key, even in the hour that clocks repeat."""
    if isinstance(key, tuple) and any(map(has_zone, parts_of(key))):
        return tuple(map(as_shown, key))
    return comparing_by_instant(key) if has_zone(key) else key
