"""The three ways to make `Fits`: by group, by window and along an axis."""

from collections.abc import Hashable, Iterable, Sequence
from datetime import timedelta
from typing import Any, TypeVar, overload

import numpy as np
from returns.result import Result

from lsq_fn.columns import ArrayLike, Column, Missing, Time, by_axis, by_key, by_window, rows_in
from lsq_fn.errors import LsqError
from lsq_fn.exact import Number
from lsq_fn.inference.many.batch import Batch
from lsq_fn.inference.many.fits import Fits
from lsq_fn.plumbing import attempt, count_of

K = TypeVar("K", bound=Hashable)


@overload
def fit_by(
    keys: ArrayLike,
    x: Column,
    y: Column,
    *,
    weights: Column | None = None,
    missing: Missing = "fail",
    through_origin: bool = False,
) -> Result[Fits[Hashable], LsqError]: ...
@overload
def fit_by(
    keys: Iterable[K | None],
    x: Column,
    y: Column,
    *,
    weights: Column | None = None,
    missing: Missing = "fail",
    through_origin: bool = False,
) -> Result[Fits[K], LsqError]: ...
def fit_by(
    keys: Iterable[Hashable] | ArrayLike,
    x: Column,
    y: Column,
    *,
    weights: Column | None = None,
    missing: Missing = "fail",
    through_origin: bool = False,
) -> Result[Fits[Any], LsqError]:
    """One fit for the rows of each key, sorted by key. Keys may be numbers, text, dates or tuples.

    >>> fit_by(["b", "a", "b", "a"], [1, 1, 2, 3], [2, 5, 4, 11]).unwrap().slope
    array([3., 2.])
    """
    groups = attempt(by_key, keys, x, y, weights, missing)
    return groups.map(lambda arranged: Fits(Batch(arranged, bool(through_origin))))


def fit_rolling(
    window: Number | timedelta | np.timedelta64,
    x: Column,
    y: Column,
    *,
    along: Column | Iterable[Time | timedelta | np.timedelta64] | None = None,
    by: Iterable[Hashable] | ArrayLike | None = None,
    min_points: int | None = None,
    weights: Column | None = None,
    missing: Missing = "fail",
    through_origin: bool = False,
) -> Result[Fits[int], LsqError]:
    """For each row, the fit of the window that ends there: so many rows, or a span of `along`.

    A span is open at its start. `min_points` is the whole window of rows, or 2 for a span, unless given.
    With keys as `by`, a window holds only rows of its own group, and the results stay in the input's order.

    >>> fit_rolling(3, [1, 2, 3, 4], [2, 4, 6, 11]).unwrap().slope
    array([nan, nan, 2. , 3.5])
    """
    needed = _min_points(min_points, rows=rows_in(window) if along is None else None)
    windows = attempt(by_window, window, along, x, y, weights, missing, by)
    return windows.map(lambda arranged: Fits(Batch(arranged, bool(through_origin), needed)))


def fit_along(
    x: Column,
    y: ArrayLike | Sequence[object],
    *,
    axis: int | str = 0,
    weights: Column | None = None,
    missing: Missing = "fail",
    through_origin: bool = False,
) -> Result[Fits[tuple[int, ...]], LsqError]:
    """One x, and one column of weights, against each series along an axis of y.

    The axis of an xarray `DataArray` may be given by its name.

    >>> fit_along([1, 2, 3], [[1, 10], [2, 30], [3, 50]]).unwrap().slope
    array([ 1., 20.])
    """
    series = attempt(by_axis, x, y, axis, weights, missing)
    return series.map(lambda arranged: Fits(Batch(arranged, bool(through_origin))))


def _min_points(given: int | None, rows: int | None) -> int:
    """How many usable points a window needs, if it has so many rows; a span has no fixed number."""
    if given is None:
        return 2 if rows is None else rows
    count = count_of(given, "min_points")
    if rows is not None and count > rows:
        raise ValueError(f"min_points is {count}, so no window of {rows} rows can reach it; lower it")
    return count
