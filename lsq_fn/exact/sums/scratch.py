"""Scratch space: where it starts, and how it is reused."""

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


def keep_freed_memory(size: int) -> None:
    """Let a loop that frees about so many bytes in each round get the same pages back in the next.

    glibc returns freed memory to the system, except for twice the largest array that it has yet freed. So
    this frees a large one. Its pages are never touched, and so cost nothing.
    """
    np.empty(size, np.uint8)
