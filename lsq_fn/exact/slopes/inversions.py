"""Count, list or sample the pairs that a permutation puts out of order, in O(n log n) time."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Indices: TypeAlias = NDArray[np.int64]


class Fans(NamedTuple):
    """Many pairs in little room: hubs[k] with each of spokes[first[k] : first[k] + size[k]]."""

    hubs: Indices
    spokes: Indices
    first: Indices
    size: Indices


def inversions(permutation: Indices) -> Iterator[Fans]:
    """Each value, as a hub, with the larger values that come before it.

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
        yield Fans(small, large, first, small_at - ranks - first)
        values = np.concatenate([small, large])


def count_pairs(fans: Iterable[Fans]) -> int:
    return sum(int(fan.size.sum()) for fan in fans)


def list_pairs(fans: Iterable[Fans], serials: Indices | None = None) -> tuple[Indices, Indices]:
    """The hub and the spoke of every pair, or of those with these ascending serial numbers."""
    hubs, spokes, passed = [], [], 0
    for fan in fans:
        ends = passed + fan.size.cumsum()
        last = fan.first + ends - 1
        if serials is None:
            hubs.append(fan.hubs.repeat(fan.size))
            spokes.append(fan.spokes[last.repeat(fan.size) - np.arange(passed, ends[-1])])
        else:
            here = serials[serials.searchsorted(passed) : serials.searchsorted(ends[-1])]
            owner = ends.searchsorted(here, side="right")
            hubs.append(fan.hubs[owner])
            spokes.append(fan.spokes[last[owner] - here])
        passed = int(ends[-1])
    return np.concatenate(hubs), np.concatenate(spokes)
