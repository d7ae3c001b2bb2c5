"""The text and the JSON."""

import json
import re

import pytest
from command_runner import result, run

import lsq_fn as lsq
from lsq_fn.cli import main

CLEAN = "dose,signal\n1,2.5\n2,3.25\n4,8\n"


def test_it_says_what_was_read():
    content = "day;y\n;(kg)\n13/1/2025;1,5\n# moved\n14/1/2025;NA\n15/1/2025;2\n16/1/2025;4\n17/1/2025;\nEnd"
    found = result(content)
    assert (found["lines"], found["dropped"]) == ([3, 7], 2)
    assert found["notation"] == {"day": "dates with the day first", "y": "a decimal comma"}
    assert {why: tuple(tally.values()) for why, tally in found["left_out"].items()} == {
        "units": (1, 2),
        "comments": (1, 4),
        "missing values": (2, 5),
        "notes": (1, 9),
    }
    assert found["slope_interval"] == list(lsq.fit([0, 2, 3], [1.5, 2, 4]).unwrap().slope_interval().unwrap())
    assert "2 rows with missing values dropped (from line 5)" in run(content)


def test_names_cannot_command_a_terminal():
    assert "\x1b" not in run(CLEAN.replace("dose", "do\x1b[2Jse"))
    assert "\x1b" not in run("g,x,y\n\x1b[2J,1,2\n\x1b[2J,2,3\n", "--by", "g")


def test_json_is_strict():
    printed = run("1,1.6e308\n2,-1.6e308\n3,1.6e308\n", "--json")
    found = json.loads(printed, parse_constant=pytest.fail)
    assert (found["sigma"], found["slope"], found["slope_interval"]) == (None, 0, [None, None])


@pytest.mark.usefixtures("_blocks")
def test_the_range_of_what_was_fitted():
    content = "day;y\n2025-03-09;0,30000000000000004\n2025-03-02;-1\n2025-01-01;NA\n2025-03-16;0,3\n"
    found = result(content, "--per", "week")
    assert (found["x_range"], found["y_range"]) == ([0, 2], [-1, 0.30000000000000004])
    assert "Range of day: 2025-03-02 to 2025-03-16\nRange of y: -1 to 0,30000000000000004" in run(content)
    assert result("1e400,1\n2e400,2\n", "--through-origin")["x_range"] == [None, None]


def test_iris_has_no_lines_to_speak_of(tmp_path, capsys):
    assert main(["--iris", "--na", "0.2", "--plot", str(tmp_path / "iris.svg")]) == 0
    printed = capsys.readouterr().out.replace(str(tmp_path), "")
    assert "line" not in printed
    assert re.search(r"\nWrote .iris.svg\n$", printed)


def test_the_range_of_numbers_with_more_digits_than_a_float_has_range():
    assert result(f"x,y\n1,0.{'1' * 400}\n2,0.5\n3,0.25\n")["y_range"] == [1 / 9, 0.5]
