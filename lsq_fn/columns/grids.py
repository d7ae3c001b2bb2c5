"""The series along one axis of a grid, laid end to end."""

import re
from operator import index
from typing import Any

import numpy as np

from lsq_fn.columns.arranged import Arranged, blanked, counted, named, numbers_of
from lsq_fn.columns.column import (
    Column,
    Numbers,
    entries,
    flat,
    is_column,
    library_of,
    numbers_in,
    spread_out,
)
from lsq_fn.columns.keys import Cells
from lsq_fn.columns.labels import labels_of, require_same_labels
from lsq_fn.columns.rows import Missing, held_whole
from lsq_fn.errors import BadShape, LengthMismatch, LsqError
from lsq_fn.exact import Array


def by_axis(
    x: Column, y: Any, axis: int, weights: Column | None, missing: Missing
) -> Arranged[tuple[int, ...]]:
    """One entry for each position in y's other axes. x and the weights repeat beside each series."""
    axis, grid = index(axis), _grid("y", y)
    if not -grid.ndim <= axis < grid.ndim:
        raise BadShape(
            f"y has shape {grid.shape}, so it has no axis {axis}; choose one from 0 to {grid.ndim - 1}"
        )
    axis %= grid.ndim
    shared = numbers_of(held_whole(named(x=x, weights=weights)))
    series = np.moveaxis(grid, axis, -1)
    cells, length = Cells(series.shape[:-1]), series.shape[-1]
    if (size := len(shared["x"].values)) != length:
        raise LengthMismatch(
            f"x has {size} values, and y, of shape {grid.shape}, has {length} along axis {axis}; "
            "choose the axis that x runs along, or give them one length"
        )
    require_same_labels({"x": labels_of(x), "y": labels_of(y, axis), "weights": labels_of(weights)})

    def in_full(found: re.Match[str]) -> str:
        cell, row = divmod(int(found[2]), length)
        position = [*cells[cell][:axis], row, *cells[cell][axis:]] if found[1] == "y" else [row]
        return f"{found[1]}{position}"

    try:
        tiled = {name: _tiled(numbers, len(cells)) for name, numbers in shared.items()}
        rows = counted({"x": tiled.pop("x"), "y": numbers_in("y", series.flatten(), 0), **tiled}, missing)
    except LsqError as error:  # it counts positions end to end
        raise type(error)(re.sub(r"^(\w+)\[(\d+)\]", in_full, str(error))) from None
    borders = np.arange(len(cells) + 1) * length
    return Arranged(cells, cells.shape, blanked(rows), rows.gaps, borders[:-1], borders[1:])


def _tiled(numbers: Numbers, times: int) -> Numbers:
    values, *masks = numbers
    return Numbers(
        np.tile(values, times), *(None if mask is None else np.tile(mask, times) for mask in masks)
    )


def _grid(name: str, y: Any) -> Array:
    """An array, perhaps masked, in which every item keeps its own value."""
    library = library_of(y)
    if library and len(getattr(y, "shape", ())) == 2:
        if library == "pandas" and len(kinds := set(y.dtypes)) == 1 and isinstance(kinds.pop(), np.dtype):
            return y.to_numpy()  # type: ignore[no-any-return]
        columns = (
            [c for _, c in y.items()] if library == "pandas" else y if library == "polars" else y.columns
        )
        return _stacked(name, list(columns)).T if y.shape[1] else np.empty(y.shape)
    if not library and hasattr(y, "__array__") and getattr(y, "ndim", 1) != 0:
        return y if isinstance(y, np.ma.MaskedArray) else np.asarray(y)
    values, nulls = entries(name, flat(name, y))
    if values.dtype.hasobject and len(values) and is_column(values[0]):
        return _stacked(name, list(values))
    if nulls is not None and values.dtype.kind != "f":
        values = np.fromiter(values, object)
    return spread_out(values, nulls, None)


def _stacked(name: str, parts: list[Any]) -> Array:
    grids = [_grid(f"{name}[{position}]", part) for position, part in enumerate(parts)]
    for position, grid in enumerate(grids):
        if grid.shape != grids[0].shape:
            raise BadShape(
                f"{name}[{position}] has shape {grid.shape}, and {name}[0] has {grids[0].shape}; "
                "give them one shape, with None for each gap"
            )
    if len({grid.dtype for grid in grids}) > 1:  # NumPy would round some to suit the others
        grids = [np.fromiter(grid.ravel(), object).reshape(grid.shape) for grid in grids]
    return np.ma.stack(grids) if any(map(np.ma.isMaskedArray, grids)) else np.array(grids)
