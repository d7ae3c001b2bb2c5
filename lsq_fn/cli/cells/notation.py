"""The notations that a column may have. One notation must read all of a column's cells."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from lsq_fn.cli.cells import date_patterns
from lsq_fn.cli.cells.date_patterns import (
    ELAPSED_TIME,
    FISCAL_YEAR,
    LIKE_NUMBERS,
    MONTH_AND_SHORT_YEAR,
    ONLY_SUGGESTED,
    UNAMBIGUOUS,
    could_be_date,
    has_no_date,
    pattern_of,
)
from lsq_fn.cli.cells.dates import ZONED, DateParser, date_parser
from lsq_fn.cli.cells.kinds import CellRules
from lsq_fn.cli.cells.numerals import NumberParser, number_parser
from lsq_fn.cli.cells.shapes import digits_of, shape_of
from lsq_fn.cli.messages import shell_word

_LIKELY_YEARS = range(1800, 2101)  # outside these, a number such as 12340101 is not taken for a date
_THREE_NUMBERS = r"^00?[-/.]00?[-/.]0"  # the shapes whose order of day, month and year is open


class NumberNotation(NamedTuple):
    """Numbers with one decimal mark."""

    name: str
    decimal_mark: str
    worth_reporting: str  # a regular expression for the shapes that the user may have meant differently

    def parser_for(self, shape: str) -> NumberParser | None:
        """How it reads the cells of a shape, if it can."""
        return number_parser(self.decimal_mark, shape)


class DateNotation(NamedTuple):
    """Dates or times, in any of some patterns."""

    name: str
    patterns: tuple[str, ...]
    worth_reporting: str = _THREE_NUMBERS
    is_guess: bool = True  # false if it is the column's only notation
    order: str = ""  # such as "dmy", if it is one of the three orders
    number_format: str = ""  # its key in `LIKE_NUMBERS`, if it is one of those

    @property
    def has_no_date(self) -> bool:
        """Whether its cells hold only times: of the day, or on a stopwatch."""
        return all(map(has_no_date, self.patterns))

    def parser_for(self, shape: str) -> DateParser | None:
        """How it reads the cells of a shape, if it can."""
        if self.number_format:
            if shape != shape_of(LIKE_NUMBERS[self.number_format]):
                return None
            parser = date_parser(self.patterns, shape)
            return parser._replace(years=_LIKELY_YEARS) if parser else None
        if self.is_guess and not could_be_date(shape):
            return None
        return date_parser(self.patterns, shape)

    def utc_offset(self, cell: str) -> int | None:
        """The offset of a cell's time zone, in seconds, if it has one."""
        parser = self.parser_for(shape_of(cell))
        if parser is None or parser.unit != ZONED:
            return None
        universal = parser.parse(digits_of(cell)).numbers.exact(0)
        local = parser._replace(zone_sign=0).parse(digits_of(cell)).numbers.exact(0)
        return int(local - universal)

    def format_for(self, cell: str) -> str:
        """The value of --dates that chooses this notation, for cells like this one."""
        if self.number_format:
            return self.number_format
        separator, last_number = re.findall(r"^\d+(\D+)\d+\D+(\d+)", cell)[0]
        letters = self.order.replace("y", "Y") if len(last_number) > 2 else self.order
        return str(separator).join(f"%{letter}" for letter in letters)


Notation: TypeAlias = NumberNotation | DateNotation

POINT = NumberNotation("a decimal point", ".", worth_reporting=r",|^\D*0{1,3}\.000\D*$")
COMMA = NumberNotation("a decimal comma", ",", worth_reporting="[.,]")

_DAY_FIRST_DATES = DateNotation(
    "dates with the day first", (*UNAMBIGUOUS, *date_patterns.DAY_FIRST), order="dmy"
)
_MONTH_FIRST_DATES = DateNotation(
    "dates with the month first", (*UNAMBIGUOUS, *date_patterns.MONTH_FIRST), order="mdy"
)
_YEAR_FIRST_DATES = DateNotation(
    "dates with the year first", (*UNAMBIGUOUS, *date_patterns.YEAR_FIRST), order="ymd"
)
FISCAL_YEARS = DateNotation("fiscal years, each at 1 January of its first year", (FISCAL_YEAR,), "")
_DATES_LIKE_NUMBERS = [
    DateNotation("dates", (re.escape(format),), number_format=format) for format in LIKE_NUMBERS
]
_IMPLIED_NAMES = {MONTH_AND_SHORT_YEAR: "months with their years", ELAPSED_TIME: "elapsed times"}


def possible_notations(
    rules: CellRules, delimiter: str, x_cells: Sequence[str] | None = None
) -> tuple[Notation, ...]:
    """The notations that a column may have, likeliest first. Only x may hold dates: give its first cells."""
    marks = (COMMA, POINT) if delimiter == ";" else (POINT, COMMA)
    numbers = tuple(notation for notation in marks if rules.decimal_mark in (None, notation.decimal_mark))
    if x_cells is None:
        return numbers
    pattern = rules.date_pattern
    if pattern in _IMPLIED_NAMES:
        return (DateNotation(_IMPLIED_NAMES[pattern], (pattern,), worth_reporting="", is_guess=False),)
    if pattern:
        return (DateNotation("dates in the format given", (pattern,), is_guess=False),)
    orders = [_DAY_FIRST_DATES, _MONTH_FIRST_DATES]
    if _may_begin_with_year(x_cells):
        orders.append(_YEAR_FIRST_DATES)
    return (*numbers, *orders, FISCAL_YEARS, *_DATES_LIKE_NUMBERS)


def implied_date_pattern(x_cells: Sequence[str]) -> str | None:
    """The pattern of a column whose cells are words one by one, but times when they are seen together."""
    if _are_months_with_years(x_cells):
        return MONTH_AND_SHORT_YEAR
    first_with_digits = next((cell for cell in x_cells if re.search(r"\d", cell)), "")
    if re.fullmatch(r"\d+:\d\d:\d\d([.,]\d+)?", first_with_digits):
        return ELAPSED_TIME
    return None


def dates_advice(cell: str) -> str:
    """The options to suggest for a cell that is not a date without one.

    >>> dates_advice("0:30")
    '--dates %H:%M or --dates %M:%S'
    """
    shape = shape_of(cell[:100])
    fitting = [format for format in ONLY_SUGGESTED if date_parser((pattern_of(format),), shape)]
    return " or ".join(f"--dates {shell_word(format)}" for format in fitting or ["FORMAT"])


def _may_begin_with_year(cells: Sequence[str]) -> bool:
    """25/03/01 begins with its year only if its last number takes as many values as its first."""
    attempts = (re.match(r"(\d\d)\D\d\d?\D(\d\d?)\b", cell) for cell in cells)
    matches = list(filter(None, attempts))
    first_numbers = {found[1] for found in matches}
    last_numbers = {found[2] for found in matches}
    return len(last_numbers) >= len(first_numbers)


def _are_months_with_years(cells: Sequence[str]) -> bool:
    """Excel's Jul-24 has a year and not a day, if the month always changes and the number may stay."""
    matches = (re.fullmatch(r"([A-Za-z]{3,9})[- ]'?(\d\d)", cell) for cell in cells)
    distinct = dict.fromkeys((found[1], found[2]) for found in matches if found)
    months = [month for month, _ in distinct]
    numbers = [number for _, number in distinct]
    month_always_changes = all(one != following for one, following in pairwise(months))
    number_sometimes_stays = any(one == following for one, following in pairwise(numbers))
    return month_always_changes and number_sometimes_stays
