"""Times and durations from any library, as exact integers."""

import reprlib
from datetime import UTC, date, datetime, timedelta
from math import gcd
from numbers import Real
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from lsq_fn.columns.column import entries, spread_out
from lsq_fn.columns.frames import zone_of
from lsq_fn.columns.numbers import packed
from lsq_fn.errors import NotNumeric
from lsq_fn.exact import Array, Mask, how_to_convert_time, is_missing

Time: TypeAlias = date | np.datetime64
Duration: TypeAlias = timedelta | np.timedelta64
Kind: TypeAlias = Literal["a time with no time zone", "a time with a time zone", "a duration"]

NAIVE: Kind = "a time with no time zone"
ZONED: Kind = "a time with a time zone"
DURATION: Kind = "a duration"

_SECOND = 10**18  # times are held as whole attoseconds, NumPy's finest unit
_UNITS = {"W": 604_800 * _SECOND, "D": 86_400 * _SECOND, "h": 3600 * _SECOND, "m": 60 * _SECOND}
_UNITS |= {unit: _SECOND // 1000**k for k, unit in enumerate(("s", "ms", "us", "ns", "ps", "fs", "as"))}
_EPOCH = datetime(1970, 1, 1)
_MICROSECOND = timedelta(microseconds=1)


class Ticks(NamedTuple):
    """The times that a column has, as counts of `tick` attoseconds; and the first position of each kind."""

    counts: Array
    tick: int
    skipped: Mask | None
    kinds: dict[Kind, int]


def kind_of(value: object) -> Kind | None:
    """Only values of one kind can be compared."""
    if isinstance(value, (date, np.datetime64)):
        return ZONED if isinstance(value, datetime) and value.utcoffset() is not None else NAIVE
    return DURATION if isinstance(value, (timedelta, np.timedelta64)) else None


def attoseconds(value: Any, name: str = "a duration") -> int:
    """A duration's length; or a time since 1970, in UTC if it has a zone."""
    value = getattr(value, "asm8", value)  # keeps pandas' nanoseconds
    if isinstance(value, (np.datetime64, np.timedelta64)):
        count, tick = _counted(name, value)
        return int(count) * tick
    # The standard classes' own arithmetic: a subclass's may round, or refuse.
    if isinstance(value, datetime):
        value = datetime.__sub__(value, _EPOCH if value.utcoffset() is None else _EPOCH.replace(tzinfo=UTC))
    elif isinstance(value, date):
        value = timedelta(value.toordinal() - _EPOCH.toordinal())
    return timedelta.__floordiv__(value, _MICROSECOND) * _UNITS["us"]


def ticks_in(name: str, column: Any) -> Ticks:
    """Read a flat column of times or durations."""
    values, gaps = entries(name, column)
    if values.dtype.kind not in "Mm":
        return _of_items(name, spread_out(np.fromiter(values, object), gaps, None))
    if (absent := np.isnat(values)).any():
        values, gaps = values[~absent], spread_out(absent, gaps, True)
    if not len(values):
        return Ticks(np.zeros(0, np.int64), 1, gaps, {})
    kind = DURATION if values.dtype.kind == "m" else ZONED if zone_of(column) else NAIVE
    return Ticks(*_counted(name, values), gaps, {kind: 0 if gaps is None else int(gaps.argmin())})


def _of_items(name: str, items: Array) -> Ticks:
    kinds: dict[Kind, int] = {}
    lengths, gaps = [], np.fromiter(map(is_missing, items), bool)
    for position in np.flatnonzero(~gaps).tolist():
        if (kind := kind_of(item := items[position])) is None:
            raise _not_a_time(item, f"{name}[{position}]")
        kinds.setdefault(kind, position)
        lengths.append(attoseconds(item, name))
    tick = gcd(*lengths) or 1
    counts = [length // tick for length in lengths]
    array = packed(counts) if counts else np.zeros(0, np.int64)
    return Ticks(np.array(counts, object) if array is None else array, tick, gaps, kinds)


def _not_a_time(value: Any, name: str) -> NotNumeric:
    if isinstance(value, (str, bytes)):
        way = "convert it with datetime.fromisoformat or pd.to_datetime"
    elif isinstance(value, Real):
        way = "if it counts from 1970, give its unit, as in pd.to_datetime(times, unit='s')"
    else:
        way = how_to_convert_time(value) or "convert it to a date, datetime or np.datetime64"
    return NotNumeric(f"{name} is {reprlib.repr(value)}, not a date; {way}")


def _counted(name: str, times: Any) -> tuple[Any, int]:
    """NumPy times or durations as integers, and the length of their unit."""
    unit, multiple = np.datetime_data(times.dtype)
    if unit in _UNITS:
        return times.astype(np.int64), _UNITS[unit] * multiple
    if times.dtype.kind == "m":
        raise NotNumeric(f"{name} has no fixed length; give it in days, as timedelta(days=365.25)")
    return _counted(name, times.astype("datetime64[D]"))


def positive_length(span: Duration, name: str) -> int:
    """A duration that the program gave, in attoseconds."""
    try:
        length = 0 if is_missing(span) else attoseconds(span, name)
    except NotNumeric as error:  # not the data's fault
        raise ValueError(*error.args) from None
    if length <= 0:
        raise ValueError(f"{name} is {span}; give a positive duration")
    return length
