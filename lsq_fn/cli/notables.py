"""The rows that could sum up others: the first, the last and the largest.

Each knows the sums of all the rows above it, so they take the same memory for a table of any length.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lsq_fn.cli.decimals import Decimals
from lsq_fn.cli.grid import Grid
from lsq_fn.cli.layout import Layout
from lsq_fn.cli.lexicon import VALUE, WORD, Lexicon
from lsq_fn.exact import Array

HEAD, LARGEST, FOOT = 300, 100, 10  # rows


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


class Notables:
    """Gathers the notable rows of a table that has columns besides the used ones."""

    def __init__(self, layout: Layout, used: Sequence[int], lexicon: Lexicon) -> None:
        self._delimiter, self._lexicon = layout.delimiter, lexicon
        self._spare = [i for i in range(len(layout.names)) if i not in used]
        filled = Counter(i for row in layout.sample for i, cell in enumerate(row.cells) if cell)
        self._usually_filled = [i for i in self._spare if 2 * filled[i] > len(layout.sample)]
        self.rows: list[Notable] = []

    def add(self, grid: Grid, x: Decimals, y: Decimals) -> None:
        """Take a block's numbers."""
        if not self._spare or not len(rows := np.flatnonzero(~(np.isnan(x.floats) & np.isnan(y.floats)))):
            return
        terms = np.array([[np.where(present := ~np.isnan(c.floats), c.floats, 0), present] for c in (x, y)])
        head, largest = rows[: max(HEAD - len(self.rows), 0)], abs(terms[:, 0]).argmax(axis=1)
        chosen = sorted({*head.tolist(), *largest.tolist(), *rows[-FOOT:].tolist()})
        with np.errstate(all="ignore"):
            between = np.add.reduceat(terms, [0, *(row + 1 for row in chosen[:-1])], axis=2)
            sums = np.moveaxis(between.cumsum(axis=2), 2, 0) + (self.rows[-1].through if self.rows else 0)
            for row, through in zip(chosen, sums, strict=True):
                cells, figures = grid.cells(row), (_figure(x, row), _figure(y, row))
                line, text, above = (
                    int(grid.lines[row]),
                    self._delimiter.join(cells),
                    through - terms[..., row],
                )
                self.rows.append(Notable(line, text[:100], self._label(cells), figures, above, through))
        if len(middle := self.rows[HEAD:-FOOT]) > 4 * LARGEST:
            sizes = np.array([[abs(figure.value) for figure in row.figures] for row in middle])
            self.rows[HEAD:-FOOT] = [middle[i] for i in sorted({*sizes.argsort(axis=0)[-LARGEST:].flat})]

    def _label(self, cells: list[str]) -> str | None:
        kinds = {i: self._lexicon.kind(cells[i]) for i in self._spare if i < len(cells)}
        words = " ".join(cells[i] for i, kind in kinds.items() if kind == WORD)
        return words[:100] if words or any(kinds.get(i) != VALUE for i in self._usually_filled) else None


def _figure(column: Decimals, row: int) -> Figure:
    value, digits = float(column.floats[row]), str(abs(column.digits[row])).rstrip("0")
    present = value == value
    return Figure(value if present else 0, present, len(digits), 10.0 ** min(int(column.exponents[row]), 300))
