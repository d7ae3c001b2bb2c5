"""From a column of long integers to their leading 100 bits."""

import numpy as np

from lsq_fn.exact.arrays.bounded import STEP, Bounded
from lsq_fn.exact.arrays.error_free import fast_two_sum
from lsq_fn.exact.arrays.limbs import LIMB_BITS, Limbs, with_carries_made
from lsq_fn.exact.arrays.machine import Array, Floats
from lsq_fn.exact.arrays.scaled import Scaled

MAX_FLOAT_LIMBS = 34  # 884 bits, which is within the `SAFE_SIZE` of a `Bounded`
LEADING_LIMBS = 6  # the top one may be only 1, so the limbs below these hold under 2^-(5 · 26) of the integer


def approximate(integers: Limbs) -> Scaled:
    """The integers, with a relative error of at most `STEP`. So a zero gives 0, and every sign is right.

    >>> mantissa, exponent = approximate(Limbs(np.array([[1], [0], [0], [1]])))  # 1 + 2⁷⁸
    >>> np.log2(mantissa.high), mantissa.low, exponent
    (array([78.]), array([1.]), 0)
    """
    digits = integers.carried().digits
    if len(digits) <= MAX_FLOAT_LIMBS:
        return Scaled(_sum_of_digits(digits), 0)
    leading, bits_dropped = _leading_digits(digits)
    return Scaled(_sum_of_digits(leading), bits_dropped)


def _sum_of_digits(digits: Array) -> Bounded:
    """Each pair of limbs is exactly a float. These are added from the top down, and the errors kept in `low`.

    The sum so far is a multiple of the next pair's unit, as `fast_two_sum` needs. While the pairs cancel, as
    they do in a small negative number, the sum is short and so is exact. Once it is too long for a float,
    the pairs to come total about u = 2⁻⁵³ of it at most, so nothing cancels any more. Only the additions to
    `low` are rounded. The next two cost up to 2 u² each, and the pairs after those are too small to count.
    """
    pairs = [_pair_as_float(digits, k) for k in reversed(range(0, len(digits), 2))]
    if len(pairs) == 1:
        return Bounded(pairs[0], 0.0, STEP)
    high, low = fast_two_sum(pairs[0], pairs[1])
    if len(pairs) > 2:
        for pair in pairs[2:]:
            high, error = fast_two_sum(high, pair)
            low += error
        high, low = fast_two_sum(high, low)
    return Bounded(high, low, STEP)


def _pair_as_float(digits: Array, k: int) -> Floats:
    """The value of limb k, and of limb k + 1 if there is one."""
    pair = digits[k]
    if k + 1 < len(digits):
        pair = digits[k + 1] << LIMB_BITS
        pair += digits[k]
    floats: Floats = pair.astype(np.float64)
    if k > 0:
        floats *= 2.0 ** (LIMB_BITS * k)
    return floats


def _leading_digits(digits: Array) -> tuple[Array, Array]:
    """Each integer's own highest digits, and how many bits lie below them."""
    # A small negative integer has digits all the way to the top row, so work on the absolute values.
    digits = with_carries_made(digits).digits
    signs = np.where(digits[-1] < 0, -1, 1)
    sizes = with_carries_made(digits * signs).digits
    sizes = np.pad(sizes, ((0, LEADING_LIMBS), (0, 0)))  # so that there are always enough rows to take

    leading_zeros = (sizes[::-1] != 0).argmax(axis=0)
    lowest_row = np.maximum(len(sizes) - leading_zeros - LEADING_LIMBS, 0)
    rows = lowest_row + np.arange(LEADING_LIMBS)[:, np.newaxis]
    return np.take_along_axis(sizes, rows, axis=0) * signs, LIMB_BITS * lowest_row
