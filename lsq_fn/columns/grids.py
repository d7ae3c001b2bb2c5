"""The series along one axis of a grid."""

import re
from operator import index
from typing import Any

import numpy as np

from lsq_fn.columns.arranged import Arranged, blanked, counted, named, numbers_of
from lsq_fn.columns.column import Column, entries, flat, is_column, spread_out
from lsq_fn.columns.foreign import computed, opened
from lsq_fn.columns.frames import columns_of, library_of
from lsq_fn.columns.keys import Cells
from lsq_fn.columns.labels import dimensions, require_same_labels
from lsq_fn.columns.numbers import Numbers, numbers_in
from lsq_fn.columns.rows import Chunk, Missing, Rows, held_whole
from lsq_fn.errors import BadShape, IndexMismatch, LengthMismatch, LsqError
from lsq_fn.exact import Array, Observations, Series
from lsq_fn.plumbing import attempt


def by_axis(
    x: Column, y: Any, axis: int, weights: Column | None, missing: Missing
) -> Arranged[tuple[int, ...]]:
    """One entry for each position in y's other axes. A gap in a series is one in its x and weights too."""
    columns = {name: computed(name, c) for name, c in named(x=x, y=y, weights=weights).items()}
    axis, grid = index(axis), _grid("y", columns["y"])
    if not -grid.ndim <= axis < grid.ndim:
        raise BadShape(
            f"y has shape {grid.shape}, so it has no axis {axis}; choose one from 0 to {grid.ndim - 1}"
        )
    axis %= grid.ndim
    shared = numbers_of(held_whole({name: c for name, c in columns.items() if name != "y"}))
    series = np.moveaxis(grid, axis, 0)
    cells, length = Cells(series.shape[1:]), len(series)
    if (size := len(shared["x"].values)) != length:
        raise LengthMismatch(
            f"x has {size} values, and y, of shape {grid.shape}, has {length} along axis {axis}; "
            "choose the axis that x runs along, or give them one length"
        )
    for own in dimensions(x)[:1]:
        if own in (axes := dimensions(y)) and own != axes[axis]:
            raise IndexMismatch(
                f"x runs along {own!r}, and y's axis {axis} is {axes[axis]!r}; pass axis={axes.index(own)}"
            )
    require_same_labels(columns, axis)

    def in_full(found: re.Match[str]) -> str:
        row, cell = divmod(int(found[2]), len(cells))
        position = [*cells[cell][:axis], row, *cells[cell][axis:]] if found[1] == "y" else [row]
        return f"{found[1]}{position}"

    try:
        of_y = {"y": numbers_in("y", series.flatten(), 0)}
        complete = _complete(shared) and _complete(of_y)  # then all of the series can share one x
        beside = {name: _repeated(numbers, 1 if complete else len(cells)) for name, numbers in shared.items()}
        chunk = {"x": beside.pop("x"), **of_y, **beside}
        rows = Rows(0, [c.values for c in chunk.values()], None) if complete else counted(chunk, missing)
    except LsqError as error:  # it counts positions end to end
        raise type(error)(re.sub(r"^(\w+)\[(\d+)\]", in_full, str(error))) from None

    def table(column: Array) -> Array:
        width = 1 if len(column) == length else len(cells)
        return np.broadcast_to(column.reshape(length, width).T, (len(cells), length))

    gaps = None if rows.skipped is None else table(rows.skipped)
    return Arranged(cells, cells.shape, Series(Observations(*map(table, blanked(rows))), gaps))


def _complete(chunk: Chunk) -> bool:
    return attempt(counted, chunk, "fail").map(lambda rows: rows.skipped is None).value_or(False)


def _repeated(numbers: Numbers, times: int) -> Numbers:
    values, *masks = numbers
    return Numbers(values.repeat(times), *(None if mask is None else mask.repeat(times) for mask in masks))


def _grid(name: str, y: Any) -> Array:
    """An array, perhaps masked, in which every item keeps its own value."""
    y = opened(name, y)
    if isinstance(y, np.ndarray) and y.ndim:
        return y
    if _is_one_array(y):
        return y.to_numpy()  # type: ignore[no-any-return]
    if (columns := columns_of(y)) is not None:
        return _stacked(name, columns).T if columns else np.empty(y.shape)
    values, nulls = entries(name, flat(name, y))
    if values.dtype.hasobject and len(values) and is_column(values[0]):
        return _stacked(name, list(values))
    if nulls is not None and values.dtype.kind != "f":
        values = np.fromiter(values, object)
    return spread_out(values, nulls, None)


def _is_one_array(frame: Any) -> bool:
    """Whether this is a pandas frame of one NumPy type: taking thousands of columns apart is slow."""
    kinds = set(frame.dtypes) if library_of(frame) == "pandas" and getattr(frame, "ndim", 0) == 2 else set()
    return len(kinds) == 1 and isinstance(kinds.pop(), np.dtype)


def _stacked(name: str, parts: list[Any]) -> Array:
    grids = [_grid(f"{name}[{position}]", part) for position, part in enumerate(parts)]
    for position, grid in enumerate(grids):
        if grid.shape != grids[0].shape:
            raise BadShape(
                f"{name}[{position}] has shape {grid.shape}, and {name}[0] has {grids[0].shape}; "
                "give them one shape, with None for each gap"
            )
    require_same_labels({f"{name}[{position}]": part for position, part in enumerate(parts)})
    if len({grid.dtype for grid in grids}) > 1:  # NumPy would round some to suit the others
        grids = [np.fromiter(grid.ravel(), object).reshape(grid.shape) for grid in grids]
    return np.ma.stack(grids) if any(map(np.ma.isMaskedArray, grids)) else np.array(grids)
