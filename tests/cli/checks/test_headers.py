"""A header of numbers is not fitted as a point."""

import pytest
from command_runner import advised, fit_of, refusal, result, run, statistics, without_lines_named

HEADER, ROWS = "site,dose,signal\n", "north,1,7\neast,2,9\nsouth-west,4,16\nhill,6,19\n"
TABLE, EXPECTED = HEADER + ROWS, fit_of("1 2 4 6", "7 9 16 19")


@pytest.mark.parametrize("header", ["2019,2020", "2020,2019", "450,600", "0,1"])
def test_a_header_of_numbers(header):
    content, expected = f"{header}\n1.5,13.0\n2.5,15.5\n3.5,17.0\n", fit_of("1.5 2.5 3.5", "13 15.5 17")
    message = refusal(content)
    if options := [word for option in ("-x", "-y") for found in advised(message, option) for word in found]:
        assert statistics(content, *options) == expected
    else:
        assert statistics(without_lines_named(content, message)) == expected
    assert result(content, "--as-written")["n"] == 4


def test_the_numbers_that_pandas_gives_for_names():
    content = ",0,1\n0,1,7\n1,2,9\n2,4,16\n3,6,19\n"
    assert "header of numbers" in refusal(content, "-x", "column 2", "-y", "column 3")
    assert statistics(content, "-x", "0", "-y", "1") == EXPECTED


def test_pandas_names_without_an_index():
    assert statistics("0,1,2\n1,7,0.5\n2,9,0\n4,16,0\n6,19,1\n", "-x", "0", "-y", "1") == EXPECTED
    assert "no column '0'" in refusal("0,1\n1,3\n2,5\n", "-x", "0", "-y", "1")  # its first row is a point


def test_pandas_names_over_whole_numbers():
    content = "0,1,2\n3,7,5\n2,9,0\n4,16,1\n"
    assert "give -x 0 -y 1" in refusal(content, "-x", "column 1", "-y", "column 2")


def test_columns_given_by_position_are_not_one_column_with_decimal_commas():
    content = "These are the data\n1,2\n2,4\n3,6\n"
    assert "one number or two" in refusal(content)
    assert result(content, "-x", "column 1", "-y", "column 2")["slope"] == 2


def test_comments_above_directives_are_a_header_only_if_it_is_asked_for():
    content = '# time energy\n@ title "Run"\n0 1\n1 3\n2 5\n'
    assert run(content).startswith("column 2 (y) on column 1 (x)")
    assert result(content)["left_out"] == {}
    assert result(content, "-x", "time", "-y", "energy")["slope"] == 2
