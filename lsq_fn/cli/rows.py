"""Which rows are data. Regular rows pass at once; each odd one is left out, doubted or refused."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from lsq_fn.cli.grid import ALIGNED, Grid
from lsq_fn.cli.header import YEAR, key
from lsq_fn.cli.layout import Layout
from lsq_fn.cli.lexicon import EMPTY, MISSING, VALUE, WORD, Lexicon
from lsq_fn.cli.notation import likely_formats
from lsq_fn.cli.refusal import BadInput, Cell, at_line
from lsq_fn.cli.summaries import TOTAL
from lsq_fn.cli.top import is_faulty_data
from lsq_fn.exact import Array

MISSING_VALUES = "missing values"
_SPILL = re.compile(r"[-+$£€]*+\d{1,3},\d{3}\b")  # 1,100 without its quotes
_SECOND_TABLE = "if a second table begins here, put each table in a file of its own"


class Tally(NamedTuple):
    """How many rows were left out for one reason, and the line of the first."""

    rows: int
    first_line: int


class Sieve:
    """Sifts a table's blocks in order, and remembers what it left out."""

    def __init__(self, layout: Layout, used: list[int], lexicon: Lexicon) -> None:
        self.layout, self.used, self.lexicon, self.width = layout, used, lexicon, layout.width
        regular = [row.kinds for row in layout.sample if len(row.cells) == self.width]
        self.value_counts = [kinds.count(VALUE) for kinds in zip(*regular, strict=True)]
        self.numeric = [2 * count > len(regular) for count in self.value_counts]
        self.aligned, self.first_name = layout.delimiter in ALIGNED, key(layout.name(0))
        # Where many rows leave off an empty last cell, such as a note, that is regular too.
        widths = Counter(len(row.cells) for row in layout.sample)
        common = [width for width, rows in widths.items() if rows >= 10 and width < self.width]
        self.widths = [self.width, *(width for width in common if not self._lacks_values(width))]
        self.left_out: dict[str, Tally] = {}
        self.doubts: list[str] = []
        self.first_values = self.last_blank = 0  # lines
        self.blanks = 0  # in a row, down to the last
        self.ending: tuple[int, BadInput] | None = None  # the table ended here, so no point may follow

    def data_rows(self, grid: Grid, kinds: Mapping[int, Array]) -> Array:
        """Which rows are data, with gaps or without, given the kinds of the cells in the used columns."""
        table = np.array([kinds[position] for position in self.used])
        data, points = ~grid.commented, (table == VALUE).all(axis=0) & ~grid.commented
        if not self.first_values and (begun := (table == VALUE).any(axis=0) & data).any():
            self.first_values = int(grid.lines[begun.argmax()])
        empty, uneven = (table == EMPTY).all(axis=0), self._uneven(grid)
        odd = grid.commented | (table == WORD).any(axis=0) | empty | uneven
        odd |= np.append(True, empty[:-1])  # units may follow the header, and another table a blank row
        for row in np.flatnonzero(odd).tolist():
            line, cells = int(grid.lines[row]), grid.cells(row)
            if grid.commented[row]:
                self._comment(line, cells)
            else:
                data[row] = self._is_data(line, cells, table[:, row].tolist(), uneven[row])
        if self.ending and (grid.lines[points] > self.ending[0]).any():
            raise self.ending[1]
        return data

    def leave_out(self, reason: str, lines: Sequence[int] | Array) -> None:
        """Count rows that are not fitted."""
        if len(lines):
            rows, first_line = self.left_out.get(reason, (0, int(lines[0])))
            self.left_out[reason] = Tally(rows + len(lines), first_line)

    def _uneven(self, grid: Grid) -> Array:
        """Rows of an unusual width, or filled beyond the names, or that may have lost their label."""
        uneven: Array = np.logical_and.reduce([grid.counts != width for width in self.widths])
        for position in range(len(self.layout.names), self.width):
            uneven |= grid.column(position)[1] > 0
        if self.numeric and self.numeric[-1] and not self.numeric[0]:
            uneven |= grid.column(self.width - 1)[1] == 0
        return uneven

    def _comment(self, line: int, cells: list[str]) -> None:
        self.leave_out("comments", [line])
        names = [name for name in map(key, cells) if name]
        repeats = names == list(map(key, self.layout.names))
        heads = len(names) == self.width and self._after_blank(line) and not self.aligned
        if (repeats or heads) and self._begun(line) and VALUE not in map(self.lexicon.kind, cells):
            self._end(line, cells, f"looks like a header; {_SECOND_TABLE}; if not, delete this line")

    def _is_data(self, line: int, cells: list[str], kinds: list[int], uneven: bool) -> bool:
        if not any(cells):
            self.blanks, self.last_blank = self.blanks * (self.last_blank == line - 1) + 1, line
            return False
        words = (i for i, kind in zip(self.used, kinds, strict=True) if kind == WORD)
        word = next((Cell(line, self.layout.name(i), cells[i]) for i in words), None)
        if VALUE not in kinds and not is_faulty_data([cells[i] for i in self.used if i < len(cells)]):
            return self._is_gap(line, cells, word)
        if word and TOTAL.fullmatch(word.text):
            self.leave_out("totals", [line])
            return False
        complete = set(kinds) == {VALUE}
        if self.ending and (complete or word):
            raise self.ending[1]
        if uneven:
            self._check_places(line, cells, complete)
        if self._after_blank(line) and self._may_begin_table(cells):
            self._doubt(line, cells, f"follows a gap; {_SECOND_TABLE}; if not, give --as-written")
        if word:
            advice = self._or_second_table(line) or "; if the line is not data, delete it"
            if not self.layout.header and line == self.layout.skip + 1:
                advice += "; if it is the header, give its names with -x and -y"
            raise BadInput(
                f"{word} is not a number or a date; write it as one, or {word.as_gap}, "
                f"or {likely_formats(word.text)} if it is a date{advice}"
            )
        return True

    def _may_begin_table(self, cells: list[str]) -> bool:
        """Two blank lines part gnuplot's data sets. A header of numbers has a known name, or years."""
        top = self.layout.sample[0].cells if self.layout.sample else cells
        years = [all(YEAR.fullmatch("".join(row[i : i + 1])) for i in self.used) for row in (top, cells)]
        return (self.aligned and self.blanks > 1) or key(cells[0]) == self.first_name or years[0] < years[1]

    def _is_gap(self, line: int, cells: list[str], word: Cell | None) -> bool:
        """Whether a row that has no values to fit is data, and not units or a note."""
        if not self._begun(line):
            if units := bool(word) or not "".join(cells).strip("-:"):
                self.leave_out("units", [line])
            return not units
        title = [self.lexicon.kind(cell) for cell in cells if cell] == [WORD]
        if word or (title and (len(cells) < self.width or self._after_blank(line))):
            marks = word and cells.count(word.text) > 1 and not self._after_blank(line)  # names would differ
            remedy = word.as_gap if word and marks else "delete this line"
            self._end(line, cells, f"is not data, but more rows follow; {_SECOND_TABLE}; if not, {remedy}")
        if word:
            self.leave_out("notes", [line])
        return not word

    def _check_places(self, line: int, cells: list[str], complete: bool) -> None:
        """Refuse or doubt a row whose cells may not be under their names."""
        kinds, named = list(map(self.lexicon.kind, cells)), len(self.layout.names)
        if any(cells[named:]) and not (self.aligned and self._ends_in_note(cells, kinds)):
            raise BadInput(
                f"{self._at(line, cells)} has more cells than the {named} columns; put quotes around a cell "
                "that holds the delimiter, or name every column in the header, starting with any row names"
                + self._or_second_table(line)
            )
        if complete:
            own = len(cells) == self.width  # the sample may hold this very row
            columns = zip(kinds[:named], self.value_counts, self.numeric, strict=False)
            strays = (n <= own if k == VALUE else k == WORD and most and not own for k, n, most in columns)
            tails = (self.layout.delimiter.join(cells[i:]) for i in self.used if len(cells) > self.width)
            shifted = self._lacks_values(len(cells)) or any(strays) or any(map(_SPILL.match, tails))
        else:  # wide numbers may leave only one space between columns
            merged = len(cells) < named <= len(" ".join(cells).split())
            shifted = self.aligned and merged and WORD not in kinds
        if shifted:
            advice = (
                "write NA in each empty cell and quotes around any that holds the delimiter, "
                f"or give --as-written if the cells are in their places{self._or_second_table(line)}"
            )
            self._doubt(line, cells, f"may have shifted, as it does not match the {named} columns; {advice}")

    def _ends_in_note(self, cells: list[str], kinds: list[int]) -> bool:
        """Whether the cells beyond the names begin with no value, or go on with the last column's words."""
        last = len(self.layout.names) - 1
        goes_on = kinds[last] == WORD and last not in self.used
        return goes_on or (kinds[last + 1] != VALUE and cells[last + 1].lower() not in MISSING)

    def _lacks_values(self, width: int) -> bool:
        """Whether a row so short lacks a column of values, which need not be its last."""
        return any(self.numeric[width : len(self.layout.names)])

    def _doubt(self, line: int, cells: list[str], why: str) -> None:
        self.doubts = self.doubts or [f"{self._at(line, cells)} {why}"]

    def _end(self, line: int, cells: list[str], why: str) -> None:
        self.ending = self.ending or (line, BadInput(f"{self._at(line, cells)} {why}"))

    def _begun(self, line: int) -> bool:
        return 0 < self.first_values < line

    def _after_blank(self, line: int) -> bool:
        return self.last_blank == line - 1 and self._begun(self.last_blank)

    def _or_second_table(self, line: int) -> str:
        return f"; {_SECOND_TABLE}" * self._after_blank(line)

    def _at(self, line: int, cells: list[str]) -> str:
        return at_line(line, self.layout.delimiter.join(cells))
