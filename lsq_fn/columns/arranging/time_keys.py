"""NumPy's times and durations as keys: standard Python values, wherever those hold them exactly."""

from datetime import datetime, tzinfo
from importlib import import_module
from math import gcd
from typing import Any

import numpy as np

from lsq_fn.columns.reading import library_of
from lsq_fn.columns.times import MICROSECOND, clock_reading, in_zone, tick_of
from lsq_fn.errors import BadKey
from lsq_fn.exact import Array, Mask

_NANOSECOND = MICROSECOND // 1000
_NANOSECONDS_IN_A_DAY = 24 * 3600 * 10**9
_MAX_NANOSECONDS = 2**63 - 1


def require_fixed_length(name: str, times: Array) -> None:
    """Refuse durations in months or years, which cannot be compared with any other duration."""
    if times.dtype.kind == "m" and tick_of(times) is None:
        raise BadKey(
            f"{name} holds durations of type {times.dtype}, which have no fixed length; "
            "count them with .astype(int)"
        )


def require_whole_microseconds_of_day(name: str, column: Any) -> None:
    """Refuse times of day that Python's `time` cannot hold. Polars would round them, and so merge keys.

    Arrow refuses to convert such times itself.
    """
    if library_of(column) != "polars" or str(column.dtype) != "Time":
        return
    nanoseconds = column.to_physical()
    if (nanoseconds % 1000 != 0).any():
        raise BadKey(
            f"{name} holds times of day that are finer than a microsecond; "
            "make them durations with .cast(pl.Duration('ns'))"
        )


def time_keys(times: Array, zone: tzinfo | None) -> Array:
    """An array whose `item`s are the keys for some times or durations. With a zone, the times are in UTC.

    The keys are dates, datetimes or timedeltas. Those end at microseconds, and dates at the years 1 and
    9999; beyond that, keys stay NumPy's own. But NumPy has no zones, so nanoseconds in a zone need pandas.
    """
    standard = _in_whole_microseconds(times)
    if zone is not None:
        return _timestamps(times, zone) if standard is None else _local_datetimes(standard, zone)
    if standard is None or not _is_within_standard_range(standard):
        return np.fromiter(times, object)
    return standard


def _in_whole_microseconds(times: Array) -> Array | None:
    """The same times in a unit that is no finer than a microsecond, if that rounds none."""
    tick = tick_of(times)
    if tick is None or tick % MICROSECOND == 0:
        return times
    # So many ticks are a whole number of microseconds exactly when their count is a multiple of this.
    divisor = MICROSECOND // gcd(tick, MICROSECOND)
    quotients, remainders = np.divmod(times.astype(np.int64), divisor)
    if remainders.any():
        return None
    microseconds: Array = quotients * (tick * divisor // MICROSECOND)
    return microseconds.view(f"{times.dtype.kind}8[us]")


def _is_within_standard_range(times: Array) -> bool:
    """NumPy's `item` gives an integer for what Python's classes cannot hold."""
    return len(times) == 0 or not any(isinstance(end.item(), int) for end in (times.min(), times.max()))


def _local_datetimes(times: Array, zone: tzinfo) -> Array:
    keys = [
        in_zone(item, zone) if isinstance(item, datetime) else times[position]
        for position, item in enumerate(times.tolist())
    ]
    return np.fromiter(keys, object)


def _timestamps(times: Array, zone: tzinfo) -> Array:
    """A time stays in UTC if its local reading is past the ends of pandas' nanoseconds, in 1677 and 2262."""
    try:
        pandas = import_module("pandas")
    except ImportError:
        raise BadKey(
            "the keys have both nanoseconds and a time zone, and only a pandas Timestamp can hold both; "
            "install pandas, or round the keys to microseconds"
        ) from None
    instants = pandas.DatetimeIndex(times).tz_localize("UTC")
    beyond = _is_local_time_out_of_range(times, zone)
    if not beyond.any():
        return np.fromiter(instants.tz_convert(zone), object)
    keys = np.fromiter(instants, object)
    keys[~beyond] = np.fromiter(instants[~beyond].tz_convert(zone), object)
    return keys


def _is_local_time_out_of_range(times: Array, zone: tzinfo) -> Mask:
    """Where the local time overflows 64 bits. There pandas 3 would raise, and pandas 2.2 wrap round."""
    counts = times.astype(np.int64)
    beyond = np.zeros(len(times), bool)
    near_an_end = abs(counts) > _MAX_NANOSECONDS - _NANOSECONDS_IN_A_DAY  # an offset is less than a day
    for row in np.flatnonzero(near_an_end):
        microseconds, nanoseconds = divmod(int(counts[row]), 1000)
        local = in_zone(np.array(microseconds, "datetime64[us]").item(), zone)
        local_count = clock_reading(local).attoseconds // _NANOSECOND + nanoseconds
        beyond[row] = abs(local_count) > _MAX_NANOSECONDS
    return beyond
