"""Sort or select numbers exactly, while computing few of them exactly."""

from collections.abc import Callable
from itertools import pairwise
from math import inf
from typing import NamedTuple

import numpy as np

from lsq_fn.exact.arrays import Array, Floats, Indices, Mask
from lsq_fn.exact.scalars import Ratio
from lsq_fn.exact.slopes.enclosure import Enclosure, Enclosures, enclose
from lsq_fn.exact.slopes.without_gcd import exact_order


class OverBudget(Exception):
    """More numbers are undecided than the caller would compute exactly."""


class _Computed(NamedTuple):
    value: Ratio
    enclosure: Enclosure


def candidates(ranks: list[int], lower: Floats, upper: Floats) -> tuple[list[int], Indices]:
    """Keep the numbers that may stand at these ascending ranks: the ranks among those, and their places.

    The k-th smallest number is at least the k-th smallest lower bound. So a number whose upper bound is
    below that comes before rank k, and need only be counted. The same holds on the other side. Only strict
    comparisons rule a number out, so the bounds may be rounded, or on any scale that keeps their order.

    >>> candidates([1], lower=np.array([0.0, 4.0, 5.0, 9.0]), upper=np.array([1.0, 6.0, 7.0, 9.0]))
    ([0], array([1, 2]))
    """
    first, last = ranks[0], ranks[-1]
    not_below = upper >= np.partition(lower, first)[first]
    not_above = lower <= np.partition(upper, last)[last]
    below = len(lower) - int(np.count_nonzero(not_below))
    return [rank - below for rank in ranks], (not_below & not_above).nonzero()[0]


def dense_ranks(numbers: Enclosures, value_at: Callable[[int], Ratio], budget: float = inf) -> Indices:
    """For each number, how many distinct ones are smaller. This tightens some of the enclosures in place.

    An order is right if each number is rightly placed against the next. That is so if their enclosures do
    not overlap. It is also so if both are *settled*, meaning that `high` is the float nearest to the number
    and `low` the float nearest to the rest: rounding keeps order, and `_tie_breaks` orders those that round
    alike. So sort, settle the neighbours that overlap by computing them exactly, and repeat until none is
    left. Raises `OverBudget` if one round would compute more than `budget` numbers.
    """
    high, low, error = numbers
    count = len(high)
    is_settled = error == 0
    tie_breaks = np.zeros(count, np.intp)
    computed: dict[int, _Computed] = {}

    # The sort in the loop is slow on shuffled numbers, so start from an order that is nearly right.
    # Where the highs are close together, taking one of them away lets the lows count too.
    any_high = high[count // 2] if count else 0.0
    order = (high - any_high + low).argsort()
    while True:
        high_then_low = high + 1j * low  # complex numbers sort by one part and then the other
        order = order[np.lexsort((tie_breaks[order], high_then_low[order]))]
        places = (_overlaps_a_neighbour(numbers, order) & ~is_settled).nonzero()[0]
        if len(places) == 0:
            break
        if len(places) > budget:
            raise OverBudget
        for place in places.tolist():
            value = value_at(place)
            computed[place] = _Computed(value, enclose(value.numerator, value.denominator))
        numbers.put(places, (computed[place].enclosure for place in places.tolist()))
        is_settled[places] = True
        tie_breaks[list(computed)] = _tie_breaks(list(computed.values()))

    return ranks_along(order, changes(high[order]) | changes(low[order]) | changes(tie_breaks[order]))


def changes(values: Array) -> Mask:
    """For each value after the first, whether it differs from the one before."""
    differs: Mask = values[1:] != values[:-1]
    return differs


def ranks_along(order: Indices, rises: Mask) -> Indices:
    """Each number's dense rank, given their ascending order, and where in that order they rise.

    >>> ranks_along(np.array([2, 0, 1]), np.array([True, False]))
    array([1, 1, 0])
    """
    ranks = np.zeros(len(order), np.intp)
    ranks[order[1:]] = rises.cumsum()
    return ranks


def _overlaps_a_neighbour(numbers: Enclosures, order: Indices) -> Mask:
    before, after = order[:-1], order[1:]
    distance, error = numbers.differences(before, after)
    may_overlap = ~(distance > error)  # true for NaN too
    overlaps = np.zeros(len(order), bool)
    overlaps[before[may_overlap]] = True
    overlaps[after[may_overlap]] = True
    return overlaps


def _tie_breaks(numbers: list[_Computed]) -> Indices:
    """Integers that order the numbers that share one `high + low`.

    A number that is exactly that sum may never have been computed, and has a tie break of 0. So those below
    their sum get negative ones, and those above it positive ones.
    """
    keys = [(high, low, exact_order(value)) for value, (high, low, _) in numbers]
    order = sorted(range(len(keys)), key=keys.__getitem__)
    rises = np.array([keys[a] != keys[b] for a, b in pairwise(order)], bool)
    ranks = ranks_along(np.array(order), rises)
    sides = np.sign([signed_error for _, (_, _, signed_error) in numbers]).astype(np.intp)
    return np.where(sides == 0, 0, ranks + sides * len(ranks))
