"""Where the table is in a CSV file: its delimiter, its header and the columns to fit."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from lsq_fn.shell.cells import MISSING, BadInput, is_value, line_refusal, quoted

DELIMITERS = "\t;,"  # a comma may be a decimal mark, so it is tried last
MAX_PREAMBLE = 1000  # lines above the header


class Row(NamedTuple):
    """One record's stripped cells, up to the last filled one, and the range of lines that it is on."""

    cells: list[str]
    start: int
    end: int
    commented: bool


class Layout(NamedTuple):
    """The data begins at the line of index `start`, under columns with these names."""

    delimiter: str
    names: list[str]
    start: int


def layout_of(lines: Sequence[str], wanted: Sequence[str]) -> Layout:
    """Find the header that holds the wanted names; with none wanted, the table that the file ends with."""
    if not wanted:
        return _by_content(lines)
    keys, nearest = set(map(_key, wanted)), list[str]()
    # Years may be names. But -x 1 -y 2 must not turn a first point (1, 2) into a header.
    positional = all(key.isdecimal() and len(key) < 3 for key in keys)
    for row, delimiter in _possible_headers(lines, numeric=not positional):
        held = keys & set(map(_key, row.cells))
        if held == keys:
            return _under(row, delimiter)
        if held and not nearest:
            nearest = row.cells
    if not nearest:
        guessed = _by_content(lines)
        if keys <= set(map(_key, guessed.names)):  # "column 1" and so on
            return guessed
        nearest = guessed.names
    unknown = next(name for name in wanted if _key(name) not in map(_key, nearest))
    raise BadInput(f"there is no column {quoted(unknown)}; {_listing(nearest)}")


def _possible_headers(lines: Sequence[str], numeric: bool) -> Iterator[tuple[Row, str]]:
    """Rows of several cells, with their delimiters. If `numeric`, the first row of numbers counts too."""
    starts = range(min(len(lines), MAX_PREAMBLE + 1))
    for commented in (False, True):  # numpy.savetxt writes its header as a comment
        numbers_allowed = numeric
        for start, delimiter in product(starts, DELIMITERS):
            row = _row_at(lines, start, delimiter)
            if len(row.cells) < 2 or row.commented != commented:
                continue
            all_numbers = all(map(is_value, row.cells))
            if numbers_allowed or not all_numbers:
                yield row, delimiter
            numbers_allowed &= not all_numbers


def positions_of(layout: Layout, asked: Mapping[str, str | None]) -> dict[str, int]:
    """Each role's column. Roles with no name take the remaining columns, if there are just enough."""
    named = {role: _position(layout, name) for role, name in asked.items() if name is not None}
    unnamed = [role for role in asked if role not in named]
    spare = [
        i
        for i, name in enumerate(layout.names)
        if (name or len(layout.names) == 2) and i not in named.values()
    ]
    if unnamed and len(spare) != len(unnamed):
        raise BadInput(f"name the columns to fit with -x and -y; {_listing(layout.names)}")
    return named | dict(zip(unnamed, spare, strict=False))


def _position(layout: Layout, name: str) -> int:
    if name in layout.names:  # so that t and T can both be columns
        return layout.names.index(name)
    matches = [i for i, candidate in enumerate(layout.names) if _key(candidate) == _key(name)]
    if len(matches) > 1:
        alike = " and ".join(quoted(layout.names[i]) for i in matches)
        raise BadInput(f"line {layout.start}: {quoted(name)} matches {alike}; rename one, or match its case")
    return matches[0]


def _key(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.lstrip("#").split())).casefold()


def _listing(names: Sequence[str]) -> str:
    filled = [quoted(name) for name in names if name]
    return f"the columns are {', '.join(filled[:100])}{', ...' * (len(filled) > 100)}"


def _row_at(lines: Sequence[str], start: int, delimiter: str) -> Row:
    """Each line gets a fresh start, so that a stray quote in a title cannot swallow the header."""
    commented = bool(re.match(r"\s*#(?!N/A|\s*[,;\t])", lines[start], re.IGNORECASE))
    first = lines[start].lstrip().lstrip("#") if commented else lines[start]
    reader = csv.reader([first, *lines[start + 1 : start + 20]], delimiter=delimiter, skipinitialspace=True)
    try:
        cells = [" ".join(cell.split()) for cell in next(reader, [])]
    except csv.Error:
        cells = []
    while cells and not cells[-1]:
        cells.pop()
    return Row(cells, start, start + reader.line_num, commented)


def _under(header: Row, delimiter: str) -> Layout:
    for name, count in Counter(filter(None, header.cells)).items():
        if count > 1:
            raise BadInput(f"line {header.start + 1}: the column name {quoted(name)} is repeated; rename one")
    return Layout(delimiter, header.cells, header.end)


def _by_content(lines: Sequence[str]) -> Layout:
    starts = range(min(len(lines), MAX_PREAMBLE + 2))
    readings = {mark: [_row_at(lines, start, mark) for start in starts] for mark in DELIMITERS}
    scores = {
        mark: sum(_values_in(row) for row in readings[mark] if len(row.cells) > 1) for mark in DELIMITERS
    }
    delimiter = next(mark for mark in DELIMITERS if scores[mark] >= 0.6 * max(scores.values()))
    rows = [row for row in readings[delimiter] if row.cells and not row.commented]
    data = [row for row in rows if len(row.cells) > 1 and _values_in(row)]
    if not data:
        raise BadInput(
            f"found no table of numbers in the first {MAX_PREAMBLE:,} lines; "
            "it needs two columns, separated by commas, semicolons or tabs"
        )
    # A title may hold one number, as in "March 3, 2025"; the first row with two is surely data.
    sure = next((row for row in data if _values_in(row) > 1), data[0])
    above = [row for row in rows if row.start < sure.start]
    if headers := [row for row in above if len(row.cells) > 1 and not _is_data(row)]:
        likely = [row for row in headers if not _could_be_faulty_data(row)]
        return _under((likely or headers)[-1], delimiter)
    first = next(row for row in rows if _is_data(row))
    if first is not rows[0] and all(re.fullmatch(r"-?\d+,\d+\s*", lines[row.start]) for row in data):
        raise line_refusal(
            lines,
            sure.start + 1,
            "could be one number or two; "
            "put a header of two names directly above the data, with the same delimiter",
        )
    return Layout(delimiter, [f"column {i + 1}" for i in range(len(sure.cells))], first.start)


def _values_in(row: Row) -> int:
    return 0 if row.commented else sum(map(is_value, row.cells))


def _is_data(row: Row) -> bool:
    """Whether a row is meant as data, though it may be faulty: it has a value, or no word at all."""
    words = [cell for cell in row.cells if cell.lower() not in MISSING]
    figures_only = all(re.search(r"\d", cell) and not re.search(r"[^\W\d]", cell) for cell in words)
    return _values_in(row) > 0 or figures_only


def _could_be_faulty_data(row: Row) -> bool:
    """Such as "NA,ND", "0.5 mg,<LOD" or "about 3,about 14": a header only if there is no likelier one."""
    marked = any(cell.lower() in MISSING or cell[0] in "<>~" for cell in row.cells if cell)
    return marked or all(re.search(r"(^|\s)\W*\d", cell) for cell in row.cells)
