"""From other libraries' columns to checked NumPy arrays, with no value rounded on the way.

A column passes through these steps:

    column.py     make it flat: something that can be sliced, or an iterator
    chunks.py     pair it with the other columns, and cut them into chunks
    numeric.py    convert each chunk to an array of numbers
    rows.py       refuse infinities, and mark the rows that have a missing value

The other files hold what we know about each library. The type `Any` marks an object of such a library.
"""

from lsq_fn.columns.reading.arrays import computed_if_lazy, unwrap_scalar
from lsq_fn.columns.reading.chunks import (
    CHUNK,
    checked_rows,
    pair_columns,
    pair_in_memory,
    read_chunk,
    read_chunks,
)
from lsq_fn.columns.reading.column import ArrayLike, Column, FlatColumn, Values, flat_column, is_column
from lsq_fn.columns.reading.encodings import zone_of
from lsq_fn.columns.reading.frames import frame_columns, index_levels, struct_fields
from lsq_fn.columns.reading.labels import axis_names, labels_along, require_same_labels
from lsq_fn.columns.reading.libraries import library_of
from lsq_fn.columns.reading.masks import either, none_if_empty, set_to_zero, spread_out
from lsq_fn.columns.reading.nulls import split_nulls
from lsq_fn.columns.reading.numeric import MACHINE_TYPES, NumericColumn, as_machine_numbers, read_numbers
from lsq_fn.columns.reading.rows import Chunk, Missing, Rows, check_rows, plain_observations, require_policy
from lsq_fn.columns.reading.stacking import as_grid
from lsq_fn.columns.reading.text import rank_text

__all__ = [
    "ArrayLike", "Column", "Values", "FlatColumn", "flat_column", "is_column", "as_grid",
    "computed_if_lazy", "unwrap_scalar", "library_of", "zone_of", "rank_text",
    "frame_columns", "index_levels", "struct_fields",
    "axis_names", "labels_along", "require_same_labels",
    "either", "none_if_empty", "set_to_zero", "spread_out", "split_nulls",
    "MACHINE_TYPES", "NumericColumn", "as_machine_numbers", "read_numbers",
    "CHUNK", "Chunk", "pair_columns", "pair_in_memory", "read_chunk", "read_chunks",
    "Missing", "Rows", "check_rows", "checked_rows", "plain_observations", "require_policy",
]  # fmt: skip
