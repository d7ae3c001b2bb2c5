"""Count or pick the pairs that a permutation puts out of order, in O(n log n) time and O(n) memory."""

from collections.abc import Iterator
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Indices: TypeAlias = NDArray[np.int64]


def _levels(permutation: Indices) -> Iterator[tuple[Indices, Indices, Indices, Indices]]:
    """Yield (small, large, first, count): small[i] comes after large[first[i] : first[i] + count[i]].

    This is a radix sort from the highest bit. Values that agree above a bit form a group, in their
    original order, and each inversion shows at the one bit where its two values part.
    """
    bits = (len(permutation) - 1).bit_length()
    # Padded to a power of two, with values that are in order, every group splits exactly in half.
    values = np.concatenate([permutation, np.arange(len(permutation), 1 << bits)])
    ranks = np.arange(len(values) // 2)
    for bit in reversed(range(bits)):
        is_large = values & 1 << bit != 0
        small_at = (~is_large).nonzero()[0]
        small, large = values[small_at], values.compress(is_large)
        first = ranks & -(1 << bit)
        yield small, large, first, small_at - ranks - first
        values = np.concatenate([small, large])


def count_inversions(permutation: Indices) -> int:
    """How many pairs of values have the larger one first."""
    return sum(int(count.sum()) for *_, count in _levels(permutation))


def pick_inversions(permutation: Indices, wanted: Indices) -> tuple[Indices, Indices]:
    """The smaller and the larger value of the inversions with these ascending serial numbers."""
    smaller, larger, passed = [], [], 0
    for small, large, first, count in _levels(permutation):
        ends = passed + count.cumsum()
        here = wanted[wanted.searchsorted(passed) : wanted.searchsorted(ends[-1])]
        owner = ends.searchsorted(here, side="right")
        smaller.append(small[owner])
        larger.append(large[first[owner] + (ends[owner] - 1 - here)])
        passed = int(ends[-1])
    return np.concatenate(smaller), np.concatenate(larger)
