"""--plot: the picture replaces its target whole, or not at all."""

import sys
import warnings
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from lsq_fn.cli.clock import UNITS, Clock
from lsq_fn.cli.decimals import Decimals, joined
from lsq_fn.cli.reading import Table
from lsq_fn.exact import Array
from lsq_fn.inference import Fit, printable
from lsq_fn.plot import plot_fit


def draw(fit: Fit, read: Table, path: Path) -> None:
    """Draw the fit among its points."""
    from matplotlib.figure import Figure  # after lsq_fn.plot, which says how to install it

    x, y = (joined(column) for column in zip(*read.points, strict=True))
    ax = Figure(layout="constrained").add_subplot()
    x_label, y_label = (printable(read.names[role]) for role in "xy")
    plot = partial(plot_fit, fit, y=_numbers(y), ax=ax, y_label=y_label)
    with warnings.catch_warnings(record=True) as caught:  # such as letters that the font lacks
        if clock := read.clock:
            zone = "" if clock.zone is None else f" ({clock.start.tzname()})"
            since, per = clock.start.replace(tzinfo=None), timedelta(seconds=UNITS[clock.per])
            plot(_times(x, clock), since=since, per=per, x_label=x_label + zone)
        else:
            plot(_numbers(x), x_label=x_label)
        _replace(path, partial(ax.figure.figure.savefig, format=path.suffix[1:].lower(), dpi=150))
    for message in dict.fromkeys(str(warning.message) for warning in caught):
        print(f"lsq-fn: {message}", file=sys.stderr)


def _replace(path: Path, write: Callable[[Path], None]) -> None:
    target = path.resolve()
    try:
        with TemporaryDirectory(dir=target.parent) as folder:
            write(draft := Path(folder, target.name))
            draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


def _numbers(column: Decimals) -> Array:
    """Floats, unless the numbers lie too close together or too far out for them."""
    floats = column.floats
    if abs(floats).max() < 1e300 and np.ptp(floats) >= 1e-9 * abs(floats).max():
        return floats
    return np.array([column.exact(row) for row in range(len(floats))], object)


def _times(seconds: Decimals, clock: Clock) -> Array:
    """As the clock of the earliest time's zone shows them: in nanoseconds, if they span so little."""
    if np.ptp(seconds.floats) < 1:
        ticks = [(seconds.exact(row) - clock.since) * 10**9 for row in range(len(seconds.floats))]
        return np.datetime64(clock.start.replace(tzinfo=None)) + np.array(list(map(int, ticks)), "m8[ns]")
    return ((seconds.floats + (clock.zone or 0)) * 1e6).round().astype("datetime64[us]")
