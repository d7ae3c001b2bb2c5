import json
import os
import subprocess
import sys

import pytest

import lsq_fn as lsq
from lsq_fn.shell.command import main

NAMES = ("-x", "dose", "-y", "signal")
CLEAN = "dose,signal\n1,2.5\n2,3.25\n4,8\n"
LABELLED = "id,dose,signal\na,1,2\nb,2,4\nc,3,7\n"
EXPECTED = lsq.fit([1, 2, 4], [2.5, 3.25, 8]).unwrap().to_dict()


@pytest.fixture
def run(tmp_path, capsys):
    def command(content, *options):
        path = tmp_path / "data.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        status, (out, err) = main([str(path), *map(str, options)]), capsys.readouterr()
        assert (bool(out), bool(err)) == (status == 0, status != 0)
        return out or err

    return command


SAVED = {
    "clean": CLEAN,
    "BOM and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "tabs": CLEAN.replace(",", "\t"),
    "tabs and decimal commas": CLEAN.replace(",", "\t").replace(".", ","),
    "titles": 'Run of March 3, 2025\n# dose, signal and more\n"Stray quote\nLab A, bench B\n\n' + CLEAN,
    "title over decimal commas": "March 3, 2025\n" + CLEAN.replace(",", ";").replace(".", ","),
    "Excel's sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "header as a comment": "# " + CLEAN,
    "blank lines": "\n" + CLEAN.replace("\n", "\n\n , \n,\n"),
    "case and spaces": ' DOSE , Signal\n 1 , 2.5\n2, "3.25"\n+4,8e0',
    "trailing delimiters": CLEAN.replace("\n", ",,\n"),
    "an index column": ",dose,signal\n0,1,2.5\n1,2,3.25\n2,4,8\n",
    "comma and tab": CLEAN.replace(",", ",\t"),
    "signs": "dose,signal\n1.,25e\N{MINUS SIGN}1\n002,3.250\n4,8\n",
}


@pytest.mark.parametrize("options", [NAMES, (), NAMES[2:]], ids=["named", "unnamed", "y alone"])
@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_files_as_people_save_them(run, content, options):
    assert json.loads(run(content, *options, "--json")) == EXPECTED | {"dropped": 0}


@pytest.mark.parametrize("top", ["", "Results\n", "# a, b\n"])
@pytest.mark.parametrize("rows", ["1,2.5\n2,3.25\n4,8\n", "1;2,5\n2;3,25\n4;8\n"])
def test_no_header(run, top, rows):
    assert json.loads(run(top + rows, "--json")) == EXPECTED | {"dropped": 0}
    assert json.loads(run(top + "7\n" + rows, "--json")) == EXPECTED | {"dropped": 1}


@pytest.mark.parametrize(
    ("header", "options"),
    [
        ("450 nm,600 nm", ()),
        ("1/[S],1/v", ()),
        ("Lab, Boston\nt1,CO2", ()),
        (",y", ()),
        ("# of cells,y", ("-x", "# of cells", "-y", "y")),
        ("Sales\n2023,2024", ("-x", "2023", "-y", "2024")),
        ("", ("-x", "column 1", "-y", "column 2")),
    ],
)
def test_unusual_headers(run, header, options):
    assert json.loads(run(CLEAN.replace("dose,signal", header), *options, "--json")) == EXPECTED | {
        "dropped": 0
    }


@pytest.mark.parametrize("ending", ["Total Recall,4,9\n", "total,6,13\nd,4,9\n"])
def test_a_total_in_name_only_is_data(run, ending):
    assert json.loads(run(LABELLED + ending, *NAMES, "--json"))["n"] == 3 + ending.count("\n")


def test_names(run):
    wrapped = 'note,"Dose\n(mg)",T,t\n"a,\nb",1,2.5,0\n#2,2,3.25,0\nc,4,8,0\n'
    assert json.loads(run(wrapped, "-x", "dose (mg)", "-y", "T", "--json"))["slope"] == EXPECTED["slope"]
    assert (
        json.loads(run(CLEAN.replace("dose,signal", "2019,2020"), "-x", "2019", "-y", "2020", "--json"))["n"]
        == 3
    )
    assert "\x1b" not in run(CLEAN.replace("dose", "do\x1b[2Jse"))


@pytest.mark.parametrize("mark", ["", "NA", "n/a", "NaN", "NULL", "***", "#N/A"])
def test_missing_cells_are_dropped_and_counted(run, mark):
    content = CLEAN.replace("signal\n", f"signal\n{mark},1\n") + f"9,{mark}\n"
    for options in (NAMES, ()):
        assert json.loads(run(content, *options, "--json")) == EXPECTED | {"dropped": 2}
    assert "2 rows with missing values dropped" in run(content)


def test_whole_numbers_stay_exact(run):
    rows = "".join(f"{2**62 + i},{2 * i}.5\n" for i in range(3))
    assert json.loads(run(rows, "--json"))["slope"] == 2


def test_weights_and_the_origin(run):
    content = "a,w,b\n1,2,2\n2,0.5,5\n3,0,9\n4,,1\n5,1,9\n"
    expected = lsq.fit([1, 2, 5], [2, 5, 9], weights=[2, 0.5, 1], through_origin=True).unwrap().to_dict()
    assert json.loads(run(content, "--weights", "w", "--through-origin", "--json")) == expected | {
        "dropped": 1
    }


@pytest.mark.parametrize(
    ("times", "slope", "since"),
    [
        (["2025-03-03", "2025-03-01"], -0.5, "2025-03-01"),
        (["2025-03-01 06:00", "2025-03-01T18:00:00"], 2, "2025-03-01 06:00:00"),
        (["2025-03-01T00:00Z", "2025-03-01T00:00-06:00"], 4, "2025-03-01 00:00:00+00:00"),
        (["2025-03-01T00:00:00.000000000", "2025-03-01T00:00:00.000000500"], 1.728e11, "2025-03-01"),
    ],
)
def test_dates_become_days(run, tmp_path, times, slope, since):
    content = f"day,y\n{times[0].replace('2025', '2020')},NA\n{times[0]},0\n{times[1]},1\n"
    result = json.loads(run(content, "--json"))
    assert (result["slope"], result["x_unit"]) == (pytest.approx(slope, rel=1e-15), f"days since {since}")
    assert f"day (days since {since})" in run(content, "--plot", tmp_path / "a.svg")
    assert f"day (days since {since})" in (tmp_path / "a.svg").read_text("utf-8")


CELLS = [
    "about 14",
    "<0.5",
    '"1,234.5"',
    '"1,5"',
    "03/04/2025",
    "2025-04-03",
    "inf",
    "1e999",
    "1_000",
    "5%",
    "-",
]


@pytest.mark.parametrize("cell", CELLS)
@pytest.mark.parametrize("options", [NAMES, ()])
def test_any_other_cell_is_refused(run, cell, options):
    for content, line in ((CLEAN + f"NA,{cell}\n", 5), (CLEAN.replace("2.5", cell), 2)):
        message = run(content, *options)
        assert f"line {line}, column 'signal': '{cell.strip(chr(34))}'" in message
        assert "; " in message


@pytest.mark.parametrize(
    ("content", "options", "parts"),
    [
        (CLEAN + "5,1,234.5\n", NAMES, ["line 5", "5,1,234.5", "more cells"]),
        ("dose,signal,\n1,2,\n3,4,5\n", NAMES, ["line 3", "more cells"]),
        ("dose,signal,signal\n1,2,3\n", NAMES, ["line 1", "'signal' is repeated"]),
        ("dose,Signal,SIGNAL\n1,2,3\n", NAMES, ["line 1", "rename"]),
        ("id,dose,signal\na,1,2\nb,2,3\nTotal:,3,5\n\nSource: us\n", NAMES, ["line 4", "totals row"]),
        (CLEAN + "SUM,13.75\n", (), ["line 5", "totals row"]),
        (CLEAN, ("-x", "dose", "-y", "sgnal"), ["'sgnal'", "'dose', 'signal'"]),
        ("a,b,c\n1,2,3\n", (), ["-x and -y", "'a', 'b', 'c'"]),
        ("1,2\n2,4\n3,7\n", ("-x", "1", "-y", "2"), ["no column '1'", "'column 1'"]),
        ("5,6\n100,200\n3,4\n", ("-x", "100", "-y", "200"), ["no column '100'"]),
        ("dose,signal\nmg,V\n1,2\n", ("-x", "dose", "-y", "sig"), ["'sig'", "'dose', 'signal'"]),
        (LABELLED + "Total,6,13\nSource: lab, 2025\n", NAMES, ["line 5", "totals row"]),
        (LABELLED + "Total,6,13\nMean,2,4.33\n", NAMES, ["line 5", "totals row"]),
        (LABELLED + "Sum of all,,13\n", NAMES, ["line 5", "totals row"]),
        ("x,y\n0.5 mg,<LOD\n2,3\n4,5\n", (), ["line 2", "0.5 mg"]),
        ("x,y\nNA,ND\n2,3\n4,5\n", (), ["line 2", "ND"]),
        ("1.5 2.5\n2,3.5\n4,5\n", (), ["line 1", "1.5 2.5"]),
        ("weight\n1,5\n2,5\n3,7\n", (), ["line 2", "one number or two"]),
        ("dose;signal;z\n1;1.500;0,5\n2;900;0,7\n", NAMES, ["line 2", "thousands"]),
        ('dose,signal,note\n1,2,a\n2,4,"\n3,7,"\n4,9,b\n', NAMES, ["line 3", "quotes"]),
        ("x,y\n2025-01-03 09.30,2\n2025-01-03 10.00,4\n", (), ["line 2", "ISO date"]),
        ("1,about 14\n2,3\n4,5\n", (), ["line 1", "about 14"]),
        ("x,y\nabout 3,about 14\n2,3\n4,5\n", (), ["line 2", "about 3"]),
        ("x\ty\n1\t1,234\n2\t12,345\n3\t7\n", (), ["line 2", "thousands"]),
        ("x;y\n1;1,5\n2;1.234\n", (), ["line 3", "line 2", "different marks"]),
        ("x;y\n1.000;1,5\n2.000;2,5\n", (), ["line 2", "thousands"]),
        ('dose,signal,note\n1,2,"open\n2,3,\n4,4,\n', NAMES, ["line 2", "quotes"]),
        ("x,y\n2025-01-01,1\n2025-02-30,2\n", (), ["line 3", "ISO date"]),
        ("x,y\n2025-01-01,1\n20250102,2\n", (), ["line 3", "ISO date"]),
        ("x,y\n2025-01-01,1\n2025-01-02T00:00Z,2\n", (), ["line 3", "time zone"]),
        ("x,y,w\n1,1,1\n2,2,-1\n", ("--weights", "w"), ["line 3", "negative"]),
        ("x,y\n1,1\n1,2\n", (), ["cannot fit y on x", "no slope"]),
        ("x,y\n1,1\n2,NA\n", (), ["1 usable point", "1 row with missing"]),
        ("dose,signal\n", NAMES, ["0 usable points"]),
        ("", (), ["no table"]),
        ("1 2\n3 4\n", (), ["commas, semicolons or tabs"]),
        (CLEAN.encode("utf-16"), (), ["--encoding"]),
        (CLEAN, ("--encoding", "rot13"), ["unknown encoding"]),
        (CLEAN, ("--plot", "no/such/folder.png"), ["folder.png", "No such"]),
    ],
)
def test_refusals_name_the_cause(run, content, options, parts):
    message = run(content, *options)
    assert [part for part in parts if part not in message] == []


def test_total_as_a_category_is_data(run):
    assert (
        json.loads(run("kind,dose,signal\ntotal,1,2.5\nsome,2,3.25\ntotal,4,8\n", *NAMES, "--json"))["n"] == 3
    )


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_other_encodings(run, encoding):
    assert "år (x)" in run(CLEAN.replace("dose", "år").encode(encoding), "--encoding", encoding)


def test_json_is_strict(run):
    result = json.loads(run("1,1.7e308\n2,-1.7e308\n3,1.7e308\n", "--json"), parse_constant=pytest.fail)
    assert (result["sigma"], result["slope"]) == (None, 0)


@pytest.mark.parametrize(("name", "start"), [("a.png", b"\x89PNG"), ("a.SVG", b"<?xml"), ("a.pdf", b"%PDF")])
def test_pictures(run, tmp_path, name, start):
    run(CLEAN.replace("dose", "cost ($) vs $x_1^^"), "--plot", tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(start)


@pytest.mark.parametrize(
    "rows", ["1,1.7e308\n2,-1.7e308\n3,1.7e308\n", f"1,1\n{10**400},2\n{10**401},2\n"], ids=["wide", "long"]
)
def test_a_failed_picture_leaves_the_old_one(run, tmp_path, rows):
    (tmp_path / "a.png").write_text("old")
    assert "cannot draw" in run(rows, "--plot", tmp_path / "a.png")
    assert (tmp_path / "a.png").read_text() == "old"


def process(*arguments, before="pass", **options):
    code = f"import runpy, sys; {before}; runpy.run_module('lsq_fn', run_name='__main__')"
    return subprocess.run(
        [sys.executable, "-c", code, *arguments], capture_output=True, encoding="utf-8", **options
    )


def test_the_whole_process(tmp_path):
    assert "y = 0.415755x - 0.363076" in process().stdout
    assert process("--version").stdout.strip() == f"lsq-fn {lsq.__version__}"
    assert "examples:" in process("--help").stdout
    piped = process("-", input=CLEAN.replace("dose", "Δ"), env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert "signal (y) on \\u0394 (x)" in piped.stdout
    assert "give - to read" in process("--json", input=CLEAN).stderr
    failures = {
        "the data is Iris": process("-x", "dose"),
        "closed": process("-", before="sys.stdin = None"),
        "No such file": process(tmp_path / "absent.csv"),
        ".png, .svg or .pdf": process("--plot", "a.csv"),
        "lsq-fn[plot]": process("--plot", tmp_path / "a.png", before="sys.modules['matplotlib'] = None"),
    }
    for cause, result in failures.items():
        assert result.returncode
        assert cause in result.stderr
        assert "Traceback" not in result.stderr
