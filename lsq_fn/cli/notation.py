"""The notations that a column may have."""

import re
from itertools import pairwise
from typing import NamedTuple

from lsq_fn.cli import dates
from lsq_fn.cli.dates import ZONED, Dateline, could_be_date, dateline
from lsq_fn.cli.layout import Layout
from lsq_fn.cli.lexicon import Lexicon, digits_of
from lsq_fn.cli.numerals import Numeral, numeral
from lsq_fn.cli.refusal import typed
from lsq_fn.cli.shapes import shape_of


class Notation(NamedTuple):
    """Numbers with a decimal mark, or dates in some forms."""

    name: str
    mark: str = ""
    forms: tuple[str, ...] = ()
    order: str = ""  # of the day, the month and the year, unless the user gave a format
    guess: str = ""  # the format of dates that are written as numbers
    choice: str = r"^00?[-/.]00?[-/.]0"  # finds the shapes that others would read differently

    def plan(self, shape: str) -> Numeral | Dateline | None:
        """How it reads the cells of a shape, if it can."""
        if self.mark:
            return numeral(self.mark, shape)
        if self.guess:
            plan = dateline(self.forms, shape) if re.fullmatch(r"0{6,}|0{8}\.0|00\.0000", shape) else None
            return plan and plan._replace(years=range(1800, 2101))
        return dateline(self.forms, shape) if not self.order or could_be_date(shape) else None

    def zone_of(self, cell: str) -> int | None:
        """The offset of a date's time zone, in seconds, if it has one."""
        plan = self.plan(shape_of(cell))
        if not isinstance(plan, Dateline) or plan.unit != ZONED:
            return None
        local, universal = (p.convert(digits_of(cell))[0].exact(0) for p in (plan._replace(east=0), plan))
        return int(local - universal)

    def format_for(self, cell: str) -> str:
        """The value of --dates that chooses it."""
        if self.guess:
            return self.guess
        _, between, last = re.findall(r"^(\d+)(\D)\d+\D(\d+)", cell)[0]
        fields = self.order.replace("y", "Y" if len(last) > 2 else "y")
        return str(between).join(f"%{field}" for field in fields)


POINT = Notation("a decimal point", mark=".", choice=r",|^\D*0{1,3}\.000\D*$")
COMMA = Notation("a decimal comma", mark=",", choice="[.,]")
DAY_FIRST = Notation("dates with the day first", forms=dates.DAY_FIRST, order="dmy")
MONTH_FIRST = Notation("dates with the month first", forms=dates.MONTH_FIRST, order="mdy")
YEAR_FIRST = Notation("dates with the year first", forms=dates.YEAR_FIRST, order="ymd")
_AS_NUMBERS = "%Y%m %m.%Y %Y%m%d %d%m%Y %m%d%Y %y%m%d %Y%j %Y%m%d.%f %Y%m%d%H %Y%m%d%H%M %Y%m%d%H%M%S"
_ON_REQUEST = ("%b-%y", "%b-%d", "%d-%b", "%b", "%H:%M", "%H:%M:%S", "%Y-%m-%d %H-%M-%S")
SHORT_MONTHS = "%b[- ]'?%y"


def candidates(layout: Layout, position: int, lexicon: Lexicon, is_x: bool) -> list[Notation]:
    """The notations that a column may have, with the likeliest first."""
    if is_x and lexicon.dates == SHORT_MONTHS:
        return [Notation("months with their years", forms=(SHORT_MONTHS,), choice="")]
    if is_x and lexicon.dates:
        return [Notation("dates in the format given", forms=(lexicon.dates,))]
    marks = [COMMA, POINT] if layout.delimiter == ";" else [POINT, COMMA]
    numbers = [notation for notation in marks if lexicon.decimal in (None, notation.mark)]
    if not is_x:
        return numbers
    # 25/03/01 begins with its year only if its end changes as often as its start.
    ends = _found(r"^(\d\d)\D\d\d?\D(\d\d?)\b", layout, position)
    year_first = len({last for _, last in ends}) >= len({first for first, _ in ends})
    as_digits = [Notation("dates", forms=(re.escape(guess),), guess=guess) for guess in _AS_NUMBERS.split()]
    return [*numbers, DAY_FIRST, MONTH_FIRST, *[YEAR_FIRST] * year_first, *as_digits]


def has_short_months(layout: Layout, position: int) -> bool:
    """Excel's Jul-24 has a year and not a day, if the month always changes and the number may stay."""
    steps = list(pairwise(dict.fromkeys(_found(r"^([A-Za-z]{3,9})[- ]'?(\d\d)$", layout, position))))
    return all(a[0] != b[0] for a, b in steps) and any(a[1] == b[1] for a, b in steps)


def _found(pattern: str, layout: Layout, position: int) -> list[tuple[str, str]]:
    cells = (cell for row in layout.sample for cell in row.cells[position : position + 1])
    return [found for cell in cells for found in re.findall(pattern, cell)]


def likely_formats(cell: str) -> str:
    """The options to suggest for a cell that is no date without them."""
    fitting = [format for format in _ON_REQUEST if dateline((dates.form_of(format),), shape_of(cell[:100]))]
    return " or ".join(f"--dates {typed(format)}" for format in fitting or ["FORMAT"])


def likely_mark(layout: Layout, cell: str, whole: float, marked: float) -> Notation | None:
    """Where three digits follow every mark in a column, as in 1.100, the rest of the file may decide.

    It takes the column's largest whole number, and the smallest that has a mark.
    """
    cells = {cell for row in layout.sample for cell in row.cells}
    readers = ({mark for mark in ".," if Lexicon(decimal=mark).number(cell) is not None} for cell in cells)
    shown = {mark for marks in readers if len(marks) == 1 for mark in marks}
    # What writes 950 without decimals would hardly write 95.500 with them.
    among_wholes = whole > 10 * marked or (whole >= 100 and bool(re.search(r"0\D*$", cell)))
    if "." in cell:
        european = layout.delimiter == ";" or "€" in cell
        among_wholes &= whole >= 100 or layout.delimiter != ","
        return None if among_wholes or "," in shown or (european and (whole or not shown)) else POINT
    if not among_wholes and "." not in shown and (layout.delimiter == ";" or shown):
        return COMMA
    american = "$" in cell or "£" in cell or (layout.delimiter == "," and (among_wholes or shown))
    return POINT if american and "," not in shown else None
