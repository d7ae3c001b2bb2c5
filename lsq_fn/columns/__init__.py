"""Other libraries' columns and dates, checked once and handed on as arrays. Faults raise `LsqError`."""

from lsq_fn.columns.arranged import Arranged
from lsq_fn.columns.column import ArrayLike, Column, Values, is_column, spread_out
from lsq_fn.columns.dates import elapsed
from lsq_fn.columns.grids import by_axis
from lsq_fn.columns.groups import by_key
from lsq_fn.columns.mapping import map_complete_rows, map_points, map_values
from lsq_fn.columns.rows import Missing, Rows, checked_rows
from lsq_fn.columns.sample import Sample, coordinates, from_columns
from lsq_fn.columns.times import Time
from lsq_fn.columns.windows import by_window, rows_in

__all__ = [
    "ArrayLike", "Column", "Values", "is_column", "spread_out",
    "Time", "elapsed",
    "map_complete_rows", "map_points", "map_values",
    "Missing", "Rows", "checked_rows",
    "Sample", "coordinates", "from_columns",
    "Arranged", "by_axis", "by_key", "by_window", "rows_in",
]  # fmt: skip
