"""The command line."""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from lsq_fn import __version__
from lsq_fn.cli.clock import UNITS
from lsq_fn.cli.dates import form_of
from lsq_fn.cli.lexicon import Lexicon
from lsq_fn.cli.refusal import quoted

_EXAMPLES = """examples:
  lsq-fn --iris --plot iris.png          petal width on petal length, with a picture
  lsq-fn pairs.csv                       a file of two columns: x, then y
  lsq-fn data.csv -x dose -y signal      columns by name
  lsq-fn co2.txt -x date -y ppm --na -999.99 --per year
  cat data.csv | lsq-fn -x dose -y signal --by batch --json
"""


class Options(NamedTuple):
    """What the user asked for."""

    file: str | None
    iris: bool
    x: str | None
    y: str | None
    weights: str | None
    by: str | None
    through_origin: bool
    per: str | None
    plot: Path | None
    json: bool
    na: list[str]
    decimal: str | None
    dates: str | None
    as_written: bool
    encoding: str

    @property
    def lexicon(self) -> Lexicon:
        """What they say of cells."""
        return Lexicon(tuple(self.na), self.decimal, self.dates)


def options_of(arguments: Sequence[str]) -> Options:
    """Exits with status 2 if they are bad."""
    parser = argparse.ArgumentParser(
        prog="lsq-fn",
        description="Fit the least-squares line to two columns of a table.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_mutually_exclusive_group().add_argument
    add("file", nargs="?", metavar="FILE", help="a text file, or - for standard input (default: a pipe)")
    add("--iris", action="store_true", help="fit the Iris data")
    add = parser.add_argument
    add("-x", metavar="COLUMN", help="the column of x: numbers or dates")
    add("-y", metavar="COLUMN", help="the column of y")
    add("--weights", metavar="COLUMN", help="a column of weights, each 1 / variance")
    add("--through-origin", action="store_true", help="fit no intercept")
    add("--per", choices=UNITS, help="the unit of time, where x holds dates (default: day)")
    add("--json", action="store_true", help="print one JSON object instead of the table")
    add("--version", action="version", version=f"lsq-fn {__version__}")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--by", metavar="COLUMN", help="fit one line for each value of this column")
    add("--plot", metavar="IMAGE", type=_image_path, help="draw the fit into a .png, .svg or .pdf file")
    add = parser.add_argument_group("reading the file").add_argument
    add("--na", metavar="MARK", type=str.strip, action="append", default=[], help="a gap's text or number")
    add("--decimal", metavar="MARK", choices=(".", ","), help="the decimal mark: . or ,")
    add("--dates", metavar="FORMAT", type=_date_form, help="how x's dates are written, such as %%d/%%m/%%Y")
    add("--as-written", action="store_true", help="raise no doubts about values or rows")
    add("--encoding", metavar="NAME", default="utf-8", help="the file's encoding (default: utf-8)")
    return Options(**vars(parser.parse_args(list(_with_marks_attached(iter(arguments))))))


def _with_marks_attached(arguments: Iterator[str]) -> Iterator[str]:
    """argparse would take a mark such as -1e30 or -9,99 for an option."""
    for argument in arguments:
        mark = next(arguments, None) if argument == "--na" else None
        yield argument if mark is None else f"--na= {mark}"


def _image_path(name: str) -> Path:
    if Path(name).suffix.lower() not in (".png", ".svg", ".pdf"):
        raise argparse.ArgumentTypeError(f"{quoted(name)} must end in .png, .svg or .pdf")
    return Path(name)


def _date_form(format: str) -> str:
    try:
        return form_of(format)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
