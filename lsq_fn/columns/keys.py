"""The keys of many fits: ascending, made when they are asked for, and found by bisection."""

from abc import abstractmethod
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time
from itertools import product
from math import prod
from typing import Any

import numpy as np

from lsq_fn.columns.times import DURATION, Kind, attoseconds, kind_of
from lsq_fn.exact import Array, is_missing


class Keys(Sequence[Any]):
    """Distinct values in ascending order."""

    @abstractmethod
    def at(self, position: int) -> Any:
        """The key at a position from 0."""

    def __getitem__(self, position: Any) -> Any:
        chosen = range(len(self))[position]
        return list(map(self.at, chosen)) if isinstance(chosen, range) else self.at(chosen)

    def __contains__(self, key: object) -> bool:
        return self._find(key) is not None

    def index(self, key: object, *_: int) -> int:
        if (position := self._find(key)) is None:
            raise ValueError(f"{key!r} is not a key")
        return position

    def _find(self, key: object) -> int | None:
        with suppress(TypeError, ValueError, ArithmeticError):  # what cannot be compared is absent
            hash(key)
            wanted = comparable(_as_meant(key, self.at(0)) if len(self) else key)
            position = bisect_left(range(len(self)), wanted, key=lambda i: comparable(self.at(i)))
            if position < len(self) and comparable(self.at(position)) == wanted:
                return position
        return None


@dataclass(frozen=True, eq=False)
class Listed(Keys):
    """The items of a range or an array; those of a structured array are tuples."""

    values: Array | range

    def __len__(self) -> int:
        return len(self.values)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.values if isinstance(self.values, range) else self.values.tolist())

    def at(self, position: int) -> Any:
        return self.values[position] if isinstance(self.values, range) else self.values.item(position)


@dataclass(frozen=True)
class Cells(Keys):
    """The positions in an array of a shape, with the last axis running fastest."""

    shape: tuple[int, ...]

    def __len__(self) -> int:
        return prod(self.shape)

    def __iter__(self) -> Iterator[tuple[int, ...]]:
        return product(*map(range, self.shape))

    def at(self, position: int) -> tuple[int, ...]:
        return tuple(map(int, np.unravel_index(position, self.shape)))


@dataclass(frozen=True)
class _Moment:
    """A time or a duration, whichever library's class held it."""

    kind: Kind
    length: int

    def __lt__(self, other: object) -> bool:
        if not isinstance(other, _Moment) or other.kind != self.kind:
            raise TypeError(f"{self.kind} is beside a value of another kind")
        return self.length < other.length

    def __gt__(self, other: object) -> bool:
        return other != self and not self < other


def comparable(key: Any) -> Any:
    """A key in a form that compares by its exact value. Python takes the hour that clocks repeat for one."""
    if type(key) in (int, str, float):
        return key
    if isinstance(key, tuple):
        return tuple(map(comparable, key))
    if is_missing(key):
        return None
    if kind := kind_of(key):
        return _Moment(kind, attoseconds(key))
    return key.item() if isinstance(key, np.generic) else key


def _as_meant(key: Any, example: Any) -> Any:
    """Among times, ISO text is a time, and a time with no zone is local."""
    if isinstance(key, tuple) and isinstance(example, tuple) and len(key) == len(example):
        return tuple(map(_as_meant, key, example))
    if isinstance(key, str) and type(example).__name__ == "Period":
        return period if str(period := type(example)(key, example.freq)) == key else key
    if kind_of(example) in (None, DURATION):
        return key
    key = datetime.fromisoformat(key) if isinstance(key, str) else key
    if (
        (zone := getattr(example, "tzinfo", None))
        and isinstance(key, date)
        and not getattr(key, "tzinfo", None)
    ):
        return (key if isinstance(key, datetime) else datetime.combine(key, time())).replace(tzinfo=zone)
    return key
