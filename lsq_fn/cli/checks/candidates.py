"""The rows that could be summaries of others: the first, the last, the large, and those that say "total".

Each carries the sums of all the rows above it, so it can be compared with any run of rows that ends at
another candidate. The rest of the table is forgotten, and memory does not grow with its length.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from math import isclose, isnan
from typing import NamedTuple

import numpy as np

from lsq_fn.cli.cells import VALUE, WORD, CellRules, Decimals
from lsq_fn.cli.table import TableLayout
from lsq_fn.cli.text import CellGrid
from lsq_fn.exact import Array

FIRST_ROWS = 300
LAST_ROWS = 10
MAX_PINNED = 1000  # rows that stay candidates whatever follows
_AT_EACH_END = 3  # rows that are enough in a table with no room for labels
_LARGE = 8  # times the block's mean size
_MAX_TEXT = 100  # characters


class Run(NamedTuple):
    """The values of one column in some rows: their sum, and how many they are."""

    total: float
    size: int

    def plus(self, other: "Run") -> "Run":
        """Both runs together."""
        return Run(self.total + other.total, self.size + other.size)

    def minus(self, other: "Run") -> "Run":
        """This run without a part of it."""
        return Run(self.total - other.total, self.size - other.size)


class Runs(NamedTuple):
    """The same for x and for y. They differ in size where values are missing."""

    x: Run = Run(0.0, 0)
    y: Run = Run(0.0, 0)

    @property
    def size(self) -> int:
        """The size of the shorter one."""
        return min(self.x.size, self.y.size)

    def plus(self, other: "Runs") -> "Runs":
        """Both together."""
        return Runs(self.x.plus(other.x), self.y.plus(other.y))

    def minus(self, other: "Runs") -> "Runs":
        """These without a part of them."""
        return Runs(self.x.minus(other.x), self.y.minus(other.y))


class Amount(NamedTuple):
    """A row's x or y. A missing value counts as 0."""

    value: float
    is_present: bool
    significant_digits: int
    resolution: float  # the worth of the last digit that is written

    def is_sum_of(self, run: Run, tolerance: float = 1e-9) -> bool:
        """Whether it is the run's sum, to its last digit or within a relative tolerance."""
        rounding = 0.499 * self.resolution  # just under a half, so that a difference of 0.5 is not rounding
        return self.value != 0 and isclose(self.value, run.total, rel_tol=tolerance, abs_tol=rounding)

    def is_mean_of(self, run: Run, may_be_rounded: bool = True) -> bool:
        """Whether it is the run's mean."""
        if not self.is_present or run.size == 0:
            return False
        rounding = 0.501 * self.resolution if may_be_rounded else 0  # a tie may have gone either way
        return isclose(self.value, run.total / run.size, rel_tol=1e-12, abs_tol=rounding)


class Candidate(NamedTuple):
    """One such row."""

    line: int
    text: str
    group: int
    label: str | None  # see `Labels.of`
    amounts: tuple[Amount, Amount]  # x and y
    above: Runs  # all the rows above it
    through: Runs  # those, and itself

    @property
    def point(self) -> tuple[float, float]:
        """Its x and y."""
        return self.amounts[0].value, self.amounts[1].value

    @property
    def significant_digits(self) -> int:
        """How many x and y have between them."""
        return sum(amount.significant_digits for amount in self.amounts)

    def is_in_proportion_to(self, others: Sequence["Candidate"]) -> bool:
        """Whether y / x is the same as in the first of them that is not all zeros.

        Where it always is, a sum in x brings a sum in y with it.
        """
        x, y = self.point
        for other in others:
            other_x, other_y = other.point
            if other_x or other_y:
                return isclose(x * other_y, y * other_x)
        return False

    def has_odd_label_among(self, others: Sequence["Candidate"]) -> bool:
        """Whether its label is of another sort: empty among names, very long, or a word among codes."""
        if not self.label:
            return all(other.label != "" for other in others)
        lengths = {len(other.label or "") for other in others} or {0}
        is_very_long = len(self.label) > 2 * max(lengths)
        breaks_fixed_length = len(lengths) == 1 and abs(len(self.label) - max(lengths)) > 1
        return is_very_long or breaks_fixed_length


class Labels(NamedTuple):
    """Where a table's rows have their labels."""

    delimiter: str
    rules: CellRules
    used: Sequence[int]  # the positions that the options name, which hold no labels
    has_spare_columns: bool
    usually_filled: list[int]  # of the spare columns
    of_words: set[int]  # the columns in which even a number is a label

    def of(self, cells: list[str]) -> str | None:
        """A row's words outside the used columns.

        It is "" if the row leaves off something that the others have, and None if it just has no words.
        """
        kinds = {i: self.rules.kind(cell) for i, cell in enumerate(cells) if cell and i not in self.used}
        words = " ".join(cells[i] for i, kind in kinds.items() if kind == WORD or i in self.of_words)
        if words:
            return words[:_MAX_TEXT]
        leaves_something_off = any(kinds.get(i) != VALUE for i in self.usually_filled)
        return "" if leaves_something_off else None


def labels_of(layout: TableLayout, used: Sequence[int], rules: CellRules) -> Labels:
    """Judged from the layout's sample."""
    spare = [i for i in range(len(layout.names)) if i not in used]
    times_filled = Counter(i for row in layout.sample for i, cell in enumerate(row.cells) if cell)
    usually_filled = [i for i in spare if 2 * times_filled[i] > len(layout.sample)]
    first_kinds = layout.sample[0].kinds if layout.sample else []
    of_words = {i for i, kind in enumerate(first_kinds) if kind == WORD}
    return Labels(layout.delimiter, rules, used, bool(spare), usually_filled, of_words)


class Candidates(NamedTuple):
    """The candidates so far. The last is always the last row that had a value."""

    rows: Sequence[Candidate] = ()
    pinned_lines: frozenset[int] = frozenset()

    def after(self, labels: Labels, grid: CellGrid, groups: Array, x: Decimals, y: Decimals) -> "Candidates":
        """With the next block, in which a row without a value has the float NaN."""
        x_column, y_column = _column_of(x), _column_of(y)
        has_value = x_column.is_present | y_column.is_present
        rows = np.flatnonzero(has_value)
        if len(rows) == 0:
            return self
        with np.errstate(all="ignore"):  # sums of huge numbers may overflow, and then match nothing
            sizes = abs(x_column.values), abs(y_column.values)
            pinned = [row for row in self._to_pin(labels, grid, rows, sizes) if has_value[row]]
            largest = [int(column.argmax()) for column in sizes if column.any()]
            is_long_and_bare = not labels.has_spare_columns and grid.lines[0] > MAX_PINNED
            last = rows[-_AT_EACH_END:] if is_long_and_bare else rows[-LAST_ROWS:]
            chosen = sorted({*pinned, *largest, *last.tolist()})
            runs = list(map(Runs, x_column.runs_through(chosen), y_column.runs_through(chosen)))

        before = self.rows[-1].through if self.rows else Runs()
        candidates = list(self.rows)
        for row, run in zip(chosen, runs, strict=True):
            amounts = _amount(x, row), _amount(y, row)
            candidates.append(_candidate(labels, grid, row, int(groups[row]), amounts, before.plus(run)))
        pinned_lines = self.pinned_lines.union(grid.lines[pinned].tolist())
        kept_for_now = [*largest_rows(candidates), *candidates[-LAST_ROWS:]]
        staying = pinned_lines.union(row.line for row in kept_for_now)
        return Candidates([row for row in candidates if row.line in staying], pinned_lines)

    def _to_pin(self, labels: Labels, grid: CellGrid, rows: Array, sizes: tuple[Array, Array]) -> list[int]:
        """Each block may take only a share of the room, so that some is left for later ones."""
        room = MAX_PINNED - len(self.pinned_lines)
        if not labels.has_spare_columns:
            return [] if self.pinned_lines else rows[:_AT_EACH_END].tolist()
        if room <= 0:
            return []
        first = rows[: max(FIRST_ROWS - len(self.pinned_lines), 0)]
        x_is_large, y_is_large = (column > _LARGE * column.mean() for column in sizes)
        large = np.flatnonzero(x_is_large | y_is_large)[: room // 4]
        # A smaller share, since "total" may be a category that is on every other row.
        mentions = islice(re.finditer(b"total", grid.data.lower()), room // 20)
        saying_total = grid.rows_at([found.start() for found in mentions])
        return [*first.tolist(), *large.tolist(), *saying_total.tolist()]


def largest_rows(rows: Sequence[Candidate]) -> list[Candidate]:
    """The row with the largest x, and that with the largest y."""
    return [max(rows, key=lambda row: abs(row.point[i])) for i in (0, 1)]


class _Floats(NamedTuple):
    values: Array  # with 0 for a missing value
    is_present: Array

    def runs_through(self, rows: list[int]) -> list[Run]:
        """For each of some ascending rows, the run from the top of the block down to it."""
        starts = [0, *(row + 1 for row in rows[:-1])]
        end = rows[-1] + 1
        totals = np.add.reduceat(self.values[:end], starts).cumsum()
        sizes = np.add.reduceat(self.is_present[:end], starts, dtype=np.int32).cumsum()
        return list(map(Run, totals.tolist(), sizes.tolist()))


def _column_of(numbers: Decimals) -> _Floats:
    is_present = ~np.isnan(numbers.floats)
    values = numbers.floats if is_present.all() else np.where(is_present, numbers.floats, 0)
    return _Floats(values, is_present)


def _candidate(
    labels: Labels, grid: CellGrid, row: int, group: int, amounts: tuple[Amount, Amount], through: Runs
) -> Candidate:
    cells = grid.cells(row)
    own = Runs(*(Run(amount.value, int(amount.is_present)) for amount in amounts))
    text = labels.delimiter.join(cells)[:_MAX_TEXT]
    return Candidate(
        int(grid.lines[row]), text, group, labels.of(cells), amounts, through.minus(own), through
    )


def _amount(column: Decimals, row: int) -> Amount:
    value = float(column.floats[row])
    is_present = not isnan(value)
    significant_digits = len(str(abs(column.digits[row])).rstrip("0"))
    exponent = min(int(column.exponents[row]), 300)  # a float must hold the power
    return Amount(value if is_present else 0.0, is_present, significant_digits, 10.0**exponent)
