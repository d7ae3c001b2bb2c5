"""Files as people save them give the clean file's fit, bit for bit."""

from datetime import UTC, datetime, timedelta, timezone
from decimal import Decimal
from fractions import Fraction

import pytest
from command_runner import NAMES, fit_of, result, run, statistics
from hypothesis import given, settings
from hypothesis import strategies as st

import lsq_fn as lsq
from lsq_fn.cli import source, sums

CLEAN = "dose,signal\n1,2.1\n2,3.25\n4,8\n"
BODY = CLEAN.partition("\n")[2]
EXPECTED = fit_of("1 2 4", "2.1 3.25 8")


@pytest.fixture(params=[source.BLOCK, 9], ids=["whole", "in pieces"])
def _blocks(request, monkeypatch):
    monkeypatch.setattr(source, "BLOCK", request.param)


TWO_COLUMNS = {
    "clean": CLEAN,
    "BOM and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "tabs": CLEAN.replace(",", "\t"),
    "tabs and decimal commas": CLEAN.replace(",", "\t").replace(".", ","),
    "spaces": CLEAN.replace(",", " "),
    "spaces and decimal commas": CLEAN.replace(",", "   ").replace(".", ","),
    "tabs to align": "dose\tsignal\n1\t\t2.1\n2\t3.25\n4\t\t\t8\n",
    "Markdown": "| dose | signal |\n|---|--:|\n| 1 | 2.1 |\n| 2 | 3.25 |\n| 4 | 8 |\n",
    "a code fence": f"```csv\n{CLEAN}```\n",
    "psql": " dose | signal\n------+-------\n 1 | 2.1\n 2 | 3.25\n 4 | 8\n(3 rows)\n",
    "titles": 'Run of March 3, 2025\n# dose, signal and more\n"Stray quote\nLab A, bench B\n\n' + CLEAN,
    "titles over spaces": "Run 7 of 12\nThe dose and the signal\n" + CLEAN.replace(",", " "),
    "title over decimal commas": "March 3, 2025\n" + CLEAN.replace(",", ";").replace(".", ","),
    "a long preamble": "# note\n" * 1000 + CLEAN,
    "Excel's sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "header as a comment": "# " + CLEAN,
    "gnuplot": "# signal against dose\n#\n#  dose  signal\n" + BODY.replace(",", "  "),
    "a comment before tabs": "#\tdose\tsignal\n" + BODY.replace(",", "\t"),
    "MATLAB's comments": "% Columns: dose signal\n" + BODY.replace(",", " ") + "% end\n",
    "units": CLEAN.replace("\n", "\n(mg),[mV]\n", 1),
    "dashes for units": CLEAN.replace("\n", "\n-,-\n", 1),
    "comments": CLEAN.replace("\n2", '\n# a 5" probe, moved\n  #3,99\n// 3,99\n2'),
    "remarks": CLEAN.replace("3.25", "3.25 # run 2"),
    "notes after the columns": "dose signal\n1 2.1 - low\n2 3.25 probe 2 moved\n4 8 # 3\n",
    "a note on every row": "dose signal\n1 2.1 ok\n2 3.25 ok\n4 8 low\n",
    "a footer": CLEAN + "\nSource: our lab, bench B, shelf C\n",
    "blank lines": "\n" + CLEAN.replace("\n", "\n\n , \n,\n"),
    "case and spaces": ' DOSE , Signal\n 1 , 2.1\n2, "3.25"\n+4,8e0',
    "trailing delimiters": CLEAN.replace("\n", ",,\n"),
    "trailing delimiters under the header": "dose,signal\n" + BODY.replace("\n", ",\n"),
    "an index column": ",dose,signal\n0,1,2.1\n1,2,3.25\n2,4,8\n",
    "R's row names": '"dose" "signal"\n"1" 1 2.1\n"b c" 2 3.25\n"3" 4 8\n',
    "row names without quotes": "dose\tsignal\n1\t1\t2.1\n2\t2\t3.25\n3\t4\t8\n",
    "row names and commas": "dose,signal\na,1,2.1\nb,2,3.25\nc,4,8\n",
    "a printed data frame": "    dose  signal\n17     1    2.10\n5      2    3.25\n9      4    8.00\n",
    "comma and tab": CLEAN.replace(",", ",\t"),
    "signs": "dose,signal\n1.,21e\N{MINUS SIGN}1\n002,3.250\n4,0.8D+01\n",
    "currency": "dose;signal\n1 %;2,10 €\n2 %;3,25 €\n4 %;8 €\n",
}

MORE_COLUMNS = {
    "labels with spaces": "site  dose  signal\nNew York  1  2.1\nLima  2  3.25\nLa Paz  4  8\n",
    "names with spaces": "time (s) dose signal\n7 1 2.1\n9 2 3.25\n8 4 8\n",
    "aligned names with spaces": "run number  dose  signal\n7  1  2.1\n9  2  3.25\n8  4  8\n",
    "a frame with words": "  dose signal kind\n0 1 2.10 a\n1 2 3.25 b\n2 4 8.00 b\n",
    "R with words": '"dose" "signal" "kind"\n"1" 1 2.1 "a"\n"2" 2 3.25 "b"\n"3" 4 8 "b"\n',
    "a repeated name": "n,dose,n,signal\n1,1,1,2.1\n1,2,1,3.25\n1,4,1,8\n",
    "a huge cell": f"dose,signal,note\n1,2.1,{'a b' * 300_000}\n2,3.25,\n4,8,\n",
    "cells of several lines": 'note,dose,signal\n"a,\n# b",1,2.1\n"say ""hi""\n\n",2,3.25\n"#3",4,8\n',
    "inch marks": 'size,dose,signal\n5",1,2.1\n6",2,3.25\n"7, or 8",4,8\n',
    "notes left off": "dose,signal,note\n1,2.1\n2,3.25,moved\n4,8\n",
    "numbered labels": "id,dose,signal\n#1,1,2.1\n#2,2,3.25\n#3,4,8\n",
    "units without brackets": "id,dose,signal\n5s,10^6 m,1/s\na,1,2.1\nb,2,3.25\nc,4,8\n",
    "a footer with a year": "id,dose,signal\na,1,2.1\nb,2,3.25\nc,4,8\n\nNotes\nOur lab, 2025\n",
    "details above": "Range,0,10\nDate,2025-03-01\n\n" + CLEAN,
    "empty cells between tabs": "dose\tflag\tsignal\n1\t\t2.1\n2\tq\t3.25\n4\t\t8\n",
}


@pytest.mark.usefixtures("_blocks")
@pytest.mark.parametrize("options", [NAMES, (), NAMES[2:]], ids=["named", "unnamed", "y alone"])
@pytest.mark.parametrize("name", TWO_COLUMNS)
def test_two_columns(name, options):
    assert statistics(TWO_COLUMNS[name], *options) == EXPECTED
    assert result(TWO_COLUMNS[name], *options)["dropped"] == 0


@pytest.mark.usefixtures("_blocks")
@pytest.mark.parametrize("name", MORE_COLUMNS)
def test_more_columns(name):
    assert statistics(MORE_COLUMNS[name], *NAMES) == EXPECTED


@pytest.mark.parametrize("top", ["", "Results\n", "# a, b\n", "# made by hand\n"])
@pytest.mark.parametrize("rows", [BODY, BODY.replace(",", ";").replace(".", ","), BODY.replace(",", " ")])
def test_no_header(top, rows):
    assert statistics(top + rows) == statistics(top + rows, "-x", "column 1", "-y", "Column 2") == EXPECTED
    assert result(top + "7\n" + rows)["dropped"] == 1


@pytest.mark.parametrize(
    ("header", "options"),
    [
        ("450 nm,600 nm", ()),
        ("1/[S],1/v", ()),
        ("Lab, Boston\nt1,CO2", ()),
        (",y", ()),
        ("t,T", ("-x", "t", "-y", "T")),
        ('"Dose\n(mg)",y', ("-x", "dose (mg)")),
        ("# of cells,y", ("-x", "# of cells", "-y", "y")),
        ("Sales\n2023,2024", ("-x", "2023", "-y", "2024")),
    ],
)
def test_unusual_headers(header, options):
    assert statistics(CLEAN.replace("dose,signal", header), *options) == EXPECTED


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
def test_gaps_are_dropped_and_counted(mark):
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
def test_gaps_of_the_user(cell, mark):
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
        patch.setattr(sums, "BATCH", 5)
        if expected:
            assert statistics(content, *options) == expected
        else:
            assert "cannot fit" in run(content, *options)


def test_numbers_beyond_floats():
    x, y = "1e400 2e400 4e400", f"{10**399} 3e399 {10**400 + 1}"
    content = "".join(f"{a},{b}\n" for a, b in zip(x.split(), y.split(), strict=True))
    assert result(content, "--through-origin")["slope"] == fit_of(x, y, through_origin=True)["slope"]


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
        assert (
            statistics(content, "--per", unit[0], *["--dates", form] * (form in CHOSEN_FORMATS)) == expected
        )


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


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_other_encodings(encoding):
    assert "år (x)" in run(CLEAN.replace("dose", "år").encode(encoding), "--encoding", encoding)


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
