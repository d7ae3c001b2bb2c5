"""The slopes between all pairs of points, by rank and exactly, in O(n log n) expected time and O(n) memory.

Floats with error bounds decide whatever they can, and exact ratios decide the rest. Start with
`selection.py`, which has the idea. Each file builds on those above it.

    without_gcd.py   subtracting and sorting exact ratios that may be very long
    inversions.py    counting, listing and sampling the pairs that a permutation puts out of order
    enclosure.py     numbers as two floats and an error bound, which can prove a tie
    ranking.py       sorting and selecting such numbers exactly
    coordinate.py    the x or the y of the points, both exactly and as enclosures
    points.py        the order of the points along a slope
    listed.py        the slopes at given ranks, among pairs that are few enough to list
    selection.py     narrowing all the pairs down to such a list
"""

from lsq_fn.exact.slopes.selection import PairSlopes

__all__ = ["PairSlopes"]
