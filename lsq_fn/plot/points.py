"""The rows to draw. They are read once, and x and y stay exact until they have their place on the axes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from lsq_fn.columns import Rows, checked_rows, is_column
from lsq_fn.exact import Array, Floats, Formula, Observations, Ratio, exact, rounded, rounded_rows
from lsq_fn.moments import Moments, moments_of_arrays

WHAT_A_BAR_IS = "give each y's standard deviation, which is half the length of its bar"


@dataclass(frozen=True)
class Points:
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


def read_points(x: object, y: object) -> Points:
    """Check two columns."""
    chunks = checked_rows({"x": x, "y": y}, "drop")
    return Points([Observations(*rows.complete()) for rows in chunks])


def read_weighted_points(x: object, y: object, weights: object) -> Points:
    """Check two columns and their weights."""
    chunks = checked_rows({"x": x, "y": y, "weights": weights}, "drop")
    coordinates, checked_weights = _split_off_third_column(rows.weighed() for rows in chunks)
    return Points(coordinates, weights=checked_weights)


def read_points_with_bars(x: object, y: object, yerr: object) -> Points:
    """Check two columns and their error bars: a column, or one number for all."""
    if not is_column(yerr):
        size = rounded(exact(yerr, "yerr"))
        if not size >= 0:
            raise ValueError(f"yerr is {yerr}; {WHAT_A_BAR_IS}")
        points = read_points(x, y)
        return Points(points.chunks, yerr=np.full(len(points), size))
    chunks = checked_rows({"x": x, "y": y, "yerr": yerr}, "drop")
    coordinates, bars = _split_off_third_column(map(_require_no_negative_bar, chunks))
    return Points(coordinates, yerr=bars)


def _require_no_negative_bar(rows: Rows) -> Rows:
    _, _, yerr = rows.columns
    negative = yerr < 0
    if rows.skipped is not None:
        negative &= ~rows.skipped
    if negative.any():
        raise ValueError(f"yerr[{rows.start + int(negative.argmax())}] is negative; {WHAT_A_BAR_IS}")
    return rows


def _split_off_third_column(chunks: Iterable[Rows]) -> tuple[list[Observations[Array]], Floats]:
    """The chunks of x and y, and the third column as floats."""
    coordinates = []
    pieces: list[Floats] = []
    for rows in chunks:
        x, y, third = rows.complete()
        coordinates.append(Observations(x, y))
        pieces.extend(rounded_rows(lambda value: [value], [third], 1))
    return coordinates, np.concatenate(pieces)


def _range_of(pieces: Iterable[Array]) -> list[Ratio]:
    ends = [exact(end) for piece in pieces if len(piece) for end in (piece.min(), piece.max())]
    return [min(ends), max(ends)] if ends else []
