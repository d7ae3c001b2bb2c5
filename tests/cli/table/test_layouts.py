"""Files as people save them give exactly the clean file's fit."""

import pytest
from command_runner import NAMES, fit_of, refusal, result, statistics

from lsq_fn.cli.table import first_rows

CLEAN = "dose,signal\n1,2.1\n2,3.25\n4,8\n"
BODY = CLEAN.partition("\n")[2]
EXPECTED = fit_of("1 2 4", "2.1 3.25 8")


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
    "top",
    [
        '# GROMACS\n@    title "Energies"\n@TYPE xy\n@ view 0.15, 0.15, 0.75, 0.85\n@ s0 legend "Bond"\n',
        "Output from rig\n",
        "Saved by the night shift\n",
    ],
)
def test_prose_is_no_header_for_columns_given_by_position(top):
    rows = BODY.replace(",", " ").replace("\n", " 7 7\n").replace("1 2.1", "1 2.10")
    assert statistics(top + rows, "-x", "column 1", "-y", "column 2") == EXPECTED


def test_a_sentence_with_a_comma_is_no_header_either():
    content = "Saved by the night shift, in haste\n" + BODY.replace("\n", ",7,7\n")
    assert statistics(content, "-x", "column 1", "-y", "column 2") == EXPECTED


def test_the_limit_on_columns(monkeypatch):
    def table(width):
        return "".join(f"{x},{y}" + ",7" * (width - 2) + "\n" for x, y in [(1, 2.1), (2, 3.25), (4, 8)])

    monkeypatch.setattr(first_rows, "MAX_COLUMNS", 50)
    monkeypatch.setattr("lsq_fn.cli.table.layout.MAX_COLUMNS", 50)
    assert statistics(table(50), "-x", "column 1", "-y", "column 2") == EXPECTED
    assert "line 1 has over 50 columns" in refusal(table(51), "-x", "column 1", "-y", "column 2")
