"""The sums of arrays, by the quickest exact method for each row."""

from collections.abc import Sequence
from functools import lru_cache
from operator import add, attrgetter
from threading import current_thread, main_thread
from typing import Any

import numpy as np

from lsq_fn.exact.arrays import Array
from lsq_fn.exact.scalars import Ratio
from lsq_fn.exact.sums.bins import SHIFT, binned_sums
from lsq_fn.exact.sums.definition import Sums, over, scale_of_sums, sums_by_definition
from lsq_fn.exact.sums.observations import Observations
from lsq_fn.exact.sums.products import PLAIN, WEIGHTED, totals
from lsq_fn.exact.sums.slices import shift_of, sliced_products

# Below each of these counts, the simpler method is done before the other has started.
MIN_SLICED = 20
MIN_BINNED = 150
MIN_GUESSED = 2**14

MAX_ROWS = 2**17  # the most that the int64 totals allow
BLOCK = 12_288  # rows sliced at once: their scratch space fits a core's cache
THREADED_BLOCK = 32_768  # longer NumPy calls, so that threads hand over the GIL less often

_HOLDS_OBJECTS = attrgetter("dtype.hasobject")


def sums_of(observations: Observations[Array]) -> Sums[Ratio]:
    """The sums of finite observations."""
    return sums_of_columns(observations.columns())


def sums_of_columns(columns: Sequence[Array]) -> Sums[Ratio]:
    """The sums of finite x, y and perhaps weights."""
    n = len(columns[0])
    if n < MIN_SLICED or any(map(_HOLDS_OBJECTS, columns)):
        return _by_definition(columns)
    if n > MAX_ROWS:
        return _in_two(columns, n // MAX_ROWS // 2 * MAX_ROWS or MAX_ROWS)
    return _by_slices(columns) or _of_any_range(columns)


def count_weighted(observations: Observations[Array]) -> int:
    """How many rows have a weight other than 1, which the weights' sum cannot reveal."""
    return 0 if observations.weights is None else int(np.count_nonzero(observations.weights != 1))


def _in_two(columns: Sequence[Array], cut: int) -> Sums[Ratio]:
    return sums_of_columns([c[:cut] for c in columns]).zip_with(
        add, sums_of_columns([c[cut:] for c in columns])
    )


@np.errstate(all="ignore")  # a guess may overflow, and some BLAS builds warn of nothing at all
def _by_slices(columns: Sequence[Array]) -> Sums[Ratio] | None:
    n = len(columns[0])
    block = BLOCK if n <= BLOCK or current_thread() is main_thread() else THREADED_BLOCK
    if n >= MIN_GUESSED and len(columns) == 2 and (guessed := _by_guessed_scale(columns, block)):
        return guessed
    shifts: list[Any] = list(map(shift_of, columns))
    sliced = None if None in shifts else sliced_products(columns, shifts, block)
    return _completed(columns, shifts, *sliced) if sliced else None


def _by_guessed_scale(columns: Sequence[Array], block: int) -> Sums[Ratio] | None:
    """Take the scale from a sample, which saves a pass, and check afterwards that it was small enough.

    If each slice's own squares add up to less than 2⁵³ units, then by Cauchy-Schwarz
    so does any part of any product. An overflow fails the check, or is left over.
    """
    guesses = [shift_of(column[:: len(column) // 256]) for column in columns]
    shifts = [shift for shift in guesses if shift is not None and shift >= 0]  # scaling up cannot underflow
    sliced = sliced_products(columns, shifts, block) if len(shifts) == 2 else None
    return _completed(columns, shifts, *sliced) if sliced and sliced[0].max() < 2**53 else None


def _completed(
    columns: Sequence[Array], shifts: list[int], products: Array, leftovers: list[Array]
) -> Sums[Ratio]:
    n, sums = len(columns[0]), totals(products, WEIGHTED if len(columns) == 3 else PLAIN)
    if not leftovers:
        return _unscaled(n, sums, shifts)
    found = np.concatenate(leftovers)  # a row may be found in each column
    few = len(found) < MIN_BINNED
    positions = np.array(list(set(found.tolist()))) if few else np.flatnonzero(np.bincount(found))
    rest = _of_any_range([column[positions] for column in columns])
    return _unscaled(n - len(positions), sums, shifts).zip_with(add, rest)


def _by_definition(columns: Sequence[Array]) -> Sums[Ratio]:
    if (half := len(columns[0]) // 2) > MIN_BINNED:  # so that one extreme number lengthens few integers
        return _in_two(columns, half)
    return sums_by_definition(*[column.tolist() for column in columns])


def _of_any_range(columns: Sequence[Array]) -> Sums[Ratio]:
    if len(columns[0]) < MIN_BINNED:
        return _by_definition(columns)
    return _unscaled(len(columns[0]), binned_sums(columns), [SHIFT] * len(columns))


def _unscaled(n: int, sums: list[int], shifts: list[int]) -> Sums[Ratio]:
    """From the sums of columns that were each multiplied by 2^shift. Without weights, Σw is n."""
    sums = sums if len(shifts) == 3 else [n, *sums]
    up, scales = _scales(*shifts)
    if up:
        sums = [total << up * degree for total, degree in zip(sums, (1, 2, 2, 3, 3, 3), strict=True)]
    return over(sums, scales)


@lru_cache(256)
def _scales(x: int, y: int, w: int = 0) -> tuple[int, tuple[int, ...]]:
    """A further shift for every column, so that none is scaled down; and the sums' denominators then."""
    up = -min(x, y, w, 0)
    return up, scale_of_sums(1 << x + up, 1 << y + up, 1 << w + up)
