"""Scratch space that starts on a cache line."""

from ctypes import addressof, c_char

import numpy as np

from lsq_fn.exact.arrays import Floats

CACHE_LINE = 64  # bytes
FLOAT_BYTES = 8


def empty_aligned(size: int) -> Floats:
    """`np.empty(size)`, placed so that no vector instruction has to load two cache lines."""
    space = np.empty(size + CACHE_LINE // FLOAT_BYTES)
    address = addressof(c_char.from_buffer(space.data))  # faster than `space.ctypes.data`
    start = (-address % CACHE_LINE) // FLOAT_BYTES
    return space[start : start + size]
