"""Sort or select numbers exactly, while working out few of them exactly."""

from collections.abc import Callable
from itertools import pairwise
from math import inf

import numpy as np

from lsq_fn.exact.arrays import Floats, Mask
from lsq_fn.exact.scalars import Ratio
from lsq_fn.exact.slopes.balls import Ball, Balls, tightest
from lsq_fn.exact.slopes.inversions import Indices
from lsq_fn.exact.slopes.ratios import compared


class TooVague(Exception):
    """More numbers are in doubt than the caller would work out."""


def candidates(ranks: list[int], lower: Floats, upper: Floats) -> tuple[list[int], Indices]:
    """Keep the numbers that may stand at these ascending ranks: the ranks among those, and their places.

    The bounds may be rounded to nearest, or on any other scale that keeps their order.
    """
    not_below = upper >= np.partition(lower, ranks[0])[ranks[0]]
    not_above = lower <= np.partition(upper, ranks[-1])[ranks[-1]]
    below = len(lower) - int(np.count_nonzero(not_below))
    return [rank - below for rank in ranks], (not_below & not_above).nonzero()[0]


def ranks_of(balls: Balls, value_at: Callable[[int], Ratio], budget: float = inf) -> Indices:
    """For each number, how many distinct ones are smaller. This tightens the balls that are in doubt.

    An order is right if each number is rightly placed against the next. Either their balls are apart, or
    both are known: correctly rounded to `high + low`, and compared exactly where that ties.
    """
    (high, low, _), n = balls, len(balls.high)
    order = (high - high[n // 2 : n // 2 + 1] + low).argsort()  # nearly right, which speeds the sort below
    known, tie_breaks = balls.error == 0, np.zeros(n, np.int64)
    worked_out: dict[int, tuple[Ball, Ratio]] = {}
    while True:
        # Complex numbers sort by one part and then the other.
        order = order[np.lexsort((tie_breaks[order], (high + 1j * low)[order]))]
        before, after = order[:-1], order[1:]
        gap, error = balls.differences(before, after)
        close, doubtful = ~(gap > error), np.zeros(n, bool)
        doubtful[before[close]] = doubtful[after[close]] = True
        places = (doubtful & ~known).nonzero()[0]
        if not len(places):
            break
        if len(places) > budget:
            raise TooVague
        for place in places.tolist():
            value = value_at(place)
            worked_out[place] = tightest(value.numerator, value.denominator), value
        balls.put(places, (worked_out[place][0] for place in places.tolist()))
        known[places], tie_breaks[list(worked_out)] = True, _tie_breaks(list(worked_out.values()))
    steps = [key[before] != key[after] for key in (high, low, tie_breaks)]
    return ranks_from(order, steps[0] | steps[1] | steps[2])


def ranks_from(order: Indices, steps: Mask | list[bool]) -> Indices:
    """Ranks that rise along this order wherever there is a step to the next."""
    ranks = np.zeros(len(order), np.int64)
    ranks[order[1:]] = np.asarray(steps).cumsum()
    return ranks


def _tie_breaks(numbers: list[tuple[Ball, Ratio]]) -> Indices:
    """Integers that order numbers of one `high + low`, with 0 for that sum itself."""
    keys = [(high, low, compared(value)) for (high, low, _), value in numbers]
    order = sorted(range(len(keys)), key=keys.__getitem__)
    ranks = ranks_from(np.array(order), [keys[a] != keys[b] for a, b in pairwise(order)])
    sides = np.sign([excess for (_, _, excess), _ in numbers]).astype(np.int64)
    return np.where(sides, ranks + sides * len(ranks), 0)
