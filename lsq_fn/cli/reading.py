"""From text to the moments of its points, a block at a time.

`layout` finds the table, `grid` splits it, `rows` sifts it, `notation` converts it and `sums` adds it up.
Then `gap_codes`, `summaries` and `header_doubts` raise their doubts.
"""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from lsq_fn.cli.column import Column
from lsq_fn.cli.decimals import Decimals
from lsq_fn.cli.gap_codes import Extremes
from lsq_fn.cli.grid import Grid, bare, grids
from lsq_fn.cli.header_doubts import header_doubts
from lsq_fn.cli.layout import Layout, layout_of, positions_of
from lsq_fn.cli.lexicon import MISSING, VALUE, Lexicon
from lsq_fn.cli.notables import Notables
from lsq_fn.cli.notation import Notation, candidates
from lsq_fn.cli.options import UNITS, Options
from lsq_fn.cli.refusal import BadInput
from lsq_fn.cli.rows import MISSING_VALUES, Sieve, Tally
from lsq_fn.cli.shapes import coded, shapes_in
from lsq_fn.cli.source import Source, numbered
from lsq_fn.cli.summaries import summary_doubts
from lsq_fn.cli.sums import Sums
from lsq_fn.cli.top import top_of
from lsq_fn.exact import Array
from lsq_fn.moments import Moments


class Clock(NamedTuple):
    """What x counts, if it held dates."""

    since: Fraction  # in seconds from 1970
    per: str
    zone: int | None  # the offset of its zone, in seconds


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
    lexicon = Lexicon(tuple(options.na), options.decimal, options.dates)
    optional = {role: name for role, name in {"weights": options.weights, "by": options.by}.items() if name}
    asked = {"x": options.x, "y": options.y, **optional}
    layout = layout_of(top_of(source), [name for name in asked.values() if name], lexicon)
    positions = positions_of(layout, asked)
    notations = {
        role: candidates(layout, positions[role], lexicon, role == "x") for role in asked if role != "by"
    }

    reading = Reading(source, layout, positions, notations, lexicon, options)
    settled = {role: column.settled(options.as_written) for role, column in reading.columns.items()}
    questions = [question for question in settled.values() if isinstance(question, str)]
    chosen = {role: [notation] for role, notation in settled.items() if isinstance(notation, Notation)}
    # The first reading used the likeliest notations, which later rows may have ruled out.
    if not questions and any(not column.used <= {*chosen[role]} for role, column in reading.columns.items()):
        reading = Reading(source, layout, positions, chosen, lexicon, options)
    if questions := questions + ([] if options.as_written else list(reading.doubts())):
        raise BadInput("\n".join(dict.fromkeys(questions)))
    return reading.table()


class Reading:
    """One pass over the table."""

    def __init__(
        self,
        source: Source,
        layout: Layout,
        positions: Mapping[str, int],
        notations: Mapping[str, list[Notation]],
        lexicon: Lexicon,
        options: Options,
    ) -> None:
        self.layout, self.positions, self.lexicon, self.options = layout, positions, lexicon, options
        fitted = [positions[role] for role in notations]
        self.columns = {role: Column(layout, positions[role], notations[role]) for role in notations}
        self.sieve, self.notables = (
            Sieve(layout, fitted, lexicon),
            Notables(layout, [*positions.values()], lexicon),
        )
        self.extremes, self.sums = {role: Extremes() for role in notations}, Sums()
        self.keys = {} if options.by else {"": 0}
        self.group = cache(self._group)
        self.lines: tuple[int, int] | None = None
        self.earliest: tuple[Fraction, str] | None = None
        self.points: list[list[Decimals]] = []
        for grid in grids(numbered(source, layout.skip), layout.delimiter, layout.comments):
            self._read(grid)

    def _read(self, grid: Grid) -> None:
        cells = {i: self.lexicon.sorted_out(shapes_in(grid, i), len(grid.lines)) for i in self.sieve.used}
        data = self.sieve.data_rows(grid, {i: kinds for i, (kinds, _) in cells.items()})
        by = self.positions.get("by")
        groups = np.zeros(len(data), int) if by is None else coded(grid, by, data, self.group)
        complete, numbers = data & (groups >= 0), {}
        for role, column in self.columns.items():
            kinds, shapes = cells[column.position]
            values = data & (kinds == VALUE)
            kept = (shape.only(values[shape.rows]) for shape in shapes)
            numbers[role] = column.convert(grid, [shape for shape in kept if len(shape.rows)])
            complete &= values
        self.notables.add(grid, numbers["x"], numbers["y"])
        if len(dropped := grid.lines[data & ~complete]):
            self.sieve.leave_out(MISSING_VALUES, int(dropped[0]), len(dropped))
        if len(rows := np.flatnonzero(complete)):
            points = (
                numbers if complete.all() else {role: column.at(rows) for role, column in numbers.items()}
            )
            self._take(grid, rows, groups[rows], points)

    def _group(self, cell: bytes) -> int:
        """The number of a key's group, or -1 if the key is missing."""
        key = bare(cell.decode())
        missing = key.lower() in MISSING or self.lexicon.is_marked(key)
        return -1 if missing else self.keys.setdefault(key, len(self.keys))

    def _take(self, grid: Grid, rows: Array, groups: Array, points: dict[str, Decimals]) -> None:
        self.lines = self.lines[0] if self.lines else int(grid.lines[rows[0]]), int(grid.lines[rows[-1]])
        if self.columns["x"].notations[0].forms:
            least = points["x"].least()
            found = points["x"].exact(least), self.columns["x"].cell(grid, rows[least]).text
            self.earliest = min(self.earliest or found, found)
        if "weights" in points:
            if (negative := points["weights"].digits < 0).any():
                cell = self.columns["weights"].cell(grid, rows[negative.argmax()])
                raise BadInput(
                    f"{cell} is negative; write 1 / variance, or give {cell.as_gap} if it marks a gap"
                )
            if len(idle := rows[~(counts := points["weights"].digits != 0)]):
                self.sieve.leave_out("weight 0", int(grid.lines[idle[0]]), len(idle))
                rows, groups, points = (
                    rows[counts],
                    groups[counts],
                    {r: c.at(counts) for r, c in points.items()},
                )
        if len(rows):
            self.sums.add(groups, list(points.values()))
            self.points += [[points["x"], points["y"]]] * bool(self.options.plot)
            for role, column in self.columns.items():
                if column.notations[0].mark:
                    self.extremes[role].add(points[role].floats, rows, partial(column.cell, grid))

    def doubts(self) -> Iterator[str]:
        """Every question about the rows and their values."""
        yield from self.sieve.doubts
        yield from header_doubts(self.layout, [self.positions["x"], self.positions["y"]], self.lexicon)
        yield from summary_doubts(self.notables.rows)
        for extremes in self.extremes.values():
            yield from extremes.doubts()

    def table(self) -> Table:
        """What was read."""
        clock = None
        if self.earliest:
            since, text = self.earliest
            clock = Clock(since, self.options.per or "day", self.columns["x"].notations[0].zone_of(text))
        elif self.options.per and self.lines:
            raise BadInput("--per is for dates, but x holds numbers; leave it out, or give --dates FORMAT")
        moments = self.sums.moments(*((clock.since, Fraction(UNITS[clock.per])) if clock else ()))
        names = {role: self.layout.name(position) for role, position in self.positions.items()}
        notations = {
            names[role]: column.description for role, column in self.columns.items() if column.description
        }
        groups = {key: moments.get(number, Moments()) for key, number in self.keys.items()}
        left_out = dict(sorted(self.sieve.left_out.items(), key=lambda item: item[1].first_line))
        return Table(
            names,
            groups,
            self.lines,
            self.sieve.left_out,
            notations,
            self.layout.row_names,
            clock,
            self.points,
        )
