"""Reading a column that has one value for each key, such as the x of a forecast for every group."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TypeVar

import numpy as np

from lsq_fn.columns.arranging.arranged import Arranged
from lsq_fn.columns.arranging.grids import Grid
from lsq_fn.columns.arranging.key_forms import comparable
from lsq_fn.columns.arranging.keys import GridKeys, RowKeys
from lsq_fn.columns.reading import (
    Rows,
    as_grid,
    axis_names,
    check_rows,
    computed_if_lazy,
    flat_column,
    labels_along,
    read_numbers,
)
from lsq_fn.errors import IndexMismatch, LengthMismatch

K = TypeVar("K")

_ONE_FOR_EACH_KEY = "give one number, or one value for each key"


def values_for_keys(name: str, column: object, arranged: Arranged[K]) -> Rows:
    """One flat column, in the order of the keys, with its missing values marked as skipped.

    For a grid, the input has the shape of the keys. If it has labels, they must be the keys, in order.
    """
    column = computed_if_lazy(name, column)
    one_too_many = len(arranged.keys) + 1  # an iterator may be endless
    if isinstance(column, Iterator):
        column = list(islice(column, one_too_many))
    if isinstance(arranged, Grid):
        return _for_grid(name, column, arranged)

    flat = flat_column(name, column)
    if isinstance(flat, Iterator):  # as for a range or a deque
        flat = list(islice(flat, one_too_many))
    if len(flat) != len(arranged.keys):
        comparison = "more" if len(flat) > len(arranged.keys) else "fewer"
        raise LengthMismatch(
            f"{name} has {comparison} values than there are keys ({len(arranged.keys)}); {_ONE_FOR_EACH_KEY}"
        )
    _require_keys_as_labels(name, column, 0, arranged.keys)
    return check_rows({name: read_numbers(name, flat)}, "drop")


def _for_grid(name: str, source: object, arranged: Grid) -> Rows:
    grid = as_grid(name, source)
    if grid.shape != arranged.shape:
        raise LengthMismatch(
            f"{name} has shape {grid.shape}, and the keys have shape {arranged.shape}; {_ONE_FOR_EACH_KEY}"
        )
    own_names, names = axis_names(source), arranged.other_axis_names
    for own_name, expected in zip(own_names, names, strict=False):  # either may have no names
        if own_name != expected and own_name in names:
            raise IndexMismatch(f"{name} has the axes {own_names}, and the keys have {names}; transpose it")
    for axis, length in enumerate(grid.shape):
        _require_keys_as_labels(name, source, axis, RowKeys(length))

    position_in_grid = GridKeys(grid.shape).written
    numbers = read_numbers(name, grid, 0, position_in_grid)
    return check_rows({name: numbers}, "drop", 0, position_in_grid)


def _require_keys_as_labels(name: str, source: object, axis: int, keys: Sequence[object]) -> None:
    labels = labels_along(axis, source)
    if labels is None:
        return
    if isinstance(keys, RowKeys) and labels.nlevels == 1:
        labels = labels.get_level_values(0)  # a grid's keys (0,), (1,), ... make a MultiIndex of one level
        if labels.dtype.kind in "iu" and np.array_equal(labels, np.arange(len(keys))):
            return  # a short cut, since there may be millions
    for position, (label, key) in enumerate(zip(labels, keys, strict=True)):
        if comparable(label) != comparable(key):
            raise IndexMismatch(
                f"the labels of {name} are not the keys: at position {position} the label is {label!r}, and "
                f"the key is {key!r}; {_how_to_pair(name, keys)}"
            )


def _how_to_pair(name: str, keys: Sequence[object]) -> str:
    by_position = f"pair by position with {name}.values"
    if isinstance(keys, RowKeys):
        return f"these keys are positions, so {by_position}"
    return f"put {name} in the order of the keys, or {by_position}"
