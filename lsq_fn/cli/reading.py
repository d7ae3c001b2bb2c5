"""From text to fits: one fold over the blocks, and then the checks."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import partial, reduce
from typing import NamedTuple

from returns.pipeline import is_successful

from lsq_fn.cli.cells import (
    DEFAULT_DAY,
    ELAPSED_TIME,
    Evidence,
    Notation,
    SampledCells,
    chosen_notation,
    dates_advice,
)
from lsq_fn.cli.checks import (
    DAY,
    header_problems,
    missing_code_problems,
    placeholder_date_problems,
    summary_problems,
)
from lsq_fn.cli.extent import Extent
from lsq_fn.cli.group_sums import DigitSums, GroupedPoints
from lsq_fn.cli.messages import BadInput
from lsq_fn.cli.options import Options
from lsq_fn.cli.per_column import PerColumn
from lsq_fn.cli.plan import Plan, plan_of
from lsq_fn.cli.progress import Progress, start, step
from lsq_fn.cli.table import Tally
from lsq_fn.cli.text import Source, grids, numbered_blocks
from lsq_fn.cli.time_scale import SECONDS_IN, TimeScale
from lsq_fn.cli.weights import error_bar_problems
from lsq_fn.exact import keep_freed_memory
from lsq_fn.inference import Fits

_BYTES_FOR_A_BLOCK = 2**24  # roughly, of the arrays that one step makes and frees


class Reading(NamedTuple):
    """What was read and fitted."""

    fits: Fits[str]  # by key, in order; without --by, the one key is ""
    names: PerColumn[str]
    by_name: str | None
    has_error_bars: bool
    time_scale: TimeScale | None
    x_extent: Extent | None
    y_extent: Extent | None
    lines: tuple[int, int] | None  # of the first and the last point
    left_out: dict[str, Tally]  # by reason
    notations: dict[str, str]  # by the column's name, where the user may have meant another
    has_row_names: bool
    to_draw: tuple[GroupedPoints, ...]
    group_numbers: Mapping[str, int]  # those of `to_draw`, by key

    def x_as_fitted(self, value: Fraction) -> Fraction:
        """A value of x, in the unit of the fit."""
        if self.time_scale is None:
            return value
        return (value - self.time_scale.origin) / SECONDS_IN[self.time_scale.unit]


def read_table(source: Source, options: Options) -> Reading:
    """Raises `BadInput` for the first mistake, or with everything that the file leaves open."""
    plan = plan_of(source, options)
    progress = _fold(plan, source)

    sample = SampledCells(plan.layout.delimiter, {cell for row in plan.layout.sample for cell in row.cells})
    choices = progress.evidence.map(lambda evidence: chosen_notation(evidence, sample, options.as_written))
    problems = [choice.failure() for choice in choices.given() if not is_successful(choice)]
    if not problems:
        # The fold used the likeliest notations, and a later row may have ruled one of them out.
        chosen: PerColumn[tuple[Notation, ...]] = choices.map(lambda choice: (choice.unwrap(),))
        pairs = zip(progress.evidence.given(), chosen.given(), strict=True)
        if any(evidence.used.difference(notations) for evidence, notations in pairs):
            progress = _fold(plan._replace(notations=chosen), source)
        problems += _option_problems(plan, progress)
    sums = progress.sums.finished(len(progress.groups.by_key))
    if not options.as_written:
        problems += _suspicions(plan, progress, sums)
    if problems:
        raise BadInput("\n".join(dict.fromkeys(problems)))
    return _reading(plan, progress, sums)


def _fold(plan: Plan, source: Source) -> Progress:
    keep_freed_memory(_BYTES_FOR_A_BLOCK)
    layout = plan.layout
    blocks = numbered_blocks(source, layout.skip)
    all_grids = grids(blocks, layout.delimiter, layout.has_comments, plan.habits.could_be_row)
    return reduce(partial(step, plan), all_grids, start(plan))


def _option_problems(plan: Plan, progress: Progress) -> Iterator[str]:
    """Options that x needs, or that do not suit it."""
    if progress.x_extent is None:
        return
    options, dates = plan.options, progress.x_dates
    if options.per and not dates:
        yield "--per is for dates and times, but x holds numbers; leave it out, or give --dates FORMAT"
    has_times_of_day = dates and dates.has_no_date and progress.time_steps.are_times_of_day
    if options.past_midnight and not has_times_of_day:
        yield "--past-midnight is for times of day with no date, and x holds none; leave it out"
    # Under 24 hours, 1:00:00 might be on a twelve-hour clock, or count minutes, seconds and frames.
    is_unconfirmed = plan.rules.date_pattern == ELAPSED_TIME and not options.past_midnight
    if is_unconfirmed and progress.time_steps.largest_time < DAY:
        cell = progress.x_extent.low.cell
        yield f"{cell} looks like a time; give {dates_advice(cell.text)} if it is hours, minutes and seconds"


def _suspicions(plan: Plan, progress: Progress, sums: DigitSums) -> Iterator[str]:
    """All that --as-written overrules."""
    if progress.rows.problem:
        yield progress.rows.problem
    are_named = bool(plan.options.x and plan.options.y)
    yield from header_problems(plan.layout, plan.positions.x, plan.positions.y, plan.rules, are_named)
    yield from summary_problems(progress.candidates, sums.n)
    if not plan.options.past_midnight:
        yield from progress.time_steps.problems()
    if plan.options.through_origin:
        yield from _origin_problems(progress)
    if plan.options.yerr and progress.evidence.weights is not None:
        yield from error_bar_problems(progress.evidence.weights, progress.evidence.y)

    extremes, dates = progress.extremes, progress.x_dates
    if dates is None:
        yield from missing_code_problems(extremes.x, is_x=True)
    elif not dates.has_no_date:
        yield from placeholder_date_problems(extremes.x)
    yield from missing_code_problems(extremes.y, is_x=False)
    if extremes.weights is not None:
        yield from missing_code_problems(extremes.weights, is_x=False)


def _origin_problems(progress: Progress) -> Iterator[str]:
    """Times count from the earliest. But on a stopwatch, the origin is 0:00, even if no row has it."""
    dates, extent = progress.x_dates, progress.x_extent
    if dates and dates.has_no_date and extent and extent.low.value != DEFAULT_DAY:
        yield (
            f"{extent.low.cell} is the earliest time, so --through-origin would start the line there and "
            "not at 0:00; write the times as plain numbers, or give --as-written if it should start there"
        )


def _reading(plan: Plan, progress: Progress, sums: DigitSums) -> Reading:
    keys = progress.groups.sorted_keys()
    groups = [progress.groups.by_key[key] for key in keys]
    time_scale = _time_scale(plan, progress)
    if time_scale:
        sums = sums.with_x_from(time_scale.origin)
    x_unit = SECONDS_IN[time_scale.unit] if time_scale else 1

    names = plan.positions.map(plan.layout.name)
    return Reading(
        fits=sums.fits(keys, groups, x_unit, plan.options.through_origin),
        names=names,
        by_name=None if plan.by_position is None else plan.layout.name(plan.by_position),
        has_error_bars=bool(plan.options.yerr),
        time_scale=time_scale,
        x_extent=progress.x_extent,
        y_extent=progress.y_extent,
        lines=progress.lines,
        left_out=dict(sorted(progress.rows.left_out.items(), key=lambda item: item[1].first_line)),
        notations=_notations(names, progress.evidence),
        has_row_names=plan.layout.has_row_names,
        to_draw=progress.to_draw,
        group_numbers=progress.groups.by_key,
    )


def _time_scale(plan: Plan, progress: Progress) -> TimeScale | None:
    dates = progress.x_dates
    if dates is None or progress.x_extent is None:
        return None
    earliest = min(extent.low for extent in (progress.x_extent, progress.x_extent_at_weight_0) if extent)
    text = earliest.cell.text
    unit = plan.options.per or "day"
    return TimeScale(earliest.value, unit, dates.utc_offset(text), text if dates.has_no_date else None)


def _notations(names: PerColumn[str], evidence: PerColumn[Evidence]) -> dict[str, str]:
    pairs = zip(names.given(), evidence.given(), strict=True)
    return {name: column.description for name, column in pairs if column.description}
