"""Arranging rows for many fits at once: into groups, windows, or the series of a grid.

The arrangements:

    arranged.py       `Arranged`, which the next three return
    groups.py         one selection of rows for each key
    windows.py        one for each row; spans.py finds where a window of a given span starts
    grids.py          one for each series
    per_key.py        reading a column that has one value for each key

From a column of keys to groups of rows:

    ranks.py          `Ranks`, integers that sort as the keys do
    key_columns.py    the ranks of any library's column; hashing.py speeds up NumPy's text
    object_ranks.py   the ranks of Python objects
    sorting.py        sorting the rows by their ranks

The keys that a user sees:

    keys.py           listing them, and looking one up
    key_forms.py      when two are the same
    time_keys.py      which Python value stands for a NumPy time

Positions of rows have the type `np.intp`, which NumPy needs for indexing. That has only 32 bits on some
machines, so any product or packing of positions is done in `np.int64`.
"""

from lsq_fn.columns.arranging.arranged import Arranged, OwnedRows, without_rows
from lsq_fn.columns.arranging.grids import by_axis
from lsq_fn.columns.arranging.groups import by_key
from lsq_fn.columns.arranging.per_key import values_for_keys
from lsq_fn.columns.arranging.windows import by_window, rows_in

__all__ = [
    "Arranged",
    "OwnedRows",
    "by_axis",
    "by_key",
    "by_window",
    "rows_in",
    "values_for_keys",
    "without_rows",
]
