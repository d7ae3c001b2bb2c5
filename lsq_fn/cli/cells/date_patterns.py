"""How dates and times are written.

A date pattern is a regular expression with strftime's directives in it, such as `%Y[-/.]%m[-/.]%d`. It must
match the whole shape of a cell, which is its text with every digit made 0 (see `shapes.py`). So write 0 for
any literal digit. Case is ignored. If it has `%d` and no time, any time may follow. `DIRECTIVES` lists the
directives.

To add a notation:

1. Add its pattern to one table below, with 13 April 2025 written in it as the example.
   - `UNAMBIGUOUS`, if its cells can mean only one date. That is all that the command needs.
   - `DAY_FIRST`, `MONTH_FIRST` or `YEAR_FIRST`, if they could be read in another order too. The command
     keeps the order that fits the whole column, and stops if several do.
   - `LIKE_NUMBERS`, if they are also valid numbers. The command stops, and suggests the format.
   - `ONLY_SUGGESTED`, if it is too unsafe to assume. The command suggests it for a cell it cannot read.
2. Only if it has a new kind of field, such as a quarter: add a directive to `DIRECTIVES`, and use the
   field in `DateParser._days` or `DateParser._seconds_of_day`, in `dates.py`.
3. Add it to the table row "Dates" in docs/command.md.
4. Run tests/cli/cells/test_date_notations.py, which puts each example in these tables through the command.
   For harder cases, such as a leap day, add a row to `test_dates_become_days` there.
"""

import re
from contextlib import suppress
from functools import lru_cache

from lsq_fn.cli.cells.numerals import is_number

_YEAR = "(?:%Y|%y)"
_DAY = "%d(?:st|nd|rd|th)?"
_WEEKDAY = "(?:%a,? )?"

UNAMBIGUOUS = {
    "%Y[-/.]%m[-/.]%d": "2025-04-13",
    "%Y%m%d(?=[T ])": "20250413T000000",
    "%Y[-/ ]%b[-/ ]%d": "2025-Apr-13",
    rf"{_WEEKDAY}{_DAY}\.?[-/ ]?%b,?[-/ ]?{_YEAR}": "Sun, 13th April 2025",
    f"{_WEEKDAY}%b[-/ ] ?{_DAY}(?:, ?|[-/ ]){_YEAR}": "April 13, 2025",
    "%a %b  ?%d %H:%M:%S (?:%Z )?%Y": "Sun Apr 13 00:00:00 2025",
    "%Y年%m月(?:%d日)?": "2025年4月13日",
    r"%d\. ?%m\. ?%Y": "13.04.2025",  # nobody writes the month first with dots
    # A month stands for its first day.
    "%Y[-/M]%m": "2025-04",
    "%Y[- ]%b": "2025 Apr",
    "%b,?[-/ ]%Y": "April 2025",
    "%m[-/]%Y": "04/2025",
}
DAY_FIRST = {f"%d[-/]%m[-/]{_YEAR}": "13/04/2025", r"%d\. ?%m\. ?%y": "13.04.25"}
MONTH_FIRST = {f"%m[-/]%d[-/]{_YEAR}": "4/13/2025"}
YEAR_FIRST = {"%y[-/.]%m[-/.]%d": "25/04/13"}

# The next two tables hold plain formats, as the user would give them to --dates.
LIKE_NUMBERS = {  # a cell must have the very shape of the example
    "%Y%m": "202504",
    "%m.%Y": "04.2025",
    "%Y%m%d": "20250413",
    "%d%m%Y": "13042025",
    "%m%d%Y": "04132025",
    "%y%m%d": "250413",
    "%Y%j": "2025103",
    "%Y%m%d.%f": "20250413.0",
    "%Y%m%d%H": "2025041300",
    "%Y%m%d%H%M": "202504130000",
    "%Y%m%d%H%M%S": "20250413000000",
}
ONLY_SUGGESTED = {
    "%b-%y": "Apr-25",
    "%b-%d": "Apr-13",
    "%d-%b": "13-Apr",
    "%b": "April",
    "%H:%M": "0:30",
    "%M:%S": "0:30",
    "%M:%S.%f": "0:30.5",
    "%H:%M:%S": "0:30:00",
    "%H:%M:%S.%f": "0:30:00.5",
    "%I:%M %p": "12:30 AM",
    "%I:%M:%S %p": "12:30:00 AM",
    "%Y-%m-%d %H-%M-%S": "2025-04-13 00-00-00",
}

# The next three patterns are recognised from the whole column, in `notation.py`.
MONTH_AND_SHORT_YEAR = "%b[- ]'?%y"  # Apr-25
ELAPSED_TIME = "%H:%M:%S(?:[.,]%f)?"  # 36:00:00
FISCAL_YEAR = "%Y[-/]%y"  # 2009-10

MONTHS = (
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
)  # fmt: skip
_MONTH_NAMES = "|".join(f"{name}|{name[:3]}" for name in MONTHS) + "|sept"
_MONTH_NAME = rf"(?P<month_name>{_MONTH_NAMES})\.?"
_WEEKDAY_NAME = r"(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}\.?"
_OFFSET = "(?P<zone_sign>[-+])(?P<zone_hour>00?)(?::?(?P<zone_minute>00))?"
_ZONE = f"(?P<zone>Z|(?:UTC|GMT)?{_OFFSET}|UTC|GMT)"

DIRECTIVES = {  # the names of the groups are the fields that `dates.py` reads
    "Y": "(?P<year>0000)",
    "y": "(?P<short_year>00)",
    "m": "(?P<month>00?)",
    "b": _MONTH_NAME,
    "B": _MONTH_NAME,
    "d": "(?P<day>00?)",
    "j": "(?P<day_of_year>000)",
    "a": _WEEKDAY_NAME,
    "A": _WEEKDAY_NAME,
    "H": "(?P<hour>00?)",
    "I": "(?P<hour>00?)",
    "p": r"(?P<half_of_day>[AP])\.?M\.?",
    "M": "(?P<minute>00)",
    "S": "(?P<second>00)",
    "f": "(?P<fraction>0{1,30})",
    "z": _ZONE,
    "Z": _ZONE,
    "%": "%",
}
# Where two fields of digits touch, each must be written in full, or 2025111 would be a date.
_IN_FULL = {"m": "(?P<month>00)", "d": "(?P<day>00)", "H": "(?P<hour>00)"}
# The first field of a time with no date may have any size, as on a stopwatch.
_OF_ANY_SIZE = {"H": "(?P<total_hours>0{1,6})", "M": "(?P<total_minutes>0{1,6})"}

_ANY_TIME = (
    "(?:"
    "(?:[T_:]|,? {1,2}| at )"
    "%H(?!-)"  # an hour alone takes no offset with a minus, since 09-10 is more likely ten past nine
    "(?::?%M(?::?%S(?:[.,]%f)?)?)?"
    r"(?:\s?%p)?"
    "(?: ?%z)?(?: UTC)?"
    ")?"
)
_DIRECTIVE = re.compile("%(.?)")
_DIRECTIVE_OF_DIGITS = re.compile("%[^bBp]")
_FIELD = re.compile(f"0+|{_MONTH_NAMES}", re.IGNORECASE)
_LONGEST_DATE = 100  # characters


def could_be_date(shape: str) -> bool:
    """Whether a shape has two fields and is not a number. Most files are thus spared compiling patterns."""
    return len(shape) < _LONGEST_DATE and len(_FIELD.findall(shape)) > 1 and not is_number(shape)


def has_no_date(pattern: str) -> bool:
    """Whether a pattern holds only a time: of the day, or on a stopwatch."""
    return not re.search("%[YymbBdj]", pattern)


def pattern_of(format: str) -> str:
    """A strftime format as a date pattern. Raises `ValueError` if it is not valid."""
    pattern = re.sub("[1-9]", "0", re.escape(format))
    with suppress(KeyError, re.error):  # an unknown directive, or a field that comes twice
        if compiled(pattern).groups:
            return pattern
    known = " ".join(f"%{letter}" for letter in sorted(DIRECTIVES))
    raise ValueError(f"write a format like %d/%m/%Y, from {known}, with no field twice")


@lru_cache
def compiled(pattern: str) -> re.Pattern[str]:
    """The regular expression that a date pattern stands for.

    >>> compiled("%m/%Y").pattern
    '(?P<month>00?)/(?P<year>0000)'
    """
    has_time = re.search("%[HIMSfpzZ]", pattern)
    if "%d" in pattern and not has_time:
        pattern += _ANY_TIME
    return re.compile(_DIRECTIVE.sub(_expanded, pattern), re.IGNORECASE)


def _expanded(directive: re.Match[str]) -> str:
    letter, pattern = directive[1], directive.string
    before, after = pattern[: directive.start()], pattern[directive.end() :]
    touches_digits = _DIRECTIVE_OF_DIGITS.match(before[-2:]) or _DIRECTIVE_OF_DIGITS.match(after)
    if touches_digits:
        return _IN_FULL.get(letter) or DIRECTIVES[letter]
    starts_stopwatch_time = not before and has_no_date(pattern) and not re.search("%[pHI]", after)
    if starts_stopwatch_time and letter in _OF_ANY_SIZE:
        return _OF_ANY_SIZE[letter]
    return DIRECTIVES[letter]
