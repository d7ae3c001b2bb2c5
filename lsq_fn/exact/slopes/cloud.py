"""Distinct points: their order at a slope, and the ranked slopes of some listed pairs."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import numpy as np

from lsq_fn.exact.arrays import Floats, Mask
from lsq_fn.exact.scalars import Ratio, fraction
from lsq_fn.exact.slopes.axis import Axis
from lsq_fn.exact.slopes.balls import ROUNDING, UNDERFLOW, Balls, combination, rough_heights
from lsq_fn.exact.slopes.inversions import Indices
from lsq_fn.exact.slopes.ranking import TooVague, candidates, ranks_of
from lsq_fn.exact.slopes.ratios import minus, normalized, sorted_at

FEW = 24  # working out this many numbers exactly takes as long as a finer pass in floats
BLOCK = 8192  # pairs whose temporary arrays stay in the cache


class Cloud(NamedTuple):
    """Points by number. A point's height is y - slope · x. In a pair (i, j), point i has the smaller x."""

    x: Axis
    y: Axis

    def take(self, points: Indices) -> "Cloud":
        return Cloud(self.x.take(points), self.y.take(points))

    def only(self, *lists: Indices) -> tuple["Cloud", Sequence[Indices]]:
        """A cloud of just the listed points, unless the lists are long; and the lists renumbered."""
        if len(lists[0]) > len(self.x.values):
            return self, lists
        used = np.zeros(len(self.x.values), bool)
        used[np.concatenate(lists)] = True
        numbers = used.cumsum() - 1
        return self.take(used.nonzero()[0]), [numbers[points] for points in lists]

    def slope(self, i: int, j: int) -> Ratio:
        return minus(self.y.value_at(j), self.y.value_at(i)) / minus(self.x.value_at(j), self.x.value_at(i))

    def height(self, slope: Ratio, point: int) -> Ratio:
        return minus(self.y.value_at(point), self.x.value_at(point) * slope)

    def fine_heights(self, slope: Ratio) -> tuple[Balls, Indices]:
        """The heights on some scale, and for each how many distinct ones are below it."""
        # Floats can prove ties once the denominator is cleared, or failing that, that of a close fraction.
        run = fraction(normalized(slope)[0]).limit_denominator(2**80).denominator
        stretch = Ratio(run, 1 << run.bit_length() - 1)
        heights = combination((stretch, self.y.balls), (-slope * stretch, self.x.balls))
        return heights, ranks_of(heights, lambda point: self.height(slope, point) * stretch)

    def height_ranks(self, slope: Ratio) -> Indices:
        """For each point, how many distinct heights are below its own."""
        with suppress(TooVague):
            rough = rough_heights(self.x.balls, self.y.balls, slope)
            return ranks_of(rough, partial(self.height, slope), budget=FEW + len(self.x.values) // 100)
        return self.fine_heights(slope)[1]

    def heights_at(self, ranks: list[int], slope: Ratio, points: Indices) -> list[Ratio]:
        """What stands at these ascending ranks when the heights of these points are sorted."""
        centre, _, error = rough_heights(self.x.balls, self.y.balls, slope)
        lower, upper = np.fmax(centre - error, -np.inf), np.fmin(centre + error, np.inf)  # for NaN
        ranks, kept = candidates(ranks, lower[points], upper[points])
        if len(kept) <= FEW:
            return sorted_at(ranks, map(partial(self.height, slope), points[kept].tolist()))
        cloud, (points,) = self.only(points[kept])
        order = cloud.fine_heights(slope)[1][points].argsort()
        return [cloud.height(slope, point) for point in points[order[ranks]]]

    def slopes_at(self, ranks: list[int], i: Indices, j: Indices) -> list[Ratio]:
        """What stands at these ascending ranks when the slopes from i to j are sorted."""
        if not (self.x.is_plain and self.y.is_plain):
            return self.select(ranks, i, j, *slope_bounds(self.x.balls, self.y.balls, i, j))
        slopes = self.y.differences(i, j) / self.x.differences(i, j)  # five roundings
        slopes.clip(-(2.0**1023), 2.0**1023, out=slopes)
        error = abs(slopes) * ROUNDING + UNDERFLOW
        return self.select(ranks, i, j, slopes - error, np.add(slopes, error, out=error))

    def select(self, ranks: list[int], i: Indices, j: Indices, lower: Floats, upper: Floats) -> list[Ratio]:
        """`slopes_at`, given bounds on the slopes, which usually rule out all but a few pairs."""
        ranks, kept = candidates(ranks, lower, upper)
        i, j = i[kept], j[kept]
        if len(kept) <= FEW:
            return sorted_at(ranks, map(self.slope, i.tolist(), j.tolist()))
        if len(kept) <= 2 * (ranks[-1] - ranks[0]):  # it is the distance between the ranks that keeps so many
            return [self.select([rank], i, j, lower[kept], upper[kept])[0] for rank in ranks]
        cloud, (i, j) = self.only(i, j)
        return cloud.quickselect(ranks, i, j)

    def quickselect(self, ranks: list[int], i: Indices, j: Indices) -> list[Ratio]:
        """`slopes_at` for slopes that are close together: split them at one, and measure the rest from it."""
        chosen = hash((len(i),)) % len(i)  # as good as random
        pivot = self.slope(i[chosen], j[chosen])
        heights, levels = self.fine_heights(pivot)
        climb = levels[j] - levels[i]
        start, stop = int(np.count_nonzero(climb < 0)), int(np.count_nonzero(climb <= 0))

        def among(side: Mask, ranks: list[int]) -> list[Ratio]:
            if not ranks:
                return []
            a, b = i.compress(side), j.compress(side)
            return self.select(ranks, a, b, *slope_bounds(self.x.balls, heights, a, b))

        return [
            *among(climb < 0, [rank for rank in ranks if rank < start]),
            *[pivot for rank in ranks if start <= rank < stop],
            *among(climb > 0, [rank - stop for rank in ranks if stop <= rank]),
        ]


def slope_bounds(x: Balls, y: Balls, i: Indices, j: Indices) -> tuple[Floats, Floats]:
    """Bounds on the slopes, on a scale like a logarithm's, where nothing overflows and only 0 is 0."""
    bounds = np.empty((2, len(i)))
    for start in range(0, len(i), BLOCK):
        block = slice(start, start + BLOCK)
        (rise, rise_error), (run, run_error) = (v.differences(i[block], j[block]) for v in (y, x))
        size, doubt = abs(rise), run_error / abs(run) + ROUNDING
        error = 2 * (rise_error + size * doubt) + np.minimum(size, UNDERFLOW)
        divisor, shift = np.frexp(run)
        for bound, side in zip(bounds, (-1, 1), strict=True):
            mantissa, exponent = np.frexp((rise + side * error) / divisor)
            scaled = np.sign(mantissa) * (exponent - shift + 4096) + 2 * mantissa
            bound[block] = np.where((doubt < 0.25) & np.isfinite(scaled), scaled, side * np.inf)
    return bounds[0], bounds[1]
