"""What x counts, where it held dates."""

from datetime import datetime, time, timedelta, timezone
from fractions import Fraction
from math import floor
from typing import NamedTuple

UNITS = {"second": 1, "minute": 60, "hour": 3600, "day": 86_400, "week": 604_800, "year": 31_557_600}


class Clock(NamedTuple):
    """Units of time since the earliest. It prints as "days since 2025-03-01"."""

    since: Fraction  # in seconds from 1970
    per: str
    zone: int | None  # the offset of that time's zone, in seconds

    @property
    def start(self) -> datetime:
        """The earliest time, to the microsecond and in its own zone."""
        start = datetime(1970, 1, 1) + timedelta(microseconds=floor((self.since + (self.zone or 0)) * 10**6))
        return start if self.zone is None else start.replace(tzinfo=timezone(timedelta(seconds=self.zone)))

    def __str__(self) -> str:
        return f"{self.per}s since {self.start.date() if self.start.timetz() == time() else self.start}"
