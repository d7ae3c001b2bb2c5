"""A cell's shape is its text with every digit replaced by 0.

>>> shape_of("-12.50"), shape_of("13 Apr 2025")
('-00.00', '00 Apr 0000')

A million cells come in a few dozen shapes, and a notation is a matter of shape alone: which zeros are
decimals, or which are the month. So a regular expression looks once at each shape, and yields a parser.
The parser then works on the digits of all the cells of that shape at once, in NumPy.

>>> from lsq_fn.cli.text import TextBlock, grids
>>> (grid,) = grids([TextBlock(1, "1.5\\n-20\\n3.7\\n")], ",", False, lambda cells: True)
>>> for shape in sorted(shapes_in(grid, 0), key=lambda shape: shape.text):
...     print(shape.text, shape.rows.tolist(), shape.digits.tolist())
-00 [1] [[2], [0]]
0.0 [0, 2] [[1, 3], [5, 7]]
"""

import re
from typing import NamedTuple

import numpy as np

from lsq_fn.cli.cells.packed import packed_cells, runs_of_equal_rows
from lsq_fn.cli.text import CellGrid, unquoted
from lsq_fn.exact import Array

_TO_ZEROS = str.maketrans("123456789", "000000000")
_REMARK = re.compile(r"[ \t]#")  # as in "3.25 # second run"


class Shape(NamedTuple):
    """The cells of a column that have one shape."""

    text: str
    rows: Array  # in ascending order
    digits: Array  # digits[k] holds the kth digit of each cell; those of a remark come last


def shape_of(cell: str) -> str:
    """A cell with zeros for its digits, and without a remark at its end."""
    without_remark = _REMARK.split(cell, maxsplit=1)[0]
    return without_remark.rstrip().translate(_TO_ZEROS)


def digits_of(cell: str) -> Array:
    """One cell's digits, laid out like `Shape.digits`."""
    return np.array(re.findall("[0-9]", cell), np.uint8).reshape(-1, 1)


def shapes_in(grid: CellGrid, position: int) -> list[Shape]:
    """A column's cells by shape. Cells that differ in their padding or quotes are listed apart."""
    shapes = []
    for rows, cells in packed_cells(grid, position):
        digits = cells - np.uint8(ord("0"))  # any other byte comes out as 10 or more, by wrapping round
        zeroed = cells - digits * (digits < 10)
        order, run_starts = runs_of_equal_rows(zeroed)
        for alike in np.split(order, run_starts[1:]):
            shape_bytes = zeroed[alike[0]]
            text = shape_of(unquoted(shape_bytes.tobytes().rstrip(b"\0").decode()))
            is_digit = shape_bytes == ord("0")
            shapes.append(Shape(text, rows[alike], digits.take(alike, axis=0).T[is_digit]))
    return shapes


def within(shapes: list[Shape], wanted: Array) -> list[Shape]:
    """The same shapes, with only the rows that are true in a mask."""
    if wanted.all():
        return shapes
    masks = ((shape, wanted[shape.rows]) for shape in shapes)
    return [Shape(shape.text, shape.rows[kept], shape.digits[:, kept]) for shape, kept in masks if kept.any()]
