"""Any other library's array, as a NumPy array that means the same.

`np.asarray` alone is not enough: it drops masks and units, and may round integers.
"""

from typing import Any

import numpy as np

from lsq_fn.columns.reading.libraries import library_errors_as, library_of
from lsq_fn.errors import BadShape, NotNumeric
from lsq_fn.exact import Array, is_quantity, not_a_number

EXACT_IN_A_FLOAT = 2**53  # every smaller integer is also a float


def computed_if_lazy(name: str, column: Any) -> object:
    """A Dask collection's result, which has the mask, labels and types that it stands for."""
    if not hasattr(type(column), "__dask_graph__") or column.__dask_graph__() is None:
        return column
    with library_errors_as(BadShape, name, column):
        return column.compute()


def as_numpy(name: str, source: object) -> object:
    """An array of any shape as NumPy's own, perhaps masked.

    What is from a data frame library, and what is not an array, is returned as it is.
    """
    source = computed_if_lazy(name, source)
    if is_quantity(source):
        raise not_a_number(source, name)
    is_array = hasattr(type(source), "__array__") or isinstance(source, memoryview)
    if not is_array or isinstance(source, np.generic) or library_of(source):
        return source
    with library_errors_as(BadShape, name, source):
        is_from_xarray = hasattr(type(source), "dims")
        if is_from_xarray and hasattr(source, "data"):  # it may wrap any other kind of array
            return as_numpy(name, source.data)
        array = np.asanyarray(source)

    under_the_mask = array.data if isinstance(array, np.ma.MaskedArray) else array
    if is_quantity(under_the_mask):
        raise not_a_number(under_the_mask, name)
    values = np.asarray(array)
    mask = getattr(array, "mask", None)
    if isinstance(mask, np.ndarray) and mask.dtype == bool and mask.shape == values.shape:
        return np.ma.MaskedArray(values, mask)
    if values.dtype.kind == "f" and not isinstance(source, np.ndarray):
        _require_unrounded(name, source, values)
    return values


def _require_unrounded(name: str, source: object, floats: Array) -> None:
    """Many libraries turn integers into floats, to make room for a missing value."""
    held_integers = str(getattr(source, "dtype", "")).lower().startswith(("int", "uint"))
    if held_integers and (abs(floats) >= EXACT_IN_A_FLOAT).any():
        raise NotNumeric(
            f"{name} holds integers that its library rounds for NumPy; "
            "convert it to a list, or to a pandas, Polars or Arrow column"
        )


def unwrap_scalar(value: object) -> object:
    """The one value in an array with no axes, such as xarray's `times[0]`. Anything else stays as it is."""
    if isinstance(value, np.generic) or getattr(value, "ndim", None) != 0 or is_quantity(value):
        return value
    return np.asanyarray(value)[()]
