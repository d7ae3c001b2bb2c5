"""Signs that the cells of an uneven row are not under their names."""

import re

from lsq_fn.cli.cells import MISSING_WORDS, VALUE, WORD, Kind
from lsq_fn.cli.table.habits import Habits

_UNQUOTED_THOUSANDS = re.compile(r"[-+$£€]*+\d{1,3},\d{3}\b")  # 1,100 makes two cells


def has_too_many_cells(habits: Habits, cells: list[str], kinds: list[Kind]) -> bool:
    """Whether a cell beyond the names is filled. Between spaces, words may follow as a note."""
    name_count = len(habits.layout.names)
    if not any(cells[name_count:]):
        return False
    if not habits.layout.is_aligned:
        return True
    last_named = name_count - 1
    continues_last_words = kinds[last_named] == WORD and last_named not in habits.fitted
    begins_note = kinds[name_count] != VALUE and cells[name_count].lower() not in MISSING_WORDS
    return not (continues_last_words or begins_note)


def may_have_shifted(habits: Habits, cells: list[str], kinds: list[Kind], is_point: bool) -> bool:
    """Whether a cell seems to have been lost, split or merged."""
    if not is_point:
        return _has_merged_cells(habits, cells, kinds)
    return (
        habits.lacks_numeric_column(len(cells))
        or _has_misplaced_cell(habits, kinds)
        or _has_split_number(habits, cells)
    )


def _has_merged_cells(habits: Habits, cells: list[str], kinds: list[Kind]) -> bool:
    """Wide numbers may leave only one space between two aligned columns."""
    word_count = len(" ".join(cells).split())
    is_short_only_by_merging = len(cells) < len(habits.layout.names) <= word_count
    return habits.layout.is_aligned and is_short_only_by_merging and WORD not in kinds


def _has_misplaced_cell(habits: Habits, kinds: list[Kind]) -> bool:
    """Whether it has a value where no other row has one, or a wrong width and a word among numbers."""
    has_regular_width = len(kinds) == habits.width
    own_share = 1 if has_regular_width else 0  # the counts may include this very row
    named_kinds = kinds[: len(habits.layout.names)]
    for kind, value_count, is_numeric in zip(
        named_kinds, habits.value_counts, habits.is_numeric, strict=False
    ):
        if kind == VALUE and value_count <= own_share:
            return True
        if kind == WORD and is_numeric and not has_regular_width:
            return True
    return False


def _has_split_number(habits: Habits, cells: list[str]) -> bool:
    if len(cells) <= habits.width:
        return False
    from_each_fitted = (habits.layout.delimiter.join(cells[position:]) for position in habits.fitted)
    return any(map(_UNQUOTED_THOUSANDS.match, from_each_fitted))
