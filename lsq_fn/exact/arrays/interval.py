"""The two bounds middle ± multiple · √square, for exact columns of any size.

A root is not a quotient, so these cannot be computed exactly and then rounded. But each of the three columns
is known to about 100 bits. Measured in units of its own half-width, every interval is of a size that
`Bounded` can handle, even one around 1e-200, whose square no float can hold.

>>> from lsq_fn.exact.arrays import quotient
>>> tiny = quotient(np.array([1e-200]))
>>> nearest_bounds(EitherSide(5 * tiny, tiny / tiny, 9 * tiny * tiny))
RoundedBounds(lower=array([2.e-200]), upper=array([8.e-200]), undecided=array([False]))
"""

from typing import NamedTuple

import numpy as np

from lsq_fn.exact.arrays.bounded import Bounded
from lsq_fn.exact.arrays.machine import Array, Floats, Mask, times_power_of_two
from lsq_fn.exact.arrays.nearest import SMALLEST_NORMAL, nearest
from lsq_fn.exact.arrays.quotient import Quotient, as_quotient
from lsq_fn.exact.arrays.scaled import Scaled
from lsq_fn.exact.scalars import EitherSide


class RoundedBounds(NamedTuple):
    """The nearest floats, except where `undecided`: there a bound is near a tie or near zero."""

    lower: Floats
    upper: Floats
    undecided: Mask


@np.errstate(all="ignore")  # the mantissas are within `SAFE_SIZE`, or are NaN
def nearest_bounds(interval: EitherSide[Quotient]) -> RoundedBounds:
    """The bounds of intervals whose three parts are finite."""
    multiple = as_quotient(interval.multiple).scaled().normalized()
    root = as_quotient(interval.square).scaled().normalized().root()
    half_width, unit_exponent = multiple.times(root)
    mantissa, exponent = as_quotient(interval.middle).scaled()
    middle = Scaled(mantissa, exponent - unit_exponent).unscaled()

    lower, is_lower_decided = _rounded(middle - half_width, unit_exponent)
    upper, is_upper_decided = _rounded(middle + half_width, unit_exponent)
    is_decided = is_lower_decided & is_upper_decided

    # A perfect line has intervals of no width. Those need no root, so even their zeros and ties are decided.
    has_no_width = np.equal(half_width.high, 0)
    if has_no_width.any():
        exact_middle = nearest(interval.middle)
        lower = np.where(has_no_width, exact_middle, lower)
        upper = np.where(has_no_width, exact_middle, upper)
    return RoundedBounds(lower, upper, ~(is_decided | has_no_width))


def _rounded(mantissa: Bounded, exponent: Array | int) -> tuple[Floats, Mask]:
    """mantissa · 2^exponent, and where that is surely the nearest float. A subnormal one is rounded twice."""
    inner_end, outer_end = mantissa.rounded_ends()
    floats = times_power_of_two(inner_end, exponent)
    return floats, (inner_end == outer_end) & (abs(floats) > SMALLEST_NORMAL)
