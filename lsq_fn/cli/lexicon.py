"""What a cell is, before its column's notation is known: a value, a gap or a word."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lsq_fn.cli.dates import DAY_FIRST, could_be_date, dateline
from lsq_fn.cli.numerals import numeral
from lsq_fn.cli.shapes import Shape, shape_of
from lsq_fn.exact import MAX_DIGITS, Array

VALUE, GAP, WORD, EMPTY = range(4)
MISSING = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "<na>", "nat"})
_GAP_MARK = re.compile(
    r"none|-nan|n\.a\.?|\\n|[?:]|[-.*\u2013\u2014]+"
)  # these may yet be the name of a group


class Lexicon(NamedTuple):
    """What the options say of cells."""

    gaps: tuple[str, ...] = ()
    decimal: str | None = None
    dates: str | None = None  # a form

    def kind(self, cell: str) -> int:
        """VALUE, GAP, WORD or EMPTY. A number counts as a value even where it marks gaps."""
        kind = _kind(shape_of(cell[: 2 * MAX_DIGITS]), self.dates)
        return GAP if kind == WORD and self.is_marked(cell) else kind

    def is_marked(self, cell: str) -> bool:
        """Whether a cell's text is one of the user's marks."""
        return cell.casefold() in map(str.casefold, self.gaps)

    def sorted_out(self, shapes: list[Shape], count: int) -> tuple[Array, list[Shape]]:
        """The kind of each of a column's cells, and the shapes of its values."""
        kinds, values = np.full(count, VALUE, np.uint8), []
        for shape in shapes:
            if (kind := _kind(shape.text[: 2 * MAX_DIGITS], self.dates)) != VALUE:
                kinds[shape.rows] = kind
            for marked in self._marked(shape):
                kinds[shape.rows[marked]] = GAP
            if kind == VALUE:
                values.append(shape)
        return kinds, values

    def number(self, cell: str) -> Fraction | None:
        """The number that one cell is likeliest to be."""
        digits = digits_of(cell)
        for mark in self.decimal or ".,":
            if self.kind(cell) == VALUE and (plan := numeral(mark, shape_of(cell))):
                numbers, valid = plan.convert(digits)
                if valid[0]:
                    return numbers.exact(0)
        return None

    def _marked(self, shape: Shape) -> Iterator[Array]:
        """For each of the user's marks, the cells that have its text or its value."""
        plans = (numeral(decimal, shape.text) for decimal in (self.decimal or "") + ".,")
        plan = self.gaps and self.kind(shape.text) == VALUE and next(filter(None, plans), None)
        for mark in self.gaps:
            if shape_of(mark).casefold() == shape.text.casefold():
                yield (shape.digits[: len(digits_of(mark))] == digits_of(mark)).all(axis=0)
            if plan and (number := _mark_value(mark)) is not None:
                yield plan.convert(shape.digits)[0].equal_to(number)


@lru_cache
def _mark_value(mark: str) -> Fraction | None:
    return Lexicon().number(mark)


def digits_of(cell: str) -> Array:
    """One cell's digits, laid out as a shape's."""
    return np.array(re.findall("[0-9]", cell), np.uint8).reshape(-1, 1)


@lru_cache(4096)
def _kind(shape: str, dates: str | None) -> int:
    if len(shape) == 2 * MAX_DIGITS:
        return WORD
    if dates and dateline((dates,), shape):
        return VALUE
    if "0" not in shape:
        gap = shape.lower() in MISSING or _GAP_MARK.fullmatch(shape.lower())
        return EMPTY if not shape else GAP if gap else WORD
    number = numeral(".", shape) or numeral(",", shape)
    return VALUE if number or (could_be_date(shape) and dateline(DAY_FIRST, shape)) else WORD
