"""What the top of the file and the options settle, before the rows are read."""

from typing import NamedTuple

from lsq_fn.cli.cells import CellRules, Notation, implied_date_pattern, possible_notations
from lsq_fn.cli.checks import Labels, labels_of
from lsq_fn.cli.messages import Cell
from lsq_fn.cli.options import Options
from lsq_fn.cli.per_column import PerColumn
from lsq_fn.cli.table import Habits, TableLayout, first_lines, habits_of, layout_of, positions_of
from lsq_fn.cli.text import CellGrid, Source


class Plan(NamedTuple):
    """How to read one table."""

    options: Options
    rules: CellRules
    layout: TableLayout
    positions: PerColumn[int]
    by_position: int | None
    notations: PerColumn[tuple[Notation, ...]]  # those that are possible, likeliest first
    habits: Habits
    labels: Labels

    def cell(self, grid: CellGrid, position: int, row: int) -> Cell:
        """One cell, for a message."""
        return Cell(int(grid.lines[row]), self.layout.name(position), grid.cells(row)[position])


def plan_of(source: Source, options: Options) -> Plan:
    """Raises `BadInput` if there is no table, or if it lacks a column."""
    return _plan(first_lines(source), options, CellRules(tuple(options.na), options.decimal, options.dates))


def _plan(lines: list[str], options: Options, rules: CellRules) -> Plan:
    optional = {"weights": options.weights or options.yerr, "by": options.by}
    asked = {"x": options.x, "y": options.y} | {role: name for role, name in optional.items() if name}
    layout = layout_of(lines, [name for name in asked.values() if name], rules)
    found = positions_of(layout, asked)
    positions = PerColumn(found["x"], found["y"], found.get("weights"))

    x_cells = [row.cell(positions.x) for row in layout.sample]
    implied = None if rules.date_pattern else implied_date_pattern(x_cells)
    if implied:  # x's cells were taken for words, which may have misled the layout
        return _plan(lines, options, rules._replace(date_pattern=implied))

    numbers_only = positions.map(lambda _: possible_notations(rules, layout.delimiter))
    return Plan(
        options=options,
        rules=rules,
        layout=layout,
        positions=positions,
        by_position=found.get("by"),
        notations=numbers_only._replace(x=possible_notations(rules, layout.delimiter, x_cells)),
        habits=habits_of(layout, positions.given(), rules),
        labels=labels_of(layout, list(found.values()), rules),
    )
