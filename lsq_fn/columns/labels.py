"""Columns that carry labels are paired by position only if their labels agree."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from lsq_fn.columns.frames import library_of
from lsq_fn.errors import IndexMismatch


def require_same_labels(columns: Mapping[str, Any], axis: int = 0) -> None:
    """Raise unless the labels that there are, which have one length, are equal. `axis` is y's."""
    found = {name: _labels(column, axis if name == "y" else 0) for name, column in columns.items()}
    names = [name for name, labels in found.items() if labels is not None]
    for a, b in pairwise(names):
        if not _equal(found[a], found[b]):
            kinds = {library_of(columns[a]), library_of(columns[b])}
            if axis or len(kinds) > 1 or not (found[a].is_unique and found[b].is_unique):
                by_label = "give them the same labels in the same order"
            elif kinds == {"pandas"}:
                by_label = f"pair by label with {a}, {b} = {a}.align({b}, join='inner', axis=0)"
            else:
                by_label = f"pair by label with {a}, {b} = xarray.align({a}, {b})"
            raise IndexMismatch(
                f"the labels of {a} and {b} differ at position {_parting(found[a], found[b])}; "
                f"{by_label}, or pair by position with {a}.values"
            )


def dimensions(column: Any) -> tuple[Any, ...]:
    """The names of an xarray object's axes."""
    return tuple(column.dims) if hasattr(type(column), "indexes") else ()


def _labels(column: Any, axis: int) -> Any:
    """The pandas index along an axis of a pandas or xarray object, or of those in a list."""
    if axis and isinstance(column, (list, tuple)) and column:
        return _labels(column[0], axis - 1)
    if library_of(column) == "pandas" and hasattr(type(column), "iloc"):
        return column.columns if axis else column.index
    return column.indexes.get(names[axis]) if (names := dimensions(column)) else None


def _equal(a: Any, b: Any) -> bool:
    """By value: `equals` alone tells int64 from Int64."""
    return bool(a.equals(b) or a.to_flat_index().astype(object).equals(b.to_flat_index().astype(object)))


def _parting(a: Any, b: Any) -> int:
    """Where two unequal indexes first differ, by bisection: `equals` knows how to compare their gaps."""
    same, different = 0, len(a)
    while different - same > 1:
        middle = (same + different) // 2
        same, different = (middle, different) if _equal(a[same:middle], b[same:middle]) else (same, middle)
    return same
