"""A flat column as a NumPy array in which every number keeps its own value."""

from collections.abc import Sequence
from itertools import compress
from math import isfinite
from operator import not_
from struct import Struct
from struct import error as StructError
from typing import Any, NamedTuple

import numpy as np

from lsq_fn.columns.column import spread_out
from lsq_fn.columns.frames import without_nulls
from lsq_fn.exact import Array, Mask, is_masked, standard_number

MACHINE_TYPES = frozenset(map(np.dtype, "?bBhHiIlLqQefd"))  # bool, the integers, and floats up to 64 bits


class Numbers(NamedTuple):
    """Machine numbers where they are exact, else Python objects. A NaN among floats is missing too."""

    values: Array
    nulls: Mask | None = None
    masked: Mask | None = None


def numbers_in(name: str, piece: Any, start: int) -> Numbers:
    """Convert a list, or a slice of a flat column, that begins at position `start`."""
    if type(piece) is np.ndarray:
        return _from_array(name, piece, start)
    if isinstance(piece, (list, tuple)):
        return _from_items(name, piece, start)
    if isinstance(piece, np.ma.MaskedArray):
        values = piece.filled(0) if piece.dtype.kind in "fiub" else piece
        return _from_array(name, values, start)._replace(masked=np.ma.getmaskarray(piece))
    present, nulls = without_nulls(name, piece)
    if present.dtype in MACHINE_TYPES:
        return Numbers(spread_out(present, nulls, 0), nulls)
    items = np.fromiter(present, object, len(present))
    return _from_items(name, spread_out(items, nulls, None).tolist(), start)


def _from_array(name: str, array: Array, start: int) -> Numbers:
    if not array.dtype.isnative:
        array = array.astype(array.dtype.newbyteorder())
    if array.dtype in MACHINE_TYPES:
        return Numbers(array)
    return _from_items(name, list(array), start)


def _from_items(name: str, items: Sequence[object], start: int) -> Numbers:
    if (array := packed(items)) is not None:
        return Numbers(array)
    numbers = [standard_number(item, f"{name}[{position}]") for position, item in enumerate(items, start)]
    absent = [type(number) is float and number != number for number in numbers]  # a Fraction compares slowly
    nulls = np.array(absent)
    masked = np.fromiter(map(is_masked, items), bool) if nulls.any() else None
    present = numbers if masked is None else list(compress(numbers, map(not_, absent)))
    values = np.fromiter(present, object) if (array := packed(present)) is None else array
    # Only floats are scanned for infinities later, unless there are nulls: so an infinite object keeps them.
    if masked is None and (array is not None or all(isfinite(n) for n in present if type(n) is float)):
        return Numbers(values)
    return Numbers(spread_out(values, nulls, 0), nulls, masked)


_INTEGERS = {int, bool, np.int64, np.int32}
_FLOATS = {float, np.float64, np.float32}


def packed(items: Sequence[Any]) -> Array | None:
    """The items as machine numbers, if that changes none of them."""
    types = list(map(type, items))
    uniform = types and types.count(types[0]) == len(types)  # counting is quicker than hashing
    kinds = set(types[:1] if uniform else types)
    try:
        if kinds <= _FLOATS or kinds <= _INTEGERS:
            code, dtype = ("d", np.float64) if kinds <= _FLOATS else ("q", np.int64)
            return np.frombuffer(Struct(f"{len(items)}{code}").pack(*items), dtype)
        if kinds <= {*_FLOATS, *_INTEGERS, type(None)}:
            floats = np.array(items, np.float64)
            large = np.flatnonzero(abs(floats) >= 2**53).tolist()
            return floats if all(types[i] in _FLOATS for i in large) else None
    except (StructError, OverflowError):
        pass
    return None
