"""What a cell is, before its column's notation is known: a value, a missing value, a word, or empty."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np

from lsq_fn.cli.cells.date_patterns import DAY_FIRST, MONTH_FIRST, UNAMBIGUOUS, YEAR_FIRST, could_be_date
from lsq_fn.cli.cells.dates import date_parser
from lsq_fn.cli.cells.numerals import NumberParser, is_number, number_parser
from lsq_fn.cli.cells.shapes import Shape, digits_of, shape_of
from lsq_fn.exact import MAX_DIGITS, Array

Kind: TypeAlias = int  # not an Enum, because kinds are kept in arrays
VALUE: Kind = 0  # a number or a date
MISSING: Kind = 1
WORD: Kind = 2  # any other text
EMPTY: Kind = 3

MISSING_WORDS = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "<na>", "nat"})
# These mark a missing number too, but in the column of --by they may be the name of a group.
_MISSING_NUMBER = re.compile(r"none|-nan|n\.a\.?|\\n|[?:]|[-.*\u2013\u2014]+")

_TOO_LONG = 2 * MAX_DIGITS  # characters: no value has so many, even with thousands marks
_ALL_DATE_PATTERNS = (*UNAMBIGUOUS, *DAY_FIRST, *MONTH_FIRST, *YEAR_FIRST)
# A wrong delimiter leaves a whole row in one cell. Ruling that out saves compiling every date pattern.
_UNSPLIT_ROW = re.compile(
    r"""
      [;|]
    | ,[^ ,]*,\S         # three cells between commas
    | ^[-0.]+,[-0.]      # two numbers
    """,
    re.VERBOSE,
)


class Classified(NamedTuple):
    """One column of a block."""

    kinds: Array  # of each row's cell
    value_shapes: list[Shape]


class CellRules(NamedTuple):
    """What the options say about cells.

    >>> [CellRules(missing_marks=("ND",)).kind(cell) for cell in ("1,5", "nd", "dose", "")]
    [0, 1, 2, 3]
    """

    missing_marks: tuple[str, ...] = ()
    decimal_mark: str | None = None
    date_pattern: str | None = None

    def kind(self, cell: str) -> Kind:
        """One cell's kind. Here a number is a value even if it marks missing values, since it is no name."""
        kind = _kind_of_shape(shape_of(cell[:_TOO_LONG]), self.date_pattern)
        return MISSING if kind == WORD and self.is_missing_mark(cell) else kind

    def is_missing_mark(self, cell: str) -> bool:
        """Whether a cell's text was given with --na."""
        return cell.casefold() in map(str.casefold, self.missing_marks)

    def classify(self, shapes: list[Shape], row_count: int) -> Classified:
        """The kinds of a whole column. Here every cell that --na names is missing."""
        kinds = np.full(row_count, VALUE, np.uint8)
        value_shapes = []
        for shape in shapes:
            kind = _kind_of_shape(shape.text[:_TOO_LONG], self.date_pattern)
            if kind == VALUE:
                value_shapes.append(shape)
            else:
                kinds[shape.rows] = kind
            for marked in self._marked_missing(shape):
                kinds[shape.rows[marked]] = MISSING
        return Classified(kinds, value_shapes)

    def number(self, cell: str) -> Fraction | None:
        """The number that one cell is likeliest to be."""
        if self.kind(cell) != VALUE:
            return None
        for mark in self.decimal_mark or ".,":
            if parser := number_parser(mark, shape_of(cell)):
                numbers, valid = parser.parse(digits_of(cell))
                if valid[0]:
                    return numbers.exact(0)
        return None

    def _marked_missing(self, shape: Shape) -> Iterator[Array]:
        """Masks of the cells that have the text of a mark, or its value: -999 also marks -999.0."""
        for mark in self.missing_marks:
            if shape_of(mark).casefold() == shape.text.casefold():
                digits = digits_of(mark)
                yield (shape.digits[: len(digits)] == digits).all(axis=0)
            value = _value_of_mark(mark)
            parser = self._likeliest_parser(shape.text)
            if parser and value is not None:
                yield parser.parse(shape.digits).numbers.equal_to(value)

    def _likeliest_parser(self, shape: str) -> NumberParser | None:
        if self.kind(shape) != VALUE:
            return None
        parsers = (number_parser(mark, shape) for mark in (self.decimal_mark or "") + ".,")
        return next(filter(None, parsers), None)


@lru_cache
def _value_of_mark(mark: str) -> Fraction | None:
    return CellRules().number(mark)


@lru_cache(4096)
def _kind_of_shape(shape: str, date_pattern: str | None) -> Kind:
    if len(shape) == _TOO_LONG:
        return WORD
    if date_pattern and date_parser((date_pattern,), shape):
        return VALUE
    if not shape:
        return EMPTY
    if "0" not in shape:
        is_missing = shape.lower() in MISSING_WORDS or _MISSING_NUMBER.fullmatch(shape.lower())
        return MISSING if is_missing else WORD
    return VALUE if is_number(shape) or is_date(shape) else WORD


def is_date(shape: str) -> bool:
    """Whether a shape is a date in any notation that needs no option."""
    if not could_be_date(shape) or _UNSPLIT_ROW.search(shape):
        return False
    return date_parser(_ALL_DATE_PATTERNS, shape) is not None
