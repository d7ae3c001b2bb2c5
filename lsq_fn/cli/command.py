"""`lsq-fn`: read a table, fit a line, print it."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence

import numpy as np

from lsq_fn.cli.messages import BadInput
from lsq_fn.cli.options import Options, options_of
from lsq_fn.cli.output import as_json, as_text, draw, what_was_read
from lsq_fn.cli.reading import Reading, read_table
from lsq_fn.cli.text import is_piped, opened
from lsq_fn.errors import LsqError
from lsq_fn.inference import printable

_INTERRUPTED = 130  # the status that shells give for Ctrl-C
_OBJECTS_BETWEEN_COLLECTIONS = 100_000  # more than importing SciPy makes


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    options = options_of(sys.argv[1:] if arguments is None else arguments)
    _run_the_garbage_collector_less()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # the terminal may lack a name's letters
    try:
        _run(options)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains on exit
        return 1
    except OSError as error:
        _tell(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        return 1
    except (BadInput, LsqError, ImportError) as error:
        _tell(str(error))
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    return 0


def _run_the_garbage_collector_less() -> None:
    """Most objects are the libraries' own, and searching them for cycles takes a tenth of a small run."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # which skips the last search


def _run(options: Options) -> None:
    is_iris = options.iris or (options.file is None and not is_piped())
    reading = _read_iris(options) if is_iris else _read_file(options)
    _require_a_line(reading, is_iris)
    if options.plot:
        for warning in draw(reading, options.plot):
            _tell(warning)

    print(as_json(reading) if options.json else as_text(reading, is_iris), flush=True)
    if options.plot:
        stream = sys.stderr if options.json else sys.stdout
        print(f"Wrote {printable(str(options.plot))}", file=stream, flush=True)


def _read_iris(options: Options) -> Reading:
    from lsq_fn.datasets import iris_text

    with_petals = options._replace(x=options.x or "p_length", y=options.y or "p_width")
    try:
        return read_table(lambda: iter([iris_text()]), with_petals)
    except BadInput as error:
        raise BadInput(f"no FILE was given, so the data is Iris, where {error}") from None


def _read_file(options: Options) -> Reading:
    file = "-" if options.file is None else options.file
    with opened(file, options.encoding) as source:
        status = os.stat(sys.stdin.fileno() if file == "-" else file)
        if options.plot and options.plot.exists() and os.path.samestat(options.plot.stat(), status):
            raise BadInput(f"--plot {options.plot} would replace the input; give the picture another name")
        return read_table(source, options)


def _require_a_line(reading: Reading, is_iris: bool) -> None:
    if not np.isnan(reading.fits.slope).all():
        return
    why = next((outcome.failure() for outcome in reading.fits.values()), "there are no rows")
    where = "" if reading.by_name is None else " in any group"
    summary = f"cannot fit {reading.names.y} on {reading.names.x}{where}: {why}"
    raise BadInput(". ".join([summary, *what_was_read(reading, is_iris)]))


def _tell(messages: str) -> None:
    for message in messages.split("\n"):
        print(f"lsq-fn: {printable(message)}", file=sys.stderr)
