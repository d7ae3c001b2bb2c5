"""The slopes at given ranks, among pairs of points that are few enough to list.

Floats put bounds on every slope, and those usually rule out all but a few pairs, which are then computed
exactly. If many are left, their slopes agree to about 15 digits, as on nearly collinear points. Then one of
them is subtracted from all, which brings their next digits to the front, and the same is tried again.

>>> from lsq_fn.exact.slopes.coordinate import coordinate_of
>>> points = Points(coordinate_of(np.array([0, 1, 3])), coordinate_of(np.array([0, 2, 1])))
>>> slopes_at([1], points, Pairs(left=np.array([0, 0, 1]), right=np.array([1, 2, 2])))
[Ratio(1, 3)]
"""

from typing import NamedTuple

import numpy as np

from lsq_fn.exact.arrays import Floats, Indices, Mask
from lsq_fn.exact.scalars import Ratio
from lsq_fn.exact.slopes.enclosure import ROUNDING, UNDERFLOW, Enclosures
from lsq_fn.exact.slopes.points import FEW, Points
from lsq_fn.exact.slopes.ranking import candidates
from lsq_fn.exact.slopes.without_gcd import sorted_at

BLOCK_SIZE = 8192  # pairs whose temporary arrays fit a core's cache
MAX_SLOPE = 2.0**1023  # its bounds do not overflow
MAX_RUN_ERROR = 0.25  # relative; see `slope_bounds`
EXPONENT_BIAS = 4096  # a quotient of two floats has an exponent above -2100, and this makes that positive


class Pairs(NamedTuple):
    """Pairs of points, by index. In each, the left point has the smaller x."""

    left: Indices
    right: Indices

    def take(self, places: Indices | slice) -> "Pairs":
        return Pairs(self.left[places], self.right[places])


class Bounds(NamedTuple):
    """Bounds on some slopes, on any one scale that keeps their order."""

    lower: Floats
    upper: Floats


def slopes_at(ranks: list[int], points: Points, pairs: Pairs) -> list[Ratio]:
    """What stands at these ascending ranks when the slopes of the pairs are sorted."""
    if points.x.subtracts_well and points.y.subtracts_well:
        bounds = _quick_slope_bounds(points, pairs)
    else:
        bounds = slope_bounds(points.x.enclosures, points.y.enclosures, pairs)
    return _select(ranks, points, pairs, bounds)


def _select(ranks: list[int], points: Points, pairs: Pairs, bounds: Bounds) -> list[Ratio]:
    """`slopes_at`, given bounds on the slopes."""
    ranks, kept = candidates(ranks, bounds.lower, bounds.upper)
    pairs = pairs.take(kept)
    if len(kept) <= FEW:
        return sorted_at(ranks, map(points.slope, pairs.left.tolist(), pairs.right.tolist()))
    most_lie_between_the_ranks = len(kept) <= 2 * (ranks[-1] - ranks[0])
    if most_lie_between_the_ranks:  # so the bounds will rule them out for one rank at a time
        bounds = Bounds(bounds.lower[kept], bounds.upper[kept])
        return [_select([rank], points, pairs, bounds)[0] for rank in ranks]
    points, (left, right) = points.only(pairs.left, pairs.right)
    return _quickselect(ranks, points, Pairs(left, right))


def _quickselect(ranks: list[int], points: Points, pairs: Pairs) -> list[Ratio]:
    """`slopes_at` for slopes that are close together: split them at one, and measure the rest from it.

    With the intercepts at the pivot in place of y, each pair's slope becomes its distance from the pivot,
    times a positive constant. The pivot's own pair is in neither side, so the recursion ends.
    """
    count = len(pairs.left)
    chosen = hash((count,)) % count  # as good as random, and the same in every run
    pivot = points.slope(pairs.left.item(chosen), pairs.right.item(chosen))
    intercepts, intercept_ranks = points.fine_intercepts(pivot)
    climb = intercept_ranks[pairs.right] - intercept_ranks[pairs.left]
    is_below = climb < 0
    is_above = climb > 0
    first_equal = int(np.count_nonzero(is_below))
    first_above = count - int(np.count_nonzero(is_above))

    def among(is_in_side: Mask, ranks_in_side: list[int]) -> list[Ratio]:
        if not ranks_in_side:
            return []
        side = pairs.take(is_in_side.nonzero()[0])
        return _select(ranks_in_side, points, side, slope_bounds(points.x.enclosures, intercepts, side))

    below = among(is_below, [rank for rank in ranks if rank < first_equal])
    equal = [pivot for rank in ranks if first_equal <= rank < first_above]
    above = among(is_above, [rank - first_above for rank in ranks if rank >= first_above])
    return below + equal + above


def _quick_slope_bounds(points: Points, pairs: Pairs) -> Bounds:
    """Bounds on the slopes, for coordinates that subtract well.

    A slope is rounded five times: twice in each difference, and once in the division. `ROUNDING` covers that.
    """
    slopes = points.y.differences(pairs.left, pairs.right)
    slopes /= points.x.differences(pairs.left, pairs.right)
    slopes.clip(-MAX_SLOPE, MAX_SLOPE, out=slopes)  # clipping keeps the order
    error = abs(slopes)
    error *= ROUNDING
    error += UNDERFLOW
    return Bounds(slopes - error, np.add(slopes, error, out=error))


def slope_bounds(x: Enclosures, y: Enclosures, pairs: Pairs) -> Bounds:
    """Bounds on the slopes for any enclosures, on the scale of `_log_like_quotient`.

    Let the rise be wrong by at most e, and the run by at most a fraction d of itself. Then the true slope is
    (rise + Δ) / run, where |Δ| ≤ (e + |rise| · d) / (1 - d). While d is under 1/4, a factor of 2 more than
    covers the 1 / (1 - d). A pair with a larger d gets no bounds.
    """
    bounds = Bounds(np.empty(len(pairs.left)), np.empty(len(pairs.left)))
    for start in range(0, len(pairs.left), BLOCK_SIZE):
        block = slice(start, start + BLOCK_SIZE)
        left, right = pairs.take(block)
        rise, rise_error = y.differences(left, right)
        run, run_error = x.differences(left, right)
        rise_size = abs(rise)
        relative_run_error = run_error / abs(run) + ROUNDING  # with the roundings that are still to come
        # The last term is for underflow. It leaves an exact rise of 0 with no error.
        reach = 2 * (rise_error + rise_size * relative_run_error) + np.minimum(rise_size, UNDERFLOW)
        is_run_known = relative_run_error < MAX_RUN_ERROR

        lower = _log_like_quotient(rise - reach, run)
        upper = _log_like_quotient(rise + reach, run)
        bounds.lower[block] = np.where(is_run_known & np.isfinite(lower), lower, -np.inf)
        bounds.upper[block] = np.where(is_run_known & np.isfinite(upper), upper, np.inf)
    return bounds


def _log_like_quotient(dividend: Floats, divisor: Floats) -> Floats:
    """The quotient on a scale that keeps order, but on which nothing overflows and only 0 is 0.

    ±m · 2^e, with m from 1/2 up to 1, becomes ±(e + EXPONENT_BIAS + 2m). As m runs up to 1, that runs up to
    where the next exponent starts.
    """
    divisor_mantissa, divisor_exponent = np.frexp(divisor)
    mantissa, exponent = np.frexp(dividend / divisor_mantissa)
    on_scale: Floats = np.sign(mantissa) * (exponent - divisor_exponent + EXPONENT_BIAS) + 2 * mantissa
    return on_scale
