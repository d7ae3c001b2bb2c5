"""The keys in the column of --by. Each group gets a number when its key is first seen."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lsq_fn.cli.cells import MISSING_WORDS, CellRules, distinct_cells
from lsq_fn.cli.text import CellGrid, unquoted
from lsq_fn.exact import Array

NO_GROUP = -1  # for a row whose key is missing, or that is not data


class SortedKeys(tuple[str, ...]):
    """Keys whose `index` takes constant time, since `Fits` looks a key up with it."""

    @cached_property
    def _positions(self) -> dict[object, int]:
        return {key: position for position, key in enumerate(self)}

    def index(self, key: object, *_: object) -> int:
        """The key's position. Raises `ValueError` if it is absent, as any tuple does."""
        return self._positions[key] if key in self._positions else super().index(key)


class GroupNumbers(NamedTuple):
    """The groups so far."""

    by_key: Mapping[str, int] = {}
    by_cell: Mapping[bytes, int] = {}  # with padding and quotes, so that a known cell needs no decoding

    def after(
        self, rules: CellRules, grid: CellGrid, position: int, is_data: Array
    ) -> tuple["GroupNumbers", Array]:
        """With the keys of the next block; and the number of each row's group."""
        cells, indices = distinct_cells(grid, position, is_data)
        new_cells = [cell for cell in cells if cell not in self.by_cell]
        groups = self._with_cells(new_cells, rules) if new_cells else self
        numbers = np.array([*map(groups.by_cell.__getitem__, cells), NO_GROUP])  # the last is for index -1
        return groups, numbers[indices]

    def sorted_keys(self) -> SortedKeys:
        """As numbers, if they all are; and otherwise as text."""
        try:
            return SortedKeys(sorted(self.by_key, key=lambda key: (float(key.replace(",", ".")), key)))
        except ValueError:
            return SortedKeys(sorted(self.by_key))

    def _with_cells(self, cells: list[bytes], rules: CellRules) -> "GroupNumbers":
        by_key, by_cell = dict(self.by_key), dict(self.by_cell)
        for cell in cells:
            key = unquoted(cell.decode())
            is_missing = key.lower() in MISSING_WORDS or rules.is_missing_mark(key)
            by_cell[cell] = NO_GROUP if is_missing else by_key.setdefault(key, len(by_key))
        return GroupNumbers(by_key, by_cell)


ONE_GROUP = GroupNumbers({"": 0})  # without --by
