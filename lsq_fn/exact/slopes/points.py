"""`Points`, and their order along a slope.

Draw a line of slope t through each point. The point's *intercept* at t is that line's, y - t · x. For two
points, the one on the right has the higher intercept just when the slope between them is above t. So
comparing every pair's slope with t comes down to sorting n intercepts.

>>> from lsq_fn.exact.slopes.coordinate import coordinate_of
>>> points = Points(coordinate_of(np.array([0, 1, 3])), coordinate_of(np.array([0, 2, 1])))
>>> points.intercept_ranks(Ratio(1, 3))  # the first and the last point lie on one such line
array([0, 1, 0])
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from lsq_fn.exact.arrays import Indices
from lsq_fn.exact.scalars import Ratio, fraction
from lsq_fn.exact.slopes.coordinate import MAX_MULTIPLIER, Coordinate
from lsq_fn.exact.slopes.enclosure import Enclosures, linear_combination, rough_intercepts
from lsq_fn.exact.slopes.ranking import OverBudget, candidates, dense_ranks
from lsq_fn.exact.slopes.without_gcd import mantissa_and_exponent, minus, sorted_at

FEW = 24  # computing this many numbers exactly takes as long as the fixed cost of a finer pass in floats
POINTS_PER_EXACT = 100  # and each one more takes as long as that pass spends on this many points


class Points(NamedTuple):
    """Distinct points, each known by its index."""

    x: Coordinate
    y: Coordinate

    @property
    def size(self) -> int:
        return len(self.x.values)

    def take(self, indices: Indices) -> "Points":
        return Points(self.x.take(indices), self.y.take(indices))

    def only(self, *index_lists: Indices) -> tuple["Points", Sequence[Indices]]:
        """Just the points that are listed, and the lists with their new indices. This only saves time."""
        if len(index_lists[0]) > self.size:  # so long that few points would go
            return self, index_lists
        is_listed = np.zeros(self.size, bool)
        is_listed[np.concatenate(index_lists)] = True
        new_index = is_listed.cumsum() - 1
        return self.take(is_listed.nonzero()[0]), [new_index[indices] for indices in index_lists]

    def slope(self, i: int, j: int) -> Ratio:
        rise = minus(self.y.value_at(j), self.y.value_at(i))
        run = minus(self.x.value_at(j), self.x.value_at(i))
        return rise / run

    def intercept(self, slope: Ratio, index: int) -> Ratio:
        return minus(self.y.value_at(index), self.x.value_at(index) * slope)

    def intercept_ranks(self, slope: Ratio) -> Indices:
        """For each point, how many distinct intercepts are below its own."""
        rough = rough_intercepts(self.x.enclosures, self.y.enclosures, slope)
        budget = FEW + self.size // POINTS_PER_EXACT
        try:
            return dense_ranks(rough, partial(self.intercept, slope), budget)
        except OverBudget:
            _, ranks = self.fine_intercepts(slope)
            return ranks

    def fine_intercepts(self, slope: Ratio) -> tuple[Enclosures, Indices]:
        """The intercepts to about 106 bits, times one factor from 1 to 2; and their dense ranks.

        Floats cannot hold y - x/3, so they could not prove that two of those tie. But they can hold 3y - x.
        So the factor is the slope's denominator, less its exponent. If that is too long, the denominator of
        a close fraction is the next best thing: points that nearly share a line then cancel exactly.
        """
        mantissa, _ = mantissa_and_exponent(slope)
        denominator = fraction(mantissa).limit_denominator(MAX_MULTIPLIER).denominator
        factor, _ = mantissa_and_exponent(Ratio(denominator, 1))
        intercepts = linear_combination((factor, self.y.enclosures), (-slope * factor, self.x.enclosures))
        return intercepts, dense_ranks(intercepts, lambda index: self.intercept(slope, index) * factor)

    def intercepts_at(self, ranks: list[int], slope: Ratio, indices: Indices) -> list[Ratio]:
        """What stands at these ascending ranks when the intercepts of the listed points are sorted."""
        rough, _, error = rough_intercepts(self.x.enclosures, self.y.enclosures, slope)
        # After an overflow a bound may be NaN, which fmax and fmin turn into no bound at all.
        lower = np.fmax(rough - error, -np.inf)
        upper = np.fmin(rough + error, np.inf)
        ranks, kept = candidates(ranks, lower[indices], upper[indices])
        indices = indices[kept]
        if len(indices) <= FEW:
            return sorted_at(ranks, map(partial(self.intercept, slope), indices.tolist()))
        points, (indices,) = self.only(indices)
        _, intercept_ranks = points.fine_intercepts(slope)
        ascending = indices[intercept_ranks[indices].argsort()]
        return [points.intercept(slope, index) for index in ascending[ranks].tolist()]
