"""Times and durations from any library, held exactly.

instants.py    one time or duration, as a whole number of attoseconds
ticks.py       a column of them, as integers that share a unit
elapsed.py     the public `elapsed`, which makes numbers of dates
zones.py       local clocks, and the hour that they repeat
"""

from lsq_fn.columns.times.elapsed import elapsed
from lsq_fn.columns.times.instants import (
    MICROSECOND,
    NAIVE,
    ZONED,
    Time,
    TimeValue,
    is_duration,
    kind_of,
    parse_time,
    positive_length,
    tick_of,
    time_value,
)
from lsq_fn.columns.times.ticks import read_ticks
from lsq_fn.columns.times.zones import clock_reading, comparing_by_instant, in_zone, is_repeated

__all__ = [
    "elapsed", "read_ticks",
    "MICROSECOND", "Time", "NAIVE", "ZONED", "TimeValue", "is_duration", "kind_of", "parse_time",
    "positive_length", "tick_of", "time_value",
    "clock_reading", "comparing_by_instant", "in_zone", "is_repeated",
]  # fmt: skip
