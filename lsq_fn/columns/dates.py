"""Dates as numbers: a slope against time needs a unit and an origin."""

from collections.abc import Iterable
from datetime import date, timedelta
from math import nan

import numpy as np
from numpy.typing import NDArray
from returns.result import Result

from lsq_fn.columns.column import ArrayLike, flat, spread_out
from lsq_fn.columns.times import DURATION, ZONED, Time, attoseconds, kind_of, positive_length, ticks_in
from lsq_fn.errors import LsqError, NotNumeric
from lsq_fn.exact import Ratio, is_missing, not_a_number, rounded_rows
from lsq_fn.plumbing import attempt


def elapsed(
    times: Iterable[Time | None] | ArrayLike,
    *,
    since: Time,
    per: timedelta | np.timedelta64 = timedelta(days=1),
) -> Result[NDArray[np.float64], LsqError]:
    """How long after `since` each time is, in units of `per`. A missing time becomes NaN.

    >>> from datetime import datetime
    >>> elapsed([date(2025, 3, 2), None, datetime(2025, 3, 3, 12)], since=date(2025, 3, 1)).unwrap()
    array([1. , nan, 2.5])
    """
    if not isinstance(since, (date, np.datetime64)) or is_missing(since):
        raise TypeError(f"since is {since!r}; give a date, datetime, np.datetime64 or pd.Timestamp")
    if not isinstance(per, (timedelta, np.timedelta64)) or is_missing(per):
        raise TypeError(f"per is {per!r}; give a duration, such as timedelta(hours=1)")
    return attempt(_elapsed, times, since, positive_length(per, "per"))


def _elapsed(times: object, since: Time, step: int) -> NDArray[np.float64]:
    counts, tick, gaps, kinds = ticks_in("times", flat("times", times))
    for kind, position in kinds.items():
        where = f"times[{position}]"
        if kind == DURATION:
            raise not_a_number(timedelta(), where)
        if kind != kind_of(since):
            has, lacks = (where, "since") if kind == ZONED else ("since", where)
            raise NotNumeric(f"{has} has a time zone and {lacks} has none; give both a zone, or neither")
    start, scale = Ratio(attoseconds(since), tick), Ratio(tick, step)
    (spans,) = rounded_rows(lambda count: [(count - start) * scale], [counts], 1)
    return spread_out(spans, gaps, nan)
