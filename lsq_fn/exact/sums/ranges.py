"""The sums over many ranges of rows. Groups, windows and the series of a grid are all such ranges."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from operator import add, sub
from typing import Any, TypeAlias

import numpy as np

from lsq_fn.exact.arrays import Array
from lsq_fn.exact.fixed import MAX_LIMBS, fixed
from lsq_fn.exact.quotient import Quotient, quotient
from lsq_fn.exact.ratio import Ratio, fraction
from lsq_fn.exact.sums.block import TILE, are_sparse, block_sums
from lsq_fn.exact.sums.definition import NO_SUMS, Sums
from lsq_fn.exact.sums.kernel import sums_of
from lsq_fn.plumbing import cached

Block: TypeAlias = tuple[slice, Any, Sums[Any]]  # some ranges, their counts and their sums: columns, or one

MAX_RANGES = 16_000  # in a block, so that a formula's temporaries fit a core's cache
MAX_ROWS = 2**18  # in a block, which all share one unit
MIN_RANGES = 24  # fewer are quicker one at a time
USUAL_LIMBS = 4


class Ranges:
    """Range i is rows starts[i]:stops[i] of x, y and perhaps weights, of which counts[i] are not all zeros.

    The starts ascend, and so do the stops.
    """

    def __init__(self, columns: Sequence[Array], starts: Array, stops: Array, counts: Array) -> None:
        self.columns, self.starts, self.stops, self.counts = columns, starts, stops, counts

    def __reduce__(self) -> tuple[object, ...]:
        return Ranges, (self.columns, self.starts, self.stops, self.counts)

    def sums(self, i: int) -> Sums[Ratio]:
        """The sums of one range."""
        return self._weighed(
            self._between(self.starts.item(i), self.stops.item(i)), Ratio(self.counts.item(i), 1)
        )

    def blocks(self) -> Iterable[Block]:
        """All the ranges in order. If they are long, their sums are few enough to keep."""
        return self._kept if are_sparse(len(self.starts), len(self.columns[0]) // 4) else self._blocks()

    def __iter__(self) -> Iterator[Sums[Ratio]]:
        for ranges, _, sums in self.blocks():
            if isinstance(sums.x, Quotient):
                everywhere = np.ones(ranges.stop - ranges.start, bool)
                yield from map(Sums, *(column.entries(everywhere) for column in sums))
            else:
                yield sums

    @cached
    def _kept(self) -> list[Block]:
        return list(self._blocks())

    def _blocks(self) -> Iterator[Block]:
        for first in range(0, len(self.starts), MAX_RANGES):
            yield from self._halving(first, min(first + MAX_RANGES, len(self.starts)))

    def _halving(self, first: int, last: int) -> Iterator[Block]:
        if last - first < MIN_RANGES:
            yield from ((slice(i, i + 1), self.counts.item(i), self.sums(i)) for i in range(first, last))
        elif block := self._block(slice(first, last)):
            yield block
        else:
            yield from self._halving(first, (first + last) // 2)
            yield from self._halving((first + last) // 2, last)

    def _block(self, ranges: slice) -> Block | None:
        """None if it would be too large. Wide numbers make blocks smaller, so a spike slows only its own."""
        starts, stops = self.starts[ranges], self.stops[ranges]
        begin, core_begin, core_end, end = starts.item(0), starts.item(-1), stops.item(0), stops.item(-1)
        core = (
            core_end - core_begin if core_end - core_begin > TILE else 0
        )  # rows that all of the ranges hold
        if not 0 < (rows := end - begin - core) <= MAX_ROWS:
            return None
        if core:
            columns = [fixed(np.concatenate([c[begin:core_begin], c[core_end:end]])) for c in self.columns]
        else:
            columns = [fixed(column[begin:end]) for column in self.columns]
        width = max(column.width for column in columns)
        if width > MAX_LIMBS or width * len(starts) > 2 * USUAL_LIMBS * MAX_RANGES:
            return None
        sums = block_sums(columns, rows, starts - begin, stops - (begin + core))
        if core:
            sums = sums.zip_with(add, self._between(core_begin, core_end))  # type: ignore[arg-type]
        counts = self.counts[ranges]
        n = quotient(counts[:1] if counts[counts.argmin()] == counts[counts.argmax()] else counts)
        return ranges, n, self._weighed(sums, n)

    def _weighed(self, sums: Sums[Any], n: Any) -> Sums[Any]:
        return sums if len(self.columns) == 3 else sums._replace(weight=n)

    def _between(self, start: int, stop: int) -> Sums[Ratio]:
        """Where long ranges overlap, whole tiles come from running totals, so that length costs nothing."""
        first, last = -(-start // TILE), stop // TILE
        if last - first < 2 or not self._overlap:
            return sums_of([column[start:stop] for column in self.columns])
        ends = [np.concatenate([c[start : first * TILE], c[last * TILE : stop]]) for c in self.columns]
        total = self._totals[last].zip_with(sub, self._totals[first]).zip_with(add, sums_of(ends))
        return Sums(
            *(Ratio(*fraction(s).as_integer_ratio()) for s in total)
        )  # an earlier extreme is forgotten

    @cached
    def _overlap(self) -> bool:
        return bool((self.starts[1:] < self.stops[:-1]).any())

    @cached
    def _totals(self) -> list[Sums[Ratio]]:
        tiles = ([c[at : at + TILE] for c in self.columns] for at in range(0, len(self.columns[0]), TILE))
        return list(accumulate(map(sums_of, tiles), lambda a, b: a.zip_with(add, b), initial=NO_SUMS))
