"""The sums of any range of rows, in a time that hardly depends on its length.

The rows are cut into leaves of equal size. The node (level, k) is the 2^level leaves from k · 2^level on, and
its sums are those of its two halves, added (a segment tree). Any range is at most two nodes of each level,
and a part of a leaf at each end. A node is summed when it is first needed, and then kept.

Differences of running totals would be simpler. But one very long number would then lengthen every later
total, and Fractions with unrelated denominators would take quadratic memory.
"""

from collections.abc import Iterator
from operator import add

import numpy as np

from lsq_fn.exact.arrays import Array
from lsq_fn.exact.scalars import Ratio
from lsq_fn.exact.sums.definition import Sums
from lsq_fn.exact.sums.kernel import holds_objects, sums_of
from lsq_fn.exact.sums.observations import Observations

# The rows of a leaf. Summing them takes about as long as adding a dozen nodes.
MACHINE_LEAF = 8192
OBJECT_LEAF = 32


class SumTree:
    """The sums of ranges of these rows. Threads may share it: at worst, two of them sum the same node."""

    def __init__(self, observations: Observations[Array]) -> None:
        self._observations = observations
        self._leaf = OBJECT_LEAF if holds_objects(observations) else MACHINE_LEAF
        self._nodes: dict[tuple[int, int], Sums[Ratio]] = {}

    def between(self, start: int, stop: int) -> Sums[Ratio]:
        """The sums of the rows start:stop."""
        first_leaf = (start + self._leaf - 1) // self._leaf
        stop_leaf = stop // self._leaf
        if first_leaf >= stop_leaf:
            return sums_between(self._observations, start, stop)
        head = slice(start, first_leaf * self._leaf)
        tail = slice(stop_leaf * self._leaf, stop)
        total = sums_of(self._observations.map(lambda column: np.concatenate([column[head], column[tail]])))
        for level, k in nodes_between(first_leaf, stop_leaf):
            total = total.zip_with(add, self._node(level, k))
        return total

    def _node(self, level: int, k: int) -> Sums[Ratio]:
        if (level, k) not in self._nodes:
            if level == 0:
                sums = sums_between(self._observations, k * self._leaf, (k + 1) * self._leaf)
            else:
                sums = self._node(level - 1, 2 * k).zip_with(add, self._node(level - 1, 2 * k + 1))
            self._nodes[level, k] = sums
        return self._nodes[level, k]


def sums_between(observations: Observations[Array], start: int, stop: int) -> Sums[Ratio]:
    """The sums of the rows start:stop, from the rows themselves."""
    return sums_of(observations.map(lambda column: column[start:stop]))


def nodes_between(start: int, stop: int) -> Iterator[tuple[int, int]]:
    """The fewest nodes that make up the leaves start:stop. Take an end node if its sibling is outside.

    >>> list(nodes_between(3, 13))  # leaf 3, leaf 12, leaves 4 to 7, and leaves 8 to 11
    [(0, 3), (0, 12), (2, 1), (2, 2)]
    """
    level = 0
    while start < stop:
        if start % 2:
            yield level, start
            start += 1
        if stop % 2:
            stop -= 1
            yield level, stop
        start //= 2
        stop //= 2
        level += 1
