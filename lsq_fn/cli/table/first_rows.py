"""The rows at the top of a file, in which the table is looked for."""

import csv
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lsq_fn.cli.cells import EMPTY, VALUE, CellRules, Kind
from lsq_fn.cli.text import ALIGNED, COMMENT, Source, numbered_blocks, split_row, unquoted

MAX_PREAMBLE = 1000  # lines above the header
SAMPLE_SIZE = 100  # rows that show the table's habits
MAX_COLUMNS = 100_000  # the first rows are held as strings, once for each possible delimiter

_ENOUGH_CHARACTERS = 500_000  # where the lines are very long, fewer of them will do
_FEWEST_LINES = 4
_MAX_LINES_IN_ROW = 20  # so that a stray quote in a title cannot swallow much

_ONLY_DIGITS_AND_MARKS = re.compile(r"\s*+[-+]?\d[-+\d.,;:/\s]*+")
_QUANTITY = re.compile(r"^[<>~]|(?<!\S)-?\d[\d.,]*+(?![^\s*])")  # "<LOD", or a number among words
_GRACE_DIRECTIVE = re.compile(r"@(\s|TYPE\b)")  # above the data in the .xvg files of GROMACS


class SampledRow(NamedTuple):
    """One row, split by one of the possible delimiters."""

    text: str  # of its first line
    cells: list[str]
    kinds: list[Kind]
    start: int  # the range of its lines, counted from 0
    end: int
    commented: bool

    @property
    def line(self) -> int:
        """The number of its first line, for messages."""
        return self.start + 1

    @property
    def width(self) -> int:
        """How many cells it has."""
        return len(self.cells)

    @property
    def filled_width(self) -> int:
        """How many cells it has, up to the last that is not empty."""
        return len(bytes(self.kinds).rstrip(bytes([EMPTY])))

    @property
    def value_count(self) -> int:
        """How many cells hold a number or a date; none, in a comment."""
        return 0 if self.commented else self.kinds.count(VALUE)

    def cell(self, position: int) -> str:
        """A cell's text, which is empty if the row is too short."""
        return self.cells[position] if position < self.width else ""


def first_lines(source: Source) -> list[str]:
    """Enough lines to hold the header and a sample of the rows."""
    wanted = MAX_PREAMBLE + SAMPLE_SIZE
    lines: list[str] = []
    size = 0
    for block in numbered_blocks(source):
        lines += block.text.split("\n", wanted - len(lines))[:-1]
        size += len(block.text)
        if len(lines) == wanted or (size > _ENOUGH_CHARACTERS and len(lines) >= _FEWEST_LINES):
            break
    return lines


def without_comments_above_directives(lines: Sequence[str]) -> list[str]:
    """The same lines, with those comments blank. GROMACS writes only prose there, such as "Command line:"."""
    first_directive = next((i for i, line in enumerate(lines) if _GRACE_DIRECTIVE.match(line)), 0)
    above = ["" if COMMENT.match(line) else line for line in lines[:first_directive]]
    return [*above, *lines[first_directive:]]


def rows_of(lines: Sequence[str], delimiter: str, rules: CellRules) -> Iterator[SampledRow]:
    """The rows that are not blank. Comments are split too, since one of them may be the header."""
    start = 0
    while start < len(lines):
        text = lines[start]
        comment = COMMENT.match(text)
        if comment:
            cells, line_count = _split([text[comment.end() :].lstrip("#")], delimiter)
        else:
            cells, line_count = _split(lines[start : start + _MAX_LINES_IN_ROW], delimiter)
        is_directive = delimiter in ALIGNED and _GRACE_DIRECTIVE.match(text)
        if any(cells) and not is_directive:
            kinds = list(map(rules.kind, cells))
            yield SampledRow(text, cells, kinds, start, start + line_count, bool(comment))
        start += line_count


def has_only_digits_and_marks(text: str) -> bool:
    """Whether a text is like "1.5 2.5" or "12/3": no value, and yet no name or note either."""
    return bool(_ONLY_DIGITS_AND_MARKS.fullmatch(text))


def is_faulty_data(cells: Sequence[str]) -> bool:
    """Whether cells that hold no values were still meant as data.

    >>> is_faulty_data(["0.5 mg", "<LOD"]), is_faulty_data(["mg", "mV"])
    (True, False)
    """
    filled = [cell for cell in cells if cell]
    all_are_quantities = len(filled) > 1 and all(map(_QUANTITY.search, filled))
    return all_are_quantities or any(map(has_only_digits_and_marks, filled))


def _split(lines: Sequence[str], delimiter: str) -> tuple[list[str], int]:
    """The first row's cells, of which one too many is enough, and how many lines it takes."""
    try:
        cells, line_count = split_row(lines, 0, delimiter)
    except (csv.Error, IndexError):  # a title need not be valid CSV
        cells, line_count = lines[0].split(delimiter), 1
    return list(map(unquoted, cells[: MAX_COLUMNS + 1])), line_count
