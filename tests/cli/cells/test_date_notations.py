"""Dates, times and durations."""

import re
from datetime import UTC, datetime, timedelta, timezone
from fractions import Fraction

import pytest
from command_runner import advised, column, fit_of, refusal, result, run, statistics
from hypothesis import given, settings
from hypothesis import strategies as st

import lsq_fn as lsq
from lsq_fn.cli.cells import date_patterns, kinds

FORMATS = [
    "%Y-%m-%dT%H:%M:%S.%f",
    "%Y/%m/%d %H:%M",
    "%Y%m%dT%H%M%S",
    "%Y-%m-%d",
    "%Y-%m",
    "%b %Y",
    "%m/%Y",
    "%d.%m.%Y %H:%M:%S",
    "%d-%b-%Y",
    "%A, %B %d, %Y %I:%M:%S.%f %p",
    "%a, %d %b %Y %H:%M:%S %z",
    "%Y-%m-%d %H:%M:%S%z",
]


CHOSEN_FORMATS = ["%d/%m/%Y %I:%M %p", "%m-%d-%Y", "%Y%m%d", "%Y %j", "%H.%M.%S", "%a %b %d %H:%M:%S %Y"]


zones = st.integers(-48, 56).map(lambda quarters: timezone(timedelta(minutes=15 * quarters)))


@settings(max_examples=150)
@given(
    st.lists(
        st.datetimes(datetime(1000, 1, 2), datetime(9999, 1, 1), timezones=zones), min_size=2, max_size=6
    ),
    st.sampled_from(FORMATS + CHOSEN_FORMATS),
    st.sampled_from([("second", 1), ("week", 7 * 86_400), ("year", 365.25 * 86_400)]),
)
def test_dates_are_read_as_strptime_reads_them(times, form, unit):
    cells = [time.strftime(form) for time in times]
    read = [datetime.strptime(cell, form) for cell in cells]
    x = [Fraction((time - min(read)) // timedelta.resolution, 10**6) / Fraction(unit[1]) for time in read]
    content = "x;y\n" + "".join(f"{cell};{i * i}\n" for i, cell in enumerate(cells))
    if len(set(x)) > 1:
        expected = lsq.fit(x, [i * i for i in range(len(x))]).unwrap().to_dict()
        options = ["--dates", form] if form in CHOSEN_FORMATS else []
        assert statistics(content, "--per", unit[0], "--as-written", *options) == expected


@pytest.mark.usefixtures("_blocks")
@pytest.mark.parametrize(
    ("first", "second", "days", "since"),
    [
        ("2025-03-03", "2025-03-01", -2, "2025-03-01"),
        ("1/2/2025", "1/13/2025", 11, "2025-01-02"),
        ("1/2/2025", "13/2/2025", 12, "2025-02-01"),
        ("1/1/2024", "1/1/2025", 366, "2024-01-01"),
        ("13/04/25", "14/04/25", 1, "2025-04-13"),
        ("31-Dec-99", "1st Jan 2000", 1, "1999-12-31"),
        ("Sept. 1, 2025", "2025M10", 30, "2025-09-01"),
        ("2025-03-01 12:00 am", "2025-03-01 12 PM", 0.5, "2025-03-01"),
        ("2025-03-01 06:00", "2025-03-01T24:00:00", 0.75, "2025-03-01 06:00:00"),
        ("2025-03-01T00:00Z", "2025-03-01 06:00 UTC", 0.25, str(datetime(2025, 3, 1, tzinfo=UTC))),
        ("2025-03-01T00:00-06:00", "2025-03-01T12:00 GMT", 0.25, "2025-03-01 00:00:00-06:00"),
        (
            "2025-03-01T00:00:00.000000000",
            "2025-03-01T00:00:00.0000000005",
            Fraction(1, 172_800 * 10**9),
            "2025-03-01",
        ),
    ],
)
def test_dates_become_days(first, second, days, since):
    found = result(f"day;y\n{first};0\n{second};1\n")
    assert (found["slope"], found["x_unit"]) == (float(1 / Fraction(days)), f"days since {since}")


def test_days_count_from_the_earliest_row_that_is_kept():
    assert result("x,y\n2020-01-01,NA\n2025-03-02,1\n2025-03-01,0\n")["x_unit"] == "days since 2025-03-01"


@pytest.mark.parametrize(
    "form",
    [
        "%b-%y",
        "%B %y",
        "%b '%y",
        "%a %b %d %H:%M:%S %Y",
        "%d%b%Y:%H:%M:%S",
        "%d/%b/%Y:%H:%M:%S +0000",
        "%Y年%m月%d日",
    ],
)
def test_dates_from_spreadsheets_and_logs(form):
    days = [datetime(2024, 11, 1), datetime(2024, 12, 1), datetime(2025, 1, 1)]
    content = "x;y\n" + "".join(f"{day.strftime(form)};{y}\n" for day, y in zip(days, (1, 2, 4), strict=True))
    assert statistics(content) == fit_of("0 30 61", "1 2 4")


@pytest.mark.parametrize(
    "time",
    [
        "2025-02-30",
        "2025-13-01",
        "2025-01-03 09.30",
        "2025-01-03 09-10",
        "2025-01-03 13:00 PM",
        "2025-01-03 9:60",
        "2025-01-03 9:00 EST",
        "2025-01-02T00:00Z",
        "20250102",
        "3 Jan 55",
    ],
)
def test_times_are_matched_strictly(time):
    assert f"line 3, column 'x': '{time}'" in refusal(f"x,y\n2025-01-01,1\n{time},2\n")


def test_days_count_from_a_row_of_weight_0():
    content = "x,y,w\n2025-03-01T00:00:00.5,7,0\n2025-03-01T00:00:01,1,1\n2025-03-01T00:00:02,3,2\n"
    assert statistics(content, "--weights", "w", "--per", "second") == fit_of("0.5 1.5", "1 3", "1 2")


GUESSED = (
    date_patterns.UNAMBIGUOUS | date_patterns.DAY_FIRST | date_patterns.MONTH_FIRST | date_patterns.YEAR_FIRST
)


def possible_readings(pattern):
    """What 13 April 2025, written in a pattern, may be read as. A period stands for its first day."""
    if re.search("%[dj]", pattern):
        return ["2025-04-13"]
    if re.search("%[mbB]", pattern):
        return ["2025-04-01"]
    return ["2025-04-13", "2025-04-07", "2025-04-01", "2025-01-01"]  # its day, week, quarter or half-year


@pytest.mark.parametrize(("pattern", "example"), GUESSED.items())
def test_each_pattern_reads_its_example(pattern, example):
    assert date_patterns.compiled(pattern).fullmatch(re.sub(r"\d", "0", example))
    content = f"x;y\n{example};1\n{example.replace('25', '26')};2\n"
    if pattern not in date_patterns.UNAMBIGUOUS:  # two more days settle the order, or narrow it down
        content += f"{example.replace('13', '14')};3\n"
    message = run(content)
    answers = [run(content, *answer) for answer in advised(message, "--dates")] or [message]
    assert any(f"days since {day})" in answer for day in possible_readings(pattern) for answer in answers)


@pytest.mark.parametrize(
    ("format", "example"), (date_patterns.LIKE_NUMBERS | date_patterns.ONLY_SUGGESTED).items()
)
def test_each_format_is_suggested_for_its_example(format, example):
    assert ["--dates", format] in advised(refusal(f"x;y\n{example};1\n{example};2\n"), "--dates")


@pytest.mark.usefixtures("_blocks")
@pytest.mark.parametrize(
    ("times", "options", "minutes"),
    [
        ("0:00:00 0:45:00 26:30:00", (), "0 45 1590"),
        ("00:00:00 12:00:00 24:00:00", (), "0 720 1440"),
        ("0:00:00.0 0:00:01.5 120:00:00.0", (), "0 0.025 7200"),
        ("0:00:00 0:45:00 26:30:00", ("--dates", "%H:%M:%S"), "0 45 1590"),
        ("0:10 1:00 100:10", ("--dates", "%H:%M"), "0 50 6000"),
        ("0:00 0:45 125:30", ("--dates", "%M:%S"), "0 0.75 125.5"),
    ],
)
def test_elapsed_times(times, options, minutes):
    assert statistics(column("1 2 4", times), *options, "--per", "minute") == fit_of(minutes, "1 2 4")


def test_times_under_a_day_need_their_format():
    content = column("1 2 4", "0:15:00 0:30:00 2:00:00")
    (answer,) = advised(refusal(content), "--dates")
    assert statistics(content, *answer, "--per", "hour") == fit_of("0 0.25 1.75", "1 2 4")
    assert "(days since 0:15:00)" in run(content, *answer)
    assert "'0:75:00'" in refusal(column("1 2 4", "0:15:00 0:75:00 30:00:00"))


def test_fiscal_years_are_not_taken_for_months():
    content = column("1 2 4", "2003/04 2004/05 2005/06")
    years, months = advised(refusal(content), "--dates")
    assert statistics(content, *years) == fit_of("0 365 731", "1 2 4")
    assert statistics(content, *months) == statistics(content, "--as-written") == fit_of("0 396 792", "1 2 4")
    assert advised(refusal(column("1 2", "1959-60 1960-61")), "--dates") == [["--dates", "%Y-%y"]]
    assert statistics(column("1 2", "2003-04 2003-05")) == fit_of("0 30", "1 2")


@pytest.mark.parametrize("shape", ["0.0,0.00", "a,0,0.0", "0,0;0,0", "0|0"])
def test_a_row_that_a_wrong_delimiter_leaves_whole_is_not_tried_as_a_date(shape, monkeypatch):
    monkeypatch.delattr(kinds, "date_parser")
    assert not kinds.is_date(shape)


@pytest.mark.parametrize("shape", ["Sun, April 00,0000, 00:00", "0000-00-00, 00:00:00,0"])
def test_dates_with_many_commas(shape):
    assert kinds.is_date(shape)
