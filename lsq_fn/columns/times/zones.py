"""Local clocks, which skip an hour when they go forward, and repeat one when they go back.

Everything here converts from an instant to a local time, which has one answer in every library of time
zones. The other direction has not: with pytz, `replace(tzinfo=zone)` silently takes the wrong offset.
"""

from datetime import UTC, datetime, timedelta, timezone, tzinfo

from lsq_fn.columns.times.instants import NAIVE, TimeValue, attoseconds

_DAY = timedelta(days=1)


def in_zone(utc_reading: datetime, zone: tzinfo) -> datetime:
    """The local time at which UTC reads so. It stays in UTC if its local year would be 0 or 10000."""
    instant = utc_reading.replace(tzinfo=UTC)
    try:
        return instant.astimezone(zone)
    except OverflowError:
        return instant


def clock_reading(time: datetime) -> TimeValue:
    """What the local clock shows at a time that has a zone."""
    return TimeValue(NAIVE, attoseconds(time, "time") + attoseconds(time.utcoffset(), "offset"))


def is_repeated(time: datetime) -> bool:
    """Whether the clocks of this time's zone show the same reading at another instant.

    That instant has another offset from UTC, and is less than a day away. So take the offsets of the day
    before and the day after, and see whether one of them is in force when it would give this reading.

    >>> from zoneinfo import ZoneInfo
    >>> [is_repeated(datetime(2025, 10, 26, hour, tzinfo=ZoneInfo("Europe/London"))) for hour in (0, 1, 2)]
    [False, True, False]
    """

    def offset_at(utc_reading: datetime) -> timedelta:
        return utc_reading.replace(tzinfo=UTC).astimezone(time.tzinfo).utcoffset() or timedelta()

    reading = _standard_datetime(time, None)
    try:
        other_offsets = {offset_at(reading - _DAY), offset_at(reading + _DAY)} - {time.utcoffset()}
        return any(offset_at(reading - offset) == offset for offset in other_offsets)
    except OverflowError:  # no clock changes on the first or last days of the calendar
        return False


def comparing_by_instant(time: datetime) -> datetime:
    """The same local time, in a form that equals another only if it is the same instant.

    Python compares two times of one zone by their clock readings, so that the two 01:30s of the night
    when clocks go back are equal, and one would replace the other in a dict. Such a time, whose offset
    depends on its `fold`, gets that offset in place of its zone. Every other time keeps its zone.
    """
    offset = time.utcoffset()
    if offset is None or _standard_datetime(time, time.tzinfo, 1 - time.fold).utcoffset() == offset:
        return time
    if hasattr(time, "tz_convert"):  # a pandas Timestamp, which may have nanoseconds
        return time.astimezone(timezone(offset))
    return _standard_datetime(time, timezone(offset))


def _standard_datetime(time: datetime, zone: tzinfo | None, fold: int = 0) -> datetime:
    """The same clock reading in another zone. A subclass's `replace` may move the time, or refuse."""
    return datetime(
        time.year,
        time.month,
        time.day,
        time.hour,
        time.minute,
        time.second,
        time.microsecond,
        zone,
        fold=fold,
    )
