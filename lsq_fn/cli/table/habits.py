"""What a regular row of a table looks like, judged from its first rows."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from lsq_fn.cli.cells import VALUE, WORD, CellRules
from lsq_fn.cli.table.layout import TableLayout
from lsq_fn.cli.text import CellGrid, unquoted
from lsq_fn.exact import Array

_ROWS_FOR_A_HABIT = 10


class Habits(NamedTuple):
    """All that is known of a table before its rows are sifted."""

    layout: TableLayout
    rules: CellRules
    fitted: list[int]  # the positions of x, y and any weights
    width: int  # of a regular row
    short_widths: list[int]  # also regular, where many rows leave off an empty last cell such as a note
    value_counts: list[int]  # for each column, how many regular rows of the sample hold a value in it
    is_numeric: list[bool]  # for each column, whether most of them do

    def lacks_numeric_column(self, width: int) -> bool:
        """Whether a row so short lacks a column of values. The cell that it lost need not be its last."""
        return any(self.is_numeric[width : len(self.layout.names)])

    def uneven_rows(self, grid: CellGrid) -> Array:
        """A mask of the rows whose cells may not be under their names."""
        uneven: Array = grid.widths != self.width
        for width in self.short_widths:
            uneven &= grid.widths != width
        for unnamed in range(len(self.layout.names), self.width):
            uneven |= _is_filled(grid, unnamed)
        runs_from_label_to_number = bool(self.is_numeric) and not self.is_numeric[0] and self.is_numeric[-1]
        if runs_from_label_to_number:  # a row that lost its label would end in an empty cell
            uneven |= ~_is_filled(grid, self.width - 1)
        return uneven

    def could_be_row(self, cells: list[str]) -> bool:
        """Whether some cells have the shape of a row of this table."""
        if not max(self.fitted) < len(cells) <= self.width:
            return False
        if any(self.rules.kind(unquoted(cells[position])) == WORD for position in self.fitted):
            return False
        return any(self.rules.kind(unquoted(cell)) == VALUE for cell in cells)


def habits_of(layout: TableLayout, fitted: list[int], rules: CellRules) -> Habits:
    """The habits that the layout's sample shows."""
    width = layout.width
    regular = [row.kinds for row in layout.sample if row.width == width]
    value_counts = [column.count(VALUE) for column in zip(*regular, strict=True)]
    is_numeric = [2 * count > len(regular) for count in value_counts]
    habits = Habits(layout, rules, fitted, width, [], value_counts, is_numeric)

    row_counts = Counter(row.width for row in layout.sample if row.width < width)
    common = [short for short, rows in row_counts.items() if rows >= _ROWS_FOR_A_HABIT]
    return habits._replace(short_widths=[short for short in common if not habits.lacks_numeric_column(short)])


def _is_filled(grid: CellGrid, position: int) -> Array:
    _, lengths = grid.column(position)
    return np.greater(lengths, 0)
