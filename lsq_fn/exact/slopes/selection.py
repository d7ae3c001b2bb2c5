"""The middle slopes among all pairs of points, without listing the pairs.

Sort the points by y - t·x. As t passes a pair's slope, that pair changes places. So the slopes
below t are the inversions of that order, and the slopes between two values of t are the pairs
on which their orders disagree. A random sample of those narrows the range, until it is small
enough to list. Every comparison is exact, so chance affects the time and never the result.
"""

from fractions import Fraction
from math import isqrt
from typing import NamedTuple

import numpy as np

from lsq_fn.exact.slopes.inversions import Indices, count_inversions, pick_inversions

FLOAT_BITS = 1000  # integers of this size convert to floats


class Cut(NamedTuple):
    """A place among the sorted slopes: how many come before it, and the points' order there."""

    rank: int
    order: Indices


class Cloud:
    """Points with integer coordinates, numbered in order of x and then y."""

    def __init__(self, xs: list[int], ys: list[int]) -> None:
        order = sorted(sorted(range(len(xs)), key=ys.__getitem__), key=xs.__getitem__)
        self.x, self.y = np.array(xs, object)[order] - min(xs), np.array(ys, object)[order] - min(ys)
        self.x_bits, self.y_bits = self.x[-1].bit_length(), self.y.max().bit_length()
        x_rank = np.concatenate([[0], np.cumsum(self.x[1:] != self.x[:-1])])
        self.pairs_up_to = np.cumsum(np.searchsorted(x_rank, x_rank))  # each point pairs with all of lesser x
        # Below every slope the points are in order of x; above every slope, in the reverse.
        self.first = Cut(0, np.arange(len(xs)))
        self.last = Cut(int(self.pairs_up_to[-1]), np.argsort(-x_rank, kind="stable"))

    def cut(self, slope: Fraction, side: Cut) -> Cut:
        """The cut just beside a slope, towards `first` or `last`, whose order breaks the ties."""
        rise, run = slope.as_integer_ratio()
        heights = self.y * run - self.x * rise
        excess = max(self.y_bits + run.bit_length(), self.x_bits + rise.bit_length()) - FLOAT_BITS
        rough = (heights >> excess if excess > 0 else heights).astype(float)
        order = np.argsort(rough)
        # Rounding keeps order, so only heights that round alike need to be compared exactly.
        alike = np.flatnonzero(rough[order[1:]] == rough[order[:-1]])
        tied = np.zeros(len(order), bool)
        tied[order[alike]] = tied[order[alike + 1]] = True
        order[tied[order]] = sorted(side.order[tied[side.order]].tolist(), key=heights.__getitem__)
        return Cut(count_inversions(order), order)

    def pairs(self, low: Cut, high: Cut, serials: Indices) -> tuple[Indices, Indices]:
        """Of the pairs whose slopes lie between two cuts, those with these ascending serial numbers."""
        if low is self.first and high is self.last:
            later = np.searchsorted(self.pairs_up_to, serials, side="right")
            return self.pairs_up_to[later] - 1 - serials, later
        i, j = pick_inversions(np.argsort(low.order)[high.order], serials)
        return low.order[i], low.order[j]

    def slopes_at(self, places: list[int], i: Indices, j: Indices) -> list[Fraction]:
        """What stands at these places when the slopes from i to j are sorted."""
        rise, run = self.y[j] - self.y[i], self.x[j] - self.x[i]
        excess = self.y_bits - FLOAT_BITS
        rough = (rise / (run << excess if excess > 0 else run)).astype(float)
        slopes = []
        for place, value in zip(places, np.sort(rough)[places], strict=True):
            tied = np.flatnonzero(rough == value)
            # Unequal slopes differ by at least 1 / width², so these integers sort exactly as the slopes do.
            keys = (rise[tied] << 2 * self.x_bits) // run[tied]
            chosen = tied[np.argsort(keys, kind="stable")[place - np.count_nonzero(rough < value)]]
            slopes.append(Fraction(rise[chosen], run[chosen]))
        return slopes


def middle_slopes(xs: list[int], ys: list[int]) -> list[Fraction]:
    """The one or two middle slopes of the pairs with unequal x, of which there must be some."""
    cloud, n, rng = Cloud(xs, ys), len(xs), np.random.default_rng(0)
    low, high = cloud.first, cloud.last
    ranks = sorted({(high.rank - 1) // 2, high.rank // 2})
    found: dict[int, Fraction] = {}
    while ranks and high.rank - low.rank > 3 * n:
        inside = high.rank - low.rank
        sample = cloud.pairs(low, high, np.sort(rng.integers(inside, size=n)))
        expected, margin = (ranks[0] - low.rank) * n // inside, isqrt(n)  # two standard deviations
        below, above = cloud.slopes_at([max(expected - margin, 0), min(expected + margin, n - 1)], *sample)
        after_below, before_above = cloud.cut(below, cloud.last), cloud.cut(above, cloud.first)
        if after_below.rank <= ranks[0] and ranks[-1] < before_above.rank:
            low, high = after_below, before_above
            continue
        # The sample missed, or the middle is one of these very slopes, shared by many pairs.
        before_below, after_above = cloud.cut(below, cloud.first), cloud.cut(above, cloud.last)
        for slope, before, after in ((below, before_below, after_below), (above, before_above, after_above)):
            found |= {rank: slope for rank in ranks if before.rank <= rank < after.rank}
        ranks = [rank for rank in ranks if rank not in found]
        for cut in (before_below, after_below, before_above, after_above) if ranks else ():
            low = cut if low.rank < cut.rank <= ranks[0] else low
            high = cut if ranks[-1] < cut.rank < high.rank else high
    if not ranks:
        return list(found.values())
    rest = cloud.pairs(low, high, np.arange(high.rank - low.rank))
    return [*found.values(), *cloud.slopes_at([rank - low.rank for rank in ranks], *rest)]
