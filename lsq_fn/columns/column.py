"""One column from outside, made flat. No other library is imported unless the column is from it."""

from collections.abc import Iterable, Iterator, KeysView, Mapping, Sequence, Set, Sized
from typing import Any, Protocol, TypeAlias

import numpy as np
from returns.primitives.container import BaseContainer

from lsq_fn.columns.foreign import opened
from lsq_fn.columns.frames import columns_of, library_of, refusing, unwrapped, without_nulls
from lsq_fn.errors import BadShape, NotNumeric
from lsq_fn.exact import Array, Mask, Number

BARE = (list, tuple, np.ndarray)  # no labels, masks or units


class ArrayLike(Protocol):
    """What NumPy, pandas, Polars and Arrow columns have in common."""

    def __array__(self) -> Array: ...
    def __len__(self) -> int: ...


Column: TypeAlias = Sequence[Number | None] | Iterator[Number | None] | ArrayLike
Values: TypeAlias = Iterable[Number | None] | ArrayLike  # a column whose order does not matter


def is_column(value: object) -> bool:
    """Whether this should be read as many values, not as one."""
    many = isinstance(value, (Iterable, Sized)) or hasattr(value, "__array__")
    return many and not isinstance(value, str) and getattr(value, "ndim", 1) != 0


def flat(name: str, column: Any) -> Any:
    """A column in one dimension: either something to slice by position, or an iterator."""
    if type(column) in (list, tuple) or (type(column) is np.ndarray and column.ndim == 1):
        return column
    column = column if library_of(column) else opened(name, column)
    if not hasattr(type(column), "__array__") or isinstance(column, np.generic):
        return _iterator(name, column)
    shape = tuple(getattr(column, "shape", (0,)))
    if not shape or shape[1:] not in ((), (1,)):
        raise BadShape(f"{name} has shape {shape}, so it is not one column; select a single column of it")
    if isinstance(column, np.ndarray):
        return column[:, 0] if len(shape) == 2 else column
    with refusing(NotNumeric, name, column):
        return unwrapped(name, (columns_of(column) or [column])[0])


def _iterator(name: str, column: object) -> Iterator[object]:
    if isinstance(column, BaseContainer):
        raise TypeError(f"{name} is still inside a {type(column).__name__}; use .unwrap(), .map or .bind")
    if isinstance(column, (str, bytes)):
        raise NotNumeric(f"{name} is text; pass the column's values, not its name")
    if hasattr(column, "toarray"):
        raise BadShape(f"{name} is a sparse array; convert it with .toarray()")
    unordered = isinstance(column, (Set, Mapping)) and not isinstance(column, KeysView)
    if unordered or not isinstance(column, Iterable):
        raise BadShape(
            f"{name} is of type {type(column).__name__}, not a column; "
            "pass a list, an iterator, an array or a series"
        )
    return iter(column)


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
