"""`lsq-fn`: read a CSV file, fit a line, print it."""

import argparse
import io
import json
import os
import stat
import sys
import warnings
from collections.abc import Sequence
from itertools import compress, repeat
from math import isfinite
from pathlib import Path

from returns.pipeline import is_successful

from lsq_fn import __version__
from lsq_fn.datasets import iris_text
from lsq_fn.errors import LsqError
from lsq_fn.inference import Fit, fit, table
from lsq_fn.shell.cells import BadInput, quoted
from lsq_fn.shell.reading import Table, read_table

EXAMPLES = """examples:
  lsq-fn                                 petal width on petal length, from the Iris data
  lsq-fn --plot iris.png                 the same, with a picture
  lsq-fn pairs.csv                       a file of two columns: x, then y
  lsq-fn data.csv -x dose -y signal      columns by name
  cat data.csv | lsq-fn - -x dose -y signal --weights w --json
"""


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="lsq-fn",
        description="Fit the least-squares line to two columns of a CSV file.",
        epilog=EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("file", nargs="?", metavar="FILE", help="a CSV file, or - for standard input (default: Iris)")
    add("-x", metavar="COLUMN", help="the column of x: numbers, or ISO dates")
    add("-y", metavar="COLUMN", help="the column of y")
    add("--weights", metavar="COLUMN", help="a column of weights, each 1 / variance")
    add("--through-origin", action="store_true", help="fit no intercept")
    add("--plot", metavar="IMAGE", type=_image_path, help="draw the fit into a .png, .svg or .pdf file")
    add("--json", action="store_true", help="print one JSON object instead of the table")
    add("--encoding", metavar="NAME", default="utf-8", help="the file's encoding (default: utf-8)")
    add("--version", action="version", version=f"lsq-fn {__version__}")
    return parser


def _image_path(name: str) -> Path:
    if Path(name).suffix.lower() not in (".png", ".svg", ".pdf"):
        raise argparse.ArgumentTypeError(f"{quoted(name)} must end in .png, .svg or .pdf")
    return Path(name)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    options = _parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # the terminal may lack a name's letters
    try:
        print(_report(options), flush=True)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains on exit
        return 1
    except (BadInput, LsqError, OSError) as error:
        cause = (
            f"{error.filename}: {error.strerror}" if isinstance(error, OSError) and error.filename else error
        )
        print(f"lsq-fn: {cause}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _report(options: argparse.Namespace) -> str:
    data = _iris(options) if options.file is None else _file(options)
    columns = data.columns
    outcome = fit(
        columns["x"], columns["y"], weights=columns.get("weights"), through_origin=options.through_origin
    )
    x_name = _printable(data.names["x"] + (f" ({data.x_unit})" if data.x_unit else ""))
    y_name = _printable(data.names["y"])
    dropped = f"{data.dropped} row{'s' * (data.dropped != 1)} with missing values dropped"
    if not is_successful(outcome):
        raise BadInput(
            f"cannot fit {y_name} on {x_name}: {outcome.failure()}" + f" ({dropped})" * bool(data.dropped)
        )
    if options.plot:
        _draw(outcome.unwrap(), data, x_name, y_name, options.plot)
    if options.json:
        return _as_json(outcome.unwrap(), data)
    heading = f"{'Iris: ' * (options.file is None)}{y_name} (y) on {x_name} (x)"
    if "weights" in data.names:
        heading += f", weighted by {_printable(data.names['weights'])}"
    body = table(outcome.unwrap(), _printable(data.names["x"]))
    return "\n".join([heading, body, *[dropped] * bool(data.dropped)])


def _iris(options: argparse.Namespace) -> Table:
    if os.path.exists("/dev/stdin") and stat.S_ISFIFO(os.stat("/dev/stdin").st_mode):
        print("lsq-fn: with no FILE the data is Iris; give - to read standard input", file=sys.stderr)
    try:
        return read_table(iris_text(), options.x or "p_length", options.y or "p_width", options.weights)
    except BadInput as error:
        raise BadInput(f"no FILE was given, so the data is Iris, where {error}") from None


def _file(options: argparse.Namespace) -> Table:
    return read_table(_text(options.file, options.encoding), options.x, options.y, options.weights)


def _text(file: str, encoding: str) -> str:
    if file == "-" and sys.stdin is None:
        raise BadInput("standard input is closed; give a FILE")
    content = sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
    try:
        return content.decode(encoding).removeprefix("\N{BYTE ORDER MARK}")
    except LookupError:
        raise BadInput(f"unknown encoding {quoted(encoding)}; try utf-8, cp1252 or utf-16") from None
    except UnicodeError:
        raise BadInput(
            f"the file is not {encoding} text; save it as CSV in UTF-8, "
            "or name its encoding, as in --encoding cp1252 or --encoding utf-16"
        ) from None


def _printable(name: str) -> str:
    """A name with its control characters spelt out, so that it cannot command a terminal."""
    return "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in name)


def _as_json(result: Fit, data: Table) -> str:
    numbers = {
        k: None if isinstance(v, float) and not isfinite(v) else v for k, v in result.to_dict().items()
    }
    unit = {"x_unit": data.x_unit} if data.x_unit else {}
    return json.dumps({**numbers, "dropped": data.dropped, **unit}, allow_nan=False)


def _draw(result: Fit, data: Table, x_name: str, y_name: str, path: Path) -> None:
    try:
        from lsq_fn.plot import plot_fit
    except ImportError as error:
        raise BadInput(str(error)) from None
    image = io.BytesIO()  # so that a failure leaves an earlier picture whole
    weights = data.columns.get("weights") or repeat(1)
    x, y = (list(compress(data.columns[role], weights)) for role in "xy")  # only the points that count
    with warnings.catch_warnings(record=True) as caught:  # such as letters that the font lacks
        ax = plot_fit(result, x, y, x_label=x_name, y_label=y_name)
        ax.figure.figure.savefig(image, format=path.suffix[1:].lower(), dpi=150)
    for message in dict.fromkeys(str(warning.message) for warning in caught):
        print(f"lsq-fn: {message}", file=sys.stderr)
    path.write_bytes(image.getvalue())
