"""Any other library's array, as a NumPy array that means the same: `np.asarray` alone loses too much."""

from typing import Any

import numpy as np

from lsq_fn.columns.frames import library_of, refusing
from lsq_fn.errors import BadShape, NotNumeric
from lsq_fn.exact import Array, is_quantity, not_a_number


def computed(name: str, column: Any) -> Any:
    """A Dask collection's result, which has the mask, labels and types that it stands for."""
    if not hasattr(type(column), "__dask_graph__") or column.__dask_graph__() is None:
        return column
    with refusing(BadShape, name, column):
        return column.compute()


def opened(name: str, column: Any) -> Any:
    """An array of any shape as NumPy's own, perhaps masked. Data frames, and what is no array, stay."""
    column = computed(name, column)
    if is_quantity(column):
        raise not_a_number(column, name)
    is_array = hasattr(type(column), "__array__") or isinstance(column, memoryview)
    if not is_array or isinstance(column, np.generic) or library_of(column):
        return column
    with refusing(BadShape, name, column):
        if hasattr(type(column), "dims") and hasattr(type(column), "data"):  # xarray wraps any other array
            return opened(name, column.data)
        array = np.asanyarray(column)
    if is_quantity(inner := array.data if isinstance(array, np.ma.MaskedArray) else array):
        raise not_a_number(inner, name)
    values, mask = np.asarray(array), getattr(array, "mask", None)
    if isinstance(mask, np.ndarray) and mask.dtype == bool and mask.shape == values.shape:
        return np.ma.MaskedArray(values, mask)
    if values.dtype.kind == "f" and not isinstance(column, np.ndarray):
        _require_unrounded(name, column, values)
    return values


def _require_unrounded(name: str, column: object, values: Array) -> None:
    """Many libraries turn integers into floats to make room for a gap."""
    if str(getattr(column, "dtype", "")).lower().startswith(("int", "uint")) and (abs(values) >= 2**53).any():
        raise NotNumeric(
            f"{name} holds integers that its library rounds for NumPy; "
            "convert it to a list, or to a pandas, Polars or Arrow column"
        )
