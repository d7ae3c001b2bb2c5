"""Which row is the header, and which name it gives to each column."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from statistics import mode
from typing import NamedTuple

from lsq_fn.cli.cells import MISSING, VALUE, WORD
from lsq_fn.cli.table.first_rows import SampledRow, is_faulty_data
from lsq_fn.cli.text import ALIGNED, COMMENT, SPACES, WIDE_SPACES

YEAR = re.compile(r"(19|20)\d\d")

_NAME_WITH_UNIT = re.compile(r"\S+(?: [(\[][^)\]]{1,40}[)\]])?")
_LIKE_A_POSITION = re.compile(r"\d\d?")
_ROWS_TO_SEE_COUNTING = 3


def normalized(name: str) -> str:
    """A name without its case, its spacing and any comment mark.

    >>> normalized("# Petal_Length")
    'petal length'
    """
    words = name.lstrip("#%").replace("_", " ").split()
    return unicodedata.normalize("NFC", " ".join(words)).casefold()


def has_names(names: Sequence[str], wanted: Sequence[str]) -> bool:
    """Whether each wanted name is among these."""
    return not wanted or set(map(normalized, wanted)) <= set(map(normalized, names))


def header_by_names(rows: list[SampledRow], wanted: Sequence[str], delimiter: str) -> SampledRow | None:
    """The row that holds the wanted names; of several above the same data, the nearest that matches it."""
    if not wanted:
        return None
    row_of_numbers = _possible_header_of_numbers(rows, wanted)

    def holds_the_names(row: SampledRow) -> bool:
        may_be_header = row.filled_width > 1 and (WORD in row.kinds or row is row_of_numbers)
        return may_be_header and any(has_names(names, wanted) for names in _name_lists(row, delimiter))

    holders = list(filter(holds_the_names, rows))
    holders = [row for row in holders if not row.commented] or holders
    if not holders:
        return None
    first_data = next((row for row in rows if row.start > holders[0].start and row.value_count > 1), None)
    if first_data is None:
        return holders[-1]
    above = [row for row in holders if row.start < first_data.start]
    matching = [row for row in above if _matches_data(row, first_data, delimiter)]
    return (matching or above)[-1]


class _Likelihood(NamedTuple):
    """Signs that a row is the header, with the strongest first."""

    has_a_wanted_name: bool
    is_not_units: bool
    is_not_faulty_data: bool
    is_not_comment: bool


def header_by_place(rows: list[SampledRow], wanted: Sequence[str], delimiter: str) -> SampledRow | None:
    """The nearest row of words above the first numbers, passing over units and faulty data."""
    first_data = _first_data(rows)
    if first_data is None:
        return None

    def is_possible(row: SampledRow) -> bool:
        is_words = row.filled_width > 1 and WORD in row.kinds and VALUE not in row.kinds
        if not is_words or row.start >= first_data.start:
            return False
        may_be_prose = row.commented or delimiter in ALIGNED
        return not may_be_prose or _matches_data(row, first_data, delimiter)

    def likelihood(row: SampledRow) -> _Likelihood:
        words = (cell for cell, kind in zip(row.cells, row.kinds, strict=True) if kind == WORD)
        return _Likelihood(
            has_a_wanted_name=any(has_names(row.cells, [name]) for name in wanted),
            is_not_units=not all(word.startswith(("(", "[")) for word in words),
            is_not_faulty_data=MISSING not in row.kinds and not is_faulty_data(row.cells),
            is_not_comment=not row.commented,
        )

    nearest_first = reversed(rows)  # `max` keeps the first of equals
    return max(filter(is_possible, nearest_first), key=likelihood, default=None)


def names_in(header: SampledRow, sample: list[SampledRow], delimiter: str) -> list[str]:
    """The header's names, read so that there is one for each column, or for all but the row names."""
    widths = {row.filled_width for row in sample}
    name_lists = list(_name_lists(header, delimiter))
    exact = [names for names in name_lists if len(names) in widths]
    one_short = [names for names in name_lists if len(names) + 1 in widths]
    best = (exact or one_short or name_lists)[0]
    return [" ".join(name.split()) for name in best]


def has_row_names(header: SampledRow, name_count: int, sample: list[SampledRow], delimiter: str) -> bool:
    """R and pandas write no name over the row names. Yet an extra cell may be a note, or half a number."""
    all_have_one_more = {row.width for row in sample} == {name_count + 1}
    if not all_have_one_more or all(row.filled_width <= name_count for row in sample):
        return False
    first, is_aligned = sample[0], delimiter in ALIGNED

    end_of_first_cell = first.text.find(first.cells[0]) + len(first.cells[0])
    is_printed_by_pandas = is_aligned and not header.text[:end_of_first_cell].strip()
    is_quoted_by_r = header.text.startswith('"') and first.text.startswith('"')
    if is_printed_by_pandas or is_quoted_by_r:
        return True

    ends_in_note = is_aligned and first.kinds[-1] == WORD
    first_cells_repeat = len({row.cells[0] for row in sample}) < len(sample)
    if ends_in_note or first_cells_repeat:
        return False
    if delimiter == ",":  # where a comma within a number makes an extra cell too
        return first.kinds[0] == WORD and name_count == 2
    return first.kinds[0] == WORD or is_counting(sample)


def is_counting(rows: list[SampledRow]) -> bool:
    """Whether the first cells count the rows, from 0 or 1."""
    cells = [row.cells[0] for row in rows[:_ROWS_TO_SEE_COUNTING]]
    return any(cells == _counting_from(start, len(cells)) for start in (0, 1))


def is_numbered_like_pandas(rows: list[SampledRow]) -> bool:
    """Whether the first row is 0, 1, 2..., as pandas calls columns that have no names."""
    if not rows:
        return False
    cells = rows[0].cells
    if cells[:3] == ["", "0", "1"]:  # with the index
        return True
    is_like_next_row = len(rows) > 1 and is_counting(rows) and all(map(str.isdigit, rows[1].cells))
    return len(cells) > 1 and cells == _counting_from(0, len(cells)) and not is_like_next_row


def _counting_from(start: int, count: int) -> list[str]:
    return list(map(str, range(start, start + count)))


def _possible_header_of_numbers(rows: list[SampledRow], wanted: Sequence[str]) -> SampledRow | None:
    """Years may be names. But -x 1 -y 2, or the values of a point further down, must not make a header."""
    if is_numbered_like_pandas(rows):
        return rows[0]
    if all(map(_LIKE_A_POSITION.fullmatch, wanted)):
        return None
    return next((row for row in rows if row.value_count == row.filled_width), None)


def _first_data(rows: list[SampledRow]) -> SampledRow | None:
    """A title may hold a number or two, as in "Run 7 of 12", so a row that is more clearly data wins."""
    with_values = [row for row in rows if row.value_count and row.width > 1]
    if not with_values:
        return None
    usual_width = mode(row.width for row in with_values)

    def is_clearly_data(row: SampledRow) -> bool:
        is_mostly_values = 2 * row.value_count > row.filled_width
        return row.value_count > 1 and (row.width == usual_width or is_mostly_values)

    return next(filter(is_clearly_data, with_values), with_values[0])


def _name_lists(header: SampledRow, delimiter: str) -> Iterator[list[str]]:
    """The ways to read a row as names. Between spaces, "Time (s)" may be one name, and "Columns:" none."""
    yield header.cells[: header.filled_width]
    if delimiter == SPACES:
        text = COMMENT.sub("", header.text, count=1) if header.commented else header.text
        for one_name in ALIGNED[WIDE_SPACES], _NAME_WITH_UNIT:
            names = one_name.findall(text)
            if len(names) > 1:
                yield names
    if header.commented and ":" in header.cells[0]:
        _, _, after_colon = header.cells[0].partition(":")
        yield [name for name in (after_colon, *header.cells[1:]) if name]


def _matches_data(header: SampledRow, row: SampledRow, delimiter: str) -> bool:
    """Whether there is a name for each of the row's cells, except for a note after its last value."""
    up_to_last_value = max(i for i, kind in enumerate(row.kinds) if kind == VALUE) + 1
    fewest = up_to_last_value if header.commented else up_to_last_value - 1  # row names need no name
    return any(fewest <= len(names) <= row.width for names in _name_lists(header, delimiter))
