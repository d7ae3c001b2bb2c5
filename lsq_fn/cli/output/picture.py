"""The picture of --plot: each group's points, with its line.

Matplotlib is optional and slow to import, so the functions here import it only when they are called.
"""

import warnings
from datetime import timedelta
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from returns.pipeline import is_successful

from lsq_fn.cli.cells import Decimals
from lsq_fn.cli.group_sums import joined
from lsq_fn.cli.messages import shortened
from lsq_fn.cli.output.replacing import replace_file
from lsq_fn.cli.per_column import PerColumn
from lsq_fn.cli.reading import Reading
from lsq_fn.cli.time_scale import SECONDS_IN, TimeScale
from lsq_fn.exact import Array
from lsq_fn.inference import Fit, printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_GROUPS_IN_NARROW_FIGURE = 4  # with more, the legend moves beside the axes
_WIDE_FIGURE = (9, 4.8)  # inches
_MAX_LABEL = 30  # characters
_LARGEST_FLOAT = 1e300  # with some room for margins
_FINEST_SPREAD = 1e-9  # relative to the numbers; floats then still place each point to a part in a million


def draw(reading: Reading, path: Path) -> list[str]:
    """Write the picture. Returns Matplotlib's warnings, such as those about letters that the font lacks."""
    import_module("lsq_fn.plot")  # first, because its error says how to install Matplotlib
    from matplotlib.figure import Figure

    fits = {key: outcome.unwrap() for key, outcome in reading.fits.items() if is_successful(outcome)}
    size = _WIDE_FIGURE if len(fits) > _GROUPS_IN_NARROW_FIGURE else None
    figure = Figure(figsize=size, layout="constrained")
    ax = figure.add_subplot()
    points = joined(reading.to_draw)
    with warnings.catch_warnings(record=True) as caught:
        for key, fit in fits.items():
            own = points.at(points.groups == reading.group_numbers[key])
            label = None if reading.by_name is None else printable(shortened(key, _MAX_LABEL))
            _draw_fit(ax, reading, fit, own.columns, label)
        replace_file(path, partial(figure.savefig, format=path.suffix[1:].lower(), dpi=150))
    return list(dict.fromkeys(str(warning.message) for warning in caught))


def _draw_fit(
    ax: "Axes", reading: Reading, fit: Fit, columns: PerColumn[Decimals], label: str | None
) -> None:
    from lsq_fn.plot import plot_fit

    bars = columns.weights.floats if reading.has_error_bars and columns.weights else None
    x_name, y_name = printable(reading.names.x), printable(reading.names.y)
    plot = partial(plot_fit, fit, y=_numbers(columns.y), yerr=bars, label=label, ax=ax, y_label=y_name)
    scale = reading.time_scale
    if scale is None:
        plot(_numbers(columns.x), x_label=x_name)
    elif scale.time_without_date:  # a date axis would show a day that the file never named
        elapsed = (columns.x.floats - float(scale.origin)) / SECONDS_IN[scale.unit]
        plot(elapsed, x_label=f"{x_name} ({printable(str(scale))})")
    else:
        zone = "" if scale.utc_offset is None else f" ({scale.start.tzname()})"
        since = scale.start.replace(tzinfo=None)
        per = timedelta(seconds=SECONDS_IN[scale.unit])
        plot(_local_times(columns.x, scale), since=since, per=per, x_label=x_name + zone)


def _numbers(column: Decimals) -> Array:
    """Floats, unless the numbers lie too close together or too far out for them."""
    largest = abs(column.floats).max()
    if largest < _LARGEST_FLOAT and np.ptp(column.floats) >= _FINEST_SPREAD * largest:
        return column.floats
    return np.array([column.exact(row) for row in range(len(column.floats))], object)


def _local_times(seconds: Decimals, scale: TimeScale) -> Array:
    """In the zone of the earliest time; to the nanosecond if they are within a second of it."""
    if seconds.floats.max() - float(scale.origin) >= 1:
        microseconds: Array = (seconds.floats + (scale.utc_offset or 0)) * 1e6
        return np.asarray(microseconds.round().astype("datetime64[us]"))
    nanoseconds = [int((seconds.exact(row) - scale.origin) * 10**9) for row in range(len(seconds.floats))]
    times: Array = np.datetime64(scale.start.replace(tzinfo=None)) + np.array(nanoseconds, "timedelta64[ns]")
    return times
