"""The sums of arrays, by the fastest exact method for each row. All three give the same sums.

- Slices take nearly every row of ordinary data. They leave over the numbers that are tiny beside the largest.
- Bins take machine numbers of any size, but are several times slower.
- The definition, in Python integers, takes Decimals and Fractions, and rows too few to be worth using NumPy.
"""

from collections.abc import Callable
from functools import lru_cache
from operator import add, mul

import numpy as np

from lsq_fn.exact.arrays import Array
from lsq_fn.exact.scalars import Ratio, power_of_two
from lsq_fn.exact.sums.definition import Sums, scale_of_sums, sums_by_definition
from lsq_fn.exact.sums.kernel import bins
from lsq_fn.exact.sums.kernel.products import EXACT_LIMIT, totals
from lsq_fn.exact.sums.kernel.slices import Sliced, shift_of, sliced_products
from lsq_fn.exact.sums.observations import Observations

# Measured: with fewer rows than each of these, the simpler method is faster.
MIN_SLICED = 20
MIN_BINNED = 150
MIN_GUESSED = 2**14

SAMPLE_SIZE = 256  # the rows from which a scale is guessed
MAX_SLICED = 2**18  # at once: see products.py for why its int64 totals allow this many
MAX_BY_DEFINITION = 300  # rows that share a denominator, so that one extreme number lengthens few integers


def sums_of(observations: Observations[Array]) -> Sums[Ratio]:
    """The exact sums of finite observations. A NaN or an infinity raises `ValueError` or `OverflowError`.

    Callers rely on that, and do not look for such numbers first. Bins and the definition raise when they meet
    one, and it always reaches them:

    - If the scale comes from the whole column, `shift_of` finds none, and nothing is sliced.
    - If the scale is guessed, a NaN is not whole, so its row is left over. An infinity does look whole. But
      unless its row is left over too, it makes a product NaN, which fails the check in `_by_guessed_scale`.

    >>> sums_of(Observations(np.arange(100), np.full(100, 0.5))).xy == 2475
    True
    """
    n = len(observations.x)
    if n < MIN_SLICED or holds_objects(observations):
        return _by_definition(observations)
    if n > MAX_SLICED:
        parts_before_cut = max(1, n // MAX_SLICED // 2)  # about half, and whole, so only the last is short
        return _in_two(sums_of, observations, parts_before_cut * MAX_SLICED)
    return _by_slices(observations) or _of_any_size(observations)


def count_weighted(observations: Observations[Array]) -> int:
    """How many rows have a weight other than 1, which the sum of the weights cannot reveal."""
    return 0 if observations.weights is None else int(np.count_nonzero(observations.weights != 1))


def holds_objects(observations: Observations[Array]) -> bool:
    """Whether any column holds Python objects, such as Decimals."""
    if observations.weights is not None and observations.weights.dtype.hasobject:
        return True
    return observations.x.dtype.hasobject or observations.y.dtype.hasobject


def _in_two(
    method: Callable[[Observations[Array]], Sums[Ratio]], observations: Observations[Array], cut: int
) -> Sums[Ratio]:
    before = method(observations.map(lambda column: column[:cut]))
    after = method(observations.map(lambda column: column[cut:]))
    return before.zip_with(add, after)


def _by_definition(observations: Observations[Array]) -> Sums[Ratio]:
    x, y, weights = observations.x, observations.y, observations.weights
    if len(x) > MAX_BY_DEFINITION:
        return _in_two(_by_definition, observations, len(x) // 2)
    return sums_by_definition(x.tolist(), y.tolist(), None if weights is None else weights.tolist())


def _of_any_size(observations: Observations[Array]) -> Sums[Ratio]:
    if len(observations.x) < MIN_BINNED:
        return _by_definition(observations)
    if len(observations.x) > bins.MAX_ROWS:
        return _in_two(_of_any_size, observations, len(observations.x) // 2)
    weight_shift = 0 if observations.weights is None else bins.SHIFT
    return _unscaled(bins.binned_sums(observations), bins.SHIFT, bins.SHIFT, weight_shift)


@np.errstate(all="ignore")  # a guessed scale may overflow, and some BLAS builds raise false alarms
def _by_slices(observations: Observations[Array]) -> Sums[Ratio] | None:
    """None if the numbers differ too much in size."""
    if len(observations.x) >= MIN_GUESSED and observations.weights is None:
        sums = _by_guessed_scale(observations)
        if sums is not None:
            return sums
    shifts = []
    for column in observations.columns():
        shift = shift_of(column)
        if shift is None:
            return None
        shifts.append(shift)
    sliced = sliced_products(observations, shifts)
    return None if sliced is None else _with_leftovers(observations, shifts, sliced)


def _by_guessed_scale(observations: Observations[Array]) -> Sums[Ratio] | None:
    """Take each scale from a sample, which saves a pass over the data, and check the result afterwards.

    A number outside the sample may be larger than the scale allows, and make a top slice too large. But
    without weights, every slice is also multiplied by itself. If each such sum of squares is below 2⁵³, then
    by the Cauchy-Schwarz inequality so is every partial sum of every product, and nothing was rounded.
    Rounding cannot take a sum of squares from 2⁵³ or more to less. An overflow or an infinity fails the
    check too: it leaves an infinite or NaN product, `max` passes that on, and neither is below the limit.
    """
    step = len(observations.x) // SAMPLE_SIZE
    shifts = []
    for column in observations.columns():
        shift = shift_of(column[::step])
        if shift is None or shift < 0:  # scaling down might turn a tiny number into 0, unseen
            return None
        shifts.append(shift)
    sliced = sliced_products(observations, shifts)
    if sliced is not None and sliced.products.max() < EXACT_LIMIT:
        return _with_leftovers(observations, shifts, sliced)
    return None


def _with_leftovers(observations: Observations[Array], shifts: list[int], sliced: Sliced) -> Sums[Ratio]:
    """The sums of the rows that were sliced, and of the others."""
    n = len(observations.x)
    if not sliced.leftovers:
        return _unscaled(totals(sliced.products, sliced.layout, n), *shifts)
    positions = _distinct(np.concatenate(sliced.leftovers))
    of_sliced = totals(sliced.products, sliced.layout, n - len(positions))
    of_leftovers = _of_any_size(observations.map(lambda column: column[positions]))
    return _unscaled(of_sliced, *shifts).zip_with(add, of_leftovers)


def _distinct(positions: Array) -> Array:
    """Each position once, in any order. Both ways are faster than `np.unique`."""
    if len(positions) < MIN_BINNED:
        return np.array(list(set(positions.tolist())))
    return np.flatnonzero(np.bincount(positions))


def _unscaled(scaled: Sums[int], x_shift: int, y_shift: int, weight_shift: int = 0) -> Sums[Ratio]:
    """The true sums, from those of columns that were each multiplied by 2^shift."""
    multipliers, divisors = _units(x_shift, y_shift, weight_shift)
    return Sums._make(map(Ratio, map(mul, scaled, multipliers), divisors))


@lru_cache(256)
def _units(x_shift: int, y_shift: int, weight_shift: int) -> tuple[list[int], list[int]]:
    """The numerators and the denominators of the six sums' units."""
    units = scale_of_sums(power_of_two(-x_shift), power_of_two(-y_shift), power_of_two(-weight_shift))
    return [unit.numerator for unit in units], [unit.denominator for unit in units]
