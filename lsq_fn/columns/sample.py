"""`Sample`: two checked columns that pass for a sequence of points."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from operator import index
from typing import overload

import numpy as np
from returns.result import Result

from lsq_fn.columns.reading import CHUNK, Column, Missing, checked_rows, read_numbers
from lsq_fn.errors import LsqError
from lsq_fn.exact import Array
from lsq_fn.geometry import Point
from lsq_fn.plumbing import attempt, items_of, misplaced


@dataclass(frozen=True, slots=True, eq=False, repr=False, init=False)
class Sample(Sequence[Point]):
    """An immutable sequence of points, held as the read-only arrays `x` and `y`. See `from_columns`.

    >>> sample = from_columns([1, 2], [0.5, 4.0]).unwrap()
    >>> sample[0], sample.x
    (Point(x=1, y=0.5), array([1, 2]))
    """

    x: Array
    y: Array

    def __init__(self, *_: object, **__: object) -> None:
        raise TypeError("a Sample's columns must be checked; make one with from_columns(x, y)")

    def __len__(self) -> int:
        return len(self.x)

    @overload
    def __getitem__(self, position: int) -> Point: ...
    @overload
    def __getitem__(self, position: slice) -> "Sample": ...
    def __getitem__(self, position: int | slice) -> "Point | Sample":
        if isinstance(position, slice):
            return _read_only_sample(self.x[position], self.y[position])
        return Point(self.x.item(index(position)), self.y.item(index(position)))

    def __iter__(self) -> Iterator[Point]:
        for start in range(0, len(self), CHUNK):
            rows = slice(start, start + CHUNK)
            yield from map(Point, self.x[rows].tolist(), self.y[rows].tolist())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Sample):
            return NotImplemented
        return len(self) == len(other) and _equal(self.x, other.x) and _equal(self.y, other.y)

    def __hash__(self) -> int:
        return hash((len(self), *self[:8]))  # a few points are enough, and take constant time

    def __reduce__(self) -> tuple[object, tuple[Array, Array]]:
        return _read_only_sample, (self.x, self.y)  # unpickled arrays are writeable again

    def __repr__(self) -> str:
        return f"<Sample of {len(self)} points>"


def _equal(a: Array, b: Array) -> bool:
    # NumPy would compare an integer with a float by rounding the integer.
    return np.array_equal(a, b) if a.dtype == b.dtype else bool(a.tolist() == b.tolist())


def _read_only_sample(x: Array, y: Array) -> Sample:
    """A sample of two checked arrays that nobody else can change. It bypasses `__init__`, which refuses."""
    sample = object.__new__(Sample)
    for name, values in (("x", x), ("y", y)):
        values.flags.writeable = False
        object.__setattr__(sample, name, values.view())  # a view's flag cannot be set back
    return sample


def _concatenated(pieces: Sequence[Array]) -> Array:
    """A new array of all the pieces, with no number rounded to suit another's type."""
    if len({piece.dtype for piece in pieces}) == 1:
        return np.concatenate(pieces)
    return read_numbers("column", [value for piece in pieces for value in piece.tolist()]).values


def from_columns(x: Column, y: Column, *, missing: Missing = "fail") -> Result[Sample, LsqError]:
    """Check two columns and copy them into a `Sample`.

    Haskell: `fromColumns :: [Double] -> [Double] -> Either LsqError [Point]`

    >>> from_columns([1, 2, 3], [2, None, 6], missing="drop").map(list).unwrap()
    [Point(x=1, y=2.0), Point(x=3, y=6.0)]
    """
    return attempt(_copied, x, y, missing)


def _copied(x: Column, y: Column, missing: Missing) -> Sample:
    chunks = [rows.without_skipped().observations() for rows in checked_rows({"x": x, "y": y}, missing)]
    all_x = _concatenated([chunk.x for chunk in chunks])
    all_y = _concatenated([chunk.y for chunk in chunks])
    return _read_only_sample(all_x, all_y)


def coordinates(points: Iterable[Point]) -> tuple[Array, Array]:
    """The x and the y of points, as arrays."""
    if isinstance(points, Sample):
        return points.x, points.y
    held = points if isinstance(points, (list, tuple)) else list(items_of(points))
    # Only the first is asked for its type: asking each would slow a list of points by a tenth.
    if not held or isinstance(held[0], Point):
        with suppress(AttributeError):
            x = read_numbers("x", [point.x for point in held])
            y = read_numbers("y", [point.y for point in held])
            return x.values, y.values
    raise misplaced(Point, next(point for point in held if not isinstance(point, Point)))
