"""The rows that could sum up others: the first, the last, the large, and those that say "total".

Each knows the sums of all the rows above it, so they take the same memory for a table of any length.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from lsq_fn.cli.decimals import Decimals
from lsq_fn.cli.grid import Grid
from lsq_fn.cli.layout import Layout
from lsq_fn.cli.lexicon import VALUE, WORD, Lexicon
from lsq_fn.exact import Array

HEAD, FOOT, MAX_KEPT = 300, 10, 1000  # rows


class Figure(NamedTuple):
    """A row's x or y; a gap counts as 0."""

    value: float
    present: bool
    digits: int  # significant ones
    step: float  # the worth of the last digit written


class Notable(NamedTuple):
    """One such row."""

    line: int
    text: str
    label: str | None  # its words outside the used columns; "" if they are left off; None if it has no label
    figures: tuple[Figure, Figure]
    above: Array  # for x and y: the sum of the values above, and their count
    through: Array  # the same, with its own

    @property
    def point(self) -> list[float]:
        """Its x and y."""
        return [figure.value for figure in self.figures]

    @property
    def digits(self) -> int:
        """How many significant digits they have."""
        return sum(figure.digits for figure in self.figures)


class Notables:
    """Gathers the notable rows of a table."""

    def __init__(self, layout: Layout, used: Sequence[int], lexicon: Lexicon) -> None:
        self._layout, self._used, self._lexicon = layout, used, lexicon
        filled = Counter(i for row in layout.sample for i, cell in enumerate(row.cells) if cell)
        self._spare = [i for i in range(len(layout.names)) if i not in used]
        self._usually_filled = [i for i in self._spare if 2 * filled[i] > len(layout.sample)]
        self._worded = {i for row in layout.sample[:1] for i, kind in enumerate(row.kinds) if kind == WORD}
        self._kept: set[int] = set()  # lines that stay, whatever follows
        self.rows: list[Notable] = []

    def add(self, grid: Grid, x: Decimals, y: Decimals) -> None:
        """Take a block's numbers. A long table with no room for labels is not worth the time."""
        if not self._spare and grid.lines[-1] > MAX_KEPT:
            self.rows = []
            return
        present = ~np.isnan(floats := np.array([x.floats, y.floats]))
        if not len(rows := np.flatnonzero(filled := present[0] | present[1])):
            return
        floats[~present] = 0
        sizes = abs(floats)
        with np.errstate(all="ignore"):
            kept = [row for row in self._to_keep(grid, rows, sizes) if filled[row]]
            chosen = sorted({*kept, *sizes.argmax(axis=1).tolist(), *rows[-FOOT:].tolist()})
            starts = [0, *(row + 1 for row in chosen[:-1])]
            runs = np.transpose([np.add.reduceat(part, starts, 1, float) for part in (floats, present)])
            sums = runs.cumsum(axis=0) + (self.rows[-1].through if self.rows else 0)
            for row, line, through in zip(chosen, grid.lines[chosen].tolist(), sums, strict=True):
                cells, figures = grid.cells(row), (_figure(x, row), _figure(y, row))
                text, above = self._layout.delimiter.join(cells), through - [own[:2] for own in figures]
                self.rows.append(Notable(line, text[:100], self._label(cells), figures, above, through))
        self._kept.update(grid.lines[kept].tolist())
        stay = {row.line for row in (*largest(self.rows), *self.rows[-FOOT:])} | self._kept
        self.rows = [row for row in self.rows if row.line in stay]

    def _to_keep(self, grid: Grid, rows: Array, sizes: Array) -> list[int]:
        if not self._spare or (room := MAX_KEPT - len(self._kept)) <= 0:
            return []
        large = np.flatnonzero(np.logical_or(*(sizes > 8 * sizes.mean(axis=1, keepdims=True))))
        words = [found.start() for found in islice(re.finditer(b"total", grid.data.lower()), room // 20)]
        named = np.searchsorted(grid.firsts, np.searchsorted(grid.ends, words), side="right") - 1
        return list(map(int, [*rows[: max(HEAD - len(self._kept), 0)], *large[: room // 4], *named]))

    def _label(self, cells: list[str]) -> str | None:
        kinds = {i: self._lexicon.kind(cell) for i, cell in enumerate(cells) if cell and i not in self._used}
        words = " ".join(cells[i] for i, kind in kinds.items() if kind == WORD or i in self._worded)
        return words[:100] if words or any(kinds.get(i) != VALUE for i in self._usually_filled) else None


def largest(rows: list[Notable]) -> list[Notable]:
    """The row with the largest x, and that with the largest y."""
    return [max(rows, key=lambda row: abs(row.figures[i].value)) for i in (0, 1)]


def _figure(column: Decimals, row: int) -> Figure:
    value, digits = float(column.floats[row]), str(abs(column.digits[row])).rstrip("0")
    present = value == value
    return Figure(value if present else 0, present, len(digits), 10.0 ** min(int(column.exponents[row]), 300))
