"""`Ranges`: selections of consecutive rows, which serve for sorted groups and for windows."""

from operator import add

import numpy as np

from lsq_fn.exact.arrays import LIMB_BITS, Array, Mask, Quotient, fixed
from lsq_fn.exact.scalars import Ratio
from lsq_fn.exact.sums.definition import Sums
from lsq_fn.exact.sums.observations import Observations
from lsq_fn.exact.sums.selections.base import RowSelections, is_affordable
from lsq_fn.exact.sums.selections.range_sums import range_sums
from lsq_fn.exact.sums.selections.tree import SumTree, sums_between
from lsq_fn.plumbing import cached

MAX_ROWS = 2**18  # of one block: this limits its memory, and how many rows must share a unit


class Ranges(RowSelections):
    """Selection i is the rows starts[i]:stops[i]. Neither the starts nor the stops ever descend.

    A skipped row holds 0 in every column, so it adds nothing to any sum.

    >>> rows = Observations(np.array([1, 2, 3]), np.array([10, 20, 30]))
    >>> Ranges(rows, None, starts=np.array([0, 1]), stops=np.array([2, 3])).integer_sums().xy
    array([50, 130], dtype=object)
    """

    def __init__(
        self, observations: Observations[Array], skipped: Mask | None, starts: Array, stops: Array
    ) -> None:
        super().__init__(observations, skipped)
        self.starts = starts.astype(np.intp, copy=False)  # `take` needs the platform's own type of index
        self.stops = stops.astype(np.intp, copy=False)
        self.counts = np.subtract(stops, starts, dtype=np.int64)
        weights = observations.weights
        if weights is None:
            self.weighted_counts = np.broadcast_to(np.int64(0), len(starts))
            if skipped is not None:
                self.counts -= self._count(skipped)
        else:
            is_zero = weights == 0  # true of the skipped rows too
            self.counts -= self._count(is_zero)
            self.weighted_counts = self._count((weights != 1) & ~is_zero)

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle only the arguments. What is cached may be changing in another thread."""
        return Ranges, (self.observations, self.skipped, self.starts, self.stops)

    def sums(self, i: int) -> Sums[Ratio]:
        sums = self._between(self.starts.item(i), self.stops.item(i))
        if self.skipped is None or self.observations.weights is not None:
            return sums
        return sums._replace(weight=Ratio(self.counts.item(i), 1))  # a skipped row was given a weight of 1

    def _count(self, marked: Mask) -> Array:
        """How many of each selection's rows are marked."""
        marked_before = np.zeros(len(marked) + 1, np.int64)
        marked.cumsum(dtype=np.int64, out=marked_before[1:])
        return np.asarray(marked_before[self.stops] - marked_before[self.starts])

    def _block_sums(self, positions: slice) -> Sums[Quotient] | None:
        starts = self.starts[positions]
        stops = self.stops[positions]
        first_row = starts.item(0)
        rows = slice(first_row, stops.item(-1))
        overlap = stops.item(0) - starts.item(-1)
        if overlap > len(starts):
            return self._around_shared_rows(starts, stops)
        observations = self.observations.map(lambda column: column[rows])
        return _in_limbs(observations, starts - first_row, stops - first_row)

    def _around_shared_rows(self, starts: Array, stops: Array) -> Sums[Quotient] | None:
        """Sum the rows that all the ranges hold apart from the rest, so that long windows cost no more.

        head  shared  tail
        [-----------)
          [------------)
            [-------------)
        """
        head = slice(starts.item(0), starts.item(-1))
        tail = slice(stops.item(0), stops.item(-1))
        shared = self._between(head.stop, tail.start).reduced()
        bits = max(total.numerator.bit_length() + total.denominator.bit_length() for total in shared)
        # The 4 is 2 · 2: a square has twice a number's bits, and both numerator and denominator were counted.
        if not is_affordable([bits // (4 * LIMB_BITS)], len(starts)):
            return None
        ends = self.observations.map(lambda column: np.concatenate([column[head], column[tail]]))
        shared_rows = tail.start - head.stop
        sums = _in_limbs(ends, starts - head.start, stops - (head.start + shared_rows))
        return None if sums is None else sums.zip_with(add, shared)

    def _between(self, start: int, stop: int) -> Sums[Ratio]:
        if self._tree is None:
            return sums_between(self.observations, start, stop)
        return self._tree.between(start, stop)

    @cached
    def _tree(self) -> SumTree | None:
        """It only pays where ranges overlap."""
        overlap = (self.starts[1:] < self.stops[:-1]).any()
        return SumTree(self.observations) if overlap else None


def _in_limbs(observations: Observations[Array], starts: Array, stops: Array) -> Sums[Quotient] | None:
    """The sums of ranges that begin at the first row and end at the last; or None if that is too costly."""
    if not 0 < len(observations.x) <= MAX_ROWS:
        return None
    columns = observations.map(fixed)
    if not is_affordable([column.width for column in columns.columns()], len(starts)):
        return None
    return range_sums(columns, starts, stops)
