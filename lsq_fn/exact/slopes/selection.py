"""The slopes at given ranks, without listing the n²/2 pairs (Matoušek, 1991; Dillencourt and others, 1992).

Sort the points by their intercepts y - t · x. For a t below every slope, that is the order of x. As t rises
past a pair's slope, that pair changes places, and it never changes back. So:

- the number of slopes below t is the number of inversions in the order at t;
- the pairs with slopes between two values of t are those on which the two orders disagree.

`inversions.py` counts those in O(n log n) time, and can sample them without listing them.

The invariant is that the wanted rank lies between two cuts, whose ranks are known exactly. Each round samples
2n of the pairs between them, and cuts again at two sampled slopes that very likely lie close on each side of
the wanted one. That keeps about 2.5 / √(2n) of the pairs, so n²/2 falls to 2n in two or three rounds, and
the rest are listed. Every comparison is exact, so chance affects the time and never the result.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from math import isqrt
from typing import NamedTuple

import numpy as np

from lsq_fn.exact.arrays import Array, Indices
from lsq_fn.exact.scalars import Ratio, exact, fraction
from lsq_fn.exact.slopes.coordinate import coordinate_of, moved_near_zero
from lsq_fn.exact.slopes.inversions import PairRanges, Serials, count_pairs, inversions, list_pairs
from lsq_fn.exact.slopes.listed import Pairs, slopes_at
from lsq_fn.exact.slopes.points import Points
from lsq_fn.exact.slopes.ranking import changes

PAIRS_PER_POINT = 2  # in a sample or a list, which keeps the memory in proportion to the points
SHORT_LIST = 50_000  # pairs that are faster to list than to narrow down, however few the points
LEAST_SAMPLE = 4096
PLACE_BITS = 32  # the low bits of an int64 that `_sorted_by` uses for a place


class Cut(NamedTuple):
    """A place among the sorted slopes, never between two equal ones."""

    rank: int  # how many slopes come before it
    order: Indices  # the points, by their intercepts there
    slope: Ratio | None = None  # the slope that it is just before or just after; None at the two ends


class PairSlopes:
    """The slopes of the pairs with unequal x, of which there are `count`, for two arrays of finite numbers.

    >>> slopes = PairSlopes(np.array([0, 1, 3]), np.array([0, 2, 1]))
    >>> slopes.at([0, 2]), slopes.median()
    ([Fraction(-1, 2), Fraction(2, 1)], Fraction(1, 3))
    """

    @np.errstate(all="ignore")
    def __init__(self, x: Array, y: Array) -> None:
        x, self._x_origin = moved_near_zero(x)
        y, self._y_origin = moved_near_zero(y)
        points = Points(coordinate_of(x), coordinate_of(y))
        x_ranks = points.x.ranks()
        y_ranks = points.y.ranks()

        # From here on, the points are numbered in order of x and then y.
        keys = x_ranks.astype(np.int64) * points.size + y_ranks
        order = keys.argsort()
        self._x_ranks = x_ranks[order]
        self._y_ranks = y_ranks[order]

        # Copies of a point tie at every slope. Keeping each once spares proving that again and again.
        is_first_copy = np.ones(points.size, bool)
        is_first_copy[1:] = changes(keys[order])
        self._distinct = points.take(order[is_first_copy])
        self._distinct_index: Indices = is_first_copy.cumsum() - 1  # of each point

        self._points_to_the_left = self._x_ranks.searchsorted(self._x_ranks)
        self.count = int(self._points_to_the_left.sum(dtype=np.int64))

        # Below every slope the points are in order of x, and above every slope in the reverse order.
        # Points of equal x have no slope, so they never change places.
        by_x = np.arange(points.size)
        self._first = Cut(0, by_x)
        self._last = Cut(self.count, _sorted_by(-self._x_ranks, by_x))

    def ties(self) -> list[int]:
        """The size of each group of equal x, and of each group of equal y."""
        sizes = np.concatenate([np.bincount(self._x_ranks), np.bincount(self._y_ranks)])
        return list(sizes[sizes > 1].tolist())

    @np.errstate(all="ignore")
    def at(self, ranks: Sequence[int]) -> list[Fraction]:
        """The sorted slopes at these ranks, from 0."""
        if not all(0 <= rank < self.count for rank in ranks):
            raise IndexError(f"there are {self.count} slopes, so the ranks {ranks} are out of range")
        scaled_slopes = self._slopes_between(self._first, self._last, sorted(set(ranks)))
        x, y = self._distinct
        return [fraction(scaled_slopes[rank] * x.scale / y.scale) for rank in ranks]

    def median(self) -> Fraction:
        middle = self.at(_middle_ranks(self.count))
        return middle[0] if len(middle) == 1 else (middle[0] + middle[1]) / 2

    @np.errstate(all="ignore")
    def median_intercept(self, slope: Fraction) -> Fraction:
        """The median of y - slope · x."""
        x, y = self._distinct
        ranks = _middle_ranks(len(self._distinct_index))
        middle = self._distinct.intercepts_at(ranks, y.scale / x.scale * slope, self._distinct_index)
        intercept = (middle[0] + middle[-1]) / (2 * y.scale)
        return fraction(intercept + self._y_origin - exact(slope) * self._x_origin)

    def _slopes_between(self, low: Cut, high: Cut, ranks: list[int]) -> dict[int, Ratio]:
        """The slopes at those of these ascending ranks that lie between two cuts."""
        ranks = [rank for rank in ranks if low.rank <= rank < high.rank]
        if not ranks:
            return {}
        if low.slope is not None and low.slope == high.slope:
            return dict.fromkeys(ranks, low.slope)
        if high.rank - low.rank <= max(PAIRS_PER_POINT * len(low.order), SHORT_LIST):
            ranks_in_list = [rank - low.rank for rank in ranks]
            slopes = slopes_at(ranks_in_list, self._distinct, self._pairs_between(low, high))
            return dict(zip(ranks, slopes, strict=True))

        # A pivot's own pairs end up between its two cuts, so every other part has fewer pairs than before.
        cuts = [low]
        for pivot in self._pivots(low, high, ranks[0]):
            cuts.extend(self._cuts_around(pivot))
        cuts.append(high)
        found: dict[int, Ratio] = {}
        for start, stop in pairwise(cuts):
            found |= self._slopes_between(start, stop, ranks)
        return found

    def _pivots(self, low: Cut, high: Cut, rank: int) -> list[Ratio]:
        """One or two slopes between two cuts, which are likely to lie close on each side of this rank.

        How many of a sample fall below the wanted slope is binomial, with a standard deviation of at most
        √size / 2. A margin of 2.5 of those misses about once in 80 times, which only costs another round.
        """
        pair_count = high.rank - low.rank
        size = max(PAIRS_PER_POINT * len(low.order), LEAST_SAMPLE)
        serials = np.random.default_rng(seed=pair_count).integers(pair_count, size=size, dtype=np.int64)
        sample = self._pairs_between(low, high, np.sort(serials))

        expected = (rank - low.rank) * size // pair_count
        margin = isqrt(size) * 5 // 4
        ranks_in_sample = [place for place in (expected - margin, expected + margin) if 0 <= place < size]
        pivots = slopes_at(ranks_in_sample, self._distinct, sample)
        return pivots[:1] if pivots[0] == pivots[-1] else pivots

    def _cuts_around(self, slope: Ratio) -> tuple[Cut, Cut]:
        """The cuts just before and just after all the pairs that have this slope.

        Those pairs have equal intercepts. Just before, they are still in the order of the first cut, and
        just after, they are in that of the last.
        """
        intercept_ranks = self._distinct.intercept_ranks(slope)[self._distinct_index]
        order_before = _sorted_by(intercept_ranks, self._first.order)
        order_after = _sorted_by(intercept_ranks, self._last.order)
        below = count_pairs(inversions(order_before))
        equal = _equal_pairs(intercept_ranks) - _equal_pairs(self._distinct_index)  # copies have no slope
        return Cut(below, order_before, slope), Cut(below + equal, order_after, slope)

    def _pairs_between(self, low: Cut, high: Cut, serials: Serials | None = None) -> Pairs:
        """The pairs whose slopes lie between two cuts: all, or those with these ascending serial numbers."""
        indices = self._distinct_index[low.order]
        if low is self._first and high is self._last:  # a short cut: each point with all those to its left
            every_pair = PairRanges(indices, indices, np.zeros_like(indices), self._points_to_the_left)
            right, left = list_pairs([every_pair], serials)
            return Pairs(left, right)
        place_at_low = np.empty_like(low.order)
        place_at_low[low.order] = np.arange(len(low.order))
        # At the low cut these pairs have not yet changed places, so the earlier point is the left one.
        earlier, later = list_pairs(inversions(place_at_low[high.order]), serials)
        return Pairs(indices[earlier], indices[later])


def _middle_ranks(count: int) -> list[int]:
    """One rank for an odd count, and two for an even one."""
    return sorted({(count - 1) // 2, count // 2})


def _sorted_by(keys: Indices, order: Indices) -> Indices:
    """`order`, stably sorted by keys[order], for fewer than 2³¹ points.

    Each key is packed into one integer with its place. Sorting those is far faster than a stable argsort.
    """
    packed = keys[order].astype(np.int64, copy=False) << PLACE_BITS
    packed |= np.arange(len(order))
    packed.sort()
    sorted_order: Indices = order[packed & (2**PLACE_BITS - 1)]
    return sorted_order


def _equal_pairs(ranks: Indices) -> int:
    """How many pairs of these are equal."""
    sizes = np.bincount(ranks).astype(np.int64, copy=False)
    return int((sizes * (sizes - 1)).sum()) // 2
