"""Delimiters, quotes and comments, for one row at a time."""

import csv
import re
from collections.abc import Sequence

from lsq_fn.cli.text.source import MAX_LINE

# The two delimiters of tables whose columns are aligned by white space.
SPACES = " "  # any run of spaces and tabs
WIDE_SPACES = "  "  # the same, except for one space alone, so that "New York" is one cell
ALIGNED = {  # what one cell looks like
    SPACES: re.compile(r'"(?:[^"\\]|\\.)*+"(?![^ \t])|[^ \t]+'),
    WIDE_SPACES: re.compile(r"[^ \t]+(?: [^ \t]+)*+"),
}

_SPREADSHEET_ERROR = r"N/A|n/a|[A-Z/0]{3,6}[!?]"  # #N/A and #DIV/0! are cells, not comments
COMMENT = re.compile(rf"[ \t]*+(?:#(?!{_SPREADSHEET_ERROR})|%|//)")


def unquoted(cell: str) -> str:
    """A cell without its padding and quotes."""
    cell = cell.strip()
    is_quoted = len(cell) > 1 and cell[0] == cell[-1] == '"'
    return cell[1:-1].replace('""', '"').strip() if is_quoted else cell


def split_row(lines: Sequence[str], start: int, delimiter: str) -> tuple[list[str], int]:
    """The cells of the row that begins at `lines[start]`, and the index of the line after it.

    Raises `csv.Error` if its quotes are not valid, and `IndexError` if the lines end inside a quoted cell.

    >>> split_row(['1,"two', 'lines",3', "4,5,6"], 0, ",")
    (['1', 'two\\nlines', '3'], 2)
    """
    if delimiter in ALIGNED:
        return ALIGNED[delimiter].findall(lines[start]), start + 1
    if '"' not in lines[start]:
        return lines[start].split(delimiter), start + 1
    csv.field_size_limit(MAX_LINE)
    one_too_many = range(start, len(lines) + 1)  # which raises the IndexError, if `csv` reads that far
    rest = (lines[index] + "\n" for index in one_too_many)
    reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
    cells = next(reader)
    return cells, start + reader.line_num
