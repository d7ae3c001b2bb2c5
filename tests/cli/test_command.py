"""The options, the messages, and the command as a process."""

import gzip
import lzma

import pytest
from command_runner import (
    NAMES,
    column,
    process,
    refusal,
)

import lsq_fn as lsq
from lsq_fn.cli import main

CLEAN = "dose,signal\n1,2.5\n2,3.25\n4,8\n"


@pytest.mark.parametrize(
    "options",
    [
        "--plot a.csv",
        "--dates %Q",
        "--dates today",
        "--dates %d%d",
        "--decimal x",
        "--per month",
        "a.csv --iris",
        "--yerr e --weights w",
        "--na",
    ],
)
def test_bad_options(options):
    with pytest.raises(SystemExit, match="2"):
        main(options.split())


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


def test_every_problem_is_reported_at_once():
    first, second = refusal(
        column("12 14 -999 17", "01/03/2025 02/03/2025 03/03/2025 04/03/2025")
    ).splitlines()
    assert ("--dates" in first, "--na -999" in second) == (True, True)


def test_the_whole_process(tmp_path):
    assert process("--version").strip() == f"lsq-fn {lsq.__version__}"
    assert "examples:" in process("--help")
    assert "the data is Iris" in process("-x", "dose")
    assert "No such file" in process(tmp_path / "absent.csv")
    assert "lsq-fn[plot]" in process("--plot", tmp_path / "a.png", before="sys.modules['matplotlib'] = None")
