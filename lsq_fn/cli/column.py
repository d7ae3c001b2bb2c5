"""One notation for a whole column: each cell rules out those that cannot read it."""

import re
from itertools import combinations
from math import inf

from lsq_fn.cli.dates import ZONED
from lsq_fn.cli.decimals import Decimals, assembled
from lsq_fn.cli.grid import Grid
from lsq_fn.cli.layout import Layout
from lsq_fn.cli.notation import COMMA, DAY_FIRST, POINT, Notation, likely_mark
from lsq_fn.cli.refusal import BadInput, Cell, quoted, typed
from lsq_fn.cli.shapes import Shape, shape_of


class Column:
    """Converts a column's blocks with the likeliest notation that is left, and gathers the evidence."""

    def __init__(self, layout: Layout, position: int, notations: list[Notation]) -> None:
        self.layout, self.position, self.notations = layout, position, notations
        self.used: set[Notation] = set()
        self._disputes: dict[frozenset[Notation], Cell] = {}  # a cell that two notations read differently
        self._largest_agreed, self._smallest_disputed = 0.0, inf
        self._units: dict[str, Cell] = {}  # the first cell with each
        self._had_choice = False

    def cell(self, grid: Grid, row: int) -> Cell:
        """One of its cells."""
        return Cell(int(grid.lines[row]), self.layout.name(self.position), grid.cells(row)[self.position])

    def convert(self, grid: Grid, shapes: list[Shape]) -> Decimals:
        """The numbers in a block, from the shapes of its values."""
        shapes = sorted(shapes, key=lambda shape: shape.rows[0])  # so that the later cell takes the blame
        readings = [(shape.rows, self._readings(grid, shape)) for shape in shapes]
        self.used.update(self.notations[:1] if shapes else ())
        return assembled(len(grid.lines), ((rows, numbers[self.notations[0]]) for rows, numbers in readings))

    def _readings(self, grid: Grid, shape: Shape) -> dict[Notation, Decimals]:
        plans = {notation: plan for notation in self.notations if (plan := notation.plan(shape.text))}
        converted = {plan: plan.convert(shape.digits) for plan in set(plans.values())}
        readings = {n: converted[plan][0] for n, plan in plans.items() if converted[plan][1].all()}
        if not readings:
            last_to_fail = max((valid.argmin() for _, valid in converted.values()), default=0)
            raise self._misfit(self.cell(grid, shape.rows[last_to_fail]))
        self.notations = list(readings)
        self._had_choice |= bool(re.search(self.notations[0].choice, shape.text))
        if (unit := plans[self.notations[0]].unit) not in self._units:
            self._add_unit(unit, self.cell(grid, shape.rows[0]))
        for pair in combinations(readings, 2):
            one, other = (abs(readings[notation].floats) for notation in pair)
            if (differ := one != other).any():
                self._disputes.setdefault(frozenset(pair), self.cell(grid, shape.rows[differ.argmax()]))
                self._smallest_disputed = min(self._smallest_disputed, one.min(), other.min())
            else:
                self._largest_agreed = max(self._largest_agreed, one.max())
        return readings

    def _add_unit(self, unit: str, cell: Cell) -> None:
        """Accountants leave a currency sign off most rows; but 5% beside 0.05, or $ beside €, is a mix."""
        for known, other in self._units.items():
            if (known and unit) or known + unit in (ZONED, "%", "‰"):
                what = "a time zone, or none" if known + unit == ZONED else "the same unit"
                unlike = f"is unlike {quoted(other.text)} on line {other.line}"
                raise BadInput(f"{cell} {unlike}; give every cell {what}, or {cell.as_gap}")
        self._units[unit] = cell

    def _misfit(self, cell: Cell) -> BadInput:
        is_date, first = DAY_FIRST.plan(shape_of(cell.text)), next(iter(self._units.values()), None)
        if is_date and not any(notation.forms for notation in self.notations):
            why = "is a date; only x may hold dates (choose it with -x), and then no numbers"
        elif is_date and re.search(r"\D(5\d|6[0-8])$", cell.text.partition(":")[0]):
            why = "could be in either century; write the year in full"
        elif first:
            why = f"is not valid, or not written like {quoted(first.text)} on line {first.line}; correct it"
        else:
            why = "cannot be read; check it, and any --decimal or --dates"
        return BadInput(f"{cell} {why}, or {cell.as_gap}")

    def settled(self, as_written: bool) -> Notation | str:
        """The column's notation; or, if it could mean two things, the question to ask."""
        first, *others = self.notations
        rivals = {other: cell for other in others if (cell := self._disputes.get(frozenset((first, other))))}
        if not rivals:
            return first
        rival, cell = next(iter(rivals.items()))
        if rival.mark and as_written:
            return COMMA if "," in cell.text and self.layout.delimiter == ";" else POINT
        if rival.mark:
            return likely_mark(self.layout, cell.text, self._largest_agreed, self._smallest_disputed) or (
                f"{cell} could have a decimal mark or a thousands mark; give --decimal . if the file's "
                "decimal mark is a point, or --decimal , if it is a comma"
            )
        formats = (notation.format_for(cell.text) for notation in (first, *rivals) if notation.forms)
        choices = " or ".join(f"--dates {typed(format)}" for format in formats)
        if first.forms:
            return f"{cell} could have its day, month and year in more than one order; give {choices}"
        question = f"{cell} could be a date; give {choices} if it is one, or --as-written if it is a number"
        return first if as_written else question

    @property
    def description(self) -> str:
        """The notation, where there was a choice, and the unit."""
        units = [f"in {unit}" for unit in self._units if unit not in ("", ZONED)]
        return ", ".join([self.notations[0].name] * self._had_choice + units)
