"""Files, pipes, encodings and quotes."""

import json
import os
import re

import pytest
from command_runner import NAMES, process, refusal, result, run, statistics

from lsq_fn.cli.text import source

CLEAN = "dose,signal\n1,2.5\n2,3.25\n4,8\n"


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_other_encodings(encoding):
    assert "år (x)" in run(CLEAN.replace("dose", "år").encode(encoding), "--encoding", encoding)


def test_the_limit_on_a_line():
    row = "5,9," + "a" * (source.MAX_LINE - 4)
    assert result("dose,signal,note\n1,2,a\n" + row + "\n", *NAMES)["n"] == 2
    assert "line 3 has over 4,000,000 characters" in refusal(
        "dose,signal,note\n1,2,a\n" + row + "a\n", *NAMES
    )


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


WINDOWS_PIPE = """
import builtins, io
class Pipe(io.FileIO):
    seekable = lambda self: True
    seek = tell = lambda self, *_: 0
class Reader(io.BufferedReader):
    tell = lambda self: 0
real = builtins.open
builtins.open = lambda file, *a, **k: Reader(Pipe(0, closefd=False)) if file == 0 else real(file, *a, **k)
"""


def test_a_pipe_that_claims_to_seek_is_read_whole():
    content = "".join(f"{i},{3 * i}\n" for i in range(60_000))
    found = json.loads(process("--json", input=content, before=WINDOWS_PIPE))
    assert (found["n"], found["slope"]) == (60_000, 3)


@pytest.mark.usefixtures("_blocks")
@pytest.mark.parametrize("note", ["Counts:\n12, 15, 19", "a, b, c\nd, e", "Weighed\n3,5 g, then 4,1 g, dry"])
def test_a_quoted_cell_may_hold_lines_with_numbers(note):
    assert statistics(f'note,dose,signal\n"{note}",1,2.5\nb,2,3.25\nc,4,8\n', *NAMES) == statistics(CLEAN)


@pytest.mark.usefixtures("_blocks")
@pytest.mark.parametrize(
    "content",
    [
        'id,site,dose,signal\na,Lima,1,2\nb,",2,4\nc,",3,7\nd,Oslo,4,9\n',
        'site,dose,signal\nLima,1,2\n",2,4\n",3,7\nOslo,4,9\n',
        'dose,site,signal\n1,Lima,2\n2,",4\n3,",NA\n4,Oslo,9\n',
    ],
)
def test_ditto_marks_swallow_no_row(content):
    assert re.match(r"lsq-fn: line 3: .* check its quotes", refusal(content, *NAMES))
