"""Where the table is. Each delimiter is tried on the top of the file, and the best table wins."""

import re
from collections.abc import Sequence
from statistics import mode
from typing import NamedTuple

from lsq_fn.cli.cells import VALUE, CellRules
from lsq_fn.cli.messages import BadInput
from lsq_fn.cli.table.first_rows import (
    MAX_COLUMNS,
    MAX_PREAMBLE,
    SAMPLE_SIZE,
    SampledRow,
    has_only_digits_and_marks,
    rows_of,
    without_comments_above_directives,
)
from lsq_fn.cli.table.header import (
    has_names,
    has_row_names,
    header_by_names,
    header_by_place,
    names_in,
    normalized,
)
from lsq_fn.cli.text import ALIGNED, SPACES, WIDE_SPACES

DELIMITERS = ("\t", ";", "|", ",", SPACES, WIDE_SPACES)  # the earlier wins a tie

_BY_POSITION = re.compile(r"column \d+")
_WORDS_IN_A_PHRASE = 3


class TableLayout(NamedTuple):
    """How the table is written. Its rows come after the first `skip` lines."""

    delimiter: str
    header: SampledRow | None
    names: list[str]  # empty for a column that has none
    skip: int
    sample: list[SampledRow]  # the first rows that hold values
    has_comments: bool  # false if the rows' own labels begin with #
    has_row_names: bool = False  # whether the header was one name short

    @property
    def is_aligned(self) -> bool:
        """Whether white space separates the cells."""
        return self.delimiter in ALIGNED

    @property
    def width(self) -> int:
        """How many cells a regular row has, with any empty ones at its end."""
        widths = [row.width for row in self.sample]
        return len(self.names) if not widths or len(self.names) in widths else mode(widths)

    def name(self, position: int) -> str:
        """What to call a column."""
        return self.names[position] or f"column {position + 1}"


class _Merit(NamedTuple):
    """Signs of the right delimiter, with the strongest first."""

    has_points: bool
    has_wanted_names: bool
    regular_rows: int
    digits_in_values: int  # of 1,5;2,5 either delimiter makes two values, but only one uses every digit
    header_matches_rows: bool


def layout_of(lines: Sequence[str], asked: Sequence[str], rules: CellRules) -> TableLayout:
    """The table at the top of a file, given the columns that the options ask for."""
    wanted = [name for name in asked if not _BY_POSITION.fullmatch(normalized(name))]
    only_by_position = bool(asked) and not wanted
    if not wanted:
        lines = without_comments_above_directives(lines)
    text = "".join(lines)
    delimiters = [mark for mark in DELIMITERS if mark in text or (mark in ALIGNED and "\t" in text)]
    layouts = (
        _layout(list(rows_of(lines, delimiter, rules)), delimiter, wanted, only_by_position)
        for delimiter in delimiters
    )
    best = max(filter(None, layouts), key=lambda layout: _merit(layout, wanted), default=None)
    if best is None:
        raise BadInput(
            f"found no table of numbers in the first {MAX_PREAMBLE:,} lines; "
            "it needs two columns, separated by commas, semicolons, tabs or spaces"
        )
    if best.width > MAX_COLUMNS:
        raise BadInput(
            f"line {(best.header or best.sample[0]).line} has over {MAX_COLUMNS:,} columns; "
            "cut out the ones to fit, or transpose the table if each row is one variable"
        )
    return best


def _merit(layout: TableLayout, wanted: Sequence[str]) -> _Merit:
    width = layout.width
    points = [row for row in layout.sample if row.value_count > 1]
    regular = [row for row in points if row.width == width]
    # A row that this delimiter breaks up is no point in its favour: "65 b" between tabs is one cell.
    counted = [row for row in points if row.width <= width] if layout.is_aligned else points
    values = (
        cell for row in counted for cell, kind in zip(row.cells, row.kinds, strict=True) if kind == VALUE
    )
    return _Merit(
        has_points=bool(points),
        has_wanted_names=has_names(layout.names, wanted),
        regular_rows=len(regular),
        digits_in_values=sum(map("".join(values).count, "0123456789")),
        header_matches_rows=layout.header is not None and width in (len(layout.names), layout.header.width),
    )


def _layout(
    rows: list[SampledRow], delimiter: str, wanted: Sequence[str], only_by_position: bool
) -> TableLayout | None:
    # Labels such as #1 and #2 do not begin comments, if there is no other data.
    numeric = {row.start: row.text for row in rows if row.kinds.count(VALUE) > 1}
    labels_look_like_comments = bool(numeric) and all(re.match(r"#\w", text) for text in numeric.values())
    if labels_look_like_comments:
        rows = [row._replace(commented=False) if row.start in numeric else row for row in rows]
    has_comments = not labels_look_like_comments

    header = header_by_names(rows, wanted, delimiter) or header_by_place(rows, wanted, delimiter)
    if header is None:
        return _without_header(rows, delimiter, has_comments)
    layout = _with_header(header, rows, delimiter, has_comments)
    if only_by_position and _header_is_prose(header, layout):
        return _without_header(rows, delimiter, has_comments)
    return layout


def _with_header(
    header: SampledRow, rows: list[SampledRow], delimiter: str, has_comments: bool
) -> TableLayout:
    sample = _sample([row for row in rows if row.start >= header.end])
    names = names_in(header, sample, delimiter)
    row_names = has_row_names(header, len(names), sample, delimiter)
    if row_names:
        names = ["", *names]
    return TableLayout(delimiter, header, names, header.end, sample, has_comments, row_names)


def _without_header(rows: list[SampledRow], delimiter: str, has_comments: bool) -> TableLayout | None:
    sample = _sample(rows)
    if not sample:
        return None
    usual_width = mode([row.width for row in sample if row.value_count > 1] or [sample[0].width])
    column_count = max(2, *(row.filled_width for row in sample if row.width == usual_width))
    # A faulty first row belongs to the table, so that it is refused and not skipped as a title.
    uncommented = (row for row in rows if not row.commented)
    first = next(row for row in uncommented if row.value_count or has_only_digits_and_marks(row.text))
    return TableLayout(delimiter, None, [""] * column_count, first.start, sample, has_comments)


def _sample(rows: list[SampledRow]) -> list[SampledRow]:
    return [row for row in rows if row.value_count and row.width > 1][:SAMPLE_SIZE]


def _header_is_prose(header: SampledRow, layout: TableLayout) -> bool:
    """Whether it may be a sentence, and has a number of names that no row has of cells."""
    has_phrase = any(len(cell.split()) >= _WORDS_IN_A_PHRASE for cell in header.cells)
    matches_a_row = any(row.filled_width <= len(layout.names) <= row.width for row in layout.sample)
    return (layout.is_aligned or has_phrase) and bool(layout.sample) and not matches_a_row
