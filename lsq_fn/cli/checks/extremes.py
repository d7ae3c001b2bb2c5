"""The few smallest and largest values of a column, which is where a missing-value code would be."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from lsq_fn.cli.messages import Cell
from lsq_fn.exact import Array

KEPT_AT_EACH_END = 5  # distinct values: a few codes, and their nearest neighbours


class Occurrences(NamedTuple):
    """How often a value occurs, and where first."""

    times: int
    first: Cell


class Extremes(NamedTuple):
    """A value that is extreme in the end was extreme all along, so its occurrences are counted in full."""

    seen: Mapping[float, Occurrences] = {}  # in ascending order
    row_count: int = 0

    @property
    def has_every_value(self) -> bool:
        """Whether the column has so few distinct values that all of them are kept."""
        return len(self.seen) < 2 * KEPT_AT_EACH_END

    def after(self, values: Array, cell_at: Callable[[int], Cell]) -> "Extremes":
        """With the next values of the column. `cell_at` takes an index into them."""
        known = list(self.seen)
        outer = values
        if not self.has_every_value:  # most values lie in between, and need no sorting
            outer = values[(values <= known[KEPT_AT_EACH_END - 1]) | (values >= known[-KEPT_AT_EACH_END])]
        ordered = np.sort(np.append(outer, known))
        distinct = ordered[np.append(True, ordered[1:] != ordered[:-1])]
        kept = {*distinct[:KEPT_AT_EACH_END].tolist(), *distinct[-KEPT_AT_EACH_END:].tolist()}

        def occurrences(value: float) -> Occurrences:
            before = self.seen.get(value) or Occurrences(0, cell_at(int((values == value).argmax())))
            return Occurrences(before.times + int(np.count_nonzero(outer == value)), before.first)

        return Extremes({value: occurrences(value) for value in sorted(kept)}, self.row_count + len(values))
