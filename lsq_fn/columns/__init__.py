"""Other libraries' columns and dates, checked once and handed on as arrays. Faults raise `LsqError`.

reading/      from any library's column to checked arrays of numbers
times/        times and durations, held exactly
arranging/    rows arranged into groups, windows or the series of a grid
mapping.py    a function applied to each chunk of rows, on several cores (threads.py) if there are many
sample.py     `Sample`, two columns that pass for a sequence of points
"""

from lsq_fn.columns.arranging import (
    Arranged,
    OwnedRows,
    by_axis,
    by_key,
    by_window,
    rows_in,
    values_for_keys,
    without_rows,
)
from lsq_fn.columns.mapping import map_complete_rows, map_points, map_values
from lsq_fn.columns.reading import (
    ArrayLike,
    Column,
    Missing,
    Rows,
    Values,
    checked_rows,
    is_column,
    spread_out,
    unwrap_scalar,
)
from lsq_fn.columns.sample import Sample, coordinates, from_columns
from lsq_fn.columns.times import Time, elapsed

__all__ = [
    "ArrayLike", "Column", "Values", "is_column", "spread_out", "unwrap_scalar",
    "Time", "elapsed",
    "map_complete_rows", "map_points", "map_values",
    "Missing", "Rows", "checked_rows",
    "Sample", "coordinates", "from_columns",
    "Arranged", "OwnedRows", "by_axis", "by_key", "by_window", "rows_in", "values_for_keys", "without_rows",
]  # fmt: skip
