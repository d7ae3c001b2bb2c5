"""The command's options, output, pictures and pipes."""

import json
import os
import subprocess
import sys
import tracemalloc

import pytest
from command_runner import fit_of, refusal, result, run, statistics

import lsq_fn as lsq
from lsq_fn.cli import main, source, sums

CLEAN = "dose,signal\n1,2.5\n2,3.25\n4,8\n"


def test_weights_and_the_origin():
    content, options = "a,w,b\n1,2,2\n2,0.5,5\n3,0,9\n4,,1\n5,1,9\n", ("--weights", "w", "--through-origin")
    assert statistics(content, *options) == fit_of("1 2 5", "2 5 9", "2 0.5 1", through_origin=True)
    assert "n = 3, weighted" in run(content, *options)
    assert "n = 2)" in run("a,w,b\n1,1.0,2\n2,1,5\n", "--weights", "w")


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


GROUPED = (
    'g,x,y,w\n10,1,2.5,1\n9,1,1,2\n 10,2,3e1,3\n"9",2,4,1\n7,1,NA,1\n,5,5,1\n10,4,8,0.5\n8,3,3,1\n#6,1,1,1\n'
)


@pytest.mark.parametrize("block", [source.BLOCK, 12])
def test_one_line_for_each_group(block, monkeypatch):
    monkeypatch.setattr(source, "BLOCK", block)
    monkeypatch.setattr(sums, "BATCH", 2)
    found = result(GROUPED, "--by", "g", "--weights", "w")
    empty, single, nine, ten = found["groups"]
    assert [group["key"] for group in found["groups"]] == ["7", "8", "9", "10"]
    assert nine.items() >= fit_of("1 2", "1 4", "2 1").items()
    assert ten.items() >= fit_of("1 2 4", "2.5 30 8", "1 3 0.5").items()
    assert (empty["n"], single["n"], found["dropped"]) == (0, 1, 2)
    assert single["error"] == str(lsq.fit([3], [3]).failure())
    assert "1 usable point" in run(GROUPED, "--by", "g", "-x", "x", "-y", "y")


def test_groups_share_one_origin_of_time():
    content = "g,x,y\nNone,2025-01-03,3\nNone,2025-01-04,4\nb,2025-01-01,0\nb,2025-01-02,5\n"
    found = result(content, "--by", "g")
    assert [(group["key"], group["intercept"]) for group in found["groups"]] == [("None", 1), ("b", 0)]
    assert "in any group" in refusal("g,x,y\na,1,1\nb,2,2\n", "--by", "g")


@pytest.mark.parametrize("options", [(), ("--by", "g")])
def test_memory_does_not_grow_with_the_rows(options, monkeypatch):
    monkeypatch.setattr(source, "BLOCK", 2**14)
    monkeypatch.setattr(sums, "BATCH", 2**11)

    def peak(repeats):
        content = b"g,x,y\n" + "".join(f"g{i % 7},{i}.5,{i % 13}\n" for i in range(1000)).encode() * repeats
        tracemalloc.start()
        try:
            assert "Read lines" in run(content, "-x", "x", "-y", "y", *options)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    small = peak(40)
    assert peak(160) < small + 400_000


@pytest.mark.parametrize(("name", "start"), [("a.png", b"\x89PNG"), ("a.SVG", b"<?xml"), ("a.pdf", b"%PDF")])
def test_pictures(tmp_path, name, start):
    run(CLEAN.replace("dose", "cost ($) vs $x_1^^"), "--plot", tmp_path / name)
    assert [path.read_bytes()[: len(start)] for path in tmp_path.iterdir()] == [start]


@pytest.mark.parametrize(
    ("times", "texts"),
    [
        (["1990-01-01", "2020-01-01"], ["<!-- 2000 -->", "years since 1990-01-01"]),
        (["2025-03-01T06:00+02:00", "2025-03-01T16:00Z"], ["<!-- 12:00 -->", "day (UTC+02:00)"]),
        (["2025-03-01T00:00:00.000000000", "2025-03-01T00:00:00.000000500"], ["day"]),
    ],
)
def test_dates_are_drawn_on_a_date_axis(tmp_path, times, texts):
    run("day,y\n{},0\n{},1\n".format(*times), "--per", "year", "--plot", tmp_path / "a.svg")
    assert [text for text in texts if text not in (tmp_path / "a.svg").read_text("utf-8")] == []


def test_a_failed_picture_leaves_the_old_one(tmp_path, monkeypatch):
    def half_written(figure, path, **_):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    (picture := tmp_path / "a.png").write_text("old")
    assert "cannot draw" in refusal("1,1.6e308\n2,-1.6e308\n3,1.6e308\n", "--plot", picture)
    monkeypatch.setattr("matplotlib.figure.Figure.savefig", half_written)
    assert "a.png: No space" in refusal(CLEAN, "--plot", picture)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
    assert "folder.png: No such" in refusal(CLEAN, "--plot", tmp_path / "no" / "folder.png")


def test_a_picture_never_replaces_the_input(tmp_path, capsys):
    (data := tmp_path / "data.csv").write_text(CLEAN)
    (tmp_path / "link.svg").hardlink_to(data)
    assert main([str(data), "--plot", str(tmp_path / "link.svg")]) == 1
    assert ("would replace the input" in capsys.readouterr().err, data.read_text()) == (True, CLEAN)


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
        "--by g --plot a.png",
        "--na",
    ],
)
def test_bad_options(options):
    with pytest.raises(SystemExit, match="2"):
        main(options.split())


def process(*arguments, before="pass", **options):
    code = f"import runpy, sys; {before}; runpy.run_module('lsq_fn', run_name='__main__')"
    options = options if options.keys() & {"input", "stdin"} else options | {"stdin": subprocess.DEVNULL}
    done = subprocess.run(
        [sys.executable, "-c", code, *arguments], capture_output=True, encoding="utf-8", **options
    )
    assert "Traceback" not in done.stderr
    return done.stderr if done.returncode else done.stdout


def test_standard_input(tmp_path):
    assert process().startswith("Iris: p_width (y) on p_length (x)\ny = 0.415755x - 0.363076")
    assert process("--iris", input=CLEAN) == process()
    assert "--iris" in process(input="")
    assert "closed" in process("-", before="sys.stdin = None")
    (tmp_path / "a.csv").write_text(CLEAN)
    with (tmp_path / "a.csv").open() as file:
        assert process(stdin=file) == run(CLEAN)
    piped = process("-", input=CLEAN.replace("dose", "Δ"), env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert "signal (y) on \\u0394 (x)" in piped


def test_a_pipe_is_read_again_when_its_last_row_settles_the_notation():
    content = "x\ty\n" + "1\t1.250\n2\t2.500\n" * 50_000 + "3\t3.750,0\n"
    assert json.loads(process("--json", input=content))["slope"] == 1250


def test_the_whole_process(tmp_path):
    assert process("--version").strip() == f"lsq-fn {lsq.__version__}"
    assert "examples:" in process("--help")
    assert "the data is Iris" in process("-x", "dose")
    assert "No such file" in process(tmp_path / "absent.csv")
    assert "lsq-fn[plot]" in process("--plot", tmp_path / "a.png", before="sys.modules['matplotlib'] = None")
