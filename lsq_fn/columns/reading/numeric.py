"""A flat column as a NumPy array in which every number keeps its own value."""

import struct
from collections.abc import Callable, Sequence
from itertools import compress
from math import isinf, isnan
from typing import NamedTuple, TypeAlias

import numpy as np

from lsq_fn.columns.reading.arrays import EXACT_IN_A_FLOAT
from lsq_fn.columns.reading.column import FlatColumn
from lsq_fn.columns.reading.masks import set_to_zero, spread_out
from lsq_fn.columns.reading.nulls import split_nulls
from lsq_fn.exact import Array, Mask, is_masked, standard_number

MACHINE_TYPES = frozenset(map(np.dtype, "?bBhHiIlLqQefd"))  # bool, the integers, and floats up to 64 bits

_INTEGERS = {int, bool, np.int64, np.int32}
_FLOATS = {float, np.float64, np.float32}
_FLOATS_INTEGERS_AND_NONE = {*_FLOATS, *_INTEGERS, type(None)}

# Writes a position for a message. That is `str`, except in a grid, where position 5 may be "1, 2".
FormatPosition: TypeAlias = Callable[[int], str]


class NumericColumn(NamedTuple):
    """Machine numbers where those are exact, and otherwise Python objects. Not yet checked.

    A value is missing if `nulls` marks it, or if it is a NaN. `masked` marks the entries that the user
    has masked, whose rows are left out even with missing="fail". Under either mask, the value is 0.

    Searching objects for an infinity is slow. So an array of objects that holds one always comes with
    `nulls`, even if that marks no row, and an array of objects without `nulls` need not be searched.
    """

    values: Array
    nulls: Mask | None = None
    masked: Mask | None = None


def read_numbers(
    name: str, column: FlatColumn, start: int = 0, format_position: FormatPosition = str
) -> NumericColumn:
    """Convert a flat column, or the slice of one that begins at position `start`.

    A NumPy array may have any shape, and is read with its last axis running fastest.
    """
    if isinstance(column, (list, tuple)):
        return _from_items(name, column, start, format_position)
    if isinstance(column, np.ndarray):
        return _from_array(name, column, start, format_position)
    present, nulls = split_nulls(name, column)
    if present.dtype in MACHINE_TYPES:
        return NumericColumn(spread_out(present, nulls, 0), nulls)
    objects = np.fromiter(present, object, len(present))  # `astype` would turn some times into integers
    return _from_items(name, spread_out(objects, nulls, None).tolist(), start, format_position)


def _from_array(name: str, array: Array, start: int, format_position: FormatPosition) -> NumericColumn:
    if not array.dtype.isnative:
        array = array.astype(array.dtype.newbyteorder())
    if array.dtype not in MACHINE_TYPES:
        return _from_items(name, list(array.ravel()), start, format_position)
    if not isinstance(array, np.ma.MaskedArray):
        return NumericColumn(array if array.ndim == 1 else array.ravel())
    masked = np.ma.getmaskarray(array).ravel()
    values = array.data.flatten()  # always a copy
    set_to_zero(values, masked)
    return NumericColumn(values, masked=masked)


def _from_items(
    name: str, items: Sequence[object], start: int, format_position: FormatPosition
) -> NumericColumn:
    array = as_machine_numbers(items)
    if array is not None:
        return NumericColumn(array)

    numbers = [
        standard_number(item, f"{name}[{format_position(position)}]")
        for position, item in enumerate(items, start)
    ]
    # Whatever was missing or infinite is a float by now.
    nulls = np.array([type(number) is float and isnan(number) for number in numbers])
    if nulls.any():
        present = list(compress(numbers, (~nulls).tolist()))
        masked = np.fromiter(map(is_masked, items), bool)
        return NumericColumn(spread_out(_as_array(present), nulls, 0), nulls, masked)
    has_infinity = any(isinf(number) for number in numbers if type(number) is float)
    return NumericColumn(_as_array(numbers), nulls if has_infinity else None)


def _as_array(numbers: Sequence[object]) -> Array:
    array = as_machine_numbers(numbers)
    return np.fromiter(numbers, object) if array is None else array


def as_machine_numbers(items: Sequence[object]) -> Array | None:
    """The items as float64 or int64, if that changes none of them. None becomes NaN.

    >>> as_machine_numbers([1, 0.5, None]), as_machine_numbers([2**53 + 1, 0.5])
    (array([1. , 0.5, nan]), None)
    """
    types = list(map(type, items))
    all_of_one_type = bool(types) and types.count(types[0]) == len(types)  # counting is faster than hashing
    distinct_types = {types[0]} if all_of_one_type else set(types)
    try:
        # `struct` converts a list about twice as fast as `np.array` does.
        if distinct_types <= _FLOATS:
            return np.frombuffer(struct.Struct(f"{len(items)}d").pack(*items), np.float64)
        if distinct_types <= _INTEGERS:
            return np.frombuffer(struct.Struct(f"{len(items)}q").pack(*items), np.int64)
        if distinct_types <= _FLOATS_INTEGERS_AND_NONE:
            floats = np.array(items, np.float64)
            large = np.flatnonzero(abs(floats) >= EXACT_IN_A_FLOAT).tolist()
            return floats if all(types[position] in _FLOATS for position in large) else None
    except (struct.error, OverflowError):  # an integer is too large
        pass
    return None
