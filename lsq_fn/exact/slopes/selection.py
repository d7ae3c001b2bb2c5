"""The slopes at given ranks, without listing the pairs.

Sort the points by y - t·x. As t passes a pair's slope, that pair changes places. So the slopes
below t are the inversions of that order, and the slopes between two values of t are the pairs
on which their orders disagree. A random sample of those narrows the range, until it is small
enough to list. Every comparison is exact, so chance affects the time and never the result.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from math import isqrt
from typing import NamedTuple

import numpy as np

from lsq_fn.exact.arrays import Array
from lsq_fn.exact.scalars import Ratio, exact, fraction
from lsq_fn.exact.slopes.axis import axis_of, near_zero
from lsq_fn.exact.slopes.cloud import Cloud
from lsq_fn.exact.slopes.inversions import Fans, Indices, count_pairs, inversions, list_pairs

SHORT_LIST = 50_000  # pairs that are quicker to list than to narrow
LEAST_SAMPLE = 4096


class Cut(NamedTuple):
    """A place among the sorted slopes: how many come before it, and the points' order there."""

    rank: int
    order: Indices
    slope: Ratio | None = None  # the slope that it is just before, or just after


class PairSlopes:
    """The slopes of the pairs with unequal x, of which there are `count`, for two arrays of finite numbers.

    >>> slopes = PairSlopes(np.array([0, 1, 3]), np.array([0, 2, 1]))
    >>> slopes.at([0, 2]), slopes.median()
    ([Fraction(-1, 2), Fraction(2, 1)], Fraction(1, 3))
    """

    @np.errstate(all="ignore")
    def __init__(self, x: Array, y: Array) -> None:
        (x, self._x_origin), (y, self._y_origin) = near_zero(x), near_zero(y)
        cloud, n = Cloud(axis_of(x), axis_of(y)), len(x)
        self._x_ranks, self._y_ranks = cloud.x.ranks(), cloud.y.ranks()
        # Points are numbered in order of x and then y. Copies of a point share one spot in the cloud.
        keys = self._x_ranks * n + self._y_ranks
        order = keys.argsort()
        keys, is_new = keys[order], np.ones(n, bool)
        is_new[1:] = keys[1:] != keys[:-1]
        self._cloud, self._spots = cloud.take(order[is_new]), is_new.cumsum() - 1
        self._x_ranks = self._x_ranks[order]
        self._lesser = self._x_ranks.searchsorted(self._x_ranks)  # each point pairs with all of lesser x
        self.count = int(self._lesser.sum())
        # Below every slope the points are in order of x; above every slope, in the reverse.
        self._first = Cut(0, np.arange(n))
        self._last = Cut(self.count, _sorted_by(-self._x_ranks, self._first.order))

    def ties(self) -> list[int]:
        """The size of each group of equal x, and of each group of equal y."""
        sizes = np.concatenate([np.bincount(self._x_ranks), np.bincount(self._y_ranks)])
        return list(sizes[sizes > 1].tolist())

    @np.errstate(all="ignore")
    def at(self, ranks: Sequence[int]) -> list[Fraction]:
        """The sorted slopes at these ranks, from 0."""
        if not all(0 <= rank < self.count for rank in ranks):
            raise IndexError(f"there are {self.count} slopes, so the ranks {ranks} are out of range")
        found, (x, y) = self._between(self._first, self._last, sorted(set(ranks))), self._cloud
        return [fraction(found[rank] * x.scale / y.scale) for rank in ranks]

    def median(self) -> Fraction:
        middle = self.at(_middle(self.count))
        return middle[0] if len(middle) == 1 else (middle[0] + middle[1]) / 2

    @np.errstate(all="ignore")
    def median_intercept(self, slope: Fraction) -> Fraction:
        """The median of y - slope · x."""
        x, y = cloud = self._cloud
        middle = cloud.heights_at(_middle(len(self._spots)), y.scale / x.scale * slope, self._spots)
        return fraction(
            (middle[0] + middle[-1]) / (y.scale * 2) + self._y_origin - exact(slope) * self._x_origin
        )

    def _between(self, low: Cut, high: Cut, ranks: list[int]) -> dict[int, Ratio]:
        """The slopes at those of these ascending ranks that lie between two cuts."""
        ranks = [rank for rank in ranks if low.rank <= rank < high.rank]
        cloud, n, inside = self._cloud, len(self._spots), high.rank - low.rank
        if not ranks:
            return {}
        if low.slope is not None and low.slope == high.slope:
            slopes = [low.slope] * len(ranks)
        elif inside <= max(2 * n, SHORT_LIST):
            slopes = cloud.slopes_at([rank - low.rank for rank in ranks], *self._pairs(low, high))
        else:
            pivots = self._pivots(low, high, ranks[0])
            cuts = [low, *(cut for pivot in pivots for cut in self._cuts_around(pivot)), high]
            return {k: v for pair in pairwise(cuts) for k, v in self._between(*pair, ranks).items()}
        return dict(zip(ranks, slopes, strict=True))

    def _pivots(self, low: Cut, high: Cut, rank: int) -> list[Ratio]:
        """Slopes between two cuts that are likely to be close to this rank, on either side."""
        inside, size = high.rank - low.rank, max(2 * len(self._spots), LEAST_SAMPLE)
        sample = self._pairs(low, high, np.sort(np.random.default_rng(inside).integers(inside, size=size)))
        expected, margin = (rank - low.rank) * size // inside, isqrt(size) * 5 // 4  # 2.5 standard deviations
        places = [place for place in (expected - margin, expected + margin) if 0 <= place < size]
        pivots = self._cloud.slopes_at(places, *sample)
        return pivots[:1] if pivots[0] == pivots[-1] else pivots

    def _cuts_around(self, slope: Ratio) -> tuple[Cut, Cut]:
        """The cuts just before and just after all the pairs that have this slope."""
        heights = self._cloud.height_ranks(slope)[self._spots]
        before, after = _sorted_by(heights, self._first.order), _sorted_by(heights, self._last.order)
        below, equal = count_pairs(inversions(before)), _equal_pairs(heights) - _equal_pairs(self._spots)
        return Cut(below, before, slope), Cut(below + equal, after, slope)

    def _pairs(self, low: Cut, high: Cut, serials: Indices | None = None) -> tuple[Indices, Indices]:
        """The spots of the pairs between two cuts: all, or those with these ascending serial numbers."""
        spots = self._spots[low.order]
        if low is self._first and high is self._last:
            return list_pairs([Fans(spots, spots, np.zeros_like(spots), self._lesser)], serials)[::-1]
        places = np.empty_like(spots)
        places[low.order] = self._first.order
        i, j = list_pairs(inversions(places[high.order]), serials)
        return spots[i], spots[j]


def _middle(count: int) -> list[int]:
    return sorted({(count - 1) // 2, count // 2})


def _sorted_by(keys: Indices, order: Indices) -> Indices:
    """A stable sort of `order`. Sorting keys packed with places is far quicker than a stable argsort."""
    places: Indices = np.sort(keys[order] << 32 | np.arange(len(order))) & 0xFFFFFFFF
    return order.take(places)


def _equal_pairs(ranks: Indices) -> int:
    sizes = np.bincount(ranks)
    return int((sizes * (sizes - 1)).sum()) // 2
