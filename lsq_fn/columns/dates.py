"""Dates as numbers: a slope against time needs a unit and an origin."""

import reprlib
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from math import nan
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from returns.result import Result

from lsq_fn.columns.column import ArrayLike, flat, library_of, spread_out, without_nulls
from lsq_fn.errors import LsqError, NotNumeric
from lsq_fn.exact import Array, Ratio, is_missing, rounded, rounded_rows
from lsq_fn.plumbing import attempt

Time: TypeAlias = date | np.datetime64

_SECOND = 10**18  # times are held as whole attoseconds, NumPy's finest unit
_UNITS = {"W": 604_800 * _SECOND, "D": 86_400 * _SECOND, "h": 3600 * _SECOND, "m": 60 * _SECOND}
_UNITS |= {unit: _SECOND // 1000**k for k, unit in enumerate(("s", "ms", "us", "ns", "ps", "fs", "as"))}
_EPOCH = datetime(1970, 1, 1)


def elapsed(
    times: Iterable[Time | None] | ArrayLike,
    *,
    since: Time,
    per: timedelta | np.timedelta64 = timedelta(days=1),
) -> Result[NDArray[np.float64], LsqError]:
    """How long after `since` each time is, in units of `per`. A missing time becomes NaN.

    >>> elapsed([date(2025, 3, 2), None, datetime(2025, 3, 3, 12)], since=date(2025, 3, 1)).unwrap()
    array([1. , nan, 2.5])
    """
    if not isinstance(since, (date, np.datetime64)) or is_missing(since):
        raise TypeError(f"since is {since!r}; give a date, datetime, np.datetime64 or pd.Timestamp")
    if not isinstance(per, (timedelta, np.timedelta64)) or is_missing(per):
        raise TypeError(f"per is {per!r}; give a duration, such as timedelta(hours=1)")
    if (step := _duration(per)) <= 0:
        raise ValueError(f"per is {per}; give a positive duration")
    return attempt(lambda: _elapsed(flat("times", times), since, step))


def _elapsed(column: Any, since: Time, step: int) -> NDArray[np.float64]:
    zoned, gaps = False, None
    if library := library_of(column):
        kind = column.type if library == "pyarrow" else column.dtype
        zoned = bool(getattr(kind, "tz", None) or getattr(kind, "time_zone", None))
        if library == "pandas" and hasattr(column, "tz_convert") and zoned:
            column = column.tz_convert(None)  # to UTC, as the other two libraries give it
        column, gaps = without_nulls("times", column)
    elif isinstance(column, np.ma.MaskedArray):
        column, gaps = column.compressed(), np.ma.getmaskarray(column)
    if isinstance(column, np.ndarray) and column.dtype.kind == "M":
        present = ~np.isnat(column)
        if present.any():
            _require_same_clock(zoned, since, int(spread_out(present, gaps, False).argmax()))
        spans = spread_out(_of_datetime64(column[present], _instant(since), step), ~present, nan)
        return spread_out(spans, gaps, nan)
    items = spread_out(np.fromiter(column, object), gaps, None)
    origin = _instant(since)
    return np.array([_of_item(item, i, since, origin, step) for i, item in enumerate(items)], np.float64)


def _of_item(item: object, position: int, since: Time, origin: int, step: int) -> float:
    if is_missing(item):
        return nan
    if not isinstance(item, (date, np.datetime64)):
        raise NotNumeric(
            f"times[{position}] is {reprlib.repr(item)}, not a date; "
            "convert it first, with datetime.fromisoformat or pd.to_datetime"
        )
    _require_same_clock(_has_zone(item), since, position)
    return rounded(Ratio(_instant(item) - origin, step))


def _of_datetime64(times: Array, origin: int, step: int) -> NDArray[np.float64]:
    ticks, tick = _ticks(times)
    start, scale = Ratio(origin, tick), Ratio(tick, step)
    return rounded_rows(lambda count: [(count - start) * scale], [ticks], 1, rational=True)[0]  # type: ignore[no-any-return]


def _ticks(times: Any) -> tuple[Any, int]:
    """NumPy times or durations as integers, and the length of their unit."""
    unit, multiple = np.datetime_data(times.dtype)
    if unit in _UNITS:
        return times.astype(np.int64), _UNITS[unit] * multiple
    if times.dtype.kind == "m":
        raise ValueError(
            f"per is {times}, which has no fixed length; give it in days, as timedelta(days=365.25)"
        )
    return _ticks(times.astype("datetime64[D]"))


def _instant(time: Time) -> int:
    """Since 1970, in UTC if the time has a zone."""
    time = time.to_datetime64() if hasattr(time, "to_datetime64") else time  # keeps pandas' nanoseconds
    if isinstance(time, np.datetime64):
        ticks, tick = _ticks(time)
        return int(ticks) * tick
    moment = time if isinstance(time, datetime) else datetime(time.year, time.month, time.day)
    return _duration(moment - (_EPOCH.replace(tzinfo=UTC) if _has_zone(moment) else _EPOCH))


def _duration(span: timedelta | np.timedelta64) -> int:
    span = span.to_timedelta64() if hasattr(span, "to_timedelta64") else span
    if isinstance(span, timedelta):
        return span // timedelta(microseconds=1) * _UNITS["us"]
    ticks, tick = _ticks(span)
    return int(ticks) * tick


def _has_zone(time: Time) -> bool:
    return isinstance(time, datetime) and time.utcoffset() is not None


def _require_same_clock(zoned: bool, since: Time, position: int) -> None:
    if zoned != _has_zone(since):
        has, lacks = (f"times[{position}]", "since") if zoned else ("since", f"times[{position}]")
        raise NotNumeric(f"{has} has a time zone and {lacks} has none; give both a zone, or neither")
