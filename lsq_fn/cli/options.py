"""The command line."""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from lsq_fn import __version__
from lsq_fn.cli.cells import pattern_of
from lsq_fn.cli.messages import quoted
from lsq_fn.cli.time_scale import SECONDS_IN

MAX_GROUPS_DRAWN = 10  # Matplotlib has ten colours by default

_EXAMPLES = """examples:
  lsq-fn --iris --plot iris.png          petal width on petal length, with a picture
  lsq-fn pairs.csv                       a file of two columns: x, then y
  lsq-fn data.csv -x dose -y signal      columns by name
  lsq-fn lab.csv -x mass -y stretch --yerr sigma --plot lab.png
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
    yerr: str | None
    by: str | None
    through_origin: bool
    per: str | None
    plot: Path | None
    json: bool
    na: list[str]
    decimal: str | None
    dates: str | None  # as a date pattern
    past_midnight: bool
    as_written: bool
    encoding: str


def options_of(arguments: Sequence[str]) -> Options:
    """Exits with status 2 if they are bad."""
    parsed = _parser().parse_args(list(_with_marks_attached(iter(arguments))))
    return Options(**vars(parsed))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="lsq-fn",
        description="Fit the least-squares line to two columns of a table.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"lsq-fn {__version__}")
    data = parser.add_mutually_exclusive_group()
    data.add_argument("file", nargs="?", metavar="FILE", help="a text file; - or a pipe for standard input")
    data.add_argument("--iris", action="store_true", help="fit the built-in Iris data")

    fit = parser.add_argument_group("what to fit")
    fit.add_argument("-x", metavar="COLUMN", help="the column of x: numbers, dates or times")
    fit.add_argument("-y", metavar="COLUMN", help="the column of y")
    weighting = fit.add_mutually_exclusive_group()
    weighting.add_argument("--yerr", metavar="COLUMN", help="error bars: the standard deviation of each y")
    weighting.add_argument("--weights", metavar="COLUMN", help="weights, each 1 / variance")
    fit.add_argument("--by", metavar="COLUMN", help="fit one line for each value of this column")
    fit.add_argument("--through-origin", action="store_true", help="fit no intercept")
    fit.add_argument("--per", choices=SECONDS_IN, help="the unit for dates and times in x (default: day)")

    output = parser.add_argument_group("output")
    plot_help = f"draw the fit into a .png, .svg or .pdf file; with --by, up to {MAX_GROUPS_DRAWN} groups"
    output.add_argument("--plot", metavar="IMAGE", type=_image_path, help=plot_help)
    output.add_argument("--json", action="store_true", help="print one JSON object instead of the table")

    reading = parser.add_argument_group("reading the file")
    na_help = "a text or a number that marks a missing value; may be repeated"
    reading.add_argument("--na", metavar="MARK", type=str.strip, action="append", default=[], help=na_help)
    reading.add_argument("--decimal", metavar="MARK", choices=(".", ","), help="the decimal mark: . or ,")
    dates_help = "how the dates or times in x are written, such as %%d/%%m/%%Y or %%H:%%M"
    reading.add_argument("--dates", metavar="FORMAT", type=_date_pattern, help=dates_help)
    midnight_help = "in times of day, count a jump of over 12 hours as a change of day"
    reading.add_argument("--past-midnight", action="store_true", help=midnight_help)
    as_written_help = "do not stop at suspicious values or rows, such as -999 or a total"
    reading.add_argument("--as-written", action="store_true", help=as_written_help)
    reading.add_argument("--encoding", metavar="NAME", default="utf-8", help="of the file (default: utf-8)")
    return parser


def _with_marks_attached(arguments: Iterator[str]) -> Iterator[str]:
    """argparse would take a mark such as -1e30 for an option, and would drop "--" without the space."""
    for argument in arguments:
        mark = next(arguments, None) if argument == "--na" else None
        yield argument if mark is None else f"--na= {mark}"


def _image_path(name: str) -> Path:
    if Path(name).suffix.lower() not in (".png", ".svg", ".pdf"):
        raise argparse.ArgumentTypeError(f"{quoted(name)} must end in .png, .svg or .pdf")
    return Path(name)


def _date_pattern(format: str) -> str:
    try:
        return pattern_of(format)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
