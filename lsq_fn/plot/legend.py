"""The legend: what it says of a fit, and how it grows when several fits share one picture."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib import rcParams
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import Patch
from returns.pipeline import is_successful

from lsq_fn.geometry import Line
from lsq_fn.inference import Fit, equation_of, summarize, written_r_squared
from lsq_fn.plot.date_axis import DateAxis
from lsq_fn.plot.marks import BAND_LEVEL, BAND_OPACITY, MANY_POINTS
from lsq_fn.plot.points import DrawnPoints

MAX_ROWS_INSIDE = 9  # rows of text: four fits and the band. A longer legend would hide the points.

# A mark on each legend text that we took from an artist's label. The next legend reads the artists again,
# and skips these texts, so that a line which was renamed or removed leaves no entry behind.
FROM_AN_ARTIST = "_from an artist"


@dataclass(frozen=True)
class Entry:
    """A line or a patch in the legend, and the text beside it."""

    handle: Artist
    text: str


def caption(ax: Axes, fit: Fit | Line, points: DrawnPoints, dates: DateAxis | None, label: str | None) -> str:
    """The text beside a new line. It says what x means, unless the entries above have just said so."""
    equation = _equation(fit, points)
    rows = [equation if label in (None, "") else f"{_as_plain_text(str(label))}: {equation}"]
    if dates is not None:
        meaning = f"x in {dates}"
        if meaning != _latest_meaning_of_x(ax):
            rows.append(meaning)
    if isinstance(fit, Fit):
        rows.append(_statistics(fit))
    return "\n".join(rows)


def band_label(ax: Axes) -> str:
    """The label for a new band. After the first it starts with `_`, which keeps it out of any legend."""
    return f"_{_band_text()}" if _count_bands(ax) else _band_text()


def update_legend(ax: Axes, *, line_rises: bool, plain_text: str | None) -> None:
    """Make the legend again, with all that it held.

    `plain_text` is the text of an entry that holds a user's label. It is kept from LaTeX, which would read
    characters such as % and _ as commands. So is each entry that the earlier legend kept from LaTeX.
    """
    title = None
    kept_from_latex = {plain_text}
    earlier = ax.get_legend()
    if earlier is not None:
        title = earlier.get_title().get_text()
        kept_from_latex |= {text.get_text() for text in earlier.get_texts() if not text.get_usetex()}

    entries = _entries(ax)
    texts = [entry.text for entry in entries]
    is_long = sum(len(text.splitlines()) for text in texts) > MAX_ROWS_INSIDE
    legend = ax.legend(
        [entry.handle for entry in entries],
        texts,
        title=title,
        fontsize="small" if is_long and rcParams["legend.fontsize"] == "medium" else None,
        **_placement(ax, is_long=is_long, line_rises=line_rises),
    )
    _, labels_of_artists = ax.get_legend_handles_labels()
    for text in legend.get_texts():
        if text.get_text() in labels_of_artists:
            text.set_label(FROM_AN_ARTIST)
        if text.get_text() in kept_from_latex:
            text.set_usetex(False)


def _equation(fit: Fit | Line, points: DrawnPoints) -> str:
    if isinstance(fit, Fit):
        return equation_of(fit.line, fit)
    # A bare line has no uncertainty to decide its digits, so it borrows that of the points' own fit.
    with_all_digits = f"{fit:-}"
    return summarize(points.moments()).map(lambda own: equation_of(fit, own)).value_or(with_all_digits)


def _latest_meaning_of_x(ax: Axes) -> str | None:
    rows = [row for line in ax.lines for row in str(line.get_label()).splitlines()]
    return next((row for row in reversed(rows) if row.startswith("x in ")), None)


def _statistics(fit: Fit) -> str:
    parts = []
    if is_successful(fit.r_squared):
        name = "uncentred R²" if fit.through_origin else "R²"
        parts.append(f"{name} = {written_r_squared(fit)}")
    parts.append(f"n = {fit.n}")
    if fit.moments.n_weighted:
        parts.append("weighted")
    return ", ".join(parts)


def _as_plain_text(label: str) -> str:
    """Escape a label, so that it shows as typed even in a legend that the user makes later."""
    if rcParams["text.parse_math"]:
        label = label.replace("$", r"\$")
    return f" {label}" if label.startswith("_") else label  # matplotlib hides a label that starts with `_`


def _band_text() -> str:
    text = f"{BAND_LEVEL:.0%} confidence band"
    return text.replace("%", r"\%") if rcParams["text.usetex"] else text


def _count_bands(ax: Axes) -> int:
    return sum(str(collection.get_label()).removeprefix("_") == _band_text() for collection in ax.collections)


def _entries(ax: Axes) -> list[Entry]:
    """What only the earlier legend had, then all that has a label, and the band last."""
    handles, texts = ax.get_legend_handles_labels()
    only_earlier = [entry for entry in _earlier_entries(ax) if entry.text not in texts]
    entries = [*only_earlier, *map(Entry, handles, texts)]
    bands = [entry for entry in entries if entry.text == _band_text()]
    others = [entry for entry in entries if entry.text != _band_text()]
    if _count_bands(ax) > 1:  # one entry stands for bands of every colour
        bands = [Entry(Patch(color="gray", alpha=BAND_OPACITY, linewidth=0), _band_text())]
    return others + bands


def _earlier_entries(ax: Axes) -> list[Entry]:
    legend = ax.get_legend()
    if legend is None:
        return []
    # matplotlib leaves None for a handle that it cannot draw, and makes no text for it.
    handles = [handle for handle in legend.legend_handles if handle is not None]
    pairs = zip(handles, legend.get_texts(), strict=True)
    return [Entry(handle, text.get_text()) for handle, text in pairs if text.get_label() != FROM_AN_ARTIST]


def _placement(ax: Axes, *, is_long: bool, line_rises: bool) -> dict[str, Any]:
    """The options that place the legend; none, to leave it to matplotlib and the user's style."""
    if rcParams["legend.loc"] != "best":
        return {}
    # Only a layout engine makes room beside the axes. Without one, a legend there would be cut off.
    if is_long and ax.figure.figure.get_layout_engine() is not None:
        return {"loc": "upper left", "bbox_to_anchor": (1, 1)}
    # Among many points the search for the best place takes seconds, and the line leaves a corner free.
    point_count = sum(np.shape(collection.get_offsets())[0] for collection in ax.collections)
    if point_count > MANY_POINTS:
        return {"loc": "upper left" if line_rises else "upper right"}
    return {}
