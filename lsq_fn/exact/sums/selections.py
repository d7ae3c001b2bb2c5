"""The sums over many selections of rows: the ranges of groups and windows, or the series of a grid."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from operator import add, sub
from typing import Any, TypeAlias

import numpy as np

from lsq_fn.exact.arrays import MAX_LIMBS, Array, Fixed, Mask, Quotient, fixed, quotient
from lsq_fn.exact.scalars import Ratio
from lsq_fn.exact.sums.block import TILE, range_sums, series_sums
from lsq_fn.exact.sums.definition import NO_SUMS, Sums
from lsq_fn.exact.sums.kernel import sums_of_columns
from lsq_fn.exact.sums.observations import Observations
from lsq_fn.plumbing import cached

Block: TypeAlias = tuple[
    slice, Any, Sums[Any]
]  # some selections, their counts and their sums: columns, or one

MAX_BLOCK = 16_000  # selections at once, so that a formula's temporaries fit a core's cache
MAX_ROWS = 2**18  # in a block, which all share one unit
MIN_BLOCK = 24  # fewer are quicker one at a time
WORKING_BYTES = 2000  # for each selection in a block
USUAL_LIMBS = 8  # in a row, at most


class Selections(ABC):
    """Many selections from the rows of x, y and perhaps weights. The rows in the gaps are all zeros."""

    def __init__(self, observations: Observations[Array], skipped: Mask | None) -> None:
        self.observations = observations
        self.columns = observations.columns()
        self.skipped = skipped

    @cached
    def counts(self) -> Array:
        """How many of each selection's rows count."""
        return self.count(None if self.skipped is None else ~self.skipped)

    @cached
    def weighted_counts(self) -> Array:
        """How many of each selection's rows count, and have a weight other than 1."""
        weights = self.observations.weights
        if weights is None:
            return np.broadcast_to(0, len(self.counts))
        return self.count((weights != 1) & (weights != 0))

    @abstractmethod
    def count(self, where: Mask | None) -> Array:
        """How many of each selection's rows are marked; or, with no marks, how many it has."""

    @abstractmethod
    def _of_one(self, i: int) -> Sums[Ratio]: ...

    @abstractmethod
    def _of_block(self, block: slice) -> Sums[Quotient] | None:
        """None if the block is too large."""

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}

    def sums(self, i: int) -> Sums[Ratio]:
        """The sums of one selection."""
        return self._weighed(self._of_one(i), Ratio(self.counts.item(i), 1))

    def __iter__(self) -> Iterator[Sums[Ratio]]:
        for block, _, sums in self.blocks():
            if isinstance(sums.x, Quotient):
                everywhere = np.ones(block.stop - block.start, bool)
                yield from map(Sums, *(column.entries(everywhere) for column in sums))
            else:
                yield sums

    def blocks(self) -> Iterable[Block]:
        """All the selections in order. If they are long, their sums are few enough to keep."""
        return self._kept if 16 * len(self.counts) < self.columns[1].size else self._blocks()

    @cached
    def _kept(self) -> list[Block]:
        return list(self._blocks())

    def _blocks(self) -> Iterator[Block]:
        # glibc keeps twice the largest array yet freed. With less, each block's pages would be mapped anew.
        np.empty(min(WORKING_BYTES * len(self.counts), 2**24), np.uint8)
        for first in range(0, len(self.counts), MAX_BLOCK):
            yield from self._halving(first, min(first + MAX_BLOCK, len(self.counts)))

    def _halving(self, first: int, last: int) -> Iterator[Block]:
        if last - first < MIN_BLOCK:
            yield from ((slice(i, i + 1), self.counts.item(i), self.sums(i)) for i in range(first, last))
        elif sums := self._of_block(slice(first, last)):
            counts = self.counts[first:last]
            n = quotient(counts[:1] if counts[counts.argmin()] == counts[counts.argmax()] else counts)
            yield slice(first, last), n, self._weighed(sums, n)
        else:
            yield from self._halving(first, (first + last) // 2)
            yield from self._halving((first + last) // 2, last)

    def _weighed(self, sums: Sums[Any], n: Any) -> Sums[Any]:
        return sums if len(self.columns) == 3 else sums._replace(weight=n)


def _narrow_enough(columns: Sequence[Fixed], block: slice) -> bool:
    """Wide numbers make blocks smaller, so that a spike slows only its own."""
    widths = [column.width for column in columns]
    return max(widths) <= MAX_LIMBS and sum(widths) * (block.stop - block.start) <= USUAL_LIMBS * MAX_BLOCK


class Series(Selections):
    """Selection i is columns[k][i]. A column that all share is a broadcast one, and is summed only once."""

    def count(self, where: Mask | None) -> Array:
        return np.full(*self.columns[1].shape) if where is None else np.asarray(where.sum(axis=1))

    def _of_one(self, i: int) -> Sums[Ratio]:
        return sums_of_columns([column[i] for column in self.columns])

    def _of_block(self, block: slice) -> Sums[Quotient] | None:
        width, rows = self.columns[1][block].shape
        if not 0 < rows * width <= 4 * MAX_ROWS:
            return None
        columns = [fixed((c[block] if c.strides[0] else c[:1]).T) for c in self.columns]
        return series_sums(columns, rows, width) if _narrow_enough(columns, block) else None


class Ranges(Selections):
    """Selection i is the rows starts[i]:stops[i]. The starts ascend, and so do the stops."""

    def __init__(
        self, observations: Observations[Array], skipped: Mask | None, starts: Array, stops: Array
    ) -> None:
        super().__init__(observations, skipped)
        self.starts, self.stops = starts, stops

    def count(self, where: Mask | None) -> Array:
        if where is None:
            return np.asarray(self.stops - self.starts)
        before = np.concatenate([[0], where.cumsum()])
        return np.asarray(before[self.stops] - before[self.starts])

    def _of_one(self, i: int) -> Sums[Ratio]:
        return self._between(self.starts.item(i), self.stops.item(i))

    def _of_block(self, block: slice) -> Sums[Quotient] | None:
        starts, stops = self.starts[block], self.stops[block]
        begin, core_begin, core_end, end = starts.item(0), starts.item(-1), stops.item(0), stops.item(-1)
        core = core_end - core_begin if core_end - core_begin > TILE else 0  # rows that all the ranges hold
        if not 0 < (rows := end - begin - core) <= MAX_ROWS:
            return None
        columns = [
            fixed(np.concatenate([c[begin:core_begin], c[core_end:end]]) if core else c[begin:end])
            for c in self.columns
        ]
        if not _narrow_enough(columns, block):
            return None
        sums: Sums[Any] = range_sums(columns, rows, starts - begin, stops - (begin + core))
        return sums.zip_with(add, self._between(core_begin, core_end)) if core else sums

    def _between(self, start: int, stop: int) -> Sums[Ratio]:
        """Where long ranges overlap, whole tiles come from running totals, so that length costs nothing."""
        first, last = -(-start // TILE), stop // TILE
        if last - first < 2 or not self._overlap:
            return sums_of_columns([column[start:stop] for column in self.columns])
        ends = [np.concatenate([c[start : first * TILE], c[last * TILE : stop]]) for c in self.columns]
        total = self._totals[last].zip_with(sub, self._totals[first]).zip_with(add, sums_of_columns(ends))
        return total.reduced()

    @cached
    def _overlap(self) -> bool:
        return bool((self.starts[1:] < self.stops[:-1]).any())

    @cached
    def _totals(self) -> list[Sums[Ratio]]:
        tiles = ([c[at : at + TILE] for c in self.columns] for at in range(0, len(self.columns[0]), TILE))
        return list(accumulate(map(sums_of_columns, tiles), lambda a, b: a.zip_with(add, b), initial=NO_SUMS))
