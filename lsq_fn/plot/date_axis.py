"""An x that holds dates, for a line that was fitted to the time elapsed since one of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta, tzinfo
from math import isclose
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.category import UnitData
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter, date2num
from returns.pipeline import is_successful

from lsq_fn.columns import elapsed
from lsq_fn.exact import Floats, Ratio, exact, rounded
from lsq_fn.plot.scales import Scale, axes_sharing

# Lengths of time are in days, which is what matplotlib's date axes count.
SECOND = 1 / 86_400
CALENDAR_UNITS = {"decades": 3652.5, "years": 365.25, "weeks": 7}
CLOCK_UNITS = {
    "days": 1,
    "hours": 3600 * SECOND,
    "minutes": 60 * SECOND,
    "seconds": SECOND,
    "milliseconds": SECOND / 10**3,
    "microseconds": SECOND / 10**6,
    "nanoseconds": SECOND / 10**9,
}
SHORTEST_SPAN = SECOND / 100  # matplotlib places a date only to some microseconds
MARGIN = 0.1  # of the span, on each side: twice what matplotlib adds by default


@dataclass(frozen=True)
class DateAxis:
    """The origin and the unit that `elapsed` was given.

    >>> str(DateAxis(since=date(2025, 3, 1), per=timedelta(minutes=15)))
    'steps of 15 minutes since 2025-03-01'
    """

    since: date | np.datetime64
    per: timedelta | np.timedelta64

    @property
    def zone(self) -> tzinfo | None:
        """The time zone in which the axis shows its dates."""
        return self.since.tzinfo if isinstance(self.since, datetime) else None

    @property
    def unit_in_days(self) -> float:
        """The length of `per`. It goes through `elapsed`, which knows every type of duration."""
        one_day = elapsed([date(1970, 1, 2)], since=date(1970, 1, 1), per=self.per).unwrap()
        return 1 / float(one_day[0])

    @property
    def scale(self) -> Scale:
        """From the line's x to a position on a date axis."""
        return Scale(start=exact(_position(self.since)), step=exact(self.unit_in_days))

    def __str__(self) -> str:
        since = str(self.since).replace("T", " ")
        for zeros in (".000000000", ".000000", " 00:00:00"):
            since = since.removesuffix(zeros)
        return f"{_unit_in_words(self.unit_in_days)} since {since}"

    def to_numbers(self, dates: Any) -> Floats:
        """The line's x for each of a user's dates. Raises if they are not dates."""
        numbers = elapsed(dates, since=self.since, per=self.per)
        if not is_successful(numbers):
            raise numbers.failure()
        return numbers.unwrap()

    def can_show(self, xs: Sequence[Ratio]) -> bool:
        """Whether matplotlib can tell these times apart, and fit them between the years 1 and 9999."""
        if not xs:
            return True
        first, last = self.scale.positions([min(xs), max(xs)]).tolist()
        span = rounded(max(xs) - min(xs)) * self.unit_in_days
        if 0 < span < SHORTEST_SPAN:
            return False
        margin = MARGIN * span
        return bool(_position(date.min) < first - margin and last + margin < _position(date.max))

    def set_up(self, axis: Axis, xs: Sequence[Ratio]) -> None:
        """Give an axis date ticks, unless it has them or shares them. Raises if it counts something else."""
        sharing = axes_sharing(axis)
        for ax in sharing:
            _require_room_for_dates(ax, self.scale.positions(xs))
        if any(ax.xaxis.have_units() for ax in sharing):
            return
        axis.axis_date(self.zone)
        ticks = AutoDateLocator(self.zone, minticks=3, maxticks=8)  # type: ignore[no-untyped-call]
        axis.set_major_locator(ticks)
        axis.set_major_formatter(ConciseDateFormatter(ticks, self.zone))  # type: ignore[no-untyped-call]


def _require_room_for_dates(ax: Axes, positions: Floats) -> None:
    """Refuse axes on which dates at these positions would land far from what is already drawn."""
    # pandas draws evenly spaced dates at the numbers of their periods, and marks such an axis with `freq`.
    # A line is not straight there, since months differ in length and business days skip weekends.
    if hasattr(ax.xaxis, "freq"):
        raise ValueError(
            "this x axis, or one that it shares, counts pandas' periods and not dates; "
            "draw the pandas plot as a line, with .plot(x_compat=True)"
        )
    holds_categories = isinstance(ax.xaxis.get_units(), UnitData)  # type: ignore[no-untyped-call]
    counts_dates = ax.xaxis.have_units() and not holds_categories
    least, greatest = ax.dataLim.intervalx  # infinite until something is drawn
    if counts_dates or not np.isfinite(least) or len(positions) == 0:
        return
    if positions.max() < least or greatest < positions.min():
        raise ValueError(
            "this x axis, or one that it shares, holds numbers or categories and not dates, as in a pandas "
            "bar plot; draw that plot against dates, as with ax.bar(dates, values), or use separate axes"
        )


def _position(time: date | np.datetime64) -> float:
    return float(date2num(time))  # type: ignore[no-untyped-call]


def _unit_in_words(days: float) -> str:
    """The unit's own name, or else its length in the longest clock unit that fits into it."""
    for name, length in (CALENDAR_UNITS | CLOCK_UNITS).items():
        if isclose(days, length, rel_tol=1e-12):
            return name
    shorter_units = (name for name, length in CLOCK_UNITS.items() if length < days)
    name = next(shorter_units, "seconds")
    return f"steps of {days / CLOCK_UNITS[name]:.12g} {name}"
