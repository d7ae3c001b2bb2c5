"""One time or duration from any library, as a whole number of attoseconds: NumPy's finest unit."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from typing import Literal, TypeAlias, TypeGuard

import numpy as np

from lsq_fn.errors import NotNumeric
from lsq_fn.exact import Array, is_missing

Time: TypeAlias = date | np.datetime64
Duration: TypeAlias = timedelta | np.timedelta64

SECOND = 10**18
MICROSECOND = SECOND // 10**6
_LENGTH_OF_UNIT = {
    "W": 7 * 24 * 3600 * SECOND,
    "D": 24 * 3600 * SECOND,
    "h": 3600 * SECOND,
    "m": 60 * SECOND,
    "s": SECOND,
    "ms": 10**15,
    "us": 10**12,
    "ns": 10**9,
    "ps": 10**6,
    "fs": 10**3,
    "as": 1,
}
_EPOCH = datetime(1970, 1, 1)
_EPOCH_IN_UTC = datetime(1970, 1, 1, tzinfo=UTC)
_ONE_MICROSECOND = timedelta(microseconds=1)
_DIGITS_AFTER_MICROSECONDS = re.compile(r"[.,]\d{6}(\d+)")


# Only values of one kind can be compared. A kind is written in the words that messages use for it.
TimeKind: TypeAlias = Literal["a time with no time zone", "a time with a time zone", "a duration"]
NAIVE: TimeKind = "a time with no time zone"
ZONED: TimeKind = "a time with a time zone"
DURATION: TimeKind = "a duration"


@dataclass(frozen=True, slots=True)
class TimeValue:
    """A duration's length, or the time since 1970: in UTC if the time has a zone, and else on its own clock.

    Two of these are equal exactly when the times are, whichever library's class held them.
    """

    kind: TimeKind
    attoseconds: int

    def __lt__(self, other: object) -> bool:
        if not isinstance(other, TimeValue) or other.kind != self.kind:
            raise TypeError(f"{self.kind} is beside a value of another kind")
        return self.attoseconds < other.attoseconds

    def __gt__(self, other: object) -> bool:
        return other != self and not self < other


def is_duration(value: object) -> TypeGuard[Duration]:
    """Whether this is a duration of the standard library, NumPy or pandas."""
    return isinstance(value, (timedelta, np.timedelta64))


def kind_of(value: object) -> TimeKind | None:
    """None for what is neither a time nor a duration. The value must not be pandas' NaT."""
    if isinstance(value, datetime):
        return NAIVE if value.utcoffset() is None else ZONED
    if isinstance(value, (date, np.datetime64)):
        return NAIVE
    return DURATION if is_duration(value) else None


def time_value(value: object, name: str) -> TimeValue | None:
    """The exact value of a time or duration that is not missing; None for any other kind of value.

    >>> time_value(date(1970, 1, 2), "t") == time_value(np.datetime64(24, "h"), "t")
    True
    """
    kind = kind_of(value)
    return None if kind is None else TimeValue(kind, attoseconds(value, name))


def attoseconds(value: object, name: str) -> int:
    """A duration's length, or the time since 1970."""
    value = getattr(value, "asm8", value)  # pandas' own value, which has the nanoseconds
    if isinstance(value, (np.datetime64, np.timedelta64)):
        count, tick = count_ticks(name, np.asarray(value))
        return int(count) * tick
    # The standard classes' own methods are called, because a subclass's may round, or refuse.
    if isinstance(value, datetime):
        value = datetime.__sub__(value, _EPOCH if value.utcoffset() is None else _EPOCH_IN_UTC)
    elif isinstance(value, date):
        value = timedelta(days=value.toordinal() - _EPOCH.toordinal())
    if not isinstance(value, timedelta):
        raise TypeError(f"{name} is neither a time nor a duration")
    return timedelta.__floordiv__(value, _ONE_MICROSECOND) * MICROSECOND


def tick_of(times: Array) -> int | None:
    """The length of the unit of NumPy's times or durations; None for months and years, which vary."""
    unit, multiple = np.datetime_data(times.dtype)
    return _LENGTH_OF_UNIT[unit] * multiple if unit in _LENGTH_OF_UNIT else None


def count_ticks(name: str, times: Array) -> tuple[Array, int]:
    """NumPy's times or durations as integers, and the length of the unit that those count."""
    tick = tick_of(times)
    if tick is not None:
        return times.astype(np.int64), tick
    if times.dtype.kind == "m":
        raise NotNumeric(f"{name} has no fixed length; give it in days, as timedelta(days=365.25)")
    return count_ticks(name, times.astype("datetime64[D]"))  # a month or a year stands for its first day


def parse_time(text: str) -> TimeValue:
    """A time in ISO 8601, with all its digits. Raises `ValueError` for any other text.

    >>> parse_time("1970-01-01 00:00:00.000000001").attoseconds
    1000000000
    """
    time = datetime.fromisoformat(text)  # this ignores whatever is finer than a microsecond
    found = _DIGITS_AFTER_MICROSECONDS.search(text)
    digits = found[1] if found else "0"
    rest, too_fine = divmod(int(digits) * MICROSECOND, 10 ** len(digits))
    if too_fine:
        raise ValueError(f"{text} is finer than an attosecond")
    kind = NAIVE if time.tzinfo is None else ZONED
    return TimeValue(kind, attoseconds(time, text) + rest)


def positive_length(duration: Duration, name: str) -> int:
    """The attoseconds in a duration that the program gave as an argument."""
    try:
        length = 0 if is_missing(duration) else attoseconds(duration, name)
    except NotNumeric as error:  # a mistake in the program raises, where a fault in the data would not
        raise ValueError(*error.args) from None
    if length <= 0:
        raise ValueError(f"{name} is {duration}; give a positive duration")
    return length
