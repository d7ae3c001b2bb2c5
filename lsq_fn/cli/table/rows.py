"""Which rows of a block are data. NumPy passes the regular ones, and `odd_rows` judges the rest in order."""

from collections.abc import Sequence

import numpy as np

from lsq_fn.cli.cells import EMPTY, VALUE, WORD
from lsq_fn.cli.messages import BadInput
from lsq_fn.cli.table.habits import Habits
from lsq_fn.cli.table.odd_rows import OddRow, RowState, after_comment, judge
from lsq_fn.cli.text import CellGrid
from lsq_fn.exact import Array


def sift(
    habits: Habits, state: RowState, grid: CellGrid, fitted_kinds: Sequence[Array]
) -> tuple[RowState, Array]:
    """The state after a block, and a mask of its rows of data, which may have missing values.

    `fitted_kinds` has the kinds of the cells in each of `habits.fitted`.
    """
    kinds = np.array(fitted_kinds)
    is_data = ~grid.commented
    if state.first_line_of_values is None:
        has_value = (kinds == VALUE).any(axis=0) & is_data
        if has_value.any():
            state = state._replace(first_line_of_values=int(grid.lines[has_value.argmax()]))

    is_empty = (kinds == EMPTY).all(axis=0)
    is_uneven = habits.uneven_rows(grid)
    has_word = (kinds == WORD).any(axis=0)
    # Units may follow the header, and another table may follow a blank row.
    may_follow_break = np.append(True, is_empty[:-1])
    is_odd = grid.commented | has_word | is_empty | is_uneven | may_follow_break
    for index in np.flatnonzero(is_odd).tolist():
        row = OddRow(int(grid.lines[index]), grid.cells(index), kinds[:, index].tolist(), is_uneven[index])
        if grid.commented[index]:
            state = after_comment(habits, state, row)
        else:
            state, is_data[index] = judge(habits, state, row)

    if state.ending:
        is_point = (kinds == VALUE).all(axis=0) & ~grid.commented
        if (grid.lines[is_point] > state.ending.line).any():
            raise BadInput(state.ending.message)
    return state, is_data
