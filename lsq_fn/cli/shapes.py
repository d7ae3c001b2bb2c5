"""Cells in groups of one shape: the same text, but for which digits they have.

A million cells come in a few dozen shapes. So every rule about notation is a pattern, tried once on each
shape, and NumPy applies its verdict to the digits of all those cells.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from lsq_fn.cli.grid import Grid, bare
from lsq_fn.exact import Array

_ZEROS = str.maketrans("123456789", "0" * 9)
_REMARK = re.compile(r"[ \t]#")
_FIRST_BYTES = np.array([256**count - 1 for count in range(9)], "<u8")
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class Shape(NamedTuple):
    """Cells that are `text`, with digits in place of its zeros."""

    text: str
    rows: Array
    digits: Array  # digits[k] holds the kth digit of each cell


def only(shapes: list[Shape], wanted: Array) -> list[Shape]:
    """The shapes of the cells in the wanted rows."""
    masks = ((shape, wanted[shape.rows]) for shape in shapes)
    return [Shape(shape.text, shape.rows[kept], shape.digits[:, kept]) for shape, kept in masks if kept.any()]


def shape_of(cell: str) -> str:
    """A cell with zeros for its digits, and without a remark at its end."""
    return _REMARK.split(cell, maxsplit=1)[0].rstrip().translate(_ZEROS)


def shapes_in(grid: Grid, position: int) -> list[Shape]:
    """A column's cells by shape."""
    shapes = []
    for rows, cells in _padded(grid, position):
        digits = cells - np.uint8(ord("0"))
        blanked = cells - digits * (digits < 10)
        order, borders = _equal_together(blanked)
        for alike in np.split(order, borders[1:]):
            pattern = blanked[alike[0]]
            text = shape_of(bare(pattern.tobytes().rstrip(b"\0").decode()))
            shapes.append(Shape(text, rows[alike], digits.take(alike, axis=0).T[pattern == ord("0")]))
    return shapes


def coded(grid: Grid, position: int, wanted: Array, code: Callable[[bytes], int]) -> Array:
    """A number for the cell of each wanted row, and -1 for the others. Equal cells are looked up once."""
    codes = np.full(len(wanted), -1)
    for rows, cells in _padded(grid, position):
        if len(rows := rows[kept := wanted[rows]]):
            order, borders = _equal_together(cells := cells[kept])
            texts = cells[order[borders]].view(f"S{cells.shape[1]}").ravel().tolist()
            codes[rows[order]] = np.repeat(list(map(code, texts)), np.diff(borders, append=len(rows)))
    return codes


def _padded(grid: Grid, position: int) -> Iterator[tuple[Array, Array]]:
    """Rows, and their cells as a matrix of bytes. Long cells go apart, so that they widen no others."""
    starts, lengths = grid.column(position)
    rows, limit = np.arange(len(starts)), 32
    while not (short := lengths <= limit).all():
        if short.any():
            yield rows[short], _matrix(grid.data, starts[short], lengths[short])
        rows, starts, lengths, limit = rows[~short], starts[~short], lengths[~short], 4 * limit
    yield rows, _matrix(grid.data, starts, lengths)


def _matrix(data: bytes, starts: Array, lengths: Array) -> Array:
    offsets = np.arange(0, max(lengths.max(), 1), 8)  # eight bytes are fetched as quickly as one
    words = np.ndarray(len(data) + offsets[-1] + 1, "<u8", data + bytes(offsets[-1] + 8), strides=1)
    kept = _FIRST_BYTES.take(lengths - offsets[:, None], mode="clip")
    return np.ascontiguousarray((words[starts + offsets[:, None]] & kept).T).view(np.uint8)


def _equal_together(matrix: Array) -> tuple[Array, Array]:
    """An order that brings equal rows together, and where each run begins. A clash can only split a run."""
    words, count = matrix.view("<u8"), len(matrix)
    hashes = (words ^ words >> 29) @ np.full(words.shape[1], _MIXER).cumprod()
    low_bits = np.uint64(2 ** count.bit_length() - 1)  # the row rides in these: sort is quicker than argsort
    order = (np.sort(hashes & ~low_bits | np.arange(count, dtype=np.uint64)) & low_bits).view(np.int64)
    ordered, begins = words.take(order, axis=0), np.zeros(count, bool)
    begins[0] = begins[np.flatnonzero(ordered[1:] != ordered[:-1]) // words.shape[1] + 1] = True
    return order, np.flatnonzero(begins)
