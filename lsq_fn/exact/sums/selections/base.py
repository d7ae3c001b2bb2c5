"""`Selections`: the six sums for each of many selections of rows.

A formula is far faster on a column of sums than on one selection at a time. So neighbouring selections are
taken together, as a block, whose sums are six `Quotient` columns. The numbers of a column share one unit and
one count of limbs, so a single extreme number makes all of them long. A block that would be too costly is
therefore halved, again and again, until the extreme number affects only a few selections. Those few are
summed one at a time, as `Ratio`s. The results are exact either way, so the blocks affect only the speed.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from lsq_fn.exact.arrays import MAX_LIMBS, Array, Mask, Quotient, quotient
from lsq_fn.exact.scalars import Ratio
from lsq_fn.exact.sums.definition import Sums
from lsq_fn.exact.sums.observations import Observations
from lsq_fn.exact.sums.scratch import keep_freed_memory
from lsq_fn.plumbing import cached

# These were found by measurement, and no result depends on them.
MAX_BLOCK = 16_000  # selections at once, so that a formula's temporary arrays fit a core's cache
MIN_BLOCK = 24  # fewer selections are faster one at a time
USUAL_LIMBS = 8  # x, y and a weight together need no more, in ordinary data
WORKING_BYTES = 2000  # what the formulas allocate for each selection of a block
MAX_WORKING_BYTES = 2**24
LONG_SELECTION = 16  # with more rows than this, a selection's sums take less memory than its rows


class Block(NamedTuple):
    """Neighbouring selections. `n` and the sums are `Quotient` columns; for one selection, single numbers."""

    positions: slice
    n: Any
    sums: Sums[Any]


class Selections(ABC):
    """The sums of many selections: one by its position, all of them in turn, or in blocks of columns."""

    counts: Array  # how many rows each selection has, but for those that are skipped or have a weight of 0
    weighted_counts: Array  # how many of those have a weight other than 1

    @abstractmethod
    def sums(self, i: int) -> Sums[Ratio]:
        """The sums of one selection."""

    @abstractmethod
    def _block_sums(self, positions: slice) -> Sums[Quotient] | None:
        """The sums of some selections, as columns; or None if they are too costly to take together."""

    def blocks(self) -> Iterable[Block]:
        """All the selections, in order."""
        size = len(self.counts)
        keep_freed_memory(min(WORKING_BYTES * size, MAX_WORKING_BYTES))
        for start in range(0, size, MAX_BLOCK):
            yield from self._blocks_between(start, min(start + MAX_BLOCK, size))

    def __iter__(self) -> Iterator[Sums[Ratio]]:
        for positions, _, sums in self.blocks():
            if isinstance(sums.x, Quotient):
                everywhere = np.ones(positions.stop - positions.start, bool)
                yield from map(Sums, *(column.entries(everywhere) for column in sums))
            else:
                yield sums

    def integer_sums(self) -> Sums[Array]:
        """Each sum as an array of Python integers, with an entry for each selection. They must be whole."""
        arrays = Sums(*np.empty((len(Sums._fields), len(self.counts)), object))
        for positions, _, sums in self.blocks():
            for array, total in zip(arrays, sums, strict=True):
                array[positions] = _as_integers(total, positions.stop - positions.start)
        return arrays

    def _blocks_between(self, start: int, stop: int) -> Iterator[Block]:
        if stop - start < MIN_BLOCK:
            for i in range(start, stop):
                yield Block(slice(i, i + 1), self.counts.item(i), self.sums(i))
            return
        positions = slice(start, stop)
        sums = self._block_sums(positions)
        if sums is None:
            middle = (start + stop) // 2
            yield from self._blocks_between(start, middle)
            yield from self._blocks_between(middle, stop)
        else:
            yield self._block(positions, sums)

    def _block(self, positions: slice, sums: Sums[Quotient]) -> Block:
        counts = self.counts[positions]
        all_equal = counts[counts.argmin()] == counts[counts.argmax()]
        n = quotient(counts[:1] if all_equal else counts)  # a column of length 1 stands for any length
        return Block(positions, n, sums)


class RowSelections(Selections):
    """Selections that hold their rows. The numbers are finite, and `skipped` marks the rows to leave out."""

    def __init__(self, observations: Observations[Array], skipped: Mask | None) -> None:
        self.observations = observations
        self.skipped = skipped

    def blocks(self) -> Iterable[Block]:
        """All the selections, in order. Long ones are summed only once, as their sums are cheap to keep."""
        are_long = self.observations.y.size > LONG_SELECTION * len(self.counts)
        return self._kept_blocks if are_long else super().blocks()

    @cached
    def _kept_blocks(self) -> list[Block]:
        return list(super().blocks())

    def _block(self, positions: slice, sums: Sums[Quotient]) -> Block:
        block = super()._block(positions, sums)
        if self.observations.weights is not None:
            return block
        # Without weights, Σw is n. A sum of ones would count the skipped rows too, and take longer.
        return Block(positions, block.n, sums._replace(weight=block.n))


def is_affordable(widths: Sequence[int], selections: int) -> bool:
    """Whether a block of columns with these counts of limbs costs no more than a full block of usual ones."""
    return max(widths) <= MAX_LIMBS and sum(widths) * selections <= USUAL_LIMBS * MAX_BLOCK


def _as_integers(total: Quotient | Ratio, size: int) -> Array | int:
    if isinstance(total, Ratio):
        return total.numerator // total.denominator
    everywhere = np.ones(size, bool)
    numerators: Array | int = total.scale.numerator
    for factor, power in total.powers.items():  # a sum has no negative power
        numerators = numerators * factor.limbs.integers(everywhere) ** power
    return numerators // total.scale.denominator
