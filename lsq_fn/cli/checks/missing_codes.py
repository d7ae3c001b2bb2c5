"""A number such as -999, or a date such as 1900-01-01, may stand for a missing value.

A suspect is judged by two things. Its form: is it written like a code, or is it a whole number that
repeats? And its place: does it lie apart from the other values? Neither is enough alone, since 999 may lie
between 998 and 1000, and an outlier is data.
"""

import re
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from typing import NamedTuple

from lsq_fn.cli.checks.extremes import KEPT_AT_EACH_END, Extremes
from lsq_fn.cli.checks.midnight import DAY

_CODE = re.compile(
    r"""
      -?99+(\.9+)? | -9(\.9+)? | -?9999+0+               # nines
    | -\d999+(\.9+)? | [67]999                           # a digit before them, as Campbell's loggers write
    | -?(888+|777+)(\.[78]+)?
    | -?3276[78] | 65535 | -?214748364[78]               # the ends of the integer types
    | -?(1|9\.9+|9\.969\d*|3\.40?\d*|1\.70?\d*|1\.79\d*)e\+([2-9]\d|\d{3})   # huge floats, as in netCDF
    """,
    re.VERBOSE,
)
_DIGITS_OF_CODES = (7, 10)  # those of a 32-bit float, and of a 32-bit integer
_LARGEST_FLOAT = 1e308  # the floats of larger numbers all look alike

_ROWS_TO_TRUST_THE_SPAN = 20
_FAR = 10  # times a span or a spacing
_VERY_FAR = 1000
_LONG_CODE = 999
_FINE_STEP = 0.25
_ROUND_DOSE = 50  # its multiples are levels that people choose

_YEAR = 365 * DAY
_FIRST_YEARS = (1753, 1904, 1970, 1980)  # of SQL Server, Excel for the Mac, Unix and DOS
_SPECIAL_DAYS = {date(1980, 1, 6), date(2038, 1, 19), date(1111, 11, 11)}  # GPS's start; 32-bit time's end


class Suspect(NamedTuple):
    """A value that lies below or above all the ordinary ones."""

    value: float
    times: int
    ordinary: list[float]  # the other extremes that do not look like codes, with the nearest first
    extremes: Extremes

    @property
    def nearest(self) -> float:
        """The closest ordinary value."""
        return self.ordinary[0]

    @property
    def distance(self) -> float:
        """How far away that is."""
        return abs(self.value - self.nearest)

    @property
    def span(self) -> float:
        """The range of the ordinary values."""
        return abs(self.ordinary[-1] - self.nearest)

    @property
    def spacing(self) -> float:
        """The distance between the two closest ordinary values; 0 if there is only one."""
        return abs(self.ordinary[:2][-1] - self.nearest)

    @property
    def is_far_outside(self) -> bool:
        """Whether it is further from the ordinary values than they are from one another."""
        spans = 1 if self.extremes.row_count >= _ROWS_TO_TRUST_THE_SPAN else 2
        return self.distance > spans * self.span

    @property
    def is_isolated(self) -> bool:
        """Whether it is far from its two nearest neighbours, compared with their own spacing."""
        return self.distance > _FAR * self.spacing

    @property
    def is_only_negative(self) -> bool:
        """Whether it is negative, and no ordinary value is."""
        return self.value < 0 <= self.nearest


def missing_code_problems(extremes: Extremes, is_x: bool) -> Iterator[str]:
    """A message for each likely code in a column of numbers."""
    for suspect in _suspects(extremes, _looks_like_code):
        if abs(suspect.value) < _LARGEST_FLOAT and _is_code(suspect, is_x):
            yield _message(suspect, lambda value: f"{value:g}")


def placeholder_date_problems(extremes: Extremes) -> Iterator[str]:
    """A message for each likely placeholder in a column of dates, which are in seconds since 1970."""
    for suspect in _suspects(extremes, _looks_like_placeholder):
        if _is_placeholder(suspect):
            yield _message(suspect, lambda value: extremes.seen[value].first.text)


def _suspects(extremes: Extremes, looks_like_code: Callable[[float], bool]) -> Iterator[Suspect]:
    plain = [value for value in extremes.seen if not looks_like_code(value)]
    for value, occurrences in extremes.seen.items():
        ordinary = [other for other in plain if other != value]
        if not ordinary or ordinary[0] < value < ordinary[-1]:
            continue
        nearest_first = ordinary if value < ordinary[0] else ordinary[::-1]
        if _are_at_same_end(extremes, value, nearest_first[0]):
            yield Suspect(value, occurrences.times, nearest_first, extremes)


def _are_at_same_end(extremes: Extremes, value: float, neighbour: float) -> bool:
    """If not, the values between them were not kept, and the neighbour is not really the nearest."""
    lowest = list(extremes.seen)[:KEPT_AT_EACH_END]
    return extremes.has_every_value or (value in lowest) == (neighbour in lowest)


def _message(suspect: Suspect, shown: Callable[[float], str]) -> str:
    cell = suspect.extremes.seen[suspect.value].first
    rows = f" on {suspect.times:,} rows" if suspect.times > 1 else ""
    others = f"{shown(min(suspect.ordinary))} to {shown(max(suspect.ordinary))}"
    advice = f"{cell.na_advice}, or --as-written if it is data"
    return f"{cell}{rows} lies far from the other values, {others}; {advice}"


# Numbers


def _looks_like_code(value: float) -> bool:
    return any(_CODE.fullmatch(f"{value:.{digits}g}") for digits in _DIGITS_OF_CODES)


def _is_code(suspect: Suspect, is_x: bool) -> bool:
    if _looks_like_code(suspect.value):
        return _code_is_out_of_place(suspect)
    if not suspect.value.is_integer():
        return False
    is_design = is_x and _has_even_levels(suspect.extremes)  # as doses are
    if is_design:
        return False
    if suspect.times == 1:
        return _is_minus_one_far_below(suspect) or _is_zero_very_far_away(suspect)
    if suspect.value < 0:
        return _repeated_negative_is_out_of_place(suspect)
    return _repeated_positive_is_out_of_place(suspect)


def _code_is_out_of_place(suspect: Suspect) -> bool:
    is_among_prices = all(f"{other:g}".endswith("99") for other in suspect.ordinary[:2])
    if is_among_prices:
        return False
    if len(suspect.ordinary) == 1:  # the column may simply have two levels
        return abs(suspect.value) >= _LONG_CODE and suspect.distance > 3 * abs(suspect.nearest)
    is_of_same_size = suspect.distance < abs(suspect.value) / 4
    if is_of_same_size and suspect.times > 1 and _has_even_levels(suspect.extremes):  # years 92, 95 and 99
        return False
    if suspect.is_far_outside:
        return True
    # Data hardly ever ends on exactly -999, or twice on 999. Such a code may lie close to a wide range.
    is_unmistakable = suspect.value <= -_LONG_CODE or (suspect.value >= _LONG_CODE and suspect.times > 1)
    if is_unmistakable and suspect.is_isolated:
        return True
    could_be_frost = suspect.value > -9.99  # -9 and -9.9 are temperatures too, so they must be isolated
    return suspect.is_only_negative and (suspect.is_isolated or not could_be_frost)


def _is_minus_one_far_below(suspect: Suspect) -> bool:
    has_enough_neighbours = len(suspect.ordinary) >= KEPT_AT_EACH_END
    is_apart = suspect.is_only_negative and suspect.is_isolated and suspect.is_far_outside
    return suspect.value == -1 and has_enough_neighbours and is_apart


def _is_zero_very_far_away(suspect: Suspect) -> bool:
    """As among Unix times. A blank sample is 0 too, but the other samples spread towards it."""
    return suspect.value == 0 and len(suspect.ordinary) >= 3 and suspect.distance > _VERY_FAR * suspect.span


def _repeated_negative_is_out_of_place(suspect: Suspect) -> bool:
    if len(suspect.ordinary) < 2:
        return False
    # Real data that reached -1 twice, in steps as fine as 0.1, would have values between -1 and 0 too.
    skips_fine_steps = suspect.spacing < _FINE_STEP
    is_apart = suspect.is_isolated or skips_fine_steps or _is_heap_below_zero(suspect)
    if suspect.is_only_negative and is_apart:
        return True
    dwarfs_other_negatives = suspect.value < _FAR * min(suspect.nearest, 0)
    return dwarfs_other_negatives and suspect.distance > 2 * suspect.span


def _is_heap_below_zero(suspect: Suspect) -> bool:
    """Real data thins out towards its ends. A code is far more common than the values next to it."""
    neighbours = suspect.ordinary[: KEPT_AT_EACH_END - 1]
    most_times = max(suspect.extremes.seen[value].times for value in neighbours)
    return len(neighbours) == KEPT_AT_EACH_END - 1 and suspect.times > 3 * most_times


def _repeated_positive_is_out_of_place(suspect: Suspect) -> bool:
    if len(suspect.ordinary) < 3 or suspect.distance <= _FAR * suspect.span:
        return False
    is_much_larger = suspect.value > 4 * abs(suspect.nearest)  # 2018 among 1978 to 1980 is far, but not that
    return suspect.value == 0 or (is_much_larger and suspect.value % _ROUND_DOSE != 0)


def _has_even_levels(extremes: Extremes) -> bool:
    """Whether the column has a few values, each about as often as the others."""
    times = [occurrences.times for occurrences in extremes.seen.values()]
    return extremes.has_every_value and min(times) > 1 and max(times) < 2 * min(times)


# Dates


def _day_of(seconds: float) -> date:
    epoch = date(1970, 1, 1)
    days = int(seconds // DAY)
    return epoch + timedelta(min(max(days, (date.min - epoch).days), (date.max - epoch).days))


def _is_new_year(day: date) -> bool:
    """Calendars begin and end there. Time zones move it by a day, and Excel's day 0 is 1899-12-30."""
    return (day.month, day.day) in ((12, 30), (12, 31), (1, 1), (1, 2))


def _looks_like_placeholder(seconds: float) -> bool:
    """At the turn of a year that begins a calendar or a century, or in a year that no data has."""
    day = _day_of(seconds)
    if day in _SPECIAL_DAYS or day.year >= 9000:
        return True
    year = day.year + 1 if day.month == 12 else day.year
    is_epoch = year in _FIRST_YEARS or year % 100 in (0, 1)
    return _is_new_year(day) and is_epoch


def _is_placeholder(suspect: Suspect) -> bool:
    if not _looks_like_placeholder(suspect.value) or suspect.distance <= _YEAR:
        return False
    is_among_whole_years = all(_is_new_year(_day_of(other)) for other in suspect.ordinary[:2])
    has_one_neighbour = len(suspect.ordinary) == 1
    if is_among_whole_years or has_one_neighbour:  # then only a great distance says anything
        years_needed = 30 if suspect.is_isolated and not has_one_neighbour else 50
        return suspect.is_far_outside and suspect.distance > years_needed * _YEAR
    return suspect.is_far_outside or suspect.is_isolated
