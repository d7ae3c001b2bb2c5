"""What the cells of one CSV column mean. Nothing is guessed: a cell is a value, a gap or an error."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from math import isinf
from typing import NamedTuple

from lsq_fn.exact import MAX_DIGITS

MISSING = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "***"})

_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_COMMA_CELL = re.compile(r'(?<![^;\t\r\n])[ "]*([+-]?[0-9]*,[0-9]+)[ "]*(?![^;\t\r\n])')
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}(?:[Tt ][0-9].*)?")
_MISPLACED_FRACTION = re.compile(r".{11}[0-9]{2}(:?[0-9]{2})?[.,]")  # Python would take 09.30 for 09:00:00.3
_BELOW_MICROSECONDS = re.compile(r"[.,][0-9]{6}([0-9]+)")
_MINUS = "\N{MINUS SIGN}"
_IN_NUMBERS = "0123456789.,+-eE" + _MINUS


class BadInput(Exception):
    """The command cannot go on; the message says why, and what to do."""


class Cells(NamedTuple):
    """A column's name and stripped cells, with the line that each is on."""

    name: str
    texts: list[str]
    lines: Sequence[int]

    def refusal(self, row: int, why: str) -> BadInput:
        """The error for one cell."""
        return BadInput(
            f"line {self.lines[row]}, column {quoted(self.name)}: {quoted(self.texts[row])} {why}"
        )


class Instant(NamedTuple):
    """A time, and the fraction of a microsecond that `datetime` cannot hold."""

    time: datetime
    beyond: float


def quoted(text: str) -> str:
    """Text from a file, fit to stand in a message."""
    return repr(text if len(text) <= 60 else text[:57] + "...")


def line_refusal(lines: Sequence[str], line: int, why: str) -> BadInput:
    """The error for a whole line, counted from 1."""
    return BadInput(f"line {line}: {quoted(lines[line - 1].strip())} {why}")


def is_value(text: str) -> bool:
    """Whether a cell is written as a number or a date."""
    return float_in(text) is not None or bool(_DATE.fullmatch(text))


def holds_dates(cells: Cells) -> bool:
    """Whether the column's first value is a date."""
    return bool(_DATE.fullmatch(next((text for text in cells.texts if text.lower() not in MISSING), "")))


def has_decimal_commas(lines: Sequence[str], delimiter: str) -> bool:
    """Whether any cell of a table, fitted or not, is a number whose comma is surely a decimal mark."""
    if delimiter == "," or "," not in (body := "".join(lines)):
        return False
    found = (cell[1] for cell in _COMMA_CELL.finditer(body))
    return any(delimiter == ";" or not _THOUSANDS.fullmatch(number) for number in found)


def numbers_of(cells: Cells, delimiter: str, commas_in_file: bool) -> list[float | None]:
    """The column's numbers, with None for each gap. Whole numbers stay exact, whatever their size."""
    if not "".join(cells.texts).encode().translate(None, b"0123456789.+-eE") and not commas_in_file:
        with suppress(ValueError):  # a clean column converts at once
            floats = list(map(float, cells.texts))
            return [*(floats if max(map(abs, floats)) < 2**53 else map(int, cells.texts))]
    numbers = [_number(cells, row) for row in range(len(cells.texts))]
    commas, points = ([row for row, text in enumerate(cells.texts) if mark in text] for mark in ",.")

    def could_be_thousands(rows: list[int]) -> bool:
        return bool(rows) and all(_THOUSANDS.fullmatch(cells.texts[row].replace(_MINUS, "-")) for row in rows)

    if commas and delimiter == ",":
        raise cells.refusal(commas[0], "has a comma; write it with a decimal point and no thousands marks")
    if commas and points:
        first, later = sorted((commas[0], points[0]))
        other = f"{quoted(cells.texts[first])} on line {cells.lines[first]}"
        raise cells.refusal(later, f"and {other} use different marks; keep one decimal mark and no other")
    for rows, doubtful in ((commas, delimiter == "\t"), (points, commas_in_file)):
        if doubtful and could_be_thousands(rows):
            advice = "remove thousands marks, or write every decimal in the file with a point"
            raise cells.refusal(rows[0], f"could have a decimal mark or a thousands mark; {advice}")
    return numbers


def float_in(text: str) -> float | None:
    """The number that a cell is written as, if any, taking a comma for a decimal mark."""
    if text.strip(_IN_NUMBERS):  # float() alone would take inf, 1_000 and other scripts' digits
        return None
    try:
        return float(text.replace(",", ".").replace(_MINUS, "-"))
    except ValueError:
        return None


def _number(cells: Cells, row: int) -> float | None:
    text = cells.texts[row]
    if (number := float_in(text)) is None:
        if text.lower() in MISSING:
            return None
        if _DATE.fullmatch(text):
            raise cells.refusal(
                row, "is a date; only x may hold dates (choose it with -x), and then no numbers"
            )
        raise cells.refusal(
            row,
            "is not a number; write one like 1234.5 (or, all down x, dates like 2025-04-03), "
            "write NA to drop the row, or delete the line if it is not data",
        )
    if abs(number) >= 2**53 and text[1:].isdigit() and len(text) <= MAX_DIGITS:
        return int(text.replace(_MINUS, "-"))
    if isinf(number):
        raise cells.refusal(row, "is too large; rescale the column")
    return number


def instants_of(cells: Cells) -> list[Instant | None]:
    """The column's ISO dates and times, with None for each gap."""
    instants = [_instant(cells, row, text) for row, text in enumerate(cells.texts)]
    zoned = {row: instant.time.tzinfo is not None for row, instant in enumerate(instants) if instant}
    first = min(zoned)
    for row in zoned:
        if zoned[row] != zoned[first]:
            unlike = f"{'has a' if zoned[row] else 'has no'} time zone, unlike line {cells.lines[first]}"
            raise cells.refusal(row, f"{unlike}; give every time a zone, or none")
    return instants


def _instant(cells: Cells, row: int, text: str) -> Instant | None:
    if text.lower() in MISSING:
        return None
    try:
        time = datetime.fromisoformat(
            text.upper() if _DATE.fullmatch(text) and not _MISPLACED_FRACTION.match(text) else ""
        )
    except ValueError:
        advice = (
            "write one like 2025-04-03 or 2025-04-03T14:30:00, write NA to drop the row, or delete the line"
        )
        raise cells.refusal(row, f"is not an ISO date; {advice}") from None
    beyond = _BELOW_MICROSECONDS.search(text)
    return Instant(time, float(f"0.{beyond[1]}") if beyond else 0.0)
