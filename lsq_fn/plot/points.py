"""The rows to draw. They are read once, and x and y stay exact until they have their place on the axes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from lsq_fn.columns import Rows, checked_rows, is_column
from lsq_fn.exact import Array, Floats, Formula, Observations, Ratio, exact, rounded, rounded_rows
from lsq_fn.moments import Moments, moments_of_arrays

WHAT_A_BAR_IS = "give each y's standard deviation, which is half the length of its bar"


@dataclass(frozen=True)
class DrawnPoints:
    """The rows that have no missing value, and no weight of 0.

    x and y come in chunks, because each chunk of a list may need a dtype of its own to stay exact.
    """

    chunks: Sequence[Observations[Array]]
    weights: Floats | None = None
    yerr: Floats | None = None

    def __len__(self) -> int:
        return sum(len(chunk.x) for chunk in self.chunks)

    def x_range(self) -> list[Ratio]:
        """The least and the greatest x of all rows, if there are any."""
        return _range_of(chunk.x for chunk in self.chunks)

    def y_range(self) -> list[Ratio]:
        """The least and the greatest y of all rows, if there are any."""
        return _range_of(chunk.y for chunk in self.chunks)

    def moments(self) -> Moments:
        """The sums of the points, without weights."""
        return sum(map(moments_of_arrays, self.chunks), Moments())

    def evaluate(self, formula: Formula, results: int) -> Floats:
        """A formula of x and y at every point, correctly rounded: one row for each of its results."""
        return np.hstack([rounded_rows(formula, [chunk.x, chunk.y], results) for chunk in self.chunks])


def read_points(x: object, y: object, *, weights: object = None, yerr: object = None) -> DrawnPoints:
    """Check the columns. `yerr` may also be one number, for every bar."""
    if yerr is not None and not is_column(yerr):
        bar = rounded(exact(yerr, "yerr"))
        if not bar >= 0:
            raise ValueError(f"yerr is {yerr}; {WHAT_A_BAR_IS}")
        points = read_points(x, y, weights=weights)
        return replace(points, yerr=np.full(len(points), bar))

    columns = {"x": x, "y": y}
    if weights is not None:
        columns["weights"] = weights
    if yerr is not None:
        columns["yerr"] = yerr
    chunks = []
    for rows in checked_rows(columns, "drop"):
        _require_no_negative_bar(rows)
        chunks.append(rows.weighed().without_skipped())
    return DrawnPoints(
        chunks=[Observations(rows.by_name["x"], rows.by_name["y"]) for rows in chunks],
        weights=None if weights is None else _as_floats("weights", chunks),
        yerr=None if yerr is None else _as_floats("yerr", chunks),
    )


def _require_no_negative_bar(rows: Rows) -> None:
    if "yerr" not in rows.by_name:
        return
    negative = rows.by_name["yerr"] < 0
    if rows.skipped is not None:
        negative &= ~rows.skipped
    if negative.any():
        raise ValueError(f"yerr[{rows.start + int(negative.argmax())}] is negative; {WHAT_A_BAR_IS}")


def _as_floats(name: str, chunks: Iterable[Rows]) -> Floats:
    pieces = [rounded_rows(lambda value: [value], [rows.by_name[name]], 1) for rows in chunks]
    return np.hstack(pieces).ravel()


def _range_of(pieces: Iterable[Array]) -> list[Ratio]:
    ends = [exact(end) for piece in pieces if len(piece) for end in (piece.min(), piece.max())]
    return [min(ends), max(ends)] if ends else []
