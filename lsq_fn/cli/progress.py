"""All that the reader gathers, as one frozen value; and the step that adds a block to it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from lsq_fn.cli.cells import DEFAULT_DAY, Converted, DateNotation, Decimals, Evidence, convert, shapes_in
from lsq_fn.cli.checks import DAY, Candidates, Extremes, TimeSteps, clock_of
from lsq_fn.cli.extent import Extent, widened
from lsq_fn.cli.group_sums import GroupedPoints, SumsSoFar
from lsq_fn.cli.groups import NO_GROUP, ONE_GROUP, GroupNumbers
from lsq_fn.cli.messages import BadInput, Cell
from lsq_fn.cli.options import MAX_GROUPS_DRAWN
from lsq_fn.cli.per_column import PerColumn, for_each_column
from lsq_fn.cli.plan import Plan
from lsq_fn.cli.table import RowState, sift
from lsq_fn.cli.text import CellGrid
from lsq_fn.cli.weights import inverse_variances, require_error_bars, require_weights
from lsq_fn.exact import Array

MISSING_VALUES = "missing values"  # a reason for leaving rows out


class Progress(NamedTuple):
    """What the blocks so far have given."""

    evidence: PerColumn[Evidence]
    extremes: PerColumn[Extremes]
    groups: GroupNumbers
    time_steps: TimeSteps
    rows: RowState = RowState()
    candidates: Candidates = Candidates()
    sums: SumsSoFar = SumsSoFar()
    lines: tuple[int, int] | None = None  # of the first and the last point
    x_extent: Extent | None = None
    y_extent: Extent | None = None
    x_extent_at_weight_0: Extent | None = None  # such rows are not fitted, but times count from them too
    to_draw: tuple[GroupedPoints, ...] = ()  # only with --plot; with error bars, not their weights

    @property
    def x_dates(self) -> DateNotation | None:
        """The likeliest notation of x, if it is one of dates or times."""
        notation = self.evidence.x.notations[0]
        return notation if isinstance(notation, DateNotation) else None


def start(plan: Plan) -> Progress:
    """Before the first block."""
    return Progress(
        evidence=plan.notations.map(Evidence),
        extremes=plan.positions.map(lambda _: Extremes()),
        groups=ONE_GROUP if plan.by_position is None else GroupNumbers(),
        time_steps=TimeSteps(clock_of(plan.rules.date_pattern or "")),
    )


def step(plan: Plan, progress: Progress, grid: CellGrid) -> Progress:
    """After one more block. Raises `BadInput` for what no later row could put right."""
    # Which rows are data?
    shapes = plan.positions.map(partial(shapes_in, grid))
    columns = shapes.map(partial(plan.rules.classify, row_count=len(grid.lines)))
    rows, is_data = sift(plan.habits, progress.rows, grid, [column.kinds for column in columns.given()])
    groups, group_numbers = _groups(plan, progress.groups, grid, is_data)

    # What are their numbers? A point is a row of data in which nothing is missing.
    cell_finders = plan.positions.map(lambda position: partial(plan.cell, grid, position))
    converted = for_each_column(partial(convert, is_data), progress.evidence, columns, cell_finders)
    numbers = converted.map(lambda column: column.numbers)
    is_point = is_data & (group_numbers != NO_GROUP)
    for column in converted.given():
        is_point &= column.is_value

    progress = progress._replace(
        evidence=converted.map(lambda column: column.evidence),
        groups=groups,
        rows=rows.leaving_out(MISSING_VALUES, grid.lines[is_data & ~is_point]),
        candidates=progress.candidates.after(plan.labels, grid, group_numbers, numbers.x, numbers.y),
    )

    # Times of day may pass midnight, and weights may rule a point out.
    if progress.x_dates and progress.x_dates.has_no_date:
        progress, times = _after_times(plan, progress, grid, group_numbers, converted.x)
        numbers = numbers._replace(x=times)
    if numbers.weights is not None and cell_finders.weights is not None:
        require_valid = require_error_bars if plan.options.yerr else require_weights
        require_valid(numbers.weights, is_point, cell_finders.weights)
        has_weight_0 = is_point & (numbers.weights.digits == 0)
        progress = _after_weight_0(plan, progress, grid, np.flatnonzero(has_weight_0), numbers.x)
        is_point &= ~has_weight_0

    if not is_point.any():
        return progress
    point_rows = np.flatnonzero(is_point)
    points = GroupedPoints(group_numbers, numbers)
    if not is_point.all():
        points = points.at(point_rows)
    return _after_points(plan, progress, grid, point_rows, points)


def _groups(plan: Plan, groups: GroupNumbers, grid: CellGrid, is_data: Array) -> tuple[GroupNumbers, Array]:
    if plan.by_position is None:
        return groups, np.zeros(len(is_data), np.int64)
    groups, numbers = groups.after(plan.rules, grid, plan.by_position, is_data)
    if plan.options.plot and len(groups.by_key) > MAX_GROUPS_DRAWN:
        raise BadInput(
            f"--plot draws at most {MAX_GROUPS_DRAWN} groups, and --by gives more; "
            "leave out one of these options, or keep only the rows of some groups"
        )
    return groups, numbers


def _after_times(
    plan: Plan, progress: Progress, grid: CellGrid, group_numbers: Array, x: Converted
) -> tuple[Progress, Decimals]:
    """For times without dates. A row whose y is missing still shows where midnight is."""
    rows = np.flatnonzero(x.is_value & (group_numbers != NO_GROUP))
    if len(rows) == 0:
        return progress, x.numbers
    cell_at = _cell_finder(plan, grid, rows, plan.positions.x)
    days = np.zeros(len(group_numbers), np.int64)
    seconds = x.numbers.floats[rows] - DEFAULT_DAY
    time_steps, days[rows] = progress.time_steps.after(group_numbers[rows], seconds, cell_at)
    times = x.numbers.plus_integers(days * DAY) if plan.options.past_midnight else x.numbers
    return progress._replace(time_steps=time_steps), times


def _after_weight_0(plan: Plan, progress: Progress, grid: CellGrid, rows: Array, x: Decimals) -> Progress:
    if len(rows) == 0:
        return progress
    cell_at = _cell_finder(plan, grid, rows, plan.positions.x)
    return progress._replace(
        rows=progress.rows.leaving_out("weight 0", grid.lines[rows]),
        x_extent_at_weight_0=widened(progress.x_extent_at_weight_0, x.at(rows), cell_at),
    )


def _after_points(
    plan: Plan, progress: Progress, grid: CellGrid, rows: Array, points: GroupedPoints
) -> Progress:
    columns = points.columns
    cell_finders = plan.positions.map(partial(_cell_finder, plan, grid, rows))
    floats = columns.map(lambda column: column.floats)
    weighted = points
    if plan.options.yerr and columns.weights is not None:
        weighted = GroupedPoints(points.groups, columns._replace(weights=inverse_variances(columns.weights)))
    first_line = progress.lines[0] if progress.lines else int(grid.lines[rows[0]])
    return progress._replace(
        sums=progress.sums.after(weighted),
        extremes=for_each_column(Extremes.after, progress.extremes, floats, cell_finders),
        lines=(first_line, int(grid.lines[rows[-1]])),
        x_extent=widened(progress.x_extent, columns.x, cell_finders.x),
        y_extent=widened(progress.y_extent, columns.y, cell_finders.y),
        to_draw=(*progress.to_draw, points) if plan.options.plot else (),
    )


def _cell_finder(plan: Plan, grid: CellGrid, rows: Array, position: int) -> Callable[[int], Cell]:
    """Finds a column's cell by its index among some of the grid's rows."""
    return lambda index: plan.cell(grid, position, rows[index])
