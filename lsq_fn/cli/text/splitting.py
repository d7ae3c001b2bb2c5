"""Every block as a grid. Where NumPy cannot follow the quotes, `csv` splits the rows first.

Those rows are then joined again with NULs and no line breaks, so that the later stages see only grids.
"""

import csv
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from lsq_fn.cli.messages import BadInput, at_line
from lsq_fn.cli.text.grid import NUL, CellGrid, grid_of
from lsq_fn.cli.text.source import TextBlock
from lsq_fn.cli.text.syntax import COMMENT, split_row


class _Dialect(NamedTuple):
    delimiter: str
    has_comments: bool
    is_table_row: Callable[[list[str]], bool]


def grids(
    blocks: Iterable[TextBlock], delimiter: str, has_comments: bool, is_table_row: Callable[[list[str]], bool]
) -> Iterator[CellGrid]:
    """Split the blocks. A row that is cut by the end of a block goes with the next.

    `is_table_row` says whether some cells could be a row of this table: no quoted cell may swallow one.
    """
    dialect = _Dialect(delimiter, has_comments, is_table_row)
    unfinished: list[str] = []
    first_line = 0
    for block in blocks:
        grid = None if unfinished else grid_of(block, delimiter, has_comments)
        if grid is None:
            first_line = block.first_line - len(unfinished)
            lines = unfinished + block.text.split("\n")[:-1]
            grid, lines_used = _grid_by_csv(lines, first_line, dialect)
            unfinished = lines[lines_used:]
            first_line += lines_used
        if grid is not None:
            yield grid
    if unfinished:
        where = at_line(first_line, unfinished[0])
        raise BadInput(f"{where} opens a quote that is never closed; check its quotes")


def _grid_by_csv(lines: list[str], first_line: int, dialect: _Dialect) -> tuple[CellGrid | None, int]:
    """The grid of the rows that are complete, and how many lines they take."""
    rows: list[str] = []
    starts: list[int] = []
    start = 0
    while start < len(lines):
        try:
            cells, end = _row_at(lines, start, dialect)
        except IndexError:
            break
        except csv.Error as error:
            where = at_line(first_line + start, lines[start])
            raise BadInput(f"{where} is not valid CSV ({error}); check its quotes") from None
        rows.append(NUL.join(cells).replace("\n", " ") + "\n")
        starts.append(start)
        start = end
    grid = grid_of(TextBlock(first_line, "".join(rows)), NUL, dialect.has_comments) if rows else None
    if grid is None:
        return None, start
    return grid._replace(lines=first_line + np.array(starts)), start


def _row_at(lines: list[str], start: int, dialect: _Dialect) -> tuple[list[str], int]:
    if dialect.has_comments and COMMENT.match(lines[start]):  # a comment's quotes mean nothing
        return lines[start].split(dialect.delimiter), start + 1
    cells, end = split_row(lines, start, dialect.delimiter)
    if end > start + 1 and _swallows_rows(lines[start:end], dialect):
        raise csv.Error("a quoted cell runs on over rows of data")
    if dialect.has_comments and cells and COMMENT.match(cells[0]):
        cells[0] = f'"{cells[0]}"'  # without its quotes, "#3" would turn the row into a comment
    return cells, end


def _swallows_rows(lines: list[str], dialect: _Dialect) -> bool:
    """Whether the lines of one row look like several rows, once the quotes are taken for plain text.

    Two ditto marks (") make one valid quoted cell of everything between them.
    """
    split_lines = (line.split(dialect.delimiter) for line in lines)
    possible_rows = [cells for cells in split_lines if len(cells) > 1]
    return len(possible_rows) > 1 and sum(map(dialect.is_table_row, possible_rows)) > 1
