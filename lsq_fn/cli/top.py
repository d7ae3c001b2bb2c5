"""The rows at the top of a file, in which the table is sought."""

import csv
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lsq_fn.cli.grid import COMMENT, bare, record_at
from lsq_fn.cli.lexicon import EMPTY, VALUE, Lexicon
from lsq_fn.cli.source import Source, numbered

MAX_PREAMBLE = 1000  # lines above the header
SAMPLE = 100  # rows that show the table's habits
_ENOUGH = 500_000  # characters, where the lines are very long

FIGURES = re.compile(r"\s*+[-+]?\d[-+\d.,;:/\s]*+")
_QUANTITY = re.compile(r"^[<>~]|(?<!\S)-?\d[\d.,]*+(?![^\s*])")


class Row(NamedTuple):
    """One row, split by one of the possible delimiters."""

    text: str
    cells: list[str]
    kinds: list[int]
    start: int  # the range of its lines, counted from 0
    end: int
    commented: bool

    @property
    def values(self) -> int:
        """How many cells hold a number or a date."""
        return 0 if self.commented else self.kinds.count(VALUE)

    @property
    def filled(self) -> int:
        """How many cells there are, up to the last that is not empty."""
        return len(bytes(self.kinds).rstrip(bytes([EMPTY])))


def top_of(source: Source) -> list[str]:
    """The first lines."""
    lines, size = list[str](), 0
    for _, block in numbered(source):
        lines += block.split("\n", MAX_PREAMBLE + SAMPLE - len(lines))[:-1]
        size += len(block)
        if len(lines) == MAX_PREAMBLE + SAMPLE or (size > _ENOUGH and len(lines) > 3):
            break
    return lines


def rows_of(lines: Sequence[str], delimiter: str, lexicon: Lexicon) -> Iterator[Row]:
    """The rows that are not blank. A stray quote in a title must not swallow the header."""
    start = 0
    while start < len(lines):
        text = lines[start]
        comment = COMMENT.match(text)
        ahead = [text[comment.end() :].lstrip("#")] if comment else lines[start : start + 20]
        try:
            cells, count = record_at(ahead, 0, delimiter)
        except (csv.Error, IndexError):
            cells, count = ahead[0].split(delimiter), 1
        if any(cells := list(map(bare, cells))):
            yield Row(text, cells, list(map(lexicon.kind, cells)), start, start + count, bool(comment))
        start += count


def is_faulty_data(cells: Sequence[str]) -> bool:
    """Whether cells that hold no values were still meant as data, such as "0.5 mg,<LOD"."""
    filled = [cell for cell in cells if cell]
    return any(map(FIGURES.fullmatch, filled)) or (len(filled) > 1 and all(map(_QUANTITY.search, filled)))
