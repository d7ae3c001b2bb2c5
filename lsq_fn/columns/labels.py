"""Columns that carry labels are paired by position only if their labels agree."""

from collections.abc import Mapping
from typing import Any

from lsq_fn.columns.column import library_of
from lsq_fn.errors import IndexMismatch


def labels_of(column: Any, axis: int = 0) -> Any:
    """The pandas index along an axis of a pandas or xarray object; None if there is none."""
    if library_of(column) == "pandas":
        return column.axes[axis] if hasattr(column, "iloc") else None
    if hasattr(column, "dims") and hasattr(column, "indexes"):
        return column.indexes.get(column.dims[axis])
    return None


def require_same_labels(labels: Mapping[str, Any]) -> None:
    """Raise unless all the indexes that there are, which have one length, are equal."""
    indexes = [(name, index) for name, index in labels.items() if index is not None]
    for name, index in indexes[1:]:
        first_name, first = indexes[0]
        if not _equal(first, index):
            raise IndexMismatch(
                f"the labels of {first_name} and {name} differ at position {_parting(first, index)}; "
                f"pair by label with {first_name}, {name} = {first_name}.align({name}, join='inner', axis=0) "
                f"or xarray.align({first_name}, {name}), or by position with .to_numpy()"
            )


def _equal(a: Any, b: Any) -> bool:
    """By value: `equals` alone tells int64 from Int64."""
    return bool(a.equals(b) or (a.dtype != b.dtype and a.astype(object).equals(b.astype(object))))


def _parting(a: Any, b: Any) -> int:
    """Where two unequal indexes first differ, by bisection: `equals` knows how to compare their gaps."""
    same, different = 0, len(a)
    while different - same > 1:
        middle = (same + different) // 2
        same, different = (middle, different) if _equal(a[same:middle], b[same:middle]) else (same, middle)
    return same
