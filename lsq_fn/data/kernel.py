"""The moments of arrays, by the quickest exact method for each point."""

from collections.abc import Sequence

import numpy as np

from lsq_fn.data.bins import SHIFT, binned_sums
from lsq_fn.data.column import Array
from lsq_fn.data.definition import moments_by_definition
from lsq_fn.data.moments import Moments
from lsq_fn.data.products import PLAIN, WEIGHTED, totals
from lsq_fn.data.slices import shift_of, sliced_products

# Below each of these counts, the simpler method is done before the other has started.
MIN_SLICED = 20
MIN_BINNED = 150
MIN_GUESSED = 2**14

BLOCK = 12_288  # points sliced at once: their scratch space fits a core's cache
THREADED_BLOCK = 32_768  # longer NumPy calls, so that threads hand over the GIL less often


def moments_of_arrays(columns: Sequence[Array], block_size: int = BLOCK) -> Moments:
    """The moments of one chunk of x, y and perhaps positive weights. Raises `NotFinite`."""
    n = len(columns[0])
    if n < MIN_SLICED or "O" in [column.dtype.kind for column in columns]:
        return _by_definition(columns)
    if n >= MIN_GUESSED and len(columns) == 2 and (guessed := _by_guessed_scale(columns, block_size)):
        return guessed
    shifts = [shift for shift in map(shift_of, columns) if shift is not None]
    sliced = sliced_products(columns, shifts, block_size) if len(shifts) == len(columns) else None
    return _completed(columns, shifts, *sliced) if sliced else _of_any_range(columns)


def _by_guessed_scale(columns: Sequence[Array], block_size: int) -> Moments | None:
    """Take the scale from a sample, which saves a pass, and check afterwards that it was small enough.

    If each slice's own squares add up to less than 2⁵³ units, then by Cauchy-Schwarz
    so does any part of any product. NaN and infinity fail the check, or are left over.
    """
    guesses = [shift_of(column[:: len(column) // 256]) for column in columns]
    shifts = [shift for shift in guesses if shift is not None and shift >= 0]  # scaling up cannot underflow
    with np.errstate(all="ignore"):
        sliced = sliced_products(columns, shifts, block_size) if len(shifts) == 2 else None
    return _completed(columns, shifts, *sliced) if sliced and sliced[0].max() < 2**53 else None


def _completed(
    columns: Sequence[Array], shifts: list[int], products: Array, leftovers: list[Array]
) -> Moments:
    n, n_weighted = len(columns[0]), _count_weighted(columns)
    sums = totals(products, WEIGHTED if len(columns) == 3 else PLAIN)
    if not leftovers:
        return _unscaled(n, n_weighted, sums, shifts)
    found = np.sort(np.concatenate(leftovers))
    positions = found[np.concatenate([[True], found[1:] != found[:-1]])]
    rest = _of_any_range([column[positions] for column in columns])
    return _unscaled(n - rest.n, n_weighted - rest.n_weighted, sums, shifts) + rest


def _by_definition(columns: Sequence[Array]) -> Moments:
    if (half := len(columns[0]) // 2) > MIN_BINNED:  # so that one extreme number lengthens few integers
        return _by_definition([c[:half] for c in columns]) + _by_definition([c[half:] for c in columns])
    return moments_by_definition(*[column.tolist() for column in columns])


def _of_any_range(columns: Sequence[Array]) -> Moments:
    if len(columns[0]) < MIN_BINNED:
        return _by_definition(columns)
    return _unscaled(len(columns[0]), _count_weighted(columns), binned_sums(columns), [SHIFT] * len(columns))


def _count_weighted(columns: Sequence[Array]) -> int:
    return int(np.count_nonzero(columns[2] != 1)) if len(columns) == 3 else 0


def _unscaled(n: int, n_weighted: int, sums: list[int], shifts: list[int]) -> Moments:
    """Moments from the sums of columns that were each multiplied by 2^shift. Without weights, Σw is n."""
    x, y, w = shifts if len(shifts) == 3 else (*shifts, 0)
    sw, sx, sy, sxx, sxy, syy = sums if len(shifts) == 3 else (n, *sums)
    top = max(0, 2 * x, 2 * y, -w)
    numerators = (
        sw << top,
        sx << top - x,
        sy << top - y,
        sxx << top - 2 * x,
        sxy << top - x - y,
        syy << top - 2 * y,
    )
    return Moments(n=n, n_weighted=n_weighted, numerators=numerators, denominator=1 << top + w)
