"""The k-th least slope among all pairs of points, without listing the pairs.

Sort the points by y - t·x. As t passes a pair's slope, that pair changes places. So the slopes
below t are the inversions of that order, and the slopes between two values of t are the pairs
on which their orders disagree. A random sample of those narrows the range, until it is small
enough to list. Everything is compared in integers, so chance affects the time and never the result.
"""

from collections import Counter
from collections.abc import Hashable, Iterable
from fractions import Fraction
from math import isqrt
from typing import NamedTuple

import numpy as np

from lsq_fn.data.column import Array
from lsq_fn.statistics.inversions import Indices, count_inversions, pick_inversions


class Cut(NamedTuple):
    """A place among the sorted slopes: how many come before it, and the points' order there."""

    rank: int
    order: Indices


def middle_slopes(points: list[tuple[int, int]]) -> list[Fraction]:
    """The one or two middle slopes of the pairs with unequal x; none if there is no such pair."""
    xs, ys = zip(*sorted(points), strict=True)
    x, y, n = np.array(xs, object), np.array(ys, object), len(xs)
    total = n * (n - 1) // 2 - _equal_pairs(xs)
    if total == 0:
        return []
    # Among equals, larger x first: the order just after a slope, where `arange` gives the one just before.
    backwards = np.array(sorted(range(n), key=xs.__getitem__, reverse=True))
    rng = np.random.default_rng(0)
    ranks = sorted({(total - 1) // 2, total // 2})
    low, high = Cut(0, np.arange(n)), Cut(total, backwards)
    found: dict[int, Fraction] = {}
    while ranks:
        inside = high.rank - low.rank
        if inside <= 3 * n:
            listed = _slopes(x, y, low, high, np.arange(inside), [rank - low.rank for rank in ranks])
            return [*found.values(), *listed]
        expected, margin = (ranks[0] - low.rank) * n // inside, isqrt(n)
        places = [max(expected - margin, 0), min(expected + margin, n - 1)]
        below, above = _slopes(x, y, low, high, np.sort(rng.integers(inside, size=n)), places)
        cuts = [_cut(x, y, below, backwards), _cut(x, y, above, np.arange(n))]
        if below == above or cuts[0].rank > ranks[0] or cuts[1].rank <= ranks[-1]:
            # The middle may be one of these very slopes, shared by many pairs: look at their other sides.
            cuts += [_cut(x, y, below, np.arange(n)), _cut(x, y, above, backwards)]
            for slope, before, after in ((below, cuts[2], cuts[0]), (above, cuts[1], cuts[3])):
                found |= {rank: slope for rank in ranks if before.rank <= rank < after.rank}
            ranks = [rank for rank in ranks if rank not in found]
        for cut in cuts if ranks else ():
            low = cut if low.rank < cut.rank <= ranks[0] else low
            high = cut if ranks[-1] < cut.rank < high.rank else high
    return list(found.values())


def _equal_pairs(values: Iterable[Hashable]) -> int:
    return sum(count * (count - 1) // 2 for count in Counter(values).values())


def _cut(x: Array, y: Array, slope: Fraction, tie_order: Indices) -> Cut:
    heights = (y * slope.denominator - x * slope.numerator).tolist()
    order = np.array(sorted(tie_order.tolist(), key=heights.__getitem__))
    return Cut(count_inversions(order), order)


def _slopes(x: Array, y: Array, low: Cut, high: Cut, serials: Indices, places: list[int]) -> list[Fraction]:
    """Sort the slopes with these serial numbers between two cuts, and return those at `places`."""
    i, j = (low.order[ends] for ends in pick_inversions(np.argsort(low.order)[high.order], serials))
    rise, run = y[j] - y[i], x[j] - x[i]
    # Unequal slopes differ by at least 1 / width², so these integers sort exactly as the slopes do.
    keys = ((rise << 2 * (x[-1] - x[0]).bit_length()) // run).tolist()
    ordered = sorted(keys)
    return [Fraction(rise[k], run[k]) for k in (keys.index(ordered[place]) for place in places)]
