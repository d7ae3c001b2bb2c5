"""What counts as a column, and how any one is made flat."""

from collections.abc import Iterable, Iterator, KeysView, Mapping, Sequence, Set, Sized
from typing import Protocol, TypeAlias, cast

import numpy as np
from returns.primitives.container import BaseContainer

from lsq_fn.columns.reading.arrays import as_numpy
from lsq_fn.columns.reading.encodings import decoded
from lsq_fn.columns.reading.frames import frame_columns
from lsq_fn.columns.reading.libraries import library_errors_as, library_of
from lsq_fn.errors import BadShape, NotNumeric
from lsq_fn.exact import Array, Number


class ArrayLike(Protocol):
    """What NumPy, pandas, Polars and Arrow columns have in common."""

    def __array__(self) -> Array: ...
    def __len__(self) -> int: ...


Column: TypeAlias = Sequence[Number | None] | Iterator[Number | None] | ArrayLike
Values: TypeAlias = Iterable[Number | None] | ArrayLike  # a column whose order does not matter


class FlatColumn(Protocol):
    """A column with one axis and no labels: a list, a tuple, or an array of NumPy or of a frame library."""

    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[object]: ...
    def __getitem__(self, rows: slice, /) -> "FlatColumn": ...


def is_column(value: object) -> bool:
    """Whether this should be read as many values, not as one."""
    is_collection = isinstance(value, (Iterable, Sized)) or hasattr(value, "__array__")
    return is_collection and not isinstance(value, str) and getattr(value, "ndim", 1) != 0


def flat_column(name: str, column: object) -> FlatColumn | Iterator[object]:
    """A column as something to slice by position or, failing that, as an iterator."""
    if type(column) is list or type(column) is tuple or (type(column) is np.ndarray and column.ndim == 1):
        return column
    if not library_of(column):
        column = as_numpy(name, column)
    if not hasattr(type(column), "__array__") or isinstance(column, np.generic):
        return _as_iterator(name, column)

    shape = tuple(getattr(column, "shape", (0,)))  # Arrow's arrays have no shape, and always one axis
    is_one_column = len(shape) == 1 or shape[1:] == (1,)
    if not is_one_column:
        raise BadShape(f"{name} has shape {shape}, so it is not one column; select a single column of it")
    if isinstance(column, np.ndarray):
        return column[:, 0] if len(shape) == 2 else column
    with library_errors_as(NotNumeric, name, column):
        (only_column,) = frame_columns(column) or [column]
        return cast(FlatColumn, decoded(name, only_column))


def _as_iterator(name: str, column: object) -> Iterator[object]:
    if isinstance(column, BaseContainer):
        raise TypeError(f"{name} is still inside a {type(column).__name__}; use .unwrap(), .map or .bind")
    if isinstance(column, (str, bytes)):
        raise NotNumeric(f"{name} is text; pass the column's values, not its name")
    if hasattr(column, "toarray"):
        raise BadShape(f"{name} is a sparse array; convert it with .toarray()")
    is_unordered = isinstance(column, (Set, Mapping)) and not isinstance(column, KeysView)
    if is_unordered or not isinstance(column, Iterable):
        raise BadShape(
            f"{name} is of type {type(column).__name__}, not a column; "
            "pass a list, an iterator, an array or a series"
        )
    return iter(column)
