"""Rows that are left out, and rows that stop the command."""

import re

import pytest
from command_runner import NAMES, fit_of, refusal, result, statistics

CLEAN = "dose,signal\n1,2.5\n2,3.25\n4,8\n"
HEADER, ROWS = "site,dose,signal\n", "north,1,7\neast,2,9\nsouth-west,4,16\nhill,6,19\n"
TABLE, EXPECTED = HEADER + ROWS, fit_of("1 2 4 6", "7 9 16 19")


def test_a_total_that_has_no_x_is_left_out():
    assert result(CLEAN + "SUM,13.75\n")["left_out"] == {"totals": {"rows": 1, "first_line": 5}}
    assert statistics(TABLE + "Total,,51\n", *NAMES) == EXPECTED


@pytest.mark.parametrize(
    "rest",
    [
        "\nStandards\nlow,0,100\nhigh,50,3\n",
        "Standards\nlow,0,100\n",
        ",,\nStandards,,\nlow,0,100\n",
        "\nname,mass,volume\nlow,0,100\n",
        HEADER + "low,0,100\n",
        "# " + HEADER + "low,0,100\n",
        "\n# name,mass,volume\nlow,0,100\n",
        "\nlow,0,100,7\n",
        "\nsite,2019,2020\nlow,0,100\n",
        "\n,2019,2020\nlow,0,100\n",
    ],
)
def test_a_second_table(rest):
    message = refusal(TABLE + rest, *NAMES)
    assert "put each table in a file of its own" in message
    assert "--na" not in message  # which would pool the tables


def test_gnuplots_second_data_set():
    content = "1 7\n2 9\n\n\n4 16\n6 19\n"
    assert "line 5" in refusal(content)
    assert statistics(content, "--as-written") == statistics(content.replace("\n\n", "\n")) == EXPECTED


@pytest.mark.parametrize(
    ("content", "line"),
    [
        (CLEAN + "5,1,234.5\n", 5),
        ("dose,signal\n1,2,5\n2,3,5\n", 2),
        ("id,dose,signal\na,1,1,100\nb,2,1,250\n", 2),
        ("dose,signal,\n1,800,\n3,1,100\n", 3),
        ("dose,signal,note\n1,800,\n3,1,100,\n4,1,250,\n", 3),
        ("dose,signal,note\n1,800\n2,950\n3,1,100\n", 2),
        ("dose signal\n2025-03-01 09:00 1\n2025-03-01 10:00 2\n", 2),
        ("dose,signal,z\n1,800,5\n2,1,400,\n3,900,7\n", 3),
        ("dose signal z n\n1 2 5 a\n2   7 b\n3 5 4 c\n", 3),
        ("dose signal z\n1 2 3\n2   4\n3 5 6\n", 3),
        ("id,dose,signal,z\na,1,2,3\n2,4,5\nc,3,5,6\n", 3),
        ("id,dose,signal,z\na,1,2,3\n2,4,5,\nc,3,5,6\n", 3),
        ("id dose signal\na 1 2\nsite 7 2 4\nc 3 5\nd 4 6\n", 3),
        ("run number dose signal z\n1 2 3 4\n2 4 5 9\n", 1),
        ("dose signal z\n1 12 5 ok\n2 14 6 ok\n", 1),
    ],
)
def test_shifted_cells(content, line):
    assert f"line {line}:" in refusal(content, *NAMES)


def test_naming_the_row_names_shifts_nothing():
    content = "dose,signal\n7,1,2.5\n3,2,3.25\n9,4,8\n"
    assert "starting with any row names" in refusal(content, *NAMES)
    assert statistics("row," + content, *NAMES) == statistics(CLEAN)


@pytest.mark.parametrize("rows", ["AT\t60\t70\nBE\t65 e\t75\nCZ\t70\t80\n", "AT\t60 \t70 p\nBE\t65 \t75 \n"])
def test_a_flag_after_a_number_is_named(rows):
    assert re.search(
        r"column '20\d\d': '\d\d [ep]'", refusal("geo\t2010\t2020\n" + rows, "-x", "2010", "-y", "2020")
    )
