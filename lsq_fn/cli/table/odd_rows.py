"""Rows that are not plainly data. Each is kept, left out and counted, or refused.

What a row means depends on the rows above it: words under the header are units, but words under the data
are a note, unless more data follows. `RowState` carries that from row to row.
"""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from lsq_fn.cli.cells import VALUE, WORD, Kind, dates_advice
from lsq_fn.cli.messages import BadInput, Cell, at_line
from lsq_fn.cli.table.first_rows import is_faulty_data
from lsq_fn.cli.table.habits import Habits
from lsq_fn.cli.table.header import YEAR, normalized
from lsq_fn.cli.table.shifted_cells import has_too_many_cells, may_have_shifted
from lsq_fn.exact import Array

TOTAL = re.compile(r"(?i)\W*+(grand\s+|sub\W?)?(totals?|sum)\s*+(\([^()]*\))?\W*+")  # a whole label

_SECOND_TABLE = "if a second table begins here, put each table in a file of its own"


class Tally(NamedTuple):
    """How many rows were left out for one reason, and the line of the first."""

    rows: int
    first_line: int


class Ending(NamedTuple):
    """A line that ended the table, and the message to give if a point follows it after all."""

    line: int
    message: str


class OddRow(NamedTuple):
    """A row to judge."""

    line: int
    cells: list[str]
    fitted_kinds: list[Kind]
    is_uneven: bool


class RowState(NamedTuple):
    """What the rows so far have shown."""

    left_out: Mapping[str, Tally] = {}  # by reason
    first_line_of_values: int | None = None
    last_blank_line: int = 0
    blank_lines_in_run: int = 0  # in the run that ends at the last
    ending: Ending | None = None
    problem: str | None = None  # the first that --as-written would overrule

    def leaving_out(self, reason: str, lines: Sequence[int] | Array) -> "RowState":
        """With more rows counted as not fitted."""
        if len(lines) == 0:
            return self
        before = self.left_out.get(reason, Tally(0, int(lines[0])))
        after = Tally(before.rows + len(lines), before.first_line)
        return self._replace(left_out={**self.left_out, reason: after})

    def has_values_above(self, line: int) -> bool:
        """Whether the data began before this line."""
        return self.first_line_of_values is not None and self.first_line_of_values < line

    def follows_break(self, line: int) -> bool:
        """Whether a blank line, with data above it, comes just before this line."""
        return self.last_blank_line == line - 1 and self.has_values_above(self.last_blank_line)


def after_comment(habits: Habits, state: RowState, row: OddRow) -> RowState:
    """A comment is left out, but it may be the header of a second table."""
    state = state.leaving_out("comments", [row.line])
    names = [name for name in map(normalized, row.cells) if name]
    repeats_header = names == list(map(normalized, habits.layout.names))
    # Between spaces, any sentence may happen to have one word for each column.
    names_each_column = len(names) == habits.width and not habits.layout.is_aligned
    looks_like_header = repeats_header or (names_each_column and state.follows_break(row.line))
    if not looks_like_header or not state.has_values_above(row.line):
        return state
    if VALUE not in map(habits.rules.kind, row.cells):
        return _ended(habits, state, row, f"looks like a header; {_SECOND_TABLE}; if not, delete this line")
    return state


def judge(habits: Habits, state: RowState, row: OddRow) -> tuple[RowState, bool]:
    """The state after a row that is not a comment, and whether it is data. Raises `BadInput`."""
    if not any(row.cells):
        run_above = state.blank_lines_in_run if state.last_blank_line == row.line - 1 else 0
        return state._replace(last_blank_line=row.line, blank_lines_in_run=run_above + 1), False

    word = _first_word(habits, row)
    if VALUE not in row.fitted_kinds and not is_faulty_data(_fitted_cells(habits, row.cells)):
        return _judge_without_values(habits, state, row, word)
    if word and TOTAL.fullmatch(word.text):
        return state.leaving_out("totals", [row.line]), False

    is_point = set(row.fitted_kinds) == {VALUE}
    if state.ending and (is_point or word):
        raise BadInput(state.ending.message)
    if row.is_uneven:
        state = _after_uneven_row(habits, state, row, is_point)
    if state.follows_break(row.line) and _may_begin_table(habits, state, row):
        why = f"follows a blank line; {_SECOND_TABLE}; if not, give --as-written"
        state = _with_problem(habits, state, row, why)
    if word:
        raise _not_a_value(habits, state, word, is_in_x=row.fitted_kinds[0] == WORD)
    return state, True


def _judge_without_values(
    habits: Habits, state: RowState, row: OddRow, word: Cell | None
) -> tuple[RowState, bool]:
    """Such a row holds units, a note, a heading, or missing values. Only the last is data."""
    if not state.has_values_above(row.line):
        is_rule = not "".join(row.cells).strip("-:")  # as under a header in Markdown
        if word or is_rule:
            return state.leaving_out("units", [row.line]), False
        return state, True

    follows_break = state.follows_break(row.line)
    why = f"is not data, but more rows follow; {_SECOND_TABLE}; if not, "
    if word:
        is_missing_mark = row.cells.count(word.text) > 1 and not follows_break  # names would differ
        state = _ended(habits, state, row, why + (word.na_advice if is_missing_mark else "delete this line"))
        return state.leaving_out("notes", [row.line]), False
    is_one_word = [habits.rules.kind(cell) for cell in row.cells if cell] == [WORD]
    is_heading = is_one_word and (len(row.cells) < habits.width or follows_break)
    if is_heading:
        state = _ended(habits, state, row, why + "delete this line")
    return state, True


def _after_uneven_row(habits: Habits, state: RowState, row: OddRow, is_point: bool) -> RowState:
    columns = f"the {len(habits.layout.names)} columns"
    second_table = f"; {_SECOND_TABLE}" if state.follows_break(row.line) else ""
    kinds = list(map(habits.rules.kind, row.cells))
    if has_too_many_cells(habits, row.cells, kinds):
        raise BadInput(
            f"{_where(habits, row)} has more cells than {columns}; put quotes around a cell that holds the "
            f"delimiter, or name every column in the header, starting with any row names{second_table}"
        )
    if not may_have_shifted(habits, row.cells, kinds, is_point):
        return state
    why = (
        f"may have shifted, as it does not match {columns}; write NA in each empty cell and quotes around "
        f"any that holds the delimiter, or give --as-written if the cells are in their places{second_table}"
    )
    return _with_problem(habits, state, row, why)


def _may_begin_table(habits: Habits, state: RowState, row: OddRow) -> bool:
    """For a row of values after a blank line: it may be a header of numbers, or gnuplot's next data set."""
    layout = habits.layout
    if layout.is_aligned and state.blank_lines_in_run > 1:
        return True
    if normalized(row.cells[0]) == normalized(layout.name(0)):
        return True
    first_cells = layout.sample[0].cells if layout.sample else row.cells
    return _are_years(habits, row.cells) and not _are_years(habits, first_cells)


def _not_a_value(habits: Habits, state: RowState, word: Cell, is_in_x: bool) -> BadInput:
    if "±" in word.text or "+/-" in word.text:
        message = f"{word} is not a number; write each error bar as a number in its own column, for --yerr; "
    elif is_in_x:
        message = (
            f"{word} is not a number, or a date that needs no option; give {dates_advice(word.text)} "
            f"if it is a date or a time, or write it as a number, or {word.na_advice}; "
        )
    else:
        message = f"{word} is not a number; write it as one, or {word.na_advice}; "
    message += _SECOND_TABLE if state.follows_break(word.line) else "if the line is not data, delete it"
    could_be_header = not habits.layout.header and word.line == habits.layout.skip + 1
    if could_be_header:
        message += "; if it is the header, give its names with -x and -y"
    return BadInput(message)


def _first_word(habits: Habits, row: OddRow) -> Cell | None:
    if WORD not in row.fitted_kinds:
        return None
    position = habits.fitted[row.fitted_kinds.index(WORD)]
    return Cell(row.line, habits.layout.name(position), row.cells[position])


def _fitted_cells(habits: Habits, cells: list[str]) -> list[str]:
    return [cells[position] if position < len(cells) else "" for position in habits.fitted]


def _are_years(habits: Habits, cells: list[str]) -> bool:
    return all(map(YEAR.fullmatch, _fitted_cells(habits, cells)))


def _with_problem(habits: Habits, state: RowState, row: OddRow, why: str) -> RowState:
    return state if state.problem else state._replace(problem=f"{_where(habits, row)} {why}")


def _ended(habits: Habits, state: RowState, row: OddRow, why: str) -> RowState:
    return state if state.ending else state._replace(ending=Ending(row.line, f"{_where(habits, row)} {why}"))


def _where(habits: Habits, row: OddRow) -> str:
    return at_line(row.line, habits.layout.delimiter.join(row.cells))
