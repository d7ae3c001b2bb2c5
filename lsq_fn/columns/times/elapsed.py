"""Dates as numbers: a slope against time needs a unit and an origin."""

from collections.abc import Iterable
from datetime import date, timedelta
from math import nan

import numpy as np
from numpy.typing import NDArray
from returns.result import Result

from lsq_fn.columns.reading import ArrayLike, flat_column, spread_out, unwrap_scalar
from lsq_fn.columns.times.instants import (
    DURATION,
    ZONED,
    Time,
    TimeKind,
    attoseconds,
    is_duration,
    kind_of,
    positive_length,
)
from lsq_fn.columns.times.ticks import read_ticks
from lsq_fn.errors import LsqError, NotNumeric
from lsq_fn.exact import Ratio, is_missing, not_a_number, rounded_rows
from lsq_fn.plumbing import attempt


def elapsed(
    times: Iterable[Time | None] | ArrayLike,
    *,
    since: Time | ArrayLike,
    per: timedelta | np.timedelta64 = timedelta(days=1),
) -> Result[NDArray[np.float64], LsqError]:
    """How long after `since` each time is, in units of `per`. A missing time becomes NaN.

    `since` is one time, which may be an array with no axes, such as xarray's `times[0]`.

    >>> from datetime import datetime
    >>> elapsed([date(2025, 3, 2), None, datetime(2025, 3, 3, 12)], since=date(2025, 3, 1)).unwrap()
    array([1. , nan, 2.5])
    """
    origin = unwrap_scalar(since)
    if not isinstance(origin, (date, np.datetime64)) or is_missing(origin):
        raise TypeError(f"since is {origin!r}; give a date, datetime, np.datetime64 or pd.Timestamp")
    unit = unwrap_scalar(per)
    if not is_duration(unit) or is_missing(unit):
        raise TypeError(f"per is {unit!r}; give a duration, such as timedelta(hours=1)")
    return attempt(_elapsed, times, origin, positive_length(unit, "per"))


def _elapsed(times: object, since: Time, unit_length: int) -> NDArray[np.float64]:
    ticks = read_ticks("times", flat_column("times", times))
    for kind, row in ticks.first_of_kind.items():
        _require_kind_of_origin(f"times[{row}]", kind, since)
    origin_in_ticks = Ratio(attoseconds(since, "since"), ticks.tick)
    units_per_tick = Ratio(ticks.tick, unit_length)
    (spans,) = rounded_rows(lambda count: [(count - origin_in_ticks) * units_per_tick], [ticks.counts], 1)
    return spread_out(spans, ticks.nulls, nan)


def _require_kind_of_origin(name: str, kind: TimeKind, since: Time) -> None:
    if kind == DURATION:
        raise not_a_number(timedelta(), name)
    if kind != kind_of(since):
        zoned, naive = (name, "since") if kind == ZONED else ("since", name)
        raise NotNumeric(f"{zoned} has a time zone and {naive} has none; give both a zone, or neither")
