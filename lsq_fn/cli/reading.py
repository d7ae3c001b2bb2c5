"""From text to the moments of its points, a block at a time."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cache, partial
from typing import NamedTuple, TypeAlias

import numpy as np

from lsq_fn.cli.clock import UNITS, Clock
from lsq_fn.cli.column import Column
from lsq_fn.cli.decimals import Decimals
from lsq_fn.cli.gap_codes import Extremes
from lsq_fn.cli.grid import Grid, bare, grids
from lsq_fn.cli.header_doubts import header_doubts
from lsq_fn.cli.layout import Layout, layout_of, positions_of
from lsq_fn.cli.lexicon import MISSING, VALUE
from lsq_fn.cli.notables import Notables
from lsq_fn.cli.notation import SHORT_MONTHS, Notation, candidates, has_short_months
from lsq_fn.cli.options import Options
from lsq_fn.cli.refusal import BadInput
from lsq_fn.cli.rows import MISSING_VALUES, Sieve, Tally
from lsq_fn.cli.shapes import coded, only, shapes_in
from lsq_fn.cli.source import Source, numbered
from lsq_fn.cli.summaries import summary_doubts
from lsq_fn.cli.sums import Sums
from lsq_fn.cli.top import top_of
from lsq_fn.exact import Array
from lsq_fn.moments import Moments

Choices: TypeAlias = Mapping[str, list[Notation]]  # by role, with the likeliest first


class Table(NamedTuple):
    """What was read."""

    names: dict[str, str]  # by role: x, y, weights and by
    groups: dict[str, Moments]  # without --by, the one key is ""
    lines: tuple[int, int] | None  # of the first and the last point
    left_out: dict[str, Tally]
    notations: dict[str, str]  # by the column's name, where there was a choice
    row_names: bool
    clock: Clock | None
    points: list[list[Decimals]]  # only for a picture


def read_table(source: Source, options: Options) -> Table:
    """Raises `BadInput` for what is wrong, or with every question that the file leaves open."""
    optional = {role: name for role, name in {"weights": options.weights, "by": options.by}.items() if name}
    asked, lexicon = {"x": options.x, "y": options.y, **optional}, options.lexicon
    layout = layout_of(top_of(source), [name for name in asked.values() if name], lexicon)
    positions = positions_of(layout, asked)
    if not options.dates and has_short_months(layout, positions["x"]):
        return read_table(source, options._replace(dates=SHORT_MONTHS))
    fitted = [role for role in asked if role != "by"]
    read_with = partial(Reading, source, layout, positions, options)
    reading = read_with({role: candidates(layout, positions[role], lexicon, role == "x") for role in fitted})
    settled = {role: column.settled(options.as_written) for role, column in reading.columns.items()}
    questions = [question for question in settled.values() if isinstance(question, str)]
    chosen = {role: [notation] for role, notation in settled.items() if isinstance(notation, Notation)}
    # The first reading used the likeliest notations, which later rows may have ruled out.
    if not questions and any(reading.columns[role].used - {*chosen[role]} for role in fitted):
        reading = read_with(chosen)
    if questions := questions + ([] if options.as_written else list(reading.doubts())):
        raise BadInput("\n".join(dict.fromkeys(questions)))
    return reading.table()


class Reading:
    """What one pass over the table gathers."""

    def __init__(
        self, source: Source, layout: Layout, positions: dict[str, int], options: Options, notations: Choices
    ) -> None:
        self.layout, self.positions, self.options = layout, positions, options
        self.lexicon = lexicon = options.lexicon
        self.columns = {role: Column(layout, positions[role], notations[role]) for role in notations}
        self.sieve = Sieve(layout, [positions[role] for role in notations], lexicon)
        self.notables = Notables(layout, list(positions.values()), lexicon)
        self.extremes, self.sums = {role: Extremes() for role in notations}, Sums()
        self.keys, self.group = {} if options.by else {"": 0}, cache(self._group)
        self.lines: tuple[int, int] | None = None
        self.clock: Clock | None = None
        self.points: list[list[Decimals]] = []
        for grid in grids(numbered(source, layout.skip), layout.delimiter, layout.comments):
            self._add(grid)

    def _add(self, grid: Grid) -> None:
        cells = {i: self.lexicon.sorted_out(shapes_in(grid, i), len(grid.lines)) for i in self.sieve.used}
        data = self.sieve.data_rows(grid, {i: kinds for i, (kinds, _) in cells.items()})
        by = self.positions.get("by")
        groups = np.zeros(len(data), int) if by is None else coded(grid, by, data, self.group)
        kept, numbers = data & (groups >= 0), {}
        for role, column in self.columns.items():
            kinds, shapes = cells[column.position]
            values = data & (kinds == VALUE)
            numbers[role] = column.convert(grid, shapes if values.all() else only(shapes, values))
            kept &= values
        self.notables.add(grid, numbers["x"], numbers["y"])
        self.sieve.leave_out(MISSING_VALUES, grid.lines[data & ~kept])
        if self.columns["x"].notations[0].forms and kept.any():
            self._turn_clock_back(grid, np.flatnonzero(kept), numbers["x"])
        if "weights" in numbers:
            kept = self._with_weight(grid, kept, numbers["weights"])
        if len(rows := np.flatnonzero(kept)):
            points = numbers if kept.all() else {role: part.at(rows) for role, part in numbers.items()}
            self._take(grid, rows, groups[rows], points)

    def _group(self, cell: bytes) -> int:
        """The number of a key's group, or -1 if the key is missing."""
        key = bare(cell.decode())
        missing = key.lower() in MISSING or self.lexicon.is_marked(key)
        return -1 if missing else self.keys.setdefault(key, len(self.keys))

    def _turn_clock_back(self, grid: Grid, rows: Array, times: Decimals) -> None:
        earliest, column = rows[times.at(rows).least()], self.columns["x"]
        if not self.clock or times.exact(earliest) < self.clock.since:
            zone = column.notations[0].zone_of(column.cell(grid, earliest).text)
            self.clock = Clock(times.exact(earliest), self.options.per or "day", zone)

    def _with_weight(self, grid: Grid, kept: Array, weights: Decimals) -> Array:
        if (negative := kept & (weights.digits < 0)).any():
            cell = self.columns["weights"].cell(grid, int(negative.argmax()))
            raise BadInput(f"{cell} is negative; write 1 / variance, or {cell.as_gap}")
        self.sieve.leave_out("weight 0", grid.lines[kept & (weights.digits == 0)])
        return kept & (weights.digits > 0)

    def _take(self, grid: Grid, rows: Array, groups: Array, points: dict[str, Decimals]) -> None:
        self.lines = self.lines[0] if self.lines else int(grid.lines[rows[0]]), int(grid.lines[rows[-1]])
        self.sums.add(groups, list(points.values()))
        if self.options.plot:
            self.points.append([points["x"], points["y"]])
        for role, column in self.columns.items():
            if column.notations[0].mark:
                self.extremes[role].add(points[role].floats, rows, partial(column.cell, grid))

    def doubts(self) -> Iterator[str]:
        """Every question about the rows and their values."""
        yield from self.sieve.doubts
        yield from header_doubts(self.layout, [self.positions["x"], self.positions["y"]], self.lexicon)
        yield from summary_doubts(self.notables.rows)
        for role, extremes in self.extremes.items():
            yield from extremes.doubts(is_x=role == "x")

    def table(self) -> Table:
        """What was read."""
        if self.options.per and self.lines and not self.clock:
            raise BadInput("--per is for dates, but x holds numbers; leave it out, or give --dates FORMAT")
        origin, unit = (self.clock.since, UNITS[self.clock.per]) if self.clock else (Fraction(0), 1)
        moments = self.sums.moments(origin, unit)
        names = {role: self.layout.name(position) for role, position in self.positions.items()}
        return Table(
            names=names,
            groups={key: moments.get(number, Moments()) for key, number in self.keys.items()},
            lines=self.lines,
            left_out=dict(sorted(self.sieve.left_out.items(), key=lambda item: item[1].first_line)),
            notations={names[role]: c.description for role, c in self.columns.items() if c.description},
            row_names=self.layout.row_names,
            clock=self.clock,
            points=self.points,
        )
