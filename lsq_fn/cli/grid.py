"""From lines to cells. NumPy splits a block at once; where its quotes are awkward, `csv` goes first."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from lsq_fn.cli.refusal import BadInput, at_line
from lsq_fn.cli.source import MAX_LINE
from lsq_fn.exact import Array

SPACES, WIDE_SPACES = " ", "  "  # any run of spaces and tabs; or such a run, but not one space alone
ALIGNED = {
    SPACES: re.compile(r'"(?:[^"\\]|\\.)*+"(?![^ \t])|[^ \t]+'),
    WIDE_SPACES: re.compile(r"[^ \t]+(?: [^ \t]+)*+"),
}
_MARK = r"[ \t]*+(?:#(?!N/A|n/a|[A-Z/0]{3,6}[!?])|%|//)"  # #N/A and #DIV/0! are cells
COMMENT = re.compile(_MARK)
_COMMENT_LINE = re.compile(rb"\n" + _MARK.encode())
_NEWLINE, _QUOTE, _SPACE, _TAB = b'\n" \t'


class Grid(NamedTuple):
    """Rows of cells, as places in UTF-8 text."""

    data: bytes
    starts: Array  # of each cell
    ends: Array
    firsts: Array  # of each row: the index of its first cell, and how many it has
    counts: Array
    lines: Array
    commented: Array

    def column(self, position: int) -> tuple[Array, Array]:
        """Where each row's cell starts, and its length; that is 0 if the row is too short."""
        cells = self.firsts + position
        starts = self.starts.take(cells, mode="clip")
        return starts, (self.ends.take(cells, mode="clip") - starts) * (self.counts > position)

    def cells(self, row: int) -> list[str]:
        """The text of one row's cells."""
        span = slice(self.firsts[row], self.firsts[row] + self.counts[row])
        places = zip(self.starts[span].tolist(), self.ends[span].tolist(), strict=True)
        return [bare(self.data[start:end].decode()) for start, end in places]


def bare(cell: str) -> str:
    """A cell without its padding and quotes."""
    cell = cell.strip()
    return cell[1:-1].replace('""', '"').strip() if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell


def record_at(lines: Sequence[str], start: int, delimiter: str) -> tuple[list[str], int]:
    """A row's cells and the index of the next line. Raises `csv.Error`, or `IndexError` on an open quote."""
    if delimiter in ALIGNED:
        return ALIGNED[delimiter].findall(lines[start]), start + 1
    if '"' not in lines[start]:
        return lines[start].split(delimiter), start + 1
    csv.field_size_limit(MAX_LINE)
    rest = (lines[index] + "\n" for index in range(start, len(lines) + 1))
    reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
    return next(reader), start + reader.line_num


def grids(blocks: Iterable[tuple[int, str]], delimiter: str, comments: bool) -> Iterator[Grid]:
    """Split numbered blocks. A row that is cut by the end of a block goes with the next."""
    unfinished: list[str] = []
    for line, block in blocks:
        if not unfinished and (grid := _split(block.encode(), delimiter, line, comments)):
            yield grid
            continue
        line -= len(unfinished)
        lines = unfinished + block.split("\n")[:-1]
        rows = list(_unquoted(lines, line, delimiter, comments))
        unfinished = lines[rows[-1][1] :] if rows else lines
        if rows and (grid := _split("".join(text for text, _ in rows).encode(), "\0", line, comments)):
            yield grid._replace(lines=line + np.array([0, *(end for _, end in rows[:-1])]))
        line += len(lines) - len(unfinished)
    if unfinished:
        raise BadInput(f"{at_line(line, unfinished[0])} opens a quote that is never closed; check its quotes")


def _unquoted(lines: list[str], line: int, delimiter: str, comments: bool) -> Iterator[tuple[str, int]]:
    """Each row as one line with NULs between its cells, and the index of the line after it."""
    start = 0
    while start < len(lines):
        try:
            if comments and COMMENT.match(lines[start]):
                cells, end = lines[start].split(delimiter), start + 1
            else:
                cells, end = record_at(lines, start, delimiter)
                if comments and cells and COMMENT.match(cells[0]):
                    cells[0] = f'"{cells[0]}"'
            if end > start + 1 and _swallows_rows(cells, delimiter):
                raise csv.Error("a quoted cell runs on over rows of data")
        except IndexError:
            return
        except csv.Error as error:
            where = at_line(line + start, lines[start])
            raise BadInput(f"{where} is not valid CSV ({error}); check its quotes") from None
        yield "\0".join(cells).replace("\n", " ") + "\n", (start := end)


def _swallows_rows(cells: list[str], delimiter: str) -> bool:
    """Two ditto or inch marks make one valid quoted cell of all the rows between them."""
    inner = (text.split(delimiter) for cell in cells for text in cell.split("\n")[1:])
    return any(sum(bool(re.fullmatch(r" *-?\d[-\d.,:/ ]*", part)) for part in parts) > 1 for parts in inner)


def _split(data: bytes, delimiter: str, line: int, comments: bool) -> Grid | None:
    """None if a quote spans lines, or opens inside a cell."""
    text = np.frombuffer(data, np.uint8)
    ends = np.flatnonzero(_separators(text, delimiter) | (text == _NEWLINE))
    if delimiter != "\0" and b'"' in data:
        quotes = np.flatnonzero(text == _QUOTE)
        inside = np.searchsorted(quotes, ends) % 2 == 1
        openers_follow = [_NEWLINE, _QUOTE, _SPACE, _TAB, ord(delimiter[0])]
        if (text[ends[inside]] == _NEWLINE).any() or not np.isin(text[quotes[::2] - 1], openers_follow).all():
            return None
        ends = ends[~inside]
    starts = np.append(0, ends[:-1] + 1)
    lasts = np.flatnonzero(text.take(ends) == _NEWLINE)
    commented = np.zeros(len(lasts), bool)
    if comments and any(mark in data for mark in (b"#", b"%", b"/")):
        places = [found.start() for found in _COMMENT_LINE.finditer(b"\n" + data)]
        commented[np.searchsorted(ends[lasts], places)] = True
    if delimiter in ALIGNED:
        filled = ends > starts
        filled[-1] |= not filled.any()
        starts, ends, lasts = starts[filled], ends[filled], filled.cumsum()[lasts] - 1
    firsts = np.append(0, lasts[:-1] + 1)
    return Grid(data, starts, ends, firsts, lasts + 1 - firsts, np.arange(line, line + len(lasts)), commented)


def _separators(text: Array, delimiter: str) -> Array:
    if delimiter not in ALIGNED:
        return np.equal(text, ord(delimiter))
    blank: Array = (text == _SPACE) | (text == _TAB)
    return blank if delimiter == SPACES else blank & (np.roll(blank, 1) | np.roll(blank, -1) | (text == _TAB))
