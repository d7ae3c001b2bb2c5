"""The moments of arrays, by the quickest exact method for each point."""

from collections.abc import Sequence

import numpy as np

from lsq_fn.data.bins import binned_sums
from lsq_fn.data.definition import moments_by_definition
from lsq_fn.data.moments import Moments
from lsq_fn.data.slices import Array, sliced_sums

# Below these counts the definition is done before NumPy has started.
MIN_SLICED = 24
MIN_BINNED = 200


def moments_of_arrays(columns: Sequence[Array]) -> Moments:
    """The moments of x, y and perhaps positive weights, of at most `MAX_POINTS`; or raises `NotFinite`."""
    n = len(columns[0])
    if n < MIN_SLICED or any(column.dtype.hasobject for column in columns):
        return _by_definition(columns)
    try:
        sums, shifts, left = sliced_sums(columns)
    except FloatingPointError:
        return _of_any_range(columns)
    n_weighted = _count_weighted(columns)
    if not len(left):
        return _unscaled(n, n_weighted, sums, shifts)
    rest = _of_any_range(columns if len(left) == n else [column[left] for column in columns])
    return _unscaled(n - rest.n, n_weighted - rest.n_weighted, sums, shifts) + rest


def _by_definition(columns: Sequence[Array]) -> Moments:
    return moments_by_definition(*[column.tolist() for column in columns])


def _of_any_range(columns: Sequence[Array]) -> Moments:
    if len(columns[0]) < MIN_BINNED:
        return _by_definition(columns)
    return _unscaled(len(columns[0]), _count_weighted(columns), *binned_sums(columns))


def _count_weighted(columns: Sequence[Array]) -> int:
    return int(np.count_nonzero(columns[2] != 1)) if len(columns) == 3 else 0


def _unscaled(n: int, n_weighted: int, sums: list[int], shifts: list[int]) -> Moments:
    """Moments from the sums of columns that were each multiplied by 2^shift."""
    x, y, w = (*shifts, 0)[:3]
    powers = w, w + x, w + y, w + 2 * x, w + x + y, w + 2 * y
    top = max(0, *powers)
    numerators = tuple([total << top - power for total, power in zip(sums, powers, strict=True)])
    return Moments(n=n, n_weighted=n_weighted, numerators=numerators, denominator=1 << top)
