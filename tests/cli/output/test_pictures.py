"""--plot."""

import json
import os

import pytest
from command_runner import refusal, run

from lsq_fn.cli import main

CLEAN = "dose,signal\n1,2.5\n2,3.25\n4,8\n"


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


def test_a_new_picture_keeps_the_old_permissions_and_stays_out_of_the_json(tmp_path, capsys):
    (picture := tmp_path / "a.svg").write_text("old")
    picture.chmod(0o600)
    os.utime(picture, (0, 0))
    mode = picture.stat().st_mode
    assert main(["--iris", "--json", "--plot", str(picture)]) == 0
    out, err = capsys.readouterr()
    assert (json.loads(out)["n"], err) == (150, f"Wrote {picture}\n")
    assert (picture.stat().st_mode, picture.read_text("utf-8")[:5]) == (mode, "<?xml")
    assert picture.stat().st_mtime > 0


def test_groups_with_error_bars(tmp_path):
    content = "g,x,y,e\nfirst,1,2,.1\nsecond,1,5,.2\nfirst,2,4,.1\nsecond,2,4,.3\nsingle,1,1,1\n"
    run(content, "--by", "g", "--yerr", "e", "--plot", tmp_path / "a.svg")
    drawn = (tmp_path / "a.svg").read_text("utf-8")
    assert [text for text in ("first", "y = 2x", "second", "single") if text not in drawn] == ["single"]
    assert drawn.count('id="LineCollection') == 2


def test_the_limit_on_groups(tmp_path):
    content = "g,x,y\n" + "".join(f"{g},{x},{x * g}\n" for g in range(11) for x in (1, 2))
    assert "at most 10 groups" in refusal(content, "--by", "g", "--plot", tmp_path / "a.svg")
    assert list(tmp_path.iterdir()) == []


def test_times_without_dates_are_drawn_as_numbers(tmp_path):
    run("t,y\n0:00:00,1\n30:00:00,2\n", "--per", "hour", "--plot", tmp_path / "a.svg")
    assert "t (hours since 0:00:00)" in (tmp_path / "a.svg").read_text("utf-8")
