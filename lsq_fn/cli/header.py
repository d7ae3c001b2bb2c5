"""Which row is the header, and which name it gives to each column."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from statistics import mode

from lsq_fn.cli.grid import ALIGNED, COMMENT, SPACES, WIDE_SPACES
from lsq_fn.cli.lexicon import GAP, VALUE, WORD
from lsq_fn.cli.top import Row, is_faulty_data

YEAR = re.compile(r"(19|20)\d\d")
_WITH_UNIT = re.compile(r"\S+(?: [(\[][^)\]]{1,40}[)\]])?")


def key(name: str) -> str:
    """A name without its case and spacing."""
    return unicodedata.normalize("NFC", " ".join(name.lstrip("#%").replace("_", " ").split())).casefold()


def holds(names: Sequence[str], wanted: Sequence[str]) -> bool:
    """Whether each wanted name is among these."""
    return set(map(key, wanted)) <= set(map(key, names))


def header_by_names(rows: list[Row], wanted: Sequence[str], delimiter: str) -> Row | None:
    """The row that holds the wanted names; of several above the same data, the nearest that fits it."""
    # Years may be names. But -x 1 -y 2, or the figures of a point further down, must make no header.
    positional = all(name.isdecimal() and len(name) < 3 for name in wanted)
    numeric = None if positional else next((row for row in rows if row.values == row.filled), None)
    numeric = rows[0] if rows and rows[0].cells[:3] == ["", "0", "1"] else numeric  # as pandas numbers them
    possible = (row for row in rows if wanted and row.filled > 1 and (WORD in row.kinds or row is numeric))
    holders = [row for row in possible if any(holds(names, wanted) for names in _readings(row, delimiter))]
    if not (holders := [row for row in holders if not row.commented] or holders):
        return None
    data = next((row for row in rows if row.start > holders[0].start and row.values > 1), None)
    above = [row for row in holders if not data or row.start < data.start]
    return max(reversed(above), key=lambda row: not data or _fits(row, data, delimiter))


def header_by_place(rows: list[Row], wanted: Sequence[str], delimiter: str) -> Row | None:
    """The nearest row of words over the first numbers, passing over units and faulty data."""
    if not (data := [row for row in rows if row.values and len(row.cells) > 1]):
        return None
    width = mode(len(row.cells) for row in data)

    def is_surely_data(row: Row) -> bool:  # a title may hold a number or two, as in "Run 7 of 12"
        return row.values > 1 and (len(row.cells) == width or 2 * row.values > row.filled)

    def is_possible(row: Row) -> bool:
        may_be_prose = row.commented or delimiter in ALIGNED
        words = row.filled > 1 and WORD in row.kinds and VALUE not in row.kinds
        return words and row.start < first.start and (not may_be_prose or _fits(row, first, delimiter))

    def likelihood(row: Row) -> tuple[bool, ...]:
        named = any(holds(row.cells, [name]) for name in wanted)
        units = all(kind != WORD or cell[0] in "([" for cell, kind in zip(row.cells, row.kinds, strict=True))
        return named, not units, not (GAP in row.kinds or is_faulty_data(row.cells)), not row.commented

    first = next(filter(is_surely_data, data), data[0])
    return max(filter(is_possible, reversed(rows)), key=likelihood, default=None)


def names_in(header: Row, sample: list[Row], delimiter: str) -> list[str]:
    """The header's names, read so that they match the rows if they can."""
    widths, readings = {row.filled for row in sample}, list(_readings(header, delimiter))
    matching = (names for lacking in (0, 1) for names in readings if len(names) + lacking in widths)
    return [" ".join(name.split()) for name in next(matching, readings[0])]


def has_row_names(header: Row, named: int, sample: list[Row], delimiter: str) -> bool:
    """R and pandas write no name over the row names. Yet an extra cell may be a note, or half a number."""
    if {len(row.cells) for row in sample} != {named + 1} or all(row.filled <= named for row in sample):
        return False
    top, aligned = sample[0], delimiter in ALIGNED
    over_first_cell = header.text[: top.text.find(top.cells[0]) + len(top.cells[0])]
    if (aligned and not over_first_cell.strip()) or header.text[0] == top.text[0] == '"':
        return True
    if (aligned and top.kinds[-1] == WORD) or len({row.cells[0] for row in sample}) < len(sample):
        return False
    if delimiter == ",":  # where a comma in a number makes an extra cell too
        return top.kinds[0] == WORD and named == 2
    return top.kinds[0] == WORD or is_counting(sample)


def is_counting(rows: list[Row]) -> bool:
    """Whether the first cells count the rows, from 0 or 1."""
    return any(all(row.cells[0] == str(n) for n, row in enumerate(rows[:3], start)) for start in (0, 1))


def _readings(header: Row, delimiter: str) -> Iterator[list[str]]:
    """The names that a row may hold. Between spaces, "Time (s)" may be one, and "Columns:" none."""
    yield header.cells[: header.filled]
    if delimiter == SPACES:
        text = COMMENT.sub("", header.text, count=1) if header.commented else header.text
        for pattern in ALIGNED[WIDE_SPACES], _WITH_UNIT:
            if len(names := pattern.findall(text)) > 1:
                yield names
    if header.commented and ":" in header.cells[0]:
        yield [name for name in (header.cells[0].partition(":")[2], *header.cells[1:]) if name]


def _fits(header: Row, row: Row, delimiter: str) -> bool:
    last_value = max(i for i, kind in enumerate(row.kinds) if kind == VALUE)  # a note may follow
    fewest = last_value + header.commented  # and row names may lead
    return any(fewest <= len(names) <= len(row.cells) for names in _readings(header, delimiter))
