"""Groups whose rows arrive in chunks, as a file's do: each chunk's sums, then fits from the totals."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple, TypeVar

import numpy as np

from lsq_fn.columns import by_key, without_rows
from lsq_fn.exact import Array, KnownSums, Sums, exact
from lsq_fn.inference.many.batch import Batch
from lsq_fn.inference.many.fits import Fits

K = TypeVar("K")


class GroupSums(NamedTuple):
    """Arrays with an entry for each distinct key, in ascending order. The sums hold Python's integers."""

    keys: Array
    n: Array
    n_weighted: Array
    sums: Sums[Array]


def sums_by(keys: Array, x: Array, y: Array, weights: Array | None = None) -> GroupSums:
    """The sums of each group, where every column holds integers.

    >>> import numpy as np
    >>> groups = sums_by(np.array([7, 5, 7]), np.array([1, 2, 3]), np.array([10, 20, 30]))
    >>> groups.keys.tolist(), groups.sums.xy.tolist()
    ([5, 7], [40, 100])
    """
    groups = by_key(keys, x, y, weights, "fail")
    selections = groups.selections
    distinct_keys = np.fromiter(groups.keys, keys.dtype, len(groups.keys))
    return GroupSums(distinct_keys, selections.counts, selections.weighted_counts, selections.integer_sums())


def fits_of_sums(
    keys: Sequence[K],
    n: Array,
    n_weighted: Array,
    sums: Sums[Array],
    units: Sums[Fraction],
    through_origin: bool,
) -> Fits[K]:
    """A fit for each key, from integer sums that count the given units. With no rows, it has no residuals."""
    selections = KnownSums(n, n_weighted, sums, Sums(*map(exact, units)))
    return Fits(Batch(without_rows(keys, selections), through_origin))
