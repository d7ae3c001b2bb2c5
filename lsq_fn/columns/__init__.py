"""Other libraries' columns and dates, checked once and handed on as arrays. Faults raise `LsqError`."""

from lsq_fn.columns.column import Column, Values, spread_out
from lsq_fn.columns.dates import elapsed
from lsq_fn.columns.mapping import map_complete_rows, map_points, map_values
from lsq_fn.columns.rows import Missing, Rows, checked_rows
from lsq_fn.columns.sample import Sample, coordinates, from_columns

__all__ = [
    "Column", "Values", "spread_out",
    "elapsed",
    "map_complete_rows", "map_points", "map_values",
    "Missing", "Rows", "checked_rows",
    "Sample", "coordinates", "from_columns",
]  # fmt: skip
