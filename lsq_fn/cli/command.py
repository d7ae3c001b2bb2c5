"""`lsq-fn`: read a table, fit a line, print it."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Iterable, Sequence
from functools import partial

from returns.pipeline import is_successful

from lsq_fn.cli.options import Options, options_of
from lsq_fn.cli.reading import Table, read_table
from lsq_fn.cli.refusal import BadInput
from lsq_fn.cli.report import account, as_json, as_text
from lsq_fn.cli.source import is_piped, opened
from lsq_fn.errors import LsqError
from lsq_fn.inference import printable, summarize


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    options = options_of(sys.argv[1:] if arguments is None else arguments)
    atexit.register(gc.freeze)  # collecting the libraries' objects at exit takes a tenth of a small run
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # the terminal may lack a name's letters
    try:
        print(_report(options), flush=True)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains on exit
        return 1
    except (BadInput, LsqError, OSError, ImportError) as error:
        named = isinstance(error, OSError) and error.filename and f"{error.filename}: {error.strerror}"
        for message in str(named or error).split("\n"):
            print(f"lsq-fn: {printable(message)}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _report(options: Options) -> str:
    iris = options.iris or (options.file is None and not is_piped())
    read = _iris(options) if iris else _file(options)
    fitted = partial(summarize, through_origin=options.through_origin)
    fits = {key: fitted(read.groups[key]) for key in _sorted(read.groups)}
    if not any(map(is_successful, fits.values())):
        why = next((fit.failure() for fit in fits.values()), "there are no rows")
        what = "{y} on {x}".format_map(read.names) + " in any group" * bool(options.by)
        raise BadInput(". ".join([f"cannot fit {what}: {why}", *account(read)]))
    if options.plot:
        from lsq_fn.cli.picture import draw

        draw(fits[""].unwrap(), read, options.plot)
    return as_json(fits, read) if options.json else "Iris: " * iris + as_text(fits, read)


def _iris(options: Options) -> Table:
    from lsq_fn.datasets import iris_text

    try:
        named = options._replace(x=options.x or "p_length", y=options.y or "p_width")
        return read_table(lambda: iter([iris_text()]), named)
    except BadInput as error:
        raise BadInput(f"no FILE was given, so the data is Iris, where {error}") from None


def _file(options: Options) -> Table:
    file = "-" if options.file is None else options.file
    with opened(file, options.encoding) as source:
        read = os.stat(sys.stdin.fileno() if file == "-" else file)
        if options.plot and options.plot.exists() and os.path.samestat(options.plot.stat(), read):
            raise BadInput(f"--plot {options.plot} would replace the input; give the picture another name")
        return read_table(source, options)


def _sorted(keys: Iterable[str]) -> list[str]:
    """As numbers, if they all are."""
    try:
        return sorted(keys, key=lambda key: (float(key.replace(",", ".")), key))
    except ValueError:
        return sorted(keys)
