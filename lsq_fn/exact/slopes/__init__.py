"""The slopes between all pairs of points, by rank and exactly, in O(n log n) time and O(n) memory.

Floats with error bounds decide whatever they can, and integers decide the rest.
"""

from lsq_fn.exact.slopes.selection import PairSlopes

__all__ = ["PairSlopes"]
