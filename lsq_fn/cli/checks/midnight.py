"""Times of day that run past midnight.

A step of more than twelve hours is a jump. The times 22:00, 23:00, 00:00 ascend except for a jump back, so
they may be one log that passes midnight. But several subjects, one under another, look just the same. So
the command stops, and with --past-midnight it counts each jump as a change of day.

Times with no hours, such as the 59:58.3 to which Excel cuts a timestamp, start again each hour in the same
way. So do those of a twelve-hour clock with no AM or PM. For them a jump is over half of the shorter period.
"""

from collections.abc import Callable, Iterator, Mapping
from math import inf
from typing import NamedTuple

import numpy as np

from lsq_fn.cli.messages import Cell
from lsq_fn.exact import Array

DAY = 86_400  # seconds

_DISORDER = 1 / 4  # the share of steps that may be out of order in a log; of shuffled times, half are


class Clock(NamedTuple):
    """After how many seconds the times start again, with the words for a message about a jump."""

    period: int
    latest: float  # the largest time that it can show; anything beyond is a duration
    half_period: str
    fix: str
    has_seconds: bool = False  # if so, the times may be from a stopwatch or a plate reader instead


_WHOLE_DAY = Clock(DAY, DAY, "twelve hours", "give --past-midnight if the times pass midnight")
_HALF_DAY = Clock(DAY // 2, inf, "six hours", "write AM and PM if the times pass noon or midnight")
_HOUR = Clock(3600, 3600, "half an hour", "write the hours too if the times pass into another hour")


def clock_of(date_pattern: str) -> Clock:
    """The clock that a pattern of times without dates implies.

    >>> [clock_of(pattern).period // 3600 for pattern in ("%H:%M", "%I:%M %p", "%I:%M", "%M:%S")]
    [24, 24, 12, 1]
    """
    if "%z" in date_pattern.lower():  # 22:00-05:00 is 27:00 in UTC, and yet a time of day
        return _WHOLE_DAY._replace(latest=inf)
    if "%H" in date_pattern or "%p" in date_pattern:
        return _WHOLE_DAY._replace(has_seconds="%S" in date_pattern)
    return _HALF_DAY if "%I" in date_pattern else _HOUR


class Steps(NamedTuple):
    """For each group, how many steps of each sort there are between its times."""

    forward: Array
    back: Array
    jumps_forward: Array
    jumps_back: Array

    @property
    def may_start_again(self) -> Array:
        """Where the times are in order or nearly so, except for jumps the other way."""
        allowed = _DISORDER * (self.forward + self.back + self.jumps_forward + self.jumps_back)
        oldest_first = (self.jumps_back > 0) & (self.back + self.jumps_forward <= allowed)
        newest_first = (self.jumps_forward > 0) & (self.forward + self.jumps_back <= allowed)
        return np.asarray(oldest_first | newest_first)


class TimeSteps(NamedTuple):
    """What the times have shown so far. The arrays have an entry for each group."""

    clock: Clock
    steps: Steps = Steps(*np.zeros((4, 0), np.int64))
    last_times: Array = np.zeros(0)  # NaN before a group's first
    first_jumps: Mapping[int, Cell] = {}  # by group
    largest_time: float = 0.0
    largest_step: float = 0.0

    @property
    def are_durations(self) -> bool:
        """Whether these are elapsed times, which no clock would show.

        24:00:00 does not settle that, since some clocks write midnight so. But such a clock never writes
        0:00:00 too. So a step between those two means that one run of 24 hours ended, and another began.
        """
        is_run_of_a_day = self.clock.has_seconds and self.largest_step == DAY
        return self.largest_time > self.clock.latest or is_run_of_a_day

    @property
    def are_times_of_day(self) -> bool:
        """Whether a jump could be a change of day."""
        return self.clock.period == DAY and not self.are_durations

    def after(self, groups: Array, times: Array, cell_at: Callable[[int], Cell]) -> tuple["TimeSteps", Array]:
        """With the next times, in seconds; and for each, the days that have passed if jumps are midnights."""
        group_count = max(len(self.last_times), groups.max() + 1)
        new_groups = (0, group_count - len(self.last_times))
        before = Steps(*(np.pad(counts, new_groups) for counts in self.steps))
        last_times = np.pad(self.last_times, new_groups, constant_values=np.nan)

        # With each group's times together, a step is from the entry before, or from an earlier block.
        order = groups.argsort(kind="stable")
        groups, times = groups[order], times[order]
        starts_group = np.diff(groups, prepend=-1) != 0
        ends_group = np.roll(starts_group, -1)
        step = times - np.where(starts_group, last_times[groups], np.roll(times, 1))
        last_times[groups[ends_group]] = times[ends_group]

        is_jump = abs(step) > self.clock.period / 2
        is_forward, is_back = step > 0, step < 0
        masks = Steps(is_forward & ~is_jump, is_back & ~is_jump, is_forward & is_jump, is_back & is_jump)
        found = (np.bincount(groups[mask], minlength=group_count) for mask in masks)
        steps = Steps(*map(np.add, before, found))

        had_no_jump = before.jumps_back + before.jumps_forward == 0
        jumps = np.flatnonzero(is_jump & had_no_jump[groups])
        firsts = jumps[np.diff(groups[jumps], prepend=-1) != 0]
        first_jumps = {**self.first_jumps, **{int(groups[i]): cell_at(order[i]) for i in firsts}}

        day_changes = masks.jumps_back.astype(np.int64) - masks.jumps_forward
        days = np.empty(len(times), np.int64)
        days[order] = (before.jumps_back - before.jumps_forward)[groups] + _cumsum_by(groups, day_changes)
        largest_time = max(self.largest_time, times.max())
        largest_step = np.nanmax(abs(step), initial=self.largest_step)
        return TimeSteps(self.clock, steps, last_times, first_jumps, largest_time, largest_step), days

    def problems(self) -> Iterator[str]:
        """At most one message, about the first jump in a group whose clock may have started again."""
        groups = np.flatnonzero(self.steps.may_start_again).tolist()
        if groups and not self.are_durations:
            cell = min(self.first_jumps[group] for group in groups)
            yield (
                f"{cell} is over {self.clock.half_period} from the time before it; {self.clock.fix}, "
                "or give --as-written if they do not, as when each subject starts again"
            )


def _cumsum_by(sorted_groups: Array, values: Array) -> Array:
    """Running sums that start again with each group."""
    totals = values.cumsum()
    group_starts = sorted_groups.searchsorted(sorted_groups)
    return np.asarray(totals - (totals - values)[group_starts])
