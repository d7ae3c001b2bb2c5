"""Signs that the header was misjudged."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from statistics import median_high

from lsq_fn.cli.cells import VALUE, WORD, CellRules
from lsq_fn.cli.messages import at_line
from lsq_fn.cli.table import YEAR, SampledRow, TableLayout, is_counting, is_numbered_like_pandas

_ROWS_COMPARED = 20
_FEWEST_ROWS = 3
_SPANS_AWAY = 4  # a first value is far if it lies so many spans from the median of the others
_ONE_DECIMAL_COMMA = re.compile(r"-?\d+,\d+\s*")


def header_problems(layout: TableLayout, x: int, y: int, rules: CellRules, are_named: bool) -> Iterator[str]:
    """Messages about a table's header, or its lack of one.

    `x` and `y` are positions, and `are_named` says whether the user gave both.
    """
    if not layout.sample:
        return
    if layout.header:
        if layout.is_aligned and _is_out_of_step(layout, x, y):
            yield (
                f"{at_line(layout.header.line, layout.header.text)} has {len(layout.names)} names for "
                f"{layout.width} columns; write one name for each, starting with any row names and with "
                "quotes around any that has a space, "
                "or give --as-written if the first names are in their places"
            )
        return

    first = layout.sample[0]
    if _starts_with_header_of_numbers(layout, sorted((x, y)), rules):
        yield _about_header_of_numbers(layout, x, y)
    # One word over rows such as 1,5 is more likely the name of one column with decimal commas.
    may_be_one_column = layout.skip > 0 and not are_named
    if may_be_one_column and all(_ONE_DECIMAL_COMMA.fullmatch(row.text) for row in layout.sample):
        yield (
            f"{at_line(first.line, first.text)} could be one number or two; "
            "if two, put a header of two names above the data, or give --as-written"
        )


def _is_out_of_step(layout: TableLayout, x: int, y: int) -> bool:
    """Between spaces, two words may be one name; and what looks like a note may be the last column."""
    name_count, rows = len(layout.names), layout.sample
    if layout.width < name_count:
        return True
    all_end_in_extra_word = all(row.kinds[name_count:] == [WORD] for row in rows)
    last_name_is_fitted = name_count - 1 in (x, y)
    may_begin_with_row_names = rows[0].kinds[0] == WORD or is_counting(rows)
    return all_end_in_extra_word and may_begin_with_row_names and not last_name_is_fitted


def _starts_with_header_of_numbers(layout: TableLayout, positions: Sequence[int], rules: CellRules) -> bool:
    """Years or wavelengths show as two whole numbers that are unlike the rows below."""
    points = [row for row in layout.sample[:_ROWS_COMPARED] if _has_values_at(row, positions)]
    if len(points) < _FEWEST_ROWS or points[0].start != layout.skip:
        return False
    first, *below = ([row.cells[position] for position in positions] for row in points)
    if not all(cell.isdigit() for cell in first) or first[0] == first[1]:
        return False

    only_first_has_years = _are_years(first) and not all(map(_are_years, below))
    is_from_pandas = is_numbered_like_pandas(points) and points[0].width > 2  # 0,1 is a common point
    if only_first_has_years or is_from_pandas:
        return True

    columns = [[rules.number(cells[i]) or Fraction(0) for cells in (first, *below)] for i in (0, 1)]
    is_far = [_is_far(column[0], column[1:]) for column in columns]
    is_rising = columns[0][0] < columns[1][0]
    only_first_is_whole = not any(cell.isdigit() for cells in below for cell in cells)
    stands_out_a_little = any(is_far) or first == ["0", "1"]
    is_unlike_the_rest = all(is_far) or (only_first_is_whole and stands_out_a_little)
    return is_rising and is_unlike_the_rest


def _about_header_of_numbers(layout: TableLayout, x: int, y: int) -> str:
    first = layout.sample[0]
    x_name, y_name = first.cell(x), first.cell(y)
    # Otherwise, short numbers in -x and -y are not taken for names.
    can_be_asked_for = max(len(x_name), len(y_name)) > 2 or is_numbered_like_pandas(layout.sample)
    fix = f"give -x {x_name} -y {y_name}" if can_be_asked_for else "delete it"
    return (
        f"{at_line(first.line, first.text)} looks like a header of numbers; "
        f"{fix} if it is one, or give --as-written if it is a point"
    )


def _has_values_at(row: SampledRow, positions: Sequence[int]) -> bool:
    return all(position < row.width and row.kinds[position] == VALUE for position in positions)


def _are_years(cells: list[str]) -> bool:
    return all(map(YEAR.fullmatch, cells))


def _is_far(value: Fraction, others: list[Fraction]) -> bool:
    return abs(value - median_high(others)) > _SPANS_AWAY * (max(others) - min(others))
