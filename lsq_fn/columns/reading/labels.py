"""Columns that carry labels are paired by position only if their labels agree."""

from collections.abc import Hashable, Mapping
from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias

from lsq_fn.columns.reading.libraries import library_of
from lsq_fn.errors import IndexMismatch

PandasIndex: TypeAlias = Any  # xarray's labels come in this form too


class _Labelled(NamedTuple):
    name: str
    library: str
    labels: PandasIndex


def axis_names(array: Any) -> tuple[Hashable, ...]:
    """The names of an xarray object's axes; none for anything else."""
    return tuple(array.dims) if hasattr(type(array), "indexes") else ()


def labels_along(axis: int, array: Any) -> PandasIndex | None:
    """The labels along an axis of a pandas or xarray object, or of the first such object in a list."""
    if axis and isinstance(array, (list, tuple)) and array:
        return labels_along(axis - 1, array[0])
    if library_of(array) == "pandas" and hasattr(type(array), "iloc"):
        return array.columns if axis else array.index
    names = axis_names(array)
    if not names:
        return None
    # Not from `array.indexes`, which raises if the index of any axis is not a pandas one.
    coordinate = array.coords.variables.get(names[axis])
    return coordinate.to_index() if coordinate is not None and coordinate.ndim == 1 else None


def require_same_labels(columns: Mapping[str, object], axis_of_y: int = 0) -> None:
    """Raise unless the columns that have labels, and are known to have one length, have the same labels."""
    labelled = []
    for name, column in columns.items():
        labels = labels_along(axis_of_y if name == "y" else 0, column)
        if labels is not None:
            labelled.append(_Labelled(name, library_of(column) or "xarray", labels))
    for a, b in pairwise(labelled):
        if not _equal(a.labels, b.labels):
            position = _first_difference(a.labels, b.labels)
            raise IndexMismatch(
                f"the labels of {a.name} and {b.name} differ at position {position}; "
                f"{_how_to_align(a, b, axis_of_y)}, or pair by position with {a.name}.values"
            )


def _how_to_align(a: _Labelled, b: _Labelled, axis: int) -> str:
    align_would_work = axis == 0 and a.library == b.library and a.labels.is_unique and b.labels.is_unique
    if not align_would_work:
        return "give them the same labels in the same order"
    if a.library == "pandas":
        return f"pair by label with {a.name}, {b.name} = {a.name}.align({b.name}, join='inner', axis=0)"
    return f"pair by label with {a.name}, {b.name} = xarray.align({a.name}, {b.name})"


def _equal(a: PandasIndex, b: PandasIndex) -> bool:
    """By value: `equals` alone tells int64 from Int64."""
    return bool(a.equals(b) or a.to_flat_index().astype(object).equals(b.to_flat_index().astype(object)))


def _first_difference(a: PandasIndex, b: PandasIndex) -> int:
    """By bisection, since only `equals` knows how to compare missing labels.

    The first difference always lies in the rows start:stop.
    """
    start, stop = 0, len(a)
    while stop - start > 1:
        middle = (start + stop) // 2
        if _equal(a[start:middle], b[start:middle]):
            start = middle
        else:
            stop = middle
    return start
