"""`Series`: the series of a grid, which all have the same x and the same weights."""

import numpy as np

from lsq_fn.exact.arrays import Array, Mask, Quotient, fixed
from lsq_fn.exact.scalars import Ratio
from lsq_fn.exact.sums.definition import Sums
from lsq_fn.exact.sums.kernel import sums_of
from lsq_fn.exact.sums.observations import Observations
from lsq_fn.exact.sums.selections.base import RowSelections, is_affordable
from lsq_fn.exact.sums.selections.dot_products import MAX_LENGTH
from lsq_fn.exact.sums.selections.series_sums import series_sums

MAX_VALUES = 2**20  # of y in one block: this limits how many must share a unit


class Series(RowSelections):
    """Selection i is y[i], against x and the weights. y has one row for each series.

    x and the weights are each one column, which may come already broadcast to the shape of y. Where
    `skipped` is true, y holds 0. It is fastest if y and `skipped` are transposes of C-ordered arrays.

    >>> y = np.array([[10, 20, 30], [5, 0, 7]])
    >>> sums = Series(Observations(np.array([1, 2, 3]), y), skipped=y == 0).integer_sums()
    >>> sums.x.tolist(), sums.xy.tolist()
    ([6, 4], [140, 26])
    """

    def __init__(self, observations: Observations[Array], skipped: Mask | None) -> None:
        y = observations.y
        weights = None if observations.weights is None else _broadcast(observations.weights, y)
        super().__init__(
            Observations(_broadcast(observations.x, y), y, weights),
            None if skipped is None else _broadcast(skipped, y),
        )
        if weights is None or not len(y):
            self.counts = self._count(np.ones(y.shape[1], bool))
            self.weighted_counts = np.zeros(len(y), np.int64)
        else:
            self.counts = self._count(weights[0] != 0)
            self.weighted_counts = self._count((weights[0] != 0) & (weights[0] != 1))

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle only the arguments, and what the series share only once."""
        x, y, weights = self.observations.x, self.observations.y, self.observations.weights
        observations = Observations(x[:1], y, None if weights is None else weights[:1])
        skipped = self.skipped
        if skipped is not None and skipped.strides[0] == 0:
            skipped = skipped[:1]
        return Series, (observations, skipped)

    def sums(self, i: int) -> Sums[Ratio]:
        usable = slice(None) if self.skipped is None else ~self.skipped[i]
        return sums_of(self.observations.map(lambda table: table[i][usable]))

    def _count(self, marked: Mask) -> Array:
        """For each series, how many of the marked rows it does not skip."""
        counts = np.full(len(self.observations.y), np.count_nonzero(marked), np.int64)
        if self.skipped is not None:
            counts -= self.skipped.sum(axis=1, dtype=np.int64, where=marked)
        return counts

    def _block_sums(self, positions: slice) -> Sums[Quotient] | None:
        x, y, weights = self.observations.x, self.observations.y[positions], self.observations.weights
        series, length = y.shape
        if not 0 < y.size <= MAX_VALUES or length > MAX_LENGTH:
            return None
        columns = Observations(x[0], y.T, None if weights is None else weights[0]).map(fixed)
        if not is_affordable([column.width for column in columns.columns()], series):
            return None
        skipped = None if self.skipped is None else self.skipped[positions].T
        return series_sums(columns, y.T, skipped)


def _broadcast(array: Array, y: Array) -> Array:
    return array if array.shape == y.shape else np.broadcast_to(array, y.shape)
