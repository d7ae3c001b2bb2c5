"""What x counts, where it holds dates or times."""

from datetime import datetime, time, timedelta, timezone
from fractions import Fraction
from math import floor
from typing import NamedTuple

SECONDS_IN = {"second": 1, "minute": 60, "hour": 3600, "day": 86_400, "week": 604_800, "year": 31_557_600}


class TimeScale(NamedTuple):
    """Units of time since the earliest.

    >>> print(TimeScale(Fraction(86_400), "week"))
    weeks since 1970-01-02
    """

    origin: Fraction  # the earliest time, in seconds since 1970
    unit: str
    utc_offset: int | None = None  # of that time's zone, in seconds
    time_without_date: str | None = None  # that time as it was written, if x has no dates

    @property
    def start(self) -> datetime:
        """The earliest time, to the microsecond and in its own zone."""
        local_seconds = self.origin + (self.utc_offset or 0)
        start = datetime(1970, 1, 1) + timedelta(microseconds=floor(local_seconds * 10**6))
        if self.utc_offset is None:
            return start
        return start.replace(tzinfo=timezone(timedelta(seconds=self.utc_offset)))

    @property
    def dated(self) -> str:
        """For the JSON, in which times without a date fall on 2000-01-01."""
        is_plain_date = self.start.timetz() == time()
        return f"{self.unit}s since {self.start.date() if is_plain_date else self.start}"

    def __str__(self) -> str:
        return f"{self.unit}s since {self.time_without_date}" if self.time_without_date else self.dated
