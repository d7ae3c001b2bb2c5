"""Separating a column's values from its nulls.

The nulls are taken out before the rest is converted, because NumPy would turn the integers beside
them into floats, and so round those above 2⁵³.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np

from lsq_fn.columns.reading.libraries import library_errors_as, library_of
from lsq_fn.columns.reading.masks import none_if_empty
from lsq_fn.errors import BadShape, NotNumeric
from lsq_fn.exact import Array, Mask


def split_nulls(name: str, column: Iterable[object]) -> tuple[Array, Mask | None]:
    """The values that a flat column has, of any kind, and where its nulls or masked entries are.

    Times that have a zone in their column's type come in UTC. A NaN, NaT or None is a value here.
    """
    if type(column) is np.ndarray:
        return column, None
    if isinstance(column, np.ma.MaskedArray):
        return column.compressed(), np.ma.getmaskarray(column)
    library = library_of(column)
    if library is None:
        return np.fromiter(column, object), None
    with library_errors_as(NotNumeric, name, column):
        values, nulls = _SPLITTERS[library](column)
    if values.ndim != 1:
        raise BadShape(f"{name}[0] holds several values; select a single field of it")
    return values, none_if_empty(nulls)


def _split_pandas(column: Any) -> tuple[Array, Mask]:
    nulls = np.asarray(column.isna())
    present = column[~nulls]
    is_third_party = not type(column).__module__.startswith("pandas.")
    if is_third_party:  # only its own items keep its meaning, such as a unit
        return np.fromiter(present, object), nulls
    if getattr(column.dtype, "tz", None):
        present = present.tz_convert(None)
    return np.asarray(present), nulls


def _split_polars(column: Any) -> tuple[Array, Mask | None]:
    has_nulls = column.null_count() > 0  # this is free, while each call below runs a query
    nulls = column.is_null().to_numpy() if has_nulls else None
    present = column.drop_nulls() if has_nulls else column
    if str(column.dtype).endswith("Int128"):  # NumPy has no such type
        return np.array(present.to_list(), object), nulls
    return np.asarray(present), nulls


def _split_arrow(column: Any) -> tuple[Array, Mask | None]:
    may_have_nulls_inside = column.type.num_fields or hasattr(column.type, "extension_name")
    if may_have_nulls_inside:
        return np.fromiter(column.to_pylist(), object), None
    if column.null_count == 0:
        return np.asarray(column), None
    return np.asarray(column.drop_null()), np.asarray(column.is_null())


_SPLITTERS = {"pandas": _split_pandas, "polars": _split_polars, "pyarrow": _split_arrow}
