"""The rows to draw: read once, and kept exact until they have their place."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from returns.pipeline import is_successful

from lsq_fn.columns import checked_rows, elapsed
from lsq_fn.exact import Array, Floats, Formula, Observations, Ratio, exact, rounded_rows
from lsq_fn.inference import printable
from lsq_fn.moments import Moments, moments_of_arrays
from lsq_fn.plot.clock import Clock


@dataclass(frozen=True)
class Points:
    """Chunks of x, y and perhaps weights, without the rows that have a gap or a weight of 0."""

    chunks: list[list[Array]]

    def __len__(self) -> int:
        return sum(len(x) for x, *_ in self.chunks)

    def extremes(self, column: int) -> list[Ratio]:
        """A column's least and greatest value; nothing if there are no rows."""
        pieces = [chunk[column] for chunk in self.chunks if len(chunk[column])]
        ends = sorted(exact(end) for piece in pieces for end in (piece.min(), piece.max()))
        return ends[:1] + ends[-1:]

    def moments(self) -> Moments:
        return sum((moments_of_arrays(Observations(*chunk)) for chunk in self.chunks), Moments())

    def floats(self, formula: Formula, results: int = 1) -> Floats:
        """Each result of a formula without roots, for every row."""
        return np.hstack([rounded_rows(formula, chunk, results) for chunk in self.chunks])


def read_points(columns: Mapping[str, Any], clock: Clock | None) -> Points:
    """Check the columns; with a clock, x holds dates."""
    if clock:
        if not is_successful(x := elapsed(columns["x"], since=clock.since, per=clock.per)):
            raise x.failure()
        columns = {**columns, "x": x.unwrap()}
    chunks = checked_rows(columns, "drop")
    return Points([(rows.weighed() if "weights" in columns else rows).complete() for rows in chunks])


def name_of(column: Any) -> str:
    """What a series, or a frame of one column, calls itself; empty if nothing."""
    if type(column).__module__.startswith("dask.array"):  # its name is a hash
        return ""
    frame = len(getattr(column, "shape", ())) == 2 and hasattr(column, "columns")
    name = getattr(column, "column_names", column.columns)[0] if frame else getattr(column, "name", None)
    return "" if name is None else printable(str(name))
