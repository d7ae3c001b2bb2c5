"""Times of day that run past midnight.

A step of more than twelve hours is a jump. The times 22:00, 23:00, 00:00 ascend except for a jump back, so
they may be one log that passes midnight. But several subjects, one under another, look just the same. So
the command stops, and with --past-midnight it counts each jump as a change of day.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from lsq_fn.cli.messages import Cell
from lsq_fn.exact import Array

DAY = 86_400  # seconds

_DISORDER = 1 / 4  # the share of steps that may be out of order in a log; of shuffled times, half are


class Steps(NamedTuple):
    """For each group, how many steps of each sort there are between its times."""

    forward: Array
    back: Array
    jumps_forward: Array
    jumps_back: Array

    @property
    def may_pass_midnight(self) -> Array:
        """Where the times are in order or nearly so, except for jumps the other way."""
        allowed = _DISORDER * (self.forward + self.back + self.jumps_forward + self.jumps_back)
        oldest_first = (self.jumps_back > 0) & (self.back + self.jumps_forward <= allowed)
        newest_first = (self.jumps_forward > 0) & (self.forward + self.jumps_back <= allowed)
        return np.asarray(oldest_first | newest_first)


class TimeSteps(NamedTuple):
    """What the times have shown so far. The arrays have an entry for each group."""

    steps: Steps = Steps(*np.zeros((4, 0), np.int64))
    last_times: Array = np.zeros(0)  # NaN before a group's first
    first_jumps: Mapping[int, Cell] = {}  # by group
    largest_time: float = 0.0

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

        is_jump = abs(step) > DAY / 2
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
        return TimeSteps(steps, last_times, first_jumps, max(self.largest_time, times.max())), days

    def problems(self) -> Iterator[str]:
        """At most one message, about the first jump in a group that may pass midnight."""
        groups = np.flatnonzero(self.steps.may_pass_midnight).tolist()
        are_durations = self.largest_time > DAY  # 24:00 is still a time of day
        if groups and not are_durations:
            yield (
                f"{min(self.first_jumps[group] for group in groups)} is over twelve hours from the time "
                "before it; give --past-midnight if the times pass midnight, or --as-written if they do not, "
                "as when each subject starts again"
            )


def _cumsum_by(sorted_groups: Array, values: Array) -> Array:
    """Running sums that start again with each group."""
    totals = values.cumsum()
    group_starts = sorted_groups.searchsorted(sorted_groups)
    return np.asarray(totals - (totals - values)[group_starts])
