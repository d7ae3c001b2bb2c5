"""From points or columns to `Moments`: Haskell's `foldMap`, a batch at a time."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import reduce
from itertools import islice
from operator import add
from typing import TypeAlias

from returns.result import Failure, Result, Success

from lsq_fn.data.column import Column
from lsq_fn.data.definition import moments_by_definition
from lsq_fn.data.kernel import MIN_SLICED, moments_of_arrays
from lsq_fn.data.moments import Moments
from lsq_fn.data.rows import Chunk, Missing, chunks, complete_rows, require_policy
from lsq_fn.data.sample import Sample
from lsq_fn.ground.errors import LsqError, NotFinite
from lsq_fn.ground.geometry import Point, not_a_point

Data: TypeAlias = Iterable[Point] | Moments

BATCH = 2**12


def moments_of(data: Data) -> Moments:
    """The exact sums of points, in constant memory; moments pass through.

    Haskell: `momentsOf :: Foldable t => t Point -> Moments`, which is `foldMap single`

    >>> moments_of([Point(1, 2), Point(2, 3)]).sum_xy
    Fraction(8, 1)
    """
    if isinstance(data, Moments):
        return data
    if isinstance(data, Sample):
        return fold_columns({"x": data.x, "y": data.y}, "fail")
    points = iter(data)
    batches = iter(lambda: list(islice(points, BATCH)), [])
    return reduce(add, map(_of_points, batches), _of_points(next(batches, [])))


def _of_points(points: list[Point]) -> Moments:
    for kind in set(map(type, points)):
        if not issubclass(kind, Point):
            raise not_a_point(next(point for point in points if type(point) is kind))
    xs, ys = [point.x for point in points], [point.y for point in points]
    if len(points) < 2 * MIN_SLICED:
        return moments_by_definition(xs, ys)
    return fold_columns({"x": xs, "y": ys}, "fail")


def moments_of_columns(
    x: Column, y: Column, *, weights: Column | None = None, missing: Missing = "fail"
) -> Result[Moments, LsqError]:
    """The exact sums of two columns, without copying them. Weights are 1 / variance.

    >>> moments_of_columns([1, 2], [2, 3], weights=[3, 0.5]).unwrap().sum_x
    Fraction(4, 1)
    """
    require_policy(missing)
    columns = {"x": x, "y": y} if weights is None else {"x": x, "y": y, "weights": weights}
    try:
        return Success(fold_columns(columns, missing))
    except LsqError as error:
        return Failure(error.with_traceback(None))


def fold_columns(columns: Mapping[str, object], missing: Missing) -> Moments:
    """The moments of x, y and perhaps weights; a lone column is both x and y. Raises `LsqError`."""
    return reduce(add, (_of_chunk(chunk, missing) for chunk in chunks(columns)))


def _of_chunk(chunk: Chunk, missing: Missing) -> Moments:
    columns = chunk.columns.values()
    copies = 2 if len(columns) == 1 else 1
    if len(columns) < 3 and all(column.nulls is None and column.masked is None for column in columns):
        with suppress(NotFinite):  # the kernel notices NaN at no cost, so look for gaps only then
            return moments_of_arrays([column.values for column in columns] * copies)
    return moments_of_arrays(complete_rows(chunk, missing) * copies)
