"""Count, list or sample the inversions of a permutation: the pairs of values that it puts out of order.

There may be n²/2 of them, but log₂ n arrays of length n describe them all.

>>> groups = list(inversions(np.array([2, 0, 3, 1])))
>>> count_pairs(groups)
3
>>> smaller, larger = list_pairs(groups)
>>> sorted(zip(smaller.tolist(), larger.tolist()))
[(0, 2), (1, 2), (1, 3)]

A count of pairs passes 2³¹ at 65,537 values. On a 32-bit machine that overflows NumPy's default integer,
so every count of pairs here names its type.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from lsq_fn.exact.arrays import Indices

Serials: TypeAlias = NDArray[np.int64]  # pairs, by their places in the list of all pairs


class PairRanges(NamedTuple):
    """Many pairs in little room: items[k] is paired with each of partners[starts[k]:][:counts[k]]."""

    items: Indices
    partners: Indices
    starts: Indices
    counts: Indices


def inversions(permutation: Indices) -> Iterator[PairRanges]:
    """Each value of a permutation of 0 to n - 1, paired with the larger values that come before it.

    This is a radix sort from the highest bit down. The invariant: values that agree in all the higher bits
    stand together as a group, in their original order. The next bit splits each group into small values and
    large ones, and a small value is inverted with just those large ones of its group that come before it.
    So every inversion is found once, at the highest bit in which its two values differ.
    """
    bits = (len(permutation) - 1).bit_length()
    # Pad to a power of two, so that every group splits exactly in half. Values in order add no inversions.
    values = np.concatenate([permutation, np.arange(len(permutation), 1 << bits)])
    smalls_before = np.arange(len(values) // 2)  # for each small value
    for bit in reversed(range(bits)):
        half_group = 1 << bit
        is_large = (values & half_group) != 0
        places_of_small = (~is_large).nonzero()[0]
        small = values.take(places_of_small)
        large = values.compress(is_large)

        # Earlier groups hold as many large values as small ones: a whole multiple of half a group.
        larges_in_earlier_groups = smalls_before & -half_group
        larges_before = places_of_small - smalls_before
        yield PairRanges(small, large, larges_in_earlier_groups, larges_before - larges_in_earlier_groups)
        values = np.concatenate([small, large])  # each half of a group is now a group


def count_pairs(all_ranges: Iterable[PairRanges]) -> int:
    return sum(int(ranges.counts.sum(dtype=np.int64)) for ranges in all_ranges)


def list_pairs(all_ranges: Iterable[PairRanges], serials: Serials | None = None) -> tuple[Indices, Indices]:
    """The item and the partner of every pair, or of only the pairs with these ascending serial numbers."""
    items: list[Indices] = []
    partners: list[Indices] = []
    first_serial = 0
    for ranges in all_ranges:
        # Item k has the serial numbers just below stops[k]. Each, plus offsets[k], is a place in `partners`.
        stops = first_serial + ranges.counts.cumsum(dtype=np.int64)
        offsets = ranges.starts + ranges.counts - stops
        stop = stops.item(-1)
        if serials is None:
            items.append(ranges.items.repeat(ranges.counts))
            places = offsets.repeat(ranges.counts)
            places += np.arange(first_serial, stop)
        else:
            wanted = serials[serials.searchsorted(first_serial) : serials.searchsorted(stop)]
            owners = stops.searchsorted(wanted, side="right")
            items.append(ranges.items[owners])
            places = offsets[owners] + wanted
        partners.append(ranges.partners[places])
        first_serial = stop
    return np.concatenate(items), np.concatenate(partners)
