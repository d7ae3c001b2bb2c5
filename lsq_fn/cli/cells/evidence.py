"""Converting a column, while its cells rule out the notations that cannot read them.

In a column of `1.100`, `950` and `2,5`, only the last cell shows that the point marks thousands. So each
block is converted with the likeliest notation that is left, and the evidence is carried to the next block.
If that notation is ruled out later, `Evidence.used` shows that the table must be read again.
"""

import re
from collections.abc import Callable, Mapping
from itertools import combinations
from math import inf
from typing import NamedTuple, TypeAlias

from lsq_fn.cli.cells.dates import UNCLEAR_SHORT_YEARS, ZONED
from lsq_fn.cli.cells.decimals import Decimals, assembled
from lsq_fn.cli.cells.kinds import VALUE, Classified, is_date
from lsq_fn.cli.cells.notation import DateNotation, Notation
from lsq_fn.cli.cells.shapes import Shape, shape_of, within
from lsq_fn.cli.messages import BadInput, Cell, quoted
from lsq_fn.exact import Array

CellAt: TypeAlias = Callable[[int], Cell]  # the column's cell in a row of the block
Readings: TypeAlias = Mapping[Notation, Decimals]  # the numbers that each notation makes of one shape

_MEANINGFUL_UNITS = (ZONED, "%", "‰")  # a cell without one of these means something else


class Evidence(NamedTuple):
    """What a column's cells have shown so far."""

    notations: tuple[Notation, ...]  # those that can read every cell, likeliest first
    used: frozenset[Notation] = frozenset()  # those that blocks were converted with
    disputes: Mapping[frozenset[Notation], Cell] = {}  # for two notations, a cell they read differently
    largest_agreed: float = 0.0  # the largest size that two notations read alike
    smallest_disputed: float = inf
    units: Mapping[str, Cell] = {}  # the first cell with each unit, where "" is none
    is_worth_reporting: bool = False

    @property
    def description(self) -> str:
        """The notation, if the user may have meant another, and the unit."""
        notation = [self.notations[0].name] if self.is_worth_reporting else []
        units = [f"in {unit}" for unit in self.units if unit not in ("", ZONED)]
        return ", ".join(notation + units)


class Converted(NamedTuple):
    """One column of a block."""

    evidence: Evidence
    numbers: Decimals
    is_value: Array  # false in the rows that have no number


def convert(is_data: Array, evidence: Evidence, column: Classified, cell_at: CellAt) -> Converted:
    """The numbers in the rows of data. Raises `BadInput` for a cell that rules out the last notation."""
    is_value = is_data & (column.kinds == VALUE)
    # In the order of the file, so that of two cells that conflict, the later one is blamed.
    shapes = sorted(within(column.value_shapes, is_value), key=lambda shape: shape.rows[0])
    all_readings = []
    for shape in shapes:
        readings = _readings(evidence, shape, cell_at)
        evidence = _after_shape(evidence, shape, readings, cell_at)
        all_readings.append(readings)

    likeliest = evidence.notations[0]
    if shapes:
        evidence = evidence._replace(used=evidence.used | {likeliest})
    parts = ((shape.rows, readings[likeliest]) for shape, readings in zip(shapes, all_readings, strict=True))
    return Converted(evidence, assembled(len(is_value), parts), is_value)


def _readings(evidence: Evidence, shape: Shape, cell_at: CellAt) -> Readings:
    offered = {notation: notation.parser_for(shape.text) for notation in evidence.notations}
    parsers = {notation: parser for notation, parser in offered.items() if parser}
    parsed = {parser: parser.parse(shape.digits) for parser in set(parsers.values())}  # notations share them
    readings = {
        notation: parsed[parser].numbers for notation, parser in parsers.items() if parsed[parser].valid.all()
    }
    if not readings:
        first_failures = (result.valid.argmin() for result in parsed.values())
        raise _unreadable(evidence, cell_at(shape.rows[max(first_failures, default=0)]))
    return readings


def _after_shape(evidence: Evidence, shape: Shape, readings: Readings, cell_at: CellAt) -> Evidence:
    notations = tuple(readings)
    likeliest = notations[0]
    is_worth_reporting = evidence.is_worth_reporting or bool(re.search(likeliest.worth_reporting, shape.text))
    evidence = evidence._replace(notations=notations, is_worth_reporting=is_worth_reporting)

    parser = likeliest.parser_for(shape.text)
    if parser and parser.unit not in evidence.units:
        evidence = _with_unit(evidence, parser.unit, cell_at(shape.rows[0]))

    for pair in combinations(notations, 2):
        one, other = (abs(readings[notation].floats) for notation in pair)
        differ = one != other
        if not differ.any():
            evidence = evidence._replace(largest_agreed=max(evidence.largest_agreed, one.max()))
            continue
        first_cell = evidence.disputes.get(frozenset(pair)) or cell_at(shape.rows[differ.argmax()])
        evidence = evidence._replace(
            disputes={**evidence.disputes, frozenset(pair): first_cell},
            smallest_disputed=min(evidence.smallest_disputed, one.min(), other.min()),
        )
    return evidence


def _with_unit(evidence: Evidence, unit: str, cell: Cell) -> Evidence:
    """Accountants leave a currency sign off most rows; but 5% beside 0.05, or $ beside €, is a mixture."""
    for known, other in evidence.units.items():
        both_have_units = bool(known and unit)
        if both_have_units or (known or unit) in _MEANINGFUL_UNITS:
            what = "a time zone, or none" if ZONED in (known, unit) else "the same unit"
            unlike = f"is unlike {quoted(other.text)} on line {other.line}"
            raise BadInput(f"{cell} {unlike}; give every cell {what}, or {cell.na_advice}")
    return evidence._replace(units={**evidence.units, unit: cell})


def _unreadable(evidence: Evidence, cell: Cell) -> BadInput:
    looks_like_date = is_date(shape_of(cell.text))
    may_hold_dates = any(isinstance(notation, DateNotation) for notation in evidence.notations)
    first_value = next(iter(evidence.units.values()), None)
    if looks_like_date and not may_hold_dates:
        why = "is a date, but only x may hold dates, and then in every row; choose x with -x"
    elif looks_like_date and _ends_in_unclear_year(cell.text):
        why = "could be in either century; write the year in full"
    elif first_value:
        example = f"{quoted(first_value.text)} on line {first_value.line}"
        why = f"is not valid, or not written like {example}; correct it"
    else:
        why = "cannot be read; check it, and any --decimal or --dates"
    return BadInput(f"{cell} {why}, or {cell.na_advice}")


def _ends_in_unclear_year(date: str) -> bool:
    found = re.search(r"\D(\d\d)$", date.partition(":")[0])
    return found is not None and int(found[1]) in UNCLEAR_SHORT_YEARS
