"""What the command asks and refuses; that its advice leads to the right fit; and that sound data passes."""

import gzip
import lzma
import random
import re
import shlex

import pytest
from command_runner import NAMES, fit_of, refusal, result, run, statistics

from lsq_fn.cli import source

CLEAN = "dose,signal\n1,2.5\n2,3.25\n4,8\n"
HEADER, ROWS = "site,dose,signal\n", "north,1,7\neast,2,9\nsouth-west,4,16\nhill,6,19\n"
TABLE, EXPECTED = HEADER + ROWS, fit_of("1 2 4 6", "7 9 16 19")


def column(values, x="1 2 3 4 5 6", delimiter=";"):
    return "".join(
        f"{a}{delimiter}{b}\n" for a, b in zip(["x", *x.split()], ["y", *values.split()], strict=False)
    )


def advised(message, option):
    """Each use of the option that a message offers."""
    return [shlex.split(found) for found in re.findall(rf"{option} (?:'[^']*'|[^\s;]+)", message)]


@pytest.mark.parametrize(
    "code", ["-999", "-999.99", "9999", "999,9", "-9.99", "-32768", "1e30", "9.96921e+36", "-9.999e2"]
)
def test_a_lone_gap_code(code):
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
    ],
)
def test_repeated_or_several_gap_codes(values):
    marks = [word for option in advised(refusal(column(values)), "--na") for word in option]
    assert statistics(column(values), *marks) == fit_of("3 4 5 6", values.split(maxsplit=2)[2])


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
        ("6:00 18:00", "1 2", "--dates", [("0 0.5", "1 2")]),
        ("202412 202501", "1 2", "--dates", [("0 31", "1 2")]),
        ("31122024 31012025", "1 2", "--dates", [("0 31", "1 2")]),
        ("202412311200 202501011200", "1 2", "--dates", [("0 1", "1 2")]),
    ],
)
def test_each_answer_to_a_question_of_notation(x, y, option, answers):
    message = refusal(column(y, x))
    assert message.startswith("lsq-fn: line ")
    assert [statistics(column(y, x), *answer) for answer in advised(message, option)] == [
        fit_of(*a) for a in answers
    ]


def test_every_question_is_asked_at_once():
    first, second = refusal(
        column("12 14 -999 17", "01/03/2025 02/03/2025 03/03/2025 04/03/2025")
    ).splitlines()
    assert ("--dates" in first, "--na -999" in second) == (True, True)


SUMMARIES = {
    "a total": TABLE + "Total,13,51\n",
    "a rounded total": TABLE + "Total sales,13,52\n",
    "a total of something else": TABLE + "Sum:,40,3\n",
    "in another language": TABLE + "合計,13,51\n",
    "with no label": TABLE + ",13,51\n",
    "on top": HEADER + "World,13,51\n" + ROWS,
    "sorted among the rows": TABLE.replace("south", "Gesamt,13,51\nsouth"),
    "a sum beside a mean": TABLE + "Alle,3.25,51\n",
    "subtotals": TABLE.replace("south", "Summe,3,16\nsouth") + "Summe,10,35\nInsgesamt,13,51\n",
    "subtotals on top": HEADER + "Inland,3,16\n" + ROWS.replace("south", "Coast,10,35\nsouth"),
    "a mean": TABLE + "Moyenne,3.25,12.75\n",
    "a rounded mean": TABLE + "Mittel,3.3,12.8\nStreuung,2.2,5.7\n",
    "summaries around a mean": TABLE + "Min,1,7\nMax,6,19\nMean,3.25,12.75\nSD,2.22,5.68\n",
    "a total and summaries": TABLE + "Summe,13,51\nMittel,3.25,12.75\nStreuung,2.22,5.68\n",
    "a sum beside a year": TABLE + "Alle,6,51\n",
    "a deviation over a mean": TABLE + "Streuung,2.2,5.7\nMittel,3.3,12.8\n",
    "pandas' describe": TABLE + "count,4,4\nmean,3.25,12.75\nmin,1,7\n25%,1.75,8.5\nmax,6,19\n",
    "under a blank line": "dose,signal\n1,7\n2,9\n4,16\n6,19\n\n13,51\n",
    "under a rule": "dose signal\n1 7\n2 9\n4 16\n6 19\n-----\n13 51\n",
    "named in a note": "dose signal\n1 7\n2 9\n4 16\n6 19\n13 51 total\n",
    "a count": TABLE + "Count,4,4\n",
    "a maximum": TABLE + "Max,6,19\n",
    "a total under a count": TABLE + "Anzahl,4,4\nSumme,13,51\n",
    "a median": TABLE + "Median,3,12.5\n",
    "over a note": TABLE + "Totaal,13,51\nPrices exclude tax\n",
    "in a column of numbers": "id,dose,signal\n1,1,7\n2,2,9\n3,4,16\n4,6,19\nTotale,13,51\n",
}


def without_lines_named(content, message):
    named = re.search(r"\(lines ([\d, ]+)\)", message) or re.search(r"line (\d+)", message)
    gone = set(map(int, named[1].split(",")))
    return "".join(text for line, text in enumerate(content.splitlines(True), 1) if line not in gone)


@pytest.mark.parametrize("block", [source.BLOCK, 20])
@pytest.mark.parametrize("name", SUMMARIES)
def test_deleting_the_summaries_named_gives_the_fit(name, block, monkeypatch):
    monkeypatch.setattr(source, "BLOCK", block)
    content = SUMMARIES[name]
    content = without_lines_named(content, refusal(content, *NAMES))
    if (message := run(content, *NAMES)).startswith("lsq-fn"):  # one may hide another
        content = without_lines_named(content, message)
    assert statistics(content, *NAMES) == EXPECTED


def test_totals_in_a_long_table(monkeypatch):
    monkeypatch.setattr(source, "BLOCK", 2000)
    rng, content = random.Random(1), HEADER
    for _ in range(3):
        rows = [(rng.randint(1, 50), rng.randint(1, 50)) for _ in range(900)]
        content += "".join(f"r{i},{x},{y}\n" for i, (x, y) in enumerate(rows))
        content += "Summe,{},{}\n".format(*map(sum, zip(*rows, strict=True)))
    assert result(without_lines_named(content, refusal(content, *NAMES)), *NAMES)["n"] == 2700


@pytest.mark.parametrize("label", ["Gruppe {}", "Summe"])
def test_subtotals_far_apart_in_one_block(label):
    rng, content = random.Random(3), HEADER
    for group in range(30):
        rows = [(rng.randint(1, 50), rng.randint(1, 50)) for _ in range(400)]
        content += "".join(f"r{i},{x},{y}\n" for i, (x, y) in enumerate(rows))
        content += "{},{},{}\n".format(label.format(group), *map(sum, zip(*rows, strict=True)))
    assert result(without_lines_named(content, refusal(content, *NAMES)), *NAMES)["n"] == 12_000


def test_a_small_subtotal_deep_in_a_table():
    rows = "".join(f"r{i},{i % 50},{i % 70}\n" for i in range(2000))
    assert "line 2002:" in refusal(HEADER + rows + "Subtotal,30,40\n" + rows, *NAMES)


@pytest.mark.parametrize(
    "rows", ["North,1,12\nSouth,2,14\nSumme,3,26\n", "World,3,26\nNorth,1,12\nSouth,2,14\n"]
)
def test_a_total_of_two_rows(rows):
    content = without_lines_named(HEADER + rows, refusal(HEADER + rows, *NAMES))
    assert statistics(content, *NAMES) == fit_of("1 2", "12 14")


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


SOUND = {
    "nines among neighbours": column("950 999 1020 980"),
    "nines at the end of a range": column("10 40 70 99"),
    "prices": column("9.99 19.99 29.99 99.99"),
    "an outlier": column("12 14 870 17 13"),
    "a cold day": column("-9 3 15 27"),
    "doses in decades": column("1 2 3 4 5 6 7 8", "1 1 10 10 100 100 1000 1000"),
    "a high dose": column("1 2 3 4 5 6", "1 2 3 4 1000 1000"),
    "storage temperatures": column("1 2 3 4 5 6", "-80 -80 4 4 20 20"),
    "eighths among whole numbers": column("5 1.125 20", delimiter=","),
    "six proportional rows": "id,x,y\na,1,2\nb,2,4\nc,3,6\nd,4,8\ne,5,10\nf,6,12\n",
    "three people in proportion": "id,x,y\nAnn,1,2\nRobert,2,4\nEve,3,6\n",
    "blanks": column("1 2 3 4 5 6", "0 0 10 20 30 40"),
    "years far apart": column("1 2 3 4 5", "1978 1979 1980 2018 2018"),
    "two levels": column("1 2 3 4", "-1 -1 1 1"),
    "large whole numbers": column("1 2 3", "20250101 20250150 20250199"),
    "a first point of zeros": "0,0\n1.5,2.5\n2.5,4.5\n",
    "years in both columns": "1990,2000\n1991,2003\n1995,2004\n",
    "proportional rows": "id,x,y\na,1,2\nb,2,4\nc,3,6\nd,4,8\n",
    "a row that is two others": "id,x,y\nann,1,2\nrobert,2,3\nlucy,3,5\nbo,4,4\n",
    "counting from zero": "id,x,y\na,0,0\nb,1,2\nc,2,4\nd,3,6\n",
    "a mean in the middle": "id,x,y\na,1,2\nb,2,4\nc,3,6\nd,2,4\ne,5,9\nf,6,13\n",
    "a mean of two": "id,x,y\na,1,2\nb,3,6\nc,2,4\n",
    "a centre point": "batch,x,y\na,1,2\na,2,4\na,3,6\na,2,4\n",
    "a sum with empty notes": "x,y,note\n1,2,\n2,4,\n3,6,\n6,12,\n",
    "a total in name only": "film,x,y\na,1,2\nb,2,4\nc,3,7\nTotal Recall,4,9\n",
    "total as a category": "kind,x,y\ntotal,1,2.5\nsome,2,3.25\ntotal,4,8\n",
    "people": "name,x,y\nAnn,1,2\nBob,2,4\nCy,4,7\nMax,5,9\n",
    "a grade": "grade,x,y\ngood,1,2\npoor,2,4\nfair,4,7\naverage,5,9\n",
}


@pytest.mark.parametrize("name", SOUND)
def test_sound_data_is_not_questioned(name):
    content, named = SOUND[name], "x" in SOUND[name]
    assert result(content, *["-x", "x", "-y", "y"] * named)["n"] == content.count("\n") - named


def test_random_tables_are_seldom_questioned():
    rng, names = random.Random(2), ["Ada", "Bartholomew", "Cy", "Delia", "Ephraim", "Flo", "Gus", "Henrietta"]
    for _ in range(150):
        low, high = rng.choice([(1, 30), (-50, 50), (0, 1000)])
        rows = [
            f"{rng.choice(names)} {i},{rng.randint(low, high)},{rng.randint(low, high)}\n"
            for i in range(rng.randint(5, 40))
        ]
        assert result(HEADER + "".join(rows), *NAMES)["n"] == len(rows)


@pytest.mark.parametrize(
    "cell",
    ["about 14", "<0.5", '"1,5"', "2025-04-03", "inf", "1e9999", "1_000", "5%", "(3)", "#DIV/0!", '1"2"'],
)
def test_any_other_cell_is_refused_unless_it_is_a_gap(cell):
    content = CLEAN + f"3,{cell}\n"
    message = refusal(content)
    assert "line 5, column 'signal'" in message
    assert statistics(content, *advised(message, "--na")[0]) == statistics(CLEAN)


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


@pytest.mark.parametrize(
    ("content", "options", "parts"),
    [
        (
            "dose,signal,signal\n1,2,3\n",
            NAMES,
            ["line 1", "'signal' is repeated", "'column 2' or 'column 3'"],
        ),
        (CLEAN, ("-x", "dose", "-y", "sgnal"), ["'sgnal'", "'dose', 'signal'"]),
        ("dose,signal\nmg,V\n1,2\n", ("-x", "dose", "-y", "sig"), ["'sig'", "'dose', 'signal'"]),
        ("a,b,c\n1,2,3\n", (), ["-x and -y", "'a', 'b', 'c'"]),
        ("1,2\n2,4\n3,7\n", ("-x", "1", "-y", "2"), ["no column '1'", "'column 1'"]),
        ("5,6\n100,200\n3,4\n", ("-x", "100", "-y", "200"), ["no column '100'"]),
        ("x,y\n0.5 mg,<LOD\n2,3\n4,5\n", (), ["line 2", "0.5 mg"]),
        ("x,y\nabout 3,about 14\n2,3\n4,5\n", (), ["line 2", "about 3"]),
        ("1,about 14\n2,3\n4,5\n", (), ["line 1", "about 14"]),
        ("1.5 2.5\n2,3.5\n4,5\n", (), ["line 1", "1.5 2.5"]),
        ("x,y\n1,2\nND,ND\n4,5\n", (), ["line 3", "--na ND"]),
        ("weight\n1,5\n2,5\n3,7\n", (), ["line 2", "one number or two"]),
        ("dose;signal;z\n1;1.500;0,5\n2;1.900;0,7\n", NAMES, ["line 2", "--decimal"]),
        ("x\ty\n1\t1.050 €\n2\t1.150 €\n", (), ["line 2", "--decimal"]),
        ("x\ty\n1\t1,234\n2\t12,345\n", (), ["line 2", "--decimal"]),
        ("x,y\n1,$5\n2,€6\n", (), ["line 3", "'$5' on line 2"]),
        ('dose,signal,note\n1,2,a\n2,4,"\n3,7,"\n4,9,b\n', NAMES, ["line 3", "quotes"]),
        ('dose,signal,note\n1,2,"open\n2,3,\n4,4,\n', NAMES, ["line 2", "quotes"]),
        ("x,y,w\n1,1,1\n2,2,-1\n", ("--weights", "w"), ["line 3", "negative"]),
        ("x,y\n1,1\n1,2\n", (), ["cannot fit y on x", "no slope"]),
        ("x,y\n1,1\n2,NA\n", (), ["1 usable point", "1 row with missing"]),
        ("dose,signal\n", NAMES, ["0 usable points"]),
        ("", (), ["empty"]),
        ("1\n2\n3\n", (), ["no table"]),
        (CLEAN, ("--per", "year"), ["--per is for dates"]),
        (CLEAN, ("--encoding", "rot13"), ["unknown encoding"]),
        (CLEAN.encode("utf-16"), (), ["--encoding"]),
        (CLEAN.encode("utf-16-le"), (), ["--encoding"]),
        (gzip.compress(CLEAN.encode(), mtime=0), (), ["gzip"]),
        (lzma.compress(CLEAN.encode()), (), ["xz"]),
        (b"PK\x03\x04\x14\x00", (), ["spreadsheet"]),
    ],
)
def test_refusals_name_the_cause(content, options, parts):
    message = refusal(content, *options)
    assert [part for part in parts if part not in message] == []


def test_the_limit_on_a_line():
    row = "5,9," + "a" * (source.MAX_LINE - 4)
    assert result("dose,signal,note\n1,2,a\n" + row + "\n", *NAMES)["n"] == 2
    assert "line 3 has over 4,000,000 characters" in refusal(
        "dose,signal,note\n1,2,a\n" + row + "a\n", *NAMES
    )
