"""Times of day that may run past midnight."""

import re

import pytest
from command_runner import column, fit_of, refusal, result, statistics
from hypothesis import given, settings
from hypothesis import strategies as st

from lsq_fn.cli.text import source

HOURS = ("--dates", "%H:%M", "--per", "hour")


@pytest.mark.usefixtures("_blocks")
@pytest.mark.parametrize(
    ("times", "hours"),
    [
        ("21:30 23:00 00:30 02:00", "0 1.5 3 4.5"),
        ("02:00 00:30 23:00 21:30", "4.5 3 1.5 0"),
        ("20:00 04:00 12:00 20:00 04:00 12:00", "0 8 16 24 32 40"),
        ("22:00 23:30 23:00 00:00 01:00 02:00", "0 1.5 1 2 3 4"),
        ("22:00 23:00 24:00 01:00", "0 1 2 3"),
    ],
    ids=["oldest first", "newest first", "two nights", "nearly in order", "24:00"],
)
def test_a_log_that_passes_midnight(times, hours):
    content = column(hours, times)
    assert re.search("--past-midnight .* --as-written", refusal(content, *HOURS))
    assert statistics(content, *HOURS, "--past-midnight") == fit_of(hours, hours)
    assert result(content, *HOURS, "--as-written")["slope"] < 1


@pytest.mark.parametrize("hours", ["20 3 7 22 9 12 1", "1 2 20", "23 15 8 1", "0 30 1 31 2 32"])
def test_other_orders_are_read_as_written(hours):
    assert result(column(hours, " ".join(f"{hour}:00" for hour in hours.split())), *HOURS)["slope"] == 1


@pytest.mark.usefixtures("_blocks")
def test_each_group_is_judged_by_itself():
    stacked = "g,x,y\n" + "".join(f"{g},{hour}:00,{hour}\n" for g in "ab" for hour in (5, 9, 14, 21))
    assert [group["slope"] for group in result(stacked, "--by", "g", *HOURS)["groups"]] == [1, 1]
    mixed = "g,x,y\na,23:00,0\nb,10:00,0\na,00:00,NA\nb,11:00,2\na,01:00,6\n"
    assert "line 4," in refusal(mixed, "--by", "g", *HOURS)
    found = result(mixed, "--by", "g", *HOURS, "--past-midnight")
    assert [group["slope"] for group in found["groups"]] == [3, 2]


def test_the_option_is_only_for_times_of_day():
    assert result(column("0 1", "23:59:59.5 00:00:00.5"), "--past-midnight", "--per", "second")["slope"] == 1
    for x in "1 2", "2025-01-01 2025-01-02", "0:00:00 30:00:00":
        assert "--past-midnight is for times of day" in refusal(column("0 1", x), "--past-midnight")


@settings(max_examples=25)
@given(st.lists(st.tuples(st.sampled_from("ab"), st.integers(-719, 719)), max_size=25))
def test_any_walk_in_steps_under_twelve_hours_is_recovered(steps):
    minutes, content = {"a": 0, "b": 900}, "g,x,y\n"
    for group, step in [("a", 0), ("a", 1), ("b", 0), ("b", 1), *steps]:
        minutes[group] += step
        content += f"{group},{minutes[group] // 60 % 24}:{minutes[group] % 60:02},{minutes[group]}\n"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(source, "BLOCK", 60)
        found = result(content, "--by", "g", *HOURS, "--past-midnight", "--as-written")
    assert [(group["slope"], group["r"]) for group in found["groups"]] == [(60, 1), (60, 1)]


@pytest.mark.parametrize(
    ("format", "times", "fix"),
    [
        ("%M:%S.%f", "58:10.5 59:10.5 00:10.5 01:10.5", "write the hours too"),
        ("%M:%S", "01:00 00:00 59:00 58:00", "write the hours too"),
        ("%I:%M", "11:00 12:30 1:00 2:00", "write AM and PM"),
    ],
)
def test_shorter_clocks_that_start_again(format, times, fix):
    content = column("1 2 3 4", times)
    assert fix in refusal(content, "--dates", format)
    assert "is for times of day" in refusal(content, "--dates", format, "--past-midnight")
    assert result(content, "--dates", format, "--as-written")["n"] == 4


@pytest.mark.parametrize("minutes", ["0 5 10 0 5 10", "0 30 90 0 30 90", "0 1 2 5 10 45"])
def test_minutes_on_a_stopwatch(minutes):
    content = column(minutes, " ".join(f"{minute}:00" for minute in minutes.split()))
    assert result(content, "--dates", "%M:%S", "--per", "minute")["slope"] == 1


def test_the_origin_of_times_is_not_moved_silently():
    options = (*HOURS, "--through-origin")
    assert result(column("0 2 4", "0:00 1:00 2:00"), *options)["slope"] == 2
    late = column("2 4", "1:00 2:00")
    assert "'1:00' is the earliest time" in refusal(late, *options)
    assert result(late, *options, "--as-written")["slope"] == 4


@pytest.mark.parametrize("zone", ["Z", "-05:00", "+09:00"])
def test_midnight_in_any_time_zone(zone):
    content = column("0 1 2 3", " ".join(f"{hour}:00{zone}" for hour in (22, 23, 0, 1)))
    options = ("--dates", "%H:%M%z", "--per", "hour")
    assert "--past-midnight" in refusal(content, *options)
    assert result(content, *options, "--past-midnight")["slope"] == 1


@pytest.mark.usefixtures("_blocks")
def test_runs_of_exactly_a_day_are_durations_but_a_clock_may_show_24():
    hours = "0 12 24 0 12 24"
    runs = column(hours, " ".join(f"{hour}:00:00" for hour in hours.split()))
    assert statistics(runs, "--per", "hour") == fit_of(hours, hours)
    assert "--past-midnight" in refusal(column("0 1 2 3", "22:00:00 23:00:00 24:00:00 1:00:00"))
