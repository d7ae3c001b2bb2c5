"""Numbers and dates that stand for missing values."""

from datetime import date, datetime, timedelta

import pytest
from command_runner import advised, column, fit_of, refusal, result, statistics


@pytest.mark.parametrize(
    "code", ["-999", "-999.99", "9999", "999,9", "-9.99", "-32768", "1e30", "9.96921e+36", "-9.999e2"]
)
def test_a_lone_code(code):
    content = column(f"12 14 {code} 17 13")
    message = refusal(content)
    assert "line 4" in message
    assert statistics(content, *advised(message, "--na")[0]) == fit_of("1 2 4 5", "12 14 17 13")
    assert result(content, "--as-written")["n"] == 5


@pytest.mark.parametrize(
    "values",
    [
        "-9.99 -9.99 12 18 24 26",
        "-200 -200 2 4 900 1400",
        "0 0 1013 1009 1020 1015",
        "-999 999 12 14 17 13",
        "-200 -200 -1 4 30 9",
        "-7999 -7999 -2000 -1900 3000 6500",
    ],
)
def test_repeated_or_several_codes(values):
    marks = [word for option in advised(refusal(column(values)), "--na") for word in option]
    assert statistics(column(values), *marks) == fit_of("3 4 5 6", values.split(maxsplit=2)[2])


@pytest.mark.parametrize(("code", "times"), [("-6999", 1), ("7999", 1), ("-7999", 4), ("-1", 9), ("-2.0", 6)])
def test_codes_of_loggers_and_surveys(code, times):
    readings = [f"{1 + 0.7 * i:.1f}" for i in range(20)]
    content = column(" ".join([code] * times + readings), " ".join(map(str, range(20 + times))))
    (answer,) = advised(refusal(content), "--na")
    assert (answer, result(content, *answer)["n"]) == (["--na", code], 20)


@pytest.mark.usefixtures("_blocks")
@pytest.mark.parametrize(
    "placeholder",
    ["0001-01-01", "1899-12-30", "1900-01-01", "1969-12-31", "1970-01-01", "2099-12-31", "9999-09-09"],
)
def test_placeholder_dates(placeholder):
    content = column("1 2 9 4", f"2024-06-10 2024-06-11 {placeholder} 2024-06-15")
    (answer,) = advised(refusal(content), "--na")
    assert statistics(content, *answer) == fit_of("0 1 5", "1 2 4")
    assert result(content, "--as-written")["n"] == 4


@pytest.mark.parametrize(
    "days",
    [
        [date(1970, 1, 1) + timedelta(i) for i in range(900)],
        [datetime(2000, 1, 1) + timedelta(hours=4 * i) for i in range(2500)],
        [date(year, 1, 1) for year in (1900, 1950, 1980, 2000, 2010)],
        [date(1970, month, 1) for month in range(1, 13)],
    ],
)
def test_series_that_begin_on_such_a_day(days):
    assert result("x,y\n" + "".join(f"{day},{i}\n" for i, day in enumerate(days)))["n"] == len(days)


@pytest.mark.parametrize(
    ("values", "code"),
    [
        ("0 0 -1.0 0.2 0 -1.0 1.4 0 3.3 7.1", "-1.0"),
        ("1735689600 0 1735689660 1735689720", "0"),
        ("2015-01-01 1970-01-01 2016-01-01 2017-01-01", "1970-01-01"),
    ],
    ids=["rainfall", "Unix times", "whole years"],
)
def test_codes_that_only_the_steps_of_the_data_show(values, code):
    content = "x,y\n" + "".join(f"{value},{i}\n" for i, value in enumerate(values.split()))
    assert f"--na {code} " in refusal(content)


@pytest.mark.parametrize(
    "values", ["-1 -1 0 0.5 1.5 2", "0 980 1000 1020", "2000-01-01 2019-01-01 2020-01-01 2021-01-01"]
)
def test_data_that_resembles_those(values):
    content = "x,y\n" + "".join(f"{value},{i}\n" for i, value in enumerate(values.split()))
    assert result(content)["n"] == len(values.split())
