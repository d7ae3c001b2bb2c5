"""Runs the command in this process, on a file with a given content."""

import io
import json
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
