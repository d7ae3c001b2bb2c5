"""Taking apart what holds several columns: a data frame, a MultiIndex, or a column of structs."""

import sys
from typing import Any

from lsq_fn.columns.reading.libraries import library_of


def frame_columns(frame: Any) -> list[object] | None:
    """A data frame's columns; None for anything else."""
    library = library_of(frame)
    if library is None or not hasattr(type(frame), "columns"):
        return None
    if library == "pandas":
        return [frame.iloc[:, position] for position in range(frame.shape[1])]
    return list(frame.get_columns() if library == "polars" else frame.columns)


def index_levels(index: Any) -> list[object] | None:
    """A pandas MultiIndex as one column for each level; None for anything else."""
    if library_of(index) != "pandas" or not hasattr(type(index), "levels"):
        return None
    # `get_level_values` would round integers to floats, to make room for a missing entry.
    categorical = sys.modules["pandas"].Categorical
    index = index.remove_unused_levels()
    return [
        categorical(level).take(codes, allow_fill=True)
        for level, codes in zip(index.levels, index.codes, strict=True)
    ]


def struct_fields(column: Any) -> list[object] | None:
    """The fields of a flat column of structs; None for any other column."""
    match library_of(column):
        case "polars" if hasattr(column.dtype, "fields"):
            return frame_columns(column.struct.unnest())
        case "pyarrow" if str(column.type).startswith("struct"):
            return list(column.flatten())
    return None
