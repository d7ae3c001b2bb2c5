"""An x that counts time since a date: its meaning in words, and its date axis."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta, tzinfo
from math import isclose

import numpy as np
from matplotlib.axis import Axis
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter, date2num

from lsq_fn.columns import elapsed
from lsq_fn.exact import Ratio, exact, rounded
from lsq_fn.plot.scales import Scale

SECOND = 1 / 86_400  # in days, which matplotlib counts
UNITS = {"days": 1, "hours": 1 / 24, "minutes": 60 * SECOND, "seconds": SECOND}
UNITS |= {f"{prefix}seconds": SECOND / 1000**k for k, prefix in enumerate(("milli", "micro", "nano"), 1)}
LONG_UNITS = {"decades": 3652.5, "years": 365.25, "weeks": 7}
SHORTEST = SECOND / 100  # matplotlib places a date only to some microseconds


@dataclass(frozen=True)
class Clock:
    """The origin and the unit that `elapsed` was given."""

    since: date | np.datetime64
    per: timedelta | np.timedelta64

    @property
    def zone(self) -> tzinfo | None:
        return self.since.tzinfo if isinstance(self.since, datetime) else None

    @property
    def days(self) -> float:
        """The length of the unit."""
        return 1 / float(elapsed([date(1970, 1, 2)], since=date(1970, 1, 1), per=self.per).unwrap()[0])

    @property
    def scale(self) -> Scale:
        return Scale(exact(_position(self.since)), exact(self.days))

    def __str__(self) -> str:
        since = str(self.since).replace("T", " ").removesuffix(".000000000").removesuffix(".000000")
        return f"{_in_words(self.days)} since {since.removesuffix(' 00:00:00')}"

    def can_show(self, values: Sequence[Ratio]) -> bool:
        """Whether a date axis can tell these times apart, and hold them with a margin."""
        if not values:
            return True
        first, last = (rounded(self.scale(value)) for value in (min(values), max(values)))
        span = rounded(max(values) - min(values)) * self.days
        within = _position(date.min) < first - span / 10 and last + span / 10 < _position(date.max)
        return within and not 0 < span < SHORTEST

    def show_on(self, axis: Axis) -> Scale:
        """Make this a date axis, unless it is one."""
        if hasattr(axis, "freq"):
            raise ValueError("ax counts pandas' periods, not dates; draw on it with .plot(x_compat=True)")
        if not axis.have_units():
            axis.axis_date(self.zone)
            axis.set_major_locator(ticks := AutoDateLocator(self.zone, minticks=3, maxticks=8))  # type: ignore[no-untyped-call]
            axis.set_major_formatter(ConciseDateFormatter(ticks, self.zone))  # type: ignore[no-untyped-call]
        return self.scale


def _position(time: date | np.datetime64) -> float:
    return float(date2num(time))  # type: ignore[no-untyped-call]


def _in_words(days: float) -> str:
    for name, length in (LONG_UNITS | UNITS).items():
        if isclose(days, length, rel_tol=1e-12):
            return name
    name = next((name for name, length in UNITS.items() if length < days), "seconds")
    return f"steps of {days / UNITS[name]:.12g} {name}"
