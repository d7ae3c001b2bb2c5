"""A grid with any number of axes, from an array, a data frame or nested lists."""

from typing import Any

import numpy as np

from lsq_fn.columns.reading.arrays import as_numpy
from lsq_fn.columns.reading.column import flat_column, is_column
from lsq_fn.columns.reading.frames import frame_columns
from lsq_fn.columns.reading.labels import require_same_labels
from lsq_fn.columns.reading.libraries import library_of
from lsq_fn.columns.reading.masks import spread_out
from lsq_fn.columns.reading.nulls import split_nulls
from lsq_fn.errors import BadShape
from lsq_fn.exact import Array


def as_grid(name: str, source: Any) -> Array:
    """An array with at least one axis, perhaps masked, in which every item keeps its own value."""
    source = as_numpy(name, source)
    if isinstance(source, np.ndarray) and source.ndim > 0:
        return source
    if _is_frame_of_one_type(source):  # taking thousands of columns apart would be slow
        return np.asarray(source)
    columns = frame_columns(source)
    if columns is not None:
        return _stacked(name, columns).T if columns else np.empty(source.shape)

    values, nulls = split_nulls(name, flat_column(name, source))
    is_nested = values.dtype.hasobject and len(values) > 0 and is_column(values[0])
    if is_nested:
        return _stacked(name, list(values))
    if nulls is not None and values.dtype.kind != "f":  # to make room for None
        values = np.fromiter(values, object)
    return spread_out(values, nulls, None)


def _is_frame_of_one_type(frame: Any) -> bool:
    """Whether this is a pandas frame whose columns all have one NumPy type."""
    if library_of(frame) != "pandas" or getattr(frame, "ndim", 0) != 2:
        return False
    types = set(frame.dtypes)
    return len(types) == 1 and isinstance(types.pop(), np.dtype)


def _stacked(name: str, parts: list[object]) -> Array:
    """The parts, one after the other along a new first axis."""
    by_name = {f"{name}[{position}]": part for position, part in enumerate(parts)}
    grids = [as_grid(part_name, part) for part_name, part in by_name.items()]
    for part_name, grid in zip(by_name, grids, strict=True):
        if grid.shape != grids[0].shape:
            raise BadShape(
                f"{part_name} has shape {grid.shape}, and {name}[0] has {grids[0].shape}; "
                "give them one shape, with None for each missing value"
            )
    require_same_labels(by_name)
    if len({grid.dtype for grid in grids}) > 1:  # NumPy would round some to suit the others
        grids = [np.fromiter(grid.ravel(), object).reshape(grid.shape) for grid in grids]
    return np.ma.stack(grids) if any(map(np.ma.isMaskedArray, grids)) else np.array(grids)
