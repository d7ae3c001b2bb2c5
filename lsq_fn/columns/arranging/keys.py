"""The keys of many fits: ascending, made only when they are asked for, and found by bisection."""

from abc import abstractmethod
from bisect import bisect_left
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import TypeVar, overload

import numpy as np

from lsq_fn.columns.arranging.key_forms import (
    Comparable,
    as_meant,
    as_shown,
    comparable,
    comparing_any_numbers,
    forms_that_find,
    is_ambiguous,
    parts_of,
)
from lsq_fn.columns.times import TimeValue
from lsq_fn.exact import Array
from lsq_fn.plumbing import cached

K = TypeVar("K")

_CANNOT_BE_COMPARED = (TypeError, ValueError, ArithmeticError)  # such a value is simply not a key


class Keys(Sequence[K]):
    """Distinct values in ascending order."""

    @abstractmethod
    def at(self, position: int) -> K:
        """The key at a position from 0."""

    @overload
    def __getitem__(self, position: int) -> K: ...
    @overload
    def __getitem__(self, position: slice) -> list[K]: ...
    def __getitem__(self, position: int | slice) -> K | list[K]:
        positions = range(len(self))  # which knows how to count from the end, and when to raise IndexError
        if isinstance(position, slice):
            return list(map(self.at, positions[position]))
        return self.at(positions[position])

    def __contains__(self, key: object) -> bool:
        return self._position_of(key) is not None

    def index(self, key: object, *_: int) -> int:
        """The position of a key. Raises `ValueError` if it is absent, or is an ambiguous local time."""
        position = self._position_of(key)
        if position is None:
            raise ValueError(f"{key!r} is not a key")
        return position

    def _position_of(self, key: object) -> int | None:
        if len(self) == 0:
            return None
        try:
            wanted = as_meant(key, self.at(0))
            hash(wanted)  # an array of one number would otherwise compare as that number
            return self._find(wanted)
        except _CANNOT_BE_COMPARED:
            return None

    def _find(self, wanted: object) -> int | None:
        form = comparable(wanted)
        # The last key is the only candidate once the others are ruled out, so it is never ordered. That
        # also finds a lone key of a type that has no order, such as a member of an Enum.
        all_but_last = range(len(self) - 1)
        with suppress(*_CANNOT_BE_COMPARED), comparing_any_numbers():
            position = bisect_left(all_but_last, form, key=self._form_at)
            if self._form_at(position) == form:
                return position
        return None

    def _form_at(self, position: int) -> Comparable:
        return comparable(self.at(position))


@dataclass(frozen=True)
class RowKeys(Keys[int]):
    """The positions of rows, from 0."""

    length: int

    def __len__(self) -> int:
        return self.length

    def __iter__(self) -> Iterator[int]:
        return iter(range(self.length))

    def at(self, position: int) -> int:
        return position

    def _position_of(self, key: object) -> int | None:
        if type(key) is int:  # a short cut for the usual case
            return key if 0 <= key < self.length else None
        return super()._position_of(key)


@dataclass(frozen=True)
class GridKeys(Keys[tuple[int, ...]]):
    """The positions in an array of some shape, with the last axis running fastest."""

    shape: tuple[int, ...]

    def __len__(self) -> int:
        return prod(self.shape)

    def __iter__(self) -> Iterator[tuple[int, ...]]:
        return product(*map(range, self.shape))

    def at(self, position: int) -> tuple[int, ...]:
        return tuple(map(int, np.unravel_index(position, self.shape)))

    def written(self, position: int) -> str:
        """The key at a position, as a message writes it between square brackets.

        >>> GridKeys((2, 3)).written(5)
        '1, 2'
        """
        return ", ".join(map(str, self.at(position)))


@dataclass(frozen=True, eq=False)
class GroupKeys(Keys[Hashable]):
    """The items of an array. Those of a structured array are tuples."""

    values: Array

    def __len__(self) -> int:
        return len(self.values)

    def __iter__(self) -> Iterator[Hashable]:
        items = self.values.tolist()
        return map(as_shown, items) if self.values.dtype.hasobject else iter(items)

    def __reduce__(self) -> tuple[type, tuple[Array]]:
        return GroupKeys, (self.values,)  # without the table of forms

    def at(self, position: int) -> Hashable:
        return as_shown(self.values.item(position))

    def _form_at(self, position: int) -> Comparable:
        return comparable(self.values.item(position))

    def _find(self, wanted: object) -> int | None:
        """Bisection finds an instant. A local time needs a table, because clock readings do not ascend."""
        position = super()._find(wanted)
        if position is not None or not self.values.dtype.hasobject:  # only objects can have a zone
            return position
        form = comparable(wanted)
        if not any(isinstance(part, TimeValue) for part in parts_of(form)):
            return None
        position = self._position_by_form.get(form)
        if position is None or is_ambiguous(wanted, self.values.item(position)):
            return None
        return position

    @cached
    def _position_by_form(self) -> dict[Comparable, int | None]:
        """None for a form that names several keys."""
        positions: dict[Comparable, int | None] = {}
        for position, key in enumerate(self.values.tolist()):
            for form in forms_that_find(key):
                positions[form] = None if form in positions else position
        return positions
