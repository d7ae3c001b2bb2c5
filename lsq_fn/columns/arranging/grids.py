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
    shared = read_observations(pair_in_memory({name: columns[name] for name in columns if name != "y"}))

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
    for name in axis_names(x)[:1]:
        if name in names and name != names[axis]:
            raise IndexMismatch(
                f"x runs along {name!r}, and y's axis {axis} is {names[axis]!r}; "
                f"pass axis={names.index(name)}"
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

    def in_every_series(mask: Mask | None) -> Mask | None:
        return None if mask is None else mask.repeat(len(keys))

    y = read_numbers("y", np.moveaxis(grid, axis, 0), 0, position_in_grid)

    # A missing value is no fault where its row is masked: so each side has to know the other's masks.
    shared_masked = None
    for column in shared.values():
        shared_masked = either(shared_masked, column.masked)
    masked_in_all_series = None if y.masked is None else np.asarray(y.masked.reshape(table_shape).all(axis=1))
    x = shared["x"]._replace(masked=either(shared_masked, masked_in_all_series))
    y = y._replace(masked=either(y.masked, in_every_series(shared_masked)))

    shared_rows = check_rows({**shared, "x": x}, missing)
    shared_rows.require_no_negative_weight()
    y_rows = check_rows({"y": y}, missing, 0, position_in_grid)
    skipped = either(y_rows.skipped, in_every_series(shared_rows.skipped))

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


def _unshared(array: Array, original: Array | np.bool_) -> Array:
    """An array that is ours to keep and to change. A grid is large, so it is not copied a second time."""
    is_ours = array.flags.writeable and not np.may_share_memory(array, original)
    return array if is_ours else array.copy()
