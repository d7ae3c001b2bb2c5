"""From the digits of dates and times to exact seconds since 1970. Impossible dates are marked as invalid."""

from collections.abc import Mapping
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from lsq_fn.cli.cells.date_patterns import MONTHS, compiled
from lsq_fn.cli.cells.decimals import Parsed, decimals, integers_of
from lsq_fn.exact import Array

ZONED = "a time zone"  # the "unit" of a time that has one: like $ and €, it must not vary within a column

# Two digits are a year from 1969 to 2049. Programs disagree about the century of those in between.
UNCLEAR_SHORT_YEARS = range(50, 69)

DEFAULT_DAY = 946_684_800  # a time with no date falls on 2000-01-01, which begins at this second


class DateField(NamedTuple):
    """Which of a shape's digits hold the month, say."""

    name: str  # as in `DIRECTIVES`
    start: int
    end: int


class DateParser(NamedTuple):
    """What the digits of a shape stand for, and what its letters say."""

    fields: tuple[DateField, ...]
    named_month: int  # 1 if no month is named
    half_of_day: str  # A or P on a twelve-hour clock, and otherwise empty
    zone_sign: int  # 1 east of Greenwich, and -1 west of it
    unit: str  # `ZONED`, or empty
    years: range = range(1, 10_000)

    def parse(self, digits: Array) -> Parsed:
        """The seconds, from the digits of the shape's cells. A field that is absent has its first value."""
        fields = {field.name: integers_of(digits[field.start : field.end]) for field in self.fields}
        zero = np.zeros(digits.shape[1], np.int64)
        days, is_valid_day = self._days(fields, zero)
        seconds_of_day, is_valid_time = self._seconds_of_day(fields, zero)
        seconds = days * 86_400 + seconds_of_day

        places = sum(field.end - field.start for field in self.fields if field.name == "fraction")
        overflows_int64 = (int(abs(seconds).max()) + 1) * 10**places >= 2**63
        if overflows_int64:
            seconds = seconds.astype(object)
        ticks = seconds * 10**places + fields.get("fraction", 0)
        return Parsed(decimals(ticks, np.full(1, -places)), is_valid_day & is_valid_time)

    def _days(self, fields: Mapping[str, Array], zero: Array) -> tuple[Array, Array]:
        """The days since 1970, and which are valid."""
        year, valid = _year(fields, zero)
        month = fields.get("month", zero + self.named_month)
        day = fields.get("day", fields.get("day_of_year", zero + 1))
        months = (year - 1970) * 12 + month - 1
        days = _first_day(months) + day - 1
        months_to_count_days_in = 12 if "day_of_year" in fields else 1
        valid &= (year >= self.years.start) & (year < self.years.stop)
        valid &= (month >= 1) & (month <= 12)
        valid &= (day >= 1) & (days < _first_day(months + months_to_count_days_in))
        return days, valid

    def _seconds_of_day(self, fields: Mapping[str, Array], zero: Array) -> tuple[Array, Array]:
        """The seconds since the day's midnight in UTC, and which are valid."""
        hour, minute, second = (fields.get(name, zero) for name in ("hour", "minute", "second"))
        zone_hour, zone_minute = (fields.get(name, zero) for name in ("zone_hour", "zone_minute"))
        valid = (minute < 60) & (second < 60) & (zone_hour < 24) & (zone_minute < 60)
        if self.half_of_day:
            valid &= (hour >= 1) & (hour <= 12)
            hour = hour % 12 + (12 if self.half_of_day == "P" else 0)
        ends_the_day = (hour == 24) & (minute == 0) & (second == 0)
        valid &= (hour < 24) | ends_the_day

        hours = fields.get("total_hours", hour) - self.zone_sign * zone_hour
        minutes = fields.get("total_minutes", minute) - self.zone_sign * zone_minute
        return (hours * 60 + minutes) * 60 + second, valid


@lru_cache(4096)
def date_parser(patterns: tuple[str, ...], shape: str) -> DateParser | None:
    """How to read a shape by the first of these patterns that matches it, if any does.

    >>> parser = date_parser(("%b %Y",), "Apr 0000")
    >>> parser and (parser.fields, parser.named_month)
    ((DateField(name='year', start=0, end=4),), 4)
    """
    matches = (compiled(pattern).fullmatch(shape) for pattern in patterns)
    found = next(filter(None, matches), None)
    if not found:
        return None
    parts = found.groupdict("")
    digits_before = partial(shape.count, "0", 0)  # of a position in the shape
    fields = tuple(
        DateField(name, digits_before(found.start(name)), digits_before(found.end(name)))
        for name, text in parts.items()
        if text.isdigit()
    )
    month_name = parts.get("month_name") or "jan"
    return DateParser(
        fields=fields,
        named_month=[name[:3] for name in MONTHS].index(month_name[:3].casefold()) + 1,
        half_of_day=parts.get("half_of_day", "").upper(),
        zone_sign=-1 if parts.get("zone_sign") == "-" else 1,
        unit=ZONED if parts.get("zone") else "",
    )


def _year(fields: Mapping[str, Array], zero: Array) -> tuple[Array, Array]:
    """The year, and where it is clear. With none written it is 2000, which has a 29 February."""
    short_year = fields.get("short_year", zero)
    if "year" not in fields:
        is_this_century = short_year < UNCLEAR_SHORT_YEARS.start
        is_last_century = short_year >= UNCLEAR_SHORT_YEARS.stop
        return short_year + np.where(is_last_century, 1900, 2000), is_this_century | is_last_century
    year = fields["year"]
    if "short_year" in fields:  # a fiscal year, such as 2009-10
        return year, short_year == (year + 1) % 100
    return year, np.ones(len(year), bool)


def _first_day(months: Array) -> Array:
    """The first day of each month, where both count from January 1970."""
    earliest = months.min()  # NumPy's calendar is slow, so each month is looked up once
    every_month = np.arange(earliest, months.max() + 1).astype("datetime64[M]")
    first_days = every_month.astype("datetime64[D]").astype(np.int64)
    return np.asarray(first_days[months - earliest])
