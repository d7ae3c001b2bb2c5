"""Where the table is within the file, and which of its rows are data.

first_rows      the top of the file, split by each possible delimiter
header          which row is the header, and what it calls each column
layout          the delimiter and the header that make the best table
positions       the columns that the options ask for
habits          what a regular row of this table looks like
rows            sifts each block: regular rows pass at once
odd_rows        every other row: a comment, units, a note, a second table, or a mistake
shifted_cells   rows whose cells may not be under their names
"""

from lsq_fn.cli.table.first_rows import SampledRow, first_lines
from lsq_fn.cli.table.habits import Habits, habits_of
from lsq_fn.cli.table.header import YEAR, is_counting, is_numbered_like_pandas
from lsq_fn.cli.table.layout import TableLayout, layout_of
from lsq_fn.cli.table.odd_rows import TOTAL, RowState, Tally
from lsq_fn.cli.table.positions import positions_of
from lsq_fn.cli.table.rows import sift

__all__ = [
    "SampledRow", "first_lines", "YEAR", "is_counting", "is_numbered_like_pandas",
    "TableLayout", "layout_of", "positions_of",
    "Habits", "habits_of", "RowState", "Tally", "TOTAL", "sift",
]  # fmt: skip
