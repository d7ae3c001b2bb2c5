"""Where the table is: its delimiter, its header, and the columns to fit."""

import re
from collections.abc import Mapping, Sequence
from statistics import mode
from typing import NamedTuple

from lsq_fn.cli.grid import ALIGNED, SPACES, WIDE_SPACES
from lsq_fn.cli.header import has_row_names, header_by_names, header_by_place, holds, key, names_in
from lsq_fn.cli.lexicon import VALUE, Lexicon
from lsq_fn.cli.refusal import BadInput, quoted, typed
from lsq_fn.cli.top import FIGURES, MAX_PREAMBLE, SAMPLE, Row, rows_of

DELIMITERS = ("\t", ";", "|", ",", SPACES, WIDE_SPACES)  # the earlier wins a tie


class Layout(NamedTuple):
    """The rows of the table come after the first `skip` lines."""

    delimiter: str
    header: Row | None
    names: list[str]  # empty for a column that has none
    skip: int
    sample: list[Row]
    comments: bool  # false if the rows' own labels begin with #
    row_names: bool = False  # whether the header was one name short

    def name(self, position: int) -> str:
        """What to call a column."""
        return self.names[position] or f"column {position + 1}"

    @property
    def width(self) -> int:
        """How many cells a regular row has, with any empty ones at its end."""
        widths = [len(row.cells) for row in self.sample] or [len(self.names)]
        return len(self.names) if len(self.names) in widths else mode(widths)


def layout_of(lines: Sequence[str], wanted: Sequence[str], lexicon: Lexicon) -> Layout:
    """Try each delimiter on the top of the file, and keep the one that makes the best table."""
    wanted = [name for name in wanted if not re.fullmatch(r"column \d+", key(name))]
    top = "".join(lines)
    present = [mark for mark in DELIMITERS if mark in top or (mark in ALIGNED and "\t" in top)]
    found = (_layout(list(rows_of(lines, mark, lexicon)), mark, wanted) for mark in present)
    if not (best := max(filter(None, found), key=lambda layout: _merit(layout, wanted), default=None)):
        raise BadInput(
            f"found no table of numbers in the first {MAX_PREAMBLE:,} lines; "
            "it needs two columns, separated by commas, semicolons, tabs or spaces"
        )
    return best


def _merit(layout: Layout, wanted: Sequence[str]) -> tuple[int, ...]:
    width, rows = layout.width, [row for row in layout.sample if row.values > 1]
    regular = sum(len(row.cells) == width for row in rows)
    # 1,5;2,5 has two values with either delimiter, but only one puts all its digits in values.
    values = (cell for row in rows for cell, kind in zip(row.cells, row.kinds, strict=True) if kind == VALUE)
    digits = len(re.findall(r"\d", "".join(values)))
    headed = layout.header is not None and width in (len(layout.names), len(layout.header.cells))
    return bool(rows), holds(layout.names, wanted), regular, digits, headed


def _layout(rows: list[Row], delimiter: str, wanted: Sequence[str]) -> Layout | None:
    # Labels such as #1 and #2 are no comments, if there is no other data.
    numeric = {row.start: row.text for row in rows if row.kinds.count(VALUE) > 1}
    if not (comments := not numeric or not all(re.match(r"#\w", text) for text in numeric.values())):
        rows = [row._replace(commented=False) if row.start in numeric else row for row in rows]
    header = header_by_names(rows, wanted, delimiter) or header_by_place(rows, wanted, delimiter)
    below = [row for row in rows if row.start >= (header.end if header else 0) and not row.commented]
    sample = [row for row in below if row.values and len(row.cells) > 1][:SAMPLE]
    if header:
        names = names_in(header, sample, delimiter)
        row_names = has_row_names(header, len(names), sample, delimiter)
        return Layout(delimiter, header, [""] * row_names + names, header.end, sample, comments, row_names)
    if not sample:
        return None
    width = mode([len(row.cells) for row in sample if row.values > 1] or [len(sample[0].cells)])
    columns = max(2, *(row.filled for row in sample if len(row.cells) == width))
    first = next(row for row in below if row.values or FIGURES.fullmatch(row.text))
    return Layout(delimiter, None, [""] * columns, first.start, sample, comments)


def positions_of(layout: Layout, asked: Mapping[str, str | None]) -> dict[str, int]:
    """Each role's column. Roles with no name take the remaining columns, if there are just enough."""
    named = {role: _position(layout, name) for role, name in asked.items() if name is not None}
    unnamed = [role for role in asked if role not in named]
    spare = [i for i in range(len(layout.names)) if i not in named.values()]
    if len(spare) > len(unnamed):
        spare = [i for i in spare if layout.names[i]]
    if unnamed and len(spare) != len(unnamed):
        raise BadInput(f"name the columns to fit with -x and -y; {_listing(layout)}")
    return named | dict(zip(unnamed, spare, strict=False))


def _position(layout: Layout, name: str) -> int:
    places = range(len(layout.names))
    matches = (
        [i for i in places if layout.names[i] == name]  # so that t and T can both be columns
        or [i for i in places if key(layout.names[i]) == key(name)]
        or [i for i in places if f"column {i + 1}" == key(name)]
    )
    if not matches:
        raise BadInput(f"there is no column {quoted(name)}; {_listing(layout)}")
    if len(matches) > 1:
        choices = " or ".join(typed(f"column {i + 1}") for i in matches[:10])
        raise BadInput(f"line {layout.skip}: {quoted(name)} is repeated; rename one, or ask for {choices}")
    return matches[0]


def _listing(layout: Layout) -> str:
    shown = [quoted(layout.name(i)) for i in range(len(layout.names))[:100]]
    return f"the columns are {', '.join(shown)}{', ...' * (len(layout.names) > 100)}"
