"""One column from outside, as a NumPy array in which every number keeps its own value.

pandas, Polars and Arrow are recognised by their classes' module names, and never imported.
"""

from collections.abc import Iterable, Iterator, KeysView, Mapping, Sequence, Set, Sized
from math import isfinite
from struct import Struct
from struct import error as StructError
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np
from returns.primitives.container import BaseContainer

from lsq_fn.errors import BadShape, NotNumeric
from lsq_fn.exact import Array, Mask, Number, plain

MACHINE_TYPES = frozenset(map(np.dtype, "?bBhHiIlLqQefd"))  # bool, the integers, and floats up to 64 bits


class ArrayLike(Protocol):
    """What NumPy, pandas, Polars and Arrow columns have in common."""

    def __array__(self) -> Array: ...
    def __len__(self) -> int: ...


Column: TypeAlias = Sequence[Number | None] | Iterator[Number | None] | ArrayLike
Values: TypeAlias = Iterable[Number | None] | ArrayLike  # a column whose order does not matter


class Numbers(NamedTuple):
    """Machine numbers where they are exact, else Python objects. A NaN among floats is missing too."""

    values: Array
    nulls: Mask | None = None
    masked: Mask | None = None


def library_of(column: object) -> str | None:
    """Which data frame library an object is from, if any."""
    for kind in type(column).__mro__:
        if (root := kind.__module__.partition(".")[0]) in ("pandas", "polars", "pyarrow"):
            return root
    return None


def is_column(value: object) -> bool:
    """Whether this should be read as many values, not as one."""
    many = isinstance(value, (Iterable, Sized)) and not isinstance(value, str)
    return many and getattr(value, "ndim", 1) != 0


def flat(name: str, column: Any) -> Any:
    """A column in one dimension: either something to slice by position, or an iterator."""
    if type(column) in (list, tuple) or (type(column) is np.ndarray and column.ndim == 1):
        return column
    library = library_of(column)
    if not hasattr(column, "__array__") or isinstance(column, np.generic):
        return _iterator(name, column)
    if library is None and not isinstance(column, np.ma.MaskedArray):
        column = np.asarray(column)
    shape = tuple(getattr(column, "shape", (0,)))
    if not shape or shape[1:] not in ((), (1,)):
        raise BadShape(f"{name} has shape {shape}, so it is not one column; select a single column of it")
    if library is None:
        return column[:, 0] if len(shape) == 2 else column
    if library == "polars":
        return column.to_series() if len(shape) == 2 else column
    if library == "pyarrow":
        return column.column(0) if len(shape) == 2 else column
    column = column.iloc[:, 0] if len(shape) == 2 else column
    if isinstance(column.dtype, np.dtype):
        return column.to_numpy()
    array = getattr(column, "array", column)
    return array.__arrow_array__() if hasattr(column.dtype, "pyarrow_dtype") else array


def _iterator(name: str, column: object) -> Iterator[object]:
    if isinstance(column, BaseContainer):
        raise TypeError(f"{name} is still inside a {type(column).__name__}; use .unwrap(), .map or .bind")
    if isinstance(column, (str, bytes)):
        raise NotNumeric(f"{name} is text; pass the column's values, not its name")
    unordered = isinstance(column, (Set, Mapping)) and not isinstance(column, KeysView)
    if unordered or not isinstance(column, Iterable):
        raise BadShape(
            f"{name} is of type {type(column).__name__}, not a column; "
            "pass a list, an iterator, an array or a series"
        )
    return iter(column)


def without_nulls(name: str, piece: Any) -> tuple[Array, Mask | None]:
    """The values that a data frame library's column has, and where its nulls are.

    The nulls go first because NumPy would turn the integers beside them into floats.
    """
    match library_of(piece):
        case "pandas":
            nulls = np.asarray(piece.isna())
            present = piece[~nulls]
            if getattr(piece.dtype, "tz", None):
                present = present.tz_convert(None)  # to UTC, as the other two libraries give it
        case "polars":
            nulls, present = piece.is_null().to_numpy(), piece.drop_nulls()
            if str(piece.dtype).endswith("Int128"):  # NumPy has no such type
                present = np.array(present.to_list(), object)
        case _ if hasattr(piece.type, "value_type"):  # encoded or nested, with nulls and zones on the inside
            return np.fromiter(piece.to_pylist(), object), None
        case _:
            nulls, present = np.asarray(piece.is_null()), piece.drop_null()
    values = np.asarray(present)
    if values.ndim != 1:
        raise BadShape(f"{name}[0] holds several values; select a single field of it")
    return values, nulls if nulls.any() else None


def entries(name: str, column: Any) -> tuple[Array, Mask | None]:
    """The values that a flat column has, of whatever kind, and where its nulls or masked entries are."""
    if type(column) is np.ndarray:
        return column, None
    if isinstance(column, np.ma.MaskedArray):
        return column.compressed(), np.ma.getmaskarray(column)
    return without_nulls(name, column) if library_of(column) else (np.fromiter(column, object), None)


def spread_out(present: Array, nulls: Mask | None, filler: object) -> Array:
    """Put values back at their positions, with a filler at the nulls."""
    if nulls is None:
        return present
    values = np.full(len(nulls), filler, present.dtype)
    values[~nulls] = present
    return values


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
    numbers = [plain(item, f"{name}[{position}]") for position, item in enumerate(items, start)]
    nulls = np.array([number != number for number in numbers])
    masked = np.array([item is np.ma.masked for item in items]) if nulls.any() else None
    present = [number for number in numbers if number == number]
    values = np.array(present, object) if (array := packed(present)) is None else array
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
