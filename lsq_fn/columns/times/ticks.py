"""A column of times or durations, as integers that share one unit."""

import reprlib
from collections.abc import Iterable
from itertools import compress
from math import gcd
from numbers import Real
from typing import NamedTuple

import numpy as np

from lsq_fn.columns.reading import as_machine_numbers, split_nulls, spread_out, zone_of
from lsq_fn.columns.times.instants import DURATION, NAIVE, ZONED, TimeKind, attoseconds, count_ticks, kind_of
from lsq_fn.errors import NotNumeric
from lsq_fn.exact import Array, Mask, how_to_convert_time, is_missing


class Ticks(NamedTuple):
    """The times that are present, as counts of a unit that is `tick` attoseconds long."""

    counts: Array
    tick: int
    nulls: Mask | None
    first_of_kind: dict[TimeKind, int]  # for each kind in the column, the first row that has it


def read_ticks(name: str, column: Iterable[object]) -> Ticks:
    """Read a flat column of times or durations."""
    values, nulls = split_nulls(name, column)
    if values.dtype.kind not in "Mm":  # NumPy's codes for times and for durations
        return _from_items(name, spread_out(np.fromiter(values, object), nulls, None))

    not_a_time = np.isnat(values)
    if not_a_time.any():
        values = values[~not_a_time]
        nulls = spread_out(not_a_time, nulls, True)  # a row is missing if it was null, or if it is NaT
    if len(values) == 0:
        return Ticks(np.zeros(0, np.int64), 1, nulls, {})

    kind_if_times = ZONED if zone_of(column) else NAIVE
    kind = DURATION if values.dtype.kind == "m" else kind_if_times
    first_present = 0 if nulls is None else int(nulls.argmin())
    counts, tick = count_ticks(name, values)
    return Ticks(counts, tick, nulls, {kind: first_present})


def _from_items(name: str, items: Array) -> Ticks:
    nulls = np.fromiter(map(is_missing, items), bool)
    first_of_kind: dict[TimeKind, int] = {}
    lengths = []
    for row, item in compress(enumerate(items.tolist()), (~nulls).tolist()):
        kind = kind_of(item)
        if kind is None:
            raise _not_a_time(item, f"{name}[{row}]")
        first_of_kind.setdefault(kind, row)
        lengths.append(attoseconds(item, name))

    tick = gcd(*lengths) or 1  # the coarsest unit, so that the counts are most likely to fit int64
    counts = [length // tick for length in lengths]
    array = as_machine_numbers(counts) if counts else np.zeros(0, np.int64)
    return Ticks(np.array(counts, object) if array is None else array, tick, nulls, first_of_kind)


def _not_a_time(value: object, name: str) -> NotNumeric:
    if isinstance(value, (str, bytes)):
        advice = "convert it with datetime.fromisoformat or pd.to_datetime"
    elif isinstance(value, Real):
        advice = "if it counts from 1970, give its unit, as in pd.to_datetime(times, unit='s')"
    else:
        advice = how_to_convert_time(value) or "convert it to a date, datetime or np.datetime64"
    return NotNumeric(f"{name} is {reprlib.repr(value)}, not a date; {advice}")
