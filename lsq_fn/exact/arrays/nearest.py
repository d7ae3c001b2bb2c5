"""The one rounding, for an exact column: each entry becomes the nearest float, with ties to even.

Dividing long integers is slow, so the quotient is first found to about 100 bits, with a bound on its error
(Ziv, 1991). The true value then lies in a tiny interval, and each entry is decided in one of three ways.

1. Both ends of the interval round to the same float. Rounding keeps order, so the true value, which is
   between them, rounds to that float too. This decides nearly every entry.

2. The ends round to different floats. The interval is far narrower than the step from one float to the
   next, so the two are neighbours, and the interval holds their midpoint. No precision could tell a value
   on the midpoint (a tie) from one just beside it. But a ratio of small integers cannot be just beside it:
   `_can_prove_tie` shows that it is either on the midpoint or well outside the interval. So it is a tie.
   To round it, add the two floats and halve the result. Their true sum is twice the midpoint, so it is a tie
   too. Float addition rounds that to even, and halving is exact.

3. Whatever is left is computed as a `Ratio`, and rounded by `rounded`, with no approximation at all. That
   is a near tie of large integers, a near tie of a root, or a result that is subnormal.

Floats just above 2⁵³ are 2 apart, so these are both ties, and go to the neighbour that is a multiple of 4:

>>> from lsq_fn.exact.arrays import quotient
>>> nearest(quotient(np.array([1, 3])) + 2**53) - 2**53
array([0., 4.])
"""

import numpy as np

from lsq_fn.exact.arrays.approximate import MAX_FLOAT_LIMBS
from lsq_fn.exact.arrays.limbs import LIMB_BITS
from lsq_fn.exact.arrays.machine import Array, Floats, Mask, times_power_of_two
from lsq_fn.exact.arrays.quotient import Approximation, Quotient
from lsq_fn.exact.scalars import Ratio, Root, rounded

SMALLEST_NORMAL = 2.0**-1022
MIDPOINT_BITS = 54  # a float has 53 bits, and the midpoint of two floats has one more
TIE_MARGIN = 8  # it must exceed 3; see `_can_prove_tie`

# A nonzero mantissa is at least about 2^-(LIMB_BITS · MAX_FLOAT_LIMBS), as no denominator is larger.
# With this exponent or a higher one, the result is at least about 2⁻¹⁰⁰⁰, and so is not subnormal.
LEAST_SAFE_EXPONENT = LIMB_BITS * MAX_FLOAT_LIMBS - 1000


def nearest(value: Ratio | Quotient | Root[Ratio] | Root[Quotient]) -> Floats | float:
    """The nearest float to a number, or to each entry of a column. It is NaN for 0/0, and never -0.0."""
    if isinstance(value, Quotient):
        return _nearest_column(value, take_root=False)
    if isinstance(value, Root) and isinstance(value.square, Quotient):
        sizes = _nearest_column(value.square, take_root=True)
        if isinstance(value.sign_of, Quotient):
            return np.where(value.sign_of.is_negative(), 0.0 - sizes, sizes)  # 0.0 - 0.0 is not -0.0
        return sizes
    return rounded(value)


@np.errstate(all="ignore")
def _nearest_column(value: Quotient, take_root: bool) -> Floats:
    """The nearest float to each entry, or to its square root. The steps are numbered as above."""
    if value.is_degenerate:
        return np.array([rounded(value.scale)])
    approximation = value.approximation()
    divided = approximation.divided()  # mantissa · 2^exponent, so that no size overflows before the end
    mantissa, exponent = divided.root() if take_root else divided

    # Step 1. Scaling by a power of two is exact, unless the result is subnormal and so is rounded again.
    inner_end, outer_end = mantissa.rounded_ends()
    floats = times_power_of_two(inner_end, exponent)
    undecided = inner_end != outer_end
    if np.min(exponent) < LEAST_SAFE_EXPONENT:
        undecided |= (abs(floats) <= SMALLEST_NORMAL) & (inner_end != 0)

    if undecided.any():
        # Step 2. Where the two ends are equal, their mean is the same float as before.
        floats = times_power_of_two(inner_end + outer_end, exponent - 1)
        if not take_root:
            is_tie = _can_prove_tie(approximation, mantissa.error) & (abs(floats) > SMALLEST_NORMAL)
            undecided &= ~is_tie

        # A zero denominator made both ends NaN. Float division gives the right infinity, or NaN for 0/0.
        has_zero_denominator = np.equal(approximation.denominator.mantissa.high, 0)
        floats = np.where(has_zero_denominator, approximation.numerator.mantissa.high / 0.0, floats)
        undecided &= ~has_zero_denominator

        # Step 3.
        entries = value.entries(undecided)
        floats[undecided] = [rounded(Root(entry) if take_root else entry) for entry in entries]

    floats += 0.0  # turns -0.0 into 0.0
    return floats


def _can_prove_tie(approximation: Approximation, error: Array | float) -> Mask:
    """Where the integers p and q are so small that if p/q's interval holds a midpoint, p/q is that midpoint.

    Signs do not matter, so let p and q be positive. A midpoint of two floats is m · 2ᵏ, for an integer m
    below 2⁵⁴. Suppose that it is in the interval, and that p/q is not on it. Two unequal integers differ by
    at least 1, which puts a floor under their distance, relative to their size:

        if k ≥ 0, compare p with q·m·2ᵏ:       the relative distance is at least 1 / p
        if k < 0, compare p·2⁻ᵏ with q·m:      the relative distance is at least 1 / (q · 2⁵⁴)

    So it is at least 1 / size, where size is the larger of p and q · 2⁵⁴. (The first line is relative to
    p/q, and the second to the midpoint. Within the interval those agree to about 100 bits.)

    There is also a ceiling. p/q is within the relative `error` of its approximation, and the interval
    reaches 2 · error to each side of that. So the midpoint is within 3 · error of p/q.

    If 1 / size > 3 · error, the floor is above the ceiling, and the supposition is false. The test has 8 in
    place of 3, which leaves ample room for p, q and the test itself being rounded.
    """
    p, q, _ = approximation  # a power of two moves the value and the midpoints alike
    size = np.maximum(
        abs(times_power_of_two(p.mantissa.high, p.exponent)),
        abs(times_power_of_two(q.mantissa.high, q.exponent + MIDPOINT_BITS)),
    )
    is_small: Mask = size < 1 / (TIE_MARGIN * error)
    return is_small
