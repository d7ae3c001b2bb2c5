"""What groups, windows and grids have in common: columns, and a selection of their rows for each key."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from lsq_fn.columns.numbers import numbers_in
from lsq_fn.columns.rows import Chunk, Missing, Rows, checked, require_policy
from lsq_fn.exact import Array, Selections

K = TypeVar("K")


class Arranged(NamedTuple, Generic[K]):
    """The rows of each key, copied; and the shape of an array with an entry for each."""

    keys: Sequence[K]
    shape: tuple[int, ...]
    selections: Selections


def named(**columns: object) -> dict[str, object]:
    """The columns, without the optional ones that were not given."""
    return {name: c for name, c in columns.items() if c is not None or name not in ("weights", "along")}


def numbers_of(sources: Mapping[str, Any]) -> Chunk:
    """Whichever of x, y and the weights are there, each read in one piece."""
    return {name: numbers_in(name, sources[name], 0) for name in ("x", "y", "weights") if name in sources}


def counted(chunk: Chunk, missing: Missing) -> Rows:
    """Checked rows, where a weight of 0 makes a gap too. Any weights come last."""
    require_policy(missing)
    rows = checked(chunk, 0, missing)
    return rows.weighed() if "weights" in chunk else rows


def blanked(rows: Rows) -> list[Array]:
    """The columns themselves if there is no gap, and else copies with 0 in each."""
    if rows.skipped is None:
        return rows.columns
    return [np.where(rows.skipped, np.zeros((), column.dtype), column) for column in rows.columns]
