"""What pandas, Polars and Arrow wrap around a column's values: labels, encodings and time zones."""

import sys
from datetime import tzinfo
from importlib import import_module
from typing import Any

import numpy as np

from lsq_fn.columns.reading.libraries import library_of
from lsq_fn.errors import NotNumeric
from lsq_fn.exact import is_quantity, not_a_number

_UNDERSTOOD_EXTENSIONS = ("arrow.bool8", "arrow.uuid")  # Arrow itself converts these to the right values
_TYPE_FOR_VIEW = {"string_view": "large_string", "binary_view": "large_binary"}  # views cannot be filtered


def decoded(name: str, column: Any) -> Any:
    """A library's column without its labels or encodings: a NumPy array, where pandas holds one."""
    match library_of(column):
        case "pandas":
            return _decoded_pandas(name, column)
        case "pyarrow":
            return _decoded_arrow(name, column)
        case "polars" if hasattr(column.dtype, "ext_name"):
            raise _unknown_extension(name, column.dtype.ext_name(), ".to_arrow().to_pandas()")
    return column


def _decoded_pandas(name: str, column: Any) -> Any:
    if isinstance(column.dtype, np.dtype):
        values = getattr(column, "values", column)
        if type(values) is np.ndarray:
            return values
        if is_quantity(values):  # pandas keeps astropy's as it is
            raise not_a_number(values, name)
        return column.to_numpy()
    array = getattr(column, "array", column)
    if hasattr(array.dtype, "pyarrow_dtype"):
        return _decoded_arrow(name, array.__arrow_array__())
    return array


def _decoded_arrow(name: str, column: Any) -> Any:
    kind = column.type
    is_dictionary = hasattr(kind, "index_type")
    if is_dictionary:
        value_type = _TYPE_FOR_VIEW.get(str(kind.value_type))
        if value_type is None:
            return _decoded_arrow(name, column.cast(kind.value_type))
        without_views = column.cast(sys.modules["pyarrow"].dictionary(kind.index_type, value_type))
        return without_views.cast(value_type)
    if hasattr(kind, "run_end_type"):
        return _decoded_arrow(name, import_module("pyarrow.compute").run_end_decode(column))
    if str(kind) in _TYPE_FOR_VIEW:
        return column.cast(_TYPE_FOR_VIEW[str(kind)])
    if hasattr(kind, "extension_name") and kind.extension_name not in _UNDERSTOOD_EXTENSIONS:
        raise _unknown_extension(name, kind.extension_name, "pa.array(...).to_pandas()")
    return column


def _unknown_extension(name: str, kind: str, to_pandas: str) -> NotNumeric:
    return NotNumeric(
        f"{name} has the extension type {kind}, whose stored values may mean something else; "
        f"cast it to the type that stores it if those are what you want, or convert it with {to_pandas}"
    )


def zone_of(column: Any) -> tzinfo | None:
    """The time zone of a flat column, if its type has one."""
    zone: tzinfo | None = None
    # Polars and Arrow hold only the zone's name, so they are asked to convert one time.
    match library_of(column):
        case "pandas":
            zone = getattr(column.dtype, "tz", None)
        case "polars" if getattr(column.dtype, "time_zone", None):
            zone = sys.modules["polars"].Series([0]).cast(column.dtype).item().tzinfo
        case "pyarrow" if getattr(column.type, "tz", None):
            zone = sys.modules["pyarrow"].scalar(0, column.type).as_py().tzinfo
    return zone
