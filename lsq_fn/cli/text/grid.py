"""A block of text, split into cells at once by NumPy. A cell is a range of bytes: no string is made."""

import re
from typing import NamedTuple

import numpy as np

from lsq_fn.cli.text.source import TextBlock
from lsq_fn.cli.text.syntax import ALIGNED, COMMENT, SPACES, unquoted
from lsq_fn.exact import Array

NUL = "\0"  # the delimiter of rows whose quotes `csv` has already dealt with; no file may hold it

_NEWLINE, _QUOTE, _SPACE, _TAB = b'\n" \t'
_COMMENT_LINE = re.compile(b"\n" + COMMENT.pattern.encode())


class CellGrid(NamedTuple):
    """Rows of cells, as places in UTF-8 text.

    >>> grid = grid_of(TextBlock(7, "a,b\\n10\\n"), ",", has_comments=True)
    >>> assert grid is not None
    >>> grid.starts, grid.ends, grid.first_cells, grid.widths, grid.lines
    (array([0, 2, 4]), array([1, 3, 6]), array([0, 2]), array([2, 1]), array([7, 8]))
    """

    data: bytes
    # For each cell:
    starts: Array
    ends: Array
    # For each row:
    first_cells: Array  # an index into `starts` and `ends`
    widths: Array  # how many cells it has
    lines: Array
    commented: Array

    def column(self, position: int) -> tuple[Array, Array]:
        """Where each row's cell starts, and its length, which is 0 if the row is too short to have one."""
        cells = self.first_cells + position
        starts = self.starts.take(cells, mode="clip")
        lengths = self.ends.take(cells, mode="clip") - starts
        return starts, lengths * (self.widths > position)

    def cells(self, row: int) -> list[str]:
        """The text of one row's cells."""
        first = self.first_cells[row]
        own = slice(first, first + self.widths[row])
        places = zip(self.starts[own].tolist(), self.ends[own].tolist(), strict=True)
        return [unquoted(self.data[start:end].decode()) for start, end in places]

    def rows_at(self, offsets: list[int]) -> Array:
        """The rows that hold these bytes of the data."""
        cells = np.searchsorted(self.ends, offsets)
        return np.searchsorted(self.first_cells, cells, side="right") - 1


def grid_of(block: TextBlock, delimiter: str, has_comments: bool) -> CellGrid | None:
    """None if a quoted cell spans lines, or if a quote opens inside a cell."""
    data = block.text.encode()
    text = np.frombuffer(data, np.uint8)
    ends = np.flatnonzero(_is_delimiter(text, delimiter) | (text == _NEWLINE))
    if delimiter != NUL and b'"' in data:
        outside = _outside_quotes(text, ends, delimiter)
        if outside is None:
            return None
        ends = ends[outside]
    starts = np.append(0, ends[:-1] + 1)
    last_cells = np.flatnonzero(text.take(ends) == _NEWLINE)
    row_count = len(last_cells)

    commented = np.zeros(row_count, bool)
    if has_comments and any(mark in data for mark in (b"#", b"%", b"/")):
        offsets = [found.start() for found in _COMMENT_LINE.finditer(b"\n" + data)]
        commented[np.searchsorted(ends[last_cells], offsets)] = True

    if delimiter in ALIGNED:  # a run of spaces is one delimiter, so the empty cells within it go
        filled = ends > starts
        if not filled.any():
            filled[-1] = True  # `take` needs one cell, even in a block of blank lines
        starts, ends = starts[filled], ends[filled]
        last_cells = filled.cumsum()[last_cells] - 1

    first_cells = np.append(0, last_cells[:-1] + 1)
    widths = last_cells + 1 - first_cells
    lines = np.arange(block.first_line, block.first_line + row_count)
    return CellGrid(data, starts, ends, first_cells, widths, lines, commented)


def _is_delimiter(text: Array, delimiter: str) -> Array:
    if delimiter not in ALIGNED:
        return np.equal(text, ord(delimiter))
    blank: Array = (text == _SPACE) | (text == _TAB)
    if delimiter == SPACES:
        return blank
    beside_blank = np.roll(blank, 1) | np.roll(blank, -1)
    is_wide: Array = beside_blank | (text == _TAB)
    return blank & is_wide


def _outside_quotes(text: Array, ends: Array, delimiter: str) -> Array | None:
    """Which of the ends have an even number of quotes before them; None if counting quotes is not enough."""
    quotes = np.flatnonzero(text == _QUOTE)
    outside: Array = np.searchsorted(quotes, ends) % 2 == 0
    spans_lines = (text[ends[~outside]] == _NEWLINE).any()
    before_openers = text[quotes[::2] - 1]
    all_open_cells = np.isin(before_openers, [_NEWLINE, _QUOTE, _SPACE, _TAB, ord(delimiter[0])]).all()
    return outside if all_open_cells and not spans_lines else None
