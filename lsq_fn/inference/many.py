"""The ways into `Fits`: by group, by window and along an axis. Each has the bits that `fit` gives."""

from collections.abc import Hashable, Iterable, Sequence
from datetime import timedelta
from typing import Any, TypeVar, overload

import numpy as np
from returns.result import Result

from lsq_fn.columns import Arranged, ArrayLike, Column, Missing, Time, by_axis, by_key, by_window, rows_in
from lsq_fn.errors import LsqError
from lsq_fn.exact import Number
from lsq_fn.inference.fits import Fits
from lsq_fn.moments import Moments, from_sums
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
    return attempt(lambda: _fits(by_key(keys, x, y, weights, missing), through_origin))


def fit_rolling(
    window: Number | timedelta | np.timedelta64,
    x: Column,
    y: Column,
    *,
    along: Column | Iterable[Time | timedelta | np.timedelta64] | None = None,
    min_points: int | None = None,
    weights: Column | None = None,
    missing: Missing = "fail",
    through_origin: bool = False,
) -> Result[Fits[int], LsqError]:
    """For each row, the fit of the window that ends there: so many rows, or a span of `along`.

    A span is open at its start. `min_points` is the whole window of rows, or 2 for a span, unless given.

    >>> fit_rolling(3, [1, 2, 3, 4], [2, 4, 6, 11]).unwrap().slope
    array([nan, nan, 2. , 3.5])
    """
    least = None if min_points is None else count_of(min_points, "min_points")
    if along is None:
        rows = rows_in(window)
        if (least := least or rows) > rows:
            raise ValueError(f"min_points is {least}, so no window of {rows} rows can reach it; lower it")
    return attempt(
        lambda: _fits(by_window(window, along, x, y, weights, missing), through_origin, least or 2)
    )


def fit_along(
    x: Column,
    y: ArrayLike | Sequence[object],
    *,
    axis: int = 0,
    weights: Column | None = None,
    missing: Missing = "fail",
    through_origin: bool = False,
) -> Result[Fits[tuple[int, ...]], LsqError]:
    """One x, and one column of weights, against each series along an axis of y.

    >>> fit_along([1, 2, 3], [[1, 10], [2, 30], [3, 50]]).unwrap().slope
    array([ 1., 20.])
    """
    return attempt(lambda: _fits(by_axis(x, y, axis, weights, missing), through_origin))


def moments_by(
    keys: Iterable[Hashable] | ArrayLike, x: Column, y: Column, weights: Column | None = None
) -> Result[dict[Any, Moments], LsqError]:
    """The sums of each group, for adding to those of other chunks."""

    def of_groups(fits: Fits[Any]) -> dict[Any, Moments]:
        moments = map(from_sums, fits.n.tolist(), fits._n_weighted.tolist(), fits._rows)
        return dict(zip(fits, moments, strict=True))

    return fit_by(keys, x, y, weights=weights).map(of_groups)


def _fits(arranged: Arranged[K], through_origin: bool, min_points: int = 0) -> Fits[K]:
    keys, shape, rows = arranged
    weights = rows.columns[2:]
    n_weighted = (
        rows.count((weights[0] != 1) & (weights[0] != 0)) if weights else np.broadcast_to(0, len(keys))
    )
    return Fits(keys, shape, rows, n_weighted, min_points, bool(through_origin))
