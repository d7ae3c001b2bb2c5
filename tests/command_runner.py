"""Runs the command on a file with a given content, and follows the advice in its messages."""

import io
import json
import re
import shlex
import subprocess
import sys
import tempfile
from contextlib import redirect_stderr, redirect_stdout
from decimal import Decimal
from pathlib import Path

import lsq_fn as lsq
from lsq_fn.cli import main

NAMES = ("-x", "dose", "-y", "signal")


def run(content, *options):
    """What it prints, or its message."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "data.csv")).write_bytes(
            content if isinstance(content, bytes) else content.encode()
        )
        with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
            status = main([str(path), *map(str, options)])
    assert (status, bool(out.getvalue()), bool(err.getvalue())) in [(0, True, False), (1, False, True)]
    return out.getvalue() or err.getvalue()


def result(content, *options):
    printed = run(content, *options, "--json")
    assert printed.startswith("{"), printed
    return json.loads(printed)


def refusal(content, *options):
    message = run(content, *options)
    assert message.startswith("lsq-fn: "), message
    return message


def statistics(content, *options):
    return dict(list(result(content, *options).items())[: len(fit_of("1 2", "1 2"))])


def fit_of(x, y, weights=None, **options):
    """The library's statistics for the decimals in some texts."""
    x, y, weights = (text and list(map(Decimal, text.split())) for text in (x, y, weights))
    return lsq.fit(x, y, weights=weights, **options).unwrap().to_dict()


def column(values, x="1 2 3 4 5 6", delimiter=";"):
    return "".join(
        f"{a}{delimiter}{b}\n" for a, b in zip(["x", *x.split()], ["y", *values.split()], strict=False)
    )


def advised(message, option):
    """Each use of the option that a message offers."""
    return [shlex.split(found) for found in re.findall(rf"{option} (?:'[^']*'|[^\s;]+)", message)]


def without_lines_named(content, message):
    named = re.search(r"\(lines ([\d, ]+)\)", message) or re.search(r"line (\d+)", message)
    gone = set(map(int, named[1].split(",")))
    return "".join(text for line, text in enumerate(content.splitlines(True), 1) if line not in gone)


def process(*arguments, before="pass", **options):
    code = f"import runpy, sys\n{before}\nrunpy.run_module('lsq_fn', run_name='__main__')"
    options = options if options.keys() & {"input", "stdin"} else options | {"stdin": subprocess.DEVNULL}
    done = subprocess.run(
        [sys.executable, "-c", code, *arguments], capture_output=True, encoding="utf-8", **options
    )
    assert "Traceback" not in done.stderr
    return done.stderr if done.returncode else done.stdout
