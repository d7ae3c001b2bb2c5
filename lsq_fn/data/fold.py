"""From points or columns to `Moments`: Haskell's `foldMap`, a batch at a time."""

from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from itertools import islice
from operator import add
from typing import TypeAlias

from returns.maybe import Maybe, Nothing, Some
from returns.result import Failure, Result, Success

from lsq_fn.data.column import Array, Column, Numbers
from lsq_fn.data.definition import moments_by_definition
from lsq_fn.data.kernel import BLOCK, MIN_SLICED, THREADED_BLOCK, moments_of_arrays
from lsq_fn.data.moments import Moments
from lsq_fn.data.rows import (
    CHUNK,
    Chunk,
    Missing,
    chunk_at,
    chunks,
    complete_rows,
    ready_arrays,
    require_policy,
    side_by_side,
)
from lsq_fn.data.sample import Sample
from lsq_fn.data.threads import map_in_threads, thread_count
from lsq_fn.ground.errors import LsqError, MissingValue, NotFinite
from lsq_fn.ground.geometry import Point, iterate, not_a_point

Data: TypeAlias = Iterable[Point] | Moments

BATCH = 2**12
MIN_THREADED_CHUNKS = 24  # below three million points, threads cost what they gain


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
    if isinstance(data, (list, tuple)) and len(data) <= BATCH:
        return _of_points(data)
    points = iterate(data)
    batches = iter(lambda: list(islice(points, BATCH)), [])
    return sum(map(_of_points, batches), Moments())


def _of_points(points: Sequence[Point]) -> Moments:
    if points and not isinstance(points[0], Point):
        raise not_a_point(points[0])
    try:  # asking each for its type would slow a list of points by a tenth
        xs, ys = [point.x for point in points], [point.y for point in points]
    except AttributeError:
        raise not_a_point(next(point for point in points if not isinstance(point, Point))) from None
    if len(points) < MIN_SLICED:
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


def moments_of_column(column: Column) -> Maybe[Moments]:
    """The moments of a column as both x and y; `Nothing` if a value is missing or infinite."""
    total = Moments()
    for chunk in chunks(side_by_side({"column": column})):
        both = chunk._replace(columns=chunk.columns | {"again": chunk.columns["column"]})
        try:  # not around the reading: what the caller's iterator raises is no gap
            total += _of_chunk(both, "fail")
        except (MissingValue, NotFinite):
            return Nothing
    return Some(total)


def fold_columns(columns: Mapping[str, object], missing: Missing) -> Moments:
    """The moments of x, y and perhaps weights. Raises `LsqError`."""
    if arrays := ready_arrays(columns):
        if moments := _unless_gaps(arrays):
            return moments
        chunk = Chunk(0, len(arrays[0]), dict(zip(columns, map(Numbers, arrays), strict=True)))
        return moments_of_arrays(complete_rows(chunk, missing))
    sources = side_by_side(columns)
    # Lists hold the GIL while they are converted, and iterators may belong to their thread.
    if all(hasattr(source, "__array__") for source in sources.values()):
        starts = range(0, max(map(len, sources.values())), CHUNK)
        if len(starts) >= MIN_THREADED_CHUNKS and thread_count() > 1:
            parts = map_in_threads(
                lambda at: _of_chunk(chunk_at(sources, at), missing, THREADED_BLOCK), starts
            )
            return reduce(add, parts)
    return reduce(add, (_of_chunk(chunk, missing) for chunk in chunks(sources)))


def _of_chunk(chunk: Chunk, missing: Missing, block_size: int = BLOCK) -> Moments:
    arrays = [values for values, nulls, masked in chunk.columns.values() if nulls is None and masked is None]
    if len(arrays) == len(chunk.columns) and (moments := _unless_gaps(arrays, block_size)):
        return moments
    return moments_of_arrays(complete_rows(chunk, missing), block_size)


def _unless_gaps(arrays: list[Array], block_size: int = BLOCK) -> Moments | None:
    """Try the kernel first: it notices NaN and infinity at no cost, which saves a pass over the data."""
    if len(arrays) == 3 and not (len(arrays[2]) and arrays[2].item(arrays[2].argmin()) > 0):
        return None
    try:
        return moments_of_arrays(arrays, block_size)
    except NotFinite:
        return None
