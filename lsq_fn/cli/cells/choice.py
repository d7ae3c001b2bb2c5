"""After the last block: one notation for the column, or a message that names the options to choose from."""

import re
from collections.abc import Set
from typing import NamedTuple

from returns.result import Failure, Result, Success

from lsq_fn.cli.cells.evidence import Evidence
from lsq_fn.cli.cells.kinds import CellRules
from lsq_fn.cli.cells.notation import COMMA, FISCAL_YEARS, POINT, DateNotation, Notation, NumberNotation
from lsq_fn.cli.messages import Cell, shell_word

_HUNDREDS = 100  # whole numbers of this size make it likely that their neighbours reach the thousands


class SampledCells(NamedTuple):
    """The first rows of the whole table, whose habits may decide what one column leaves open."""

    delimiter: str
    cells: Set[str]


def chosen_notation(evidence: Evidence, sample: SampledCells, as_written: bool) -> Result[Notation, str]:
    """The likeliest notation, unless another one that is left would give other numbers."""
    likeliest, *others = evidence.notations
    if FISCAL_YEARS in evidence.notations and evidence.units:
        return Success(likeliest) if as_written else Failure(_about_fiscal_years(evidence))

    pairs = {other: frozenset((likeliest, other)) for other in others}
    rivals = [other for other in others if pairs[other] in evidence.disputes]
    if not rivals:
        return Success(likeliest)
    cell = evidence.disputes[pairs[rivals[0]]]
    if isinstance(rivals[0], NumberNotation):
        return _decimal_mark(evidence, cell, sample, as_written)

    dates = [notation for notation in (likeliest, *rivals) if isinstance(notation, DateNotation)]
    choices = " or ".join(f"--dates {shell_word(notation.format_for(cell.text))}" for notation in dates)
    if isinstance(likeliest, DateNotation):
        return Failure(f"{cell} could have its day, month and year in more than one order; give {choices}")
    if as_written:
        return Success(likeliest)
    return Failure(f"{cell} could be a date; give {choices} if it is one, or --as-written if it is a number")


def _about_fiscal_years(evidence: Evidence) -> str:
    cell = next(iter(evidence.units.values()))
    separator = "/" if "/" in cell.text else "-"
    message = (
        f"{cell} looks like a fiscal year, as does the whole column; write only the first year of each, "
        f"or give --dates %Y{separator}%y to take 1 January of that year"
    )
    could_be_months = len(evidence.notations) > 1
    return f"{message}, or --dates %Y{separator}%m if they are months" if could_be_months else message


def _decimal_mark(
    evidence: Evidence, cell: Cell, sample: SampledCells, as_written: bool
) -> Result[Notation, str]:
    """For a column in which three digits follow every mark, as in 1.100 or 1,100."""
    if as_written:
        return Success(COMMA if "," in cell.text and sample.delimiter == ";" else POINT)
    if "." in cell.text:
        if _point_is_decimal(evidence, cell.text, sample):
            return Success(POINT)
    elif _comma_is_decimal(evidence, cell.text, sample):
        return Success(COMMA)
    elif _comma_marks_thousands(evidence, cell.text, sample):
        return Success(POINT)
    return Failure(
        f"{cell} could have a decimal mark or a thousands mark; give --decimal . if the file's "
        "decimal mark is a point, or --decimal , if it is a comma"
    )


def _point_is_decimal(evidence: Evidence, cell: str, sample: SampledCells) -> bool:
    marks_elsewhere = _clear_decimal_marks(sample)
    # Between commas, 1.125 beside 20 is ordinary. Only whole numbers in the hundreds cast doubt on it.
    wholes_can_tell = sample.delimiter != "," or evidence.largest_agreed >= _HUNDREDS
    if "," in marks_elsewhere or (wholes_can_tell and _looks_like_thousands(evidence, cell)):
        return False
    looks_european = sample.delimiter == ";" or "€" in cell
    has_whole_numbers = evidence.largest_agreed > 0
    return not looks_european or ("." in marks_elsewhere and not has_whole_numbers)


def _comma_is_decimal(evidence: Evidence, cell: str, sample: SampledCells) -> bool:
    marks_elsewhere = _clear_decimal_marks(sample)
    if "." in marks_elsewhere or _looks_like_thousands(evidence, cell):
        return False
    return sample.delimiter == ";" or "," in marks_elsewhere


def _comma_marks_thousands(evidence: Evidence, cell: str, sample: SampledCells) -> bool:
    marks_elsewhere = _clear_decimal_marks(sample)
    if "," in marks_elsewhere:
        return False
    if "$" in cell or "£" in cell:
        return True
    return sample.delimiter == "," and ("." in marks_elsewhere or _looks_like_thousands(evidence, cell))


def _looks_like_thousands(evidence: Evidence, cell: str) -> bool:
    """Whether the column's numbers that have no mark speak against decimals in this cell."""
    largest_whole = evidence.largest_agreed
    would_be_tiny = largest_whole > 10 * evidence.smallest_disputed  # 1.100 among 800 and 950
    # A program that writes 950 without decimals would hardly write 95.500 with its zeros.
    has_needless_zero = largest_whole >= _HUNDREDS and bool(re.search(r"0\D*$", cell))
    return would_be_tiny or has_needless_zero


def _clear_decimal_marks(sample: SampledCells) -> set[str]:
    """The decimal marks of the cells that only one mark can read, such as 2,5."""
    clear = set()
    for cell in sample.cells:
        marks = [mark for mark in ".," if CellRules(decimal_mark=mark).number(cell) is not None]
        if len(marks) == 1:
            clear.update(marks)
    return clear
