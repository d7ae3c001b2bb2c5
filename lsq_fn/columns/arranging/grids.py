"""The series along one axis of a grid."""

from collections.abc import Hashable
from dataclasses import dataclass
from operator import index
from typing import SupportsIndex

import numpy as np

from lsq_fn.columns.arranging.arranged import Arranged, OwnedRows, if_given, read_observations
from lsq_fn.columns.arranging.keys import GridKeys
from lsq_fn.columns.reading import (
    Chunk,
    Column,
    Missing,
    NumericColumn,
    as_grid,
    axis_names,
    check_rows,
    computed_if_lazy,
    either,
    pair_in_memory,
    read_numbers,
    require_policy,
    require_same_labels,
    set_to_zero,
)
from lsq_fn.errors import BadShape, IndexMismatch, LengthMismatch
from lsq_fn.exact import Array, Floats, Mask, Observations, Series


@dataclass(frozen=True, eq=False)
class Grid(Arranged[tuple[int, ...]]):
    """Each series owns its rows."""

    selections: Series
    axis: int  # of y, along which the series run
    other_axis_names: tuple[Hashable, ...]  # empty unless y was from xarray

    def owned_row_count(self) -> int:
        return self.selections.observations.y.size

    def owned_rows(self, block: slice) -> OwnedRows:
        observations, skipped = self.selections.observations, self.selections.skipped
        series_count, length = observations.y[block].shape
        return OwnedRows(
            x=observations.x[block].ravel(),
            y=observations.y[block].ravel(),
            skipped=None if skipped is None else skipped[block].ravel(),
            owners=np.arange(series_count).repeat(length),
        )

    def in_input_order(self, values: Floats) -> Floats:
        length = self.selections.observations.y.shape[1]
        return np.moveaxis(values.reshape(*self.shape, length), -1, self.axis)


def by_axis(
    x: Column, y: object, axis: int | str, weights: Column | None, missing: Missing
) -> Arranged[tuple[int, ...]]:
    """One selection for each position in y's other axes. An axis of xarray's may be given by its name."""
    require_policy(missing)
    given = {"x": x, "y": y, **if_given(weights=weights)}
    columns = {name: computed_if_lazy(name, column) for name, column in given.items()}
    grid = as_grid("y", columns["y"])
    names = axis_names(y)
    axis = _position_of_axis(axis, names, grid.shape)
    x_and_weights = {name: column for name, column in columns.items() if name != "y"}
    shared = read_observations(pair_in_memory(x_and_weights))

    _require_axis_of_x(x, axis, names)
    length = len(shared["x"].values)
    if length != grid.shape[axis]:
        raise LengthMismatch(
            f"x has {length} values, and y, of shape {grid.shape}, has {grid.shape[axis]} along axis {axis}; "
            "choose the axis that x runs along, or give them one length"
        )
    require_same_labels(columns, axis)

    keys = GridKeys(grid.shape[:axis] + grid.shape[axis + 1 :])
    selections = _checked_series(shared, grid, axis, keys, missing)
    return Grid(keys, keys.shape, selections, axis, names[:axis] + names[axis + 1 :])


def _position_of_axis(axis: object, names: tuple[Hashable, ...], shape: tuple[int, ...]) -> int:
    """An axis given by its name or its position, as a position from 0."""
    if isinstance(axis, SupportsIndex):
        if not -len(shape) <= index(axis) < len(shape):
            raise BadShape(
                f"y has shape {shape}, so it has no axis {axis}; choose one from 0 to {len(shape) - 1}"
            )
        return index(axis) % len(shape)
    if not names:
        raise TypeError(f"axis is {axis!r}, but y's axes have no names; give the axis's position, from 0")
    if axis not in names:
        raise BadShape(f"y has no axis named {axis!r}; choose one of {', '.join(map(repr, names))}")
    return names.index(axis)


def _require_axis_of_x(x: object, axis: int, names: tuple[Hashable, ...]) -> None:
    """If x runs along an axis whose name y has too, that must be the chosen axis."""
    names_of_x = axis_names(x)
    if not names_of_x:
        return
    name = names_of_x[0]
    if name in names and name != names[axis]:
        raise IndexMismatch(
            f"x runs along {name!r}, and y's axis {axis} is {names[axis]!r}; pass axis={names.index(name)}"
        )


def _checked_series(shared: Chunk, grid: Array, axis: int, keys: GridKeys, missing: Missing) -> Series:
    """Check and copy the grid, and the x and weights that its series share. Those are never repeated.

    The work is done on tables that have a row for each x, and a column for each series.
    """
    table_shape = (grid.shape[axis], len(keys))

    def position_in_grid(position: int) -> str:
        row, series = divmod(position, len(keys))
        key = keys[series]
        return ", ".join(map(str, (*key[:axis], row, *key[axis:])))

    y = read_numbers("y", np.moveaxis(grid, axis, 0), 0, position_in_grid)
    x, y = _with_all_masks(shared, y, table_shape)

    shared_rows = check_rows({**shared, "x": x}, missing)
    shared_rows.require_no_negative_weight()
    y_rows = check_rows({"y": y}, missing, 0, position_in_grid)
    skipped = either(y_rows.skipped, _in_every_series(shared_rows.skipped, len(keys)))

    def shared_copy(column: Array) -> Array:
        copy = column.copy()
        set_to_zero(copy, shared_rows.skipped)
        return copy

    y_copy = _unshared(y.values, grid)
    set_to_zero(y_copy, skipped)
    weights = shared_rows.by_name.get("weights")
    observations = Observations(
        x=shared_copy(x.values),
        y=y_copy.reshape(table_shape).T,
        weights=None if weights is None else shared_copy(weights),
    )
    if skipped is None:
        return Series(observations, None)
    return Series(observations, _unshared(skipped, np.ma.getmask(grid)).reshape(table_shape).T)


def _with_all_masks(
    shared: Chunk, y: NumericColumn, table_shape: tuple[int, int]
) -> tuple[NumericColumn, NumericColumn]:
    """x and y, each masked wherever the other or the weights are. A missing value there is then no fault.

    One x serves all the series, so y masks it only where all of them are masked.
    """
    _, series_count = table_shape
    shared_masked = None
    for column in shared.values():
        shared_masked = either(shared_masked, column.masked)
    masked_in_all_series = None if y.masked is None else np.asarray(y.masked.reshape(table_shape).all(axis=1))
    x_masked = either(shared_masked, masked_in_all_series)
    y_masked = either(y.masked, _in_every_series(shared_masked, series_count))
    return shared["x"]._replace(masked=x_masked), y._replace(masked=y_masked)


def _in_every_series(mask: Mask | None, series_count: int) -> Mask | None:
    """From a mask of x to one of the whole table, flattened."""
    return None if mask is None else mask.repeat(series_count)


def _unshared(array: Array, original: Array | np.bool_) -> Array:
    """An array that is ours to keep and to change. A grid is large, so it is not copied a second time."""
    is_ours = array.flags.writeable and not np.may_share_memory(array, original)
    return array if is_ours else array.copy()
