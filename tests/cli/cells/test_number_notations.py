"""Numbers are read exactly as written, in the notation that the whole column settles."""

from decimal import Decimal

import pytest
from command_runner import NAMES, advised, column, fit_of, refusal, result, run, statistics
from hypothesis import given, settings
from hypothesis import strategies as st

import lsq_fn as lsq
from lsq_fn.cli import group_sums
from lsq_fn.cli.text import source

CLEAN = "dose,signal\n1,2.1\n2,3.25\n4,8\n"
EXPECTED = fit_of("1 2 4", "2.1 3.25 8")


@pytest.mark.parametrize(
    "mark",
    [
        "",
        "NA",
        "n/a",
        "NaN",
        "NULL",
        "***",
        "#N/A",
        ".",
        "?",
        "-",
        "--",
        "None",
        "<NA>",
        "NaT",
        "n.a.",
        "\\N",
        ":",
    ],
)
def test_missing_values_are_dropped_and_counted(mark):
    content = CLEAN.replace("signal\n", f"signal\n{mark},1\n") + f"9,{mark}\n"
    assert statistics(content) == EXPECTED
    assert result(content, *NAMES)["dropped"] == 2


@pytest.mark.parametrize(
    ("cell", "mark"),
    [
        ("ND", "nd"),
        ("-9.990e2", "-999"),
        ("-99,9", "-99.9"),
        ("-1E30", "-1e30"),
        ("<0.5", "<0.5"),
        ("0000-00-00", "0000-00-00"),
        ("--x", "--x"),
    ],
)
def test_marks_given_with_na(cell, mark):
    content = CLEAN.replace(",", ";") + f"5;{cell}\n{cell};6\n7;M\n"
    assert statistics(content, "--na", mark, "--na", "M") == EXPECTED


@pytest.mark.usefixtures("_blocks")
@pytest.mark.parametrize(
    ("delimiter", "cells", "values"),
    [
        (",", '950 "1,050" "1,234,567"', "950 1050 1234567"),
        (",", '800 950 "1,100"', "800 950 1100"),
        (",", '"1,125" "2,250" "0,500"', "1.125 2.25 0.5"),
        (",", '"12,34,567.5" 1 2', "1234567.5 1 2"),
        (",", '-$5.50 ($3) "$1,200"', "-5.5 -3 1200"),
        (",", "$5 6 (7.50)", "5 6 -7.5"),
        (",", "125.125 130 140.375", "125.125 130 140.375"),
        (";", "1.100 1.250 950,5", "1100 1250 950.5"),
        (";", "1,125 2 3,375", "1.125 2 3.375"),
        (";", "1.100 2.250 3.5-", "1.1 2.25 -3.5"),
        (";", "1'200.5 1\u00a0300 -.5", "1200.5 1300 -0.5"),
        ("\t", "$1,100 $900 $2,000", "1100 900 2000"),
    ],
)
def test_the_whole_column_settles_its_notation(delimiter, cells, values):
    rows = "".join(f"{x}{delimiter}{y}\n" for x, y in zip("x124", ["y", *cells.split(" ")], strict=True))
    assert statistics(rows) == fit_of("1 2 4", values)


numbers = st.builds(
    lambda digits, exponent: Decimal(f"{digits}e{exponent}"),
    st.integers(-(10**3), 10**3) | st.integers(-(10**19), 10**19) | st.integers(-(10**45), 10**45),
    st.integers(-3, 0) | st.integers(-40, 40),
)


@settings(max_examples=60)
@given(
    st.lists(st.tuples(numbers, numbers, numbers.map(Decimal.copy_abs)), min_size=2, max_size=12),
    st.sampled_from(["{}", "{:f}", "{:e}", '"{:,f}"']),
    st.sampled_from([40, source.BLOCK]),
    st.booleans(),
)
def test_numbers_are_taken_as_written(rows, form, block, weighted):
    x, y, weights = zip(*rows, strict=True)
    expected = lsq.fit(x, y, weights=weights if weighted else None).map(lsq.Fit.to_dict).value_or(None)
    content = "x,y,w\n" + "".join(",".join(map(form.format, row)) + "\n" for row in rows)
    options = ["-x", "x", "-y", "y", "--as-written", *["--weights", "w"] * weighted]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(source, "BLOCK", block)
        patch.setattr(group_sums, "BATCH", 5)
        if expected:
            assert statistics(content, *options) == expected
        else:
            assert "cannot fit" in run(content, *options)


def test_numbers_beyond_floats():
    x, y = "1e400 2e400 4e400", f"{10**399} 3e399 {10**400 + 1}"
    content = "".join(f"{a},{b}\n" for a, b in zip(x.split(), y.split(), strict=True))
    assert result(content, "--through-origin")["slope"] == fit_of(x, y, through_origin=True)["slope"]


@pytest.mark.parametrize(
    "cell",
    ["about 14", "<0.5", '"1,5"', "2025-04-03", "inf", "1e9999", "1_000", "5%", "(3)", "#DIV/0!", '1"2"'],
)
def test_any_other_cell_is_refused_unless_it_is_marked_missing(cell):
    content = CLEAN + f"3,{cell}\n"
    message = refusal(content)
    assert "line 5, column 'signal'" in message
    assert statistics(content, *advised(message, "--na")[0]) == statistics(CLEAN)


@pytest.mark.parametrize(
    ("x", "y", "option", "answers"),
    [
        ("1 2 3", "800 950 1.100", "--decimal", [("1 2 3", "800 950 1.1"), ("1 2 3", "800 950 1100")]),
        ("1 2 3", "800 950 1,100", "--decimal", [("1 2 3", "800 950 1100"), ("1 2 3", "800 950 1.1")]),
        ("01/03/2025 02/03/2025", "1 2", "--dates", [("0 1", "1 2"), ("0 31", "1 2")]),
        ("1-3-2025T12:00 2-3-2025T12:00", "1 2", "--dates", [("0 1", "1 2"), ("0 31", "1 2")]),
        ("25/03/01 25/03/02", "1 2", "--dates", [("0 365", "1 2"), ("0 1", "1 2")]),
        ("20241231 20250131", "1 2", "--dates", [("0 31", "1 2")]),
        ("Jan-21 Jan-22", "1 2", "--dates", [("0 365", "1 2"), ("0 1", "1 2")]),
        ("25.03.14 25.03.15", "1 2", "--dates", [("0 365", "1 2"), ("0 1", "1 2")]),
        ("231231 240131", "1 2", "--dates", [("0 31", "1 2")]),
        ("2023365 2024001", "1 2", "--dates", [("0 1", "1 2")]),
        ("20241231.0 20250131.0", "1 2", "--dates", [("0 31", "1 2")]),
        ("12.2024 01.2025", "1 2", "--dates", [("0 31", "1 2")]),
        ("1 2", "1.100 1.250", "--decimal", [("1 2", "1.1 1.25"), ("1 2", "1100 1250")]),
        ("1 2", "950 99,500", "--decimal", [("1 2", "950 99500"), ("1 2", "950 99.5")]),
        ("June July", "1 2", "--dates", [("0 30", "1 2")]),
        ("0:00 9:00", "1 2", "--dates", [("0 0.375", "1 2"), ("0 0.00625", "1 2")]),
        ("202412 202501", "1 2", "--dates", [("0 31", "1 2")]),
        ("31122024 31012025", "1 2", "--dates", [("0 31", "1 2")]),
        ("202412311200 202501011200", "1 2", "--dates", [("0 1", "1 2")]),
    ],
)
def test_each_option_that_settles_a_notation(x, y, option, answers):
    message = refusal(column(y, x))
    assert message.startswith("lsq-fn: line ")
    assert [statistics(column(y, x), *answer) for answer in advised(message, option)] == [
        fit_of(*a) for a in answers
    ]
