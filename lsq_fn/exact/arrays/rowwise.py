"""One formula on every row of some columns, each result with the bits that its row alone would get."""

from collections.abc import Callable, Sequence
from functools import cache, reduce
from operator import or_
from typing import Any, TypeAlias

import numpy as np

from lsq_fn.exact.arrays.bounded import Bounded, bounded
from lsq_fn.exact.arrays.machine import Array, Floats
from lsq_fn.exact.arrays.nearest import nearest
from lsq_fn.exact.arrays.quotient import quotient
from lsq_fn.exact.scalars import EitherSide, Results, StandardNumber, exact, roundable, rounded

Formula: TypeAlias = Callable[..., Results[Any]]  # generic in its kind of number

BLOCK = 2**13  # rows whose temporaries fit a core's cache
MODERATE = 1e100  # its square, and the error of that, are well within the float range
MIN_BOUNDED, MIN_COLUMN = 3, 12  # fewer rows are quicker one at a time


def rounded_rows(formula: Formula, columns: Sequence[Array], results: int) -> Floats:
    """A formula's results on finite columns, one row of the array for each.

    Bounds decide nearly every entry. Exact columns take the zeros, ties and extremes; and ratios the rest.
    """

    @cache  # what is in doubt tends to repeat
    def of_row(*row: StandardNumber) -> list[float]:
        return list(map(rounded, roundable(formula(*map(exact, row)))))

    floats = np.empty((results, len(columns[0])))
    machine = not any(column.dtype.hasobject for column in columns)
    for start in range(0, floats.shape[1], BLOCK):
        block, out = [column[start : start + BLOCK] for column in columns], floats[:, start : start + BLOCK]
        size = len(block[0])
        doubtful = _by_bounds(formula, block, out) if machine and size >= MIN_BOUNDED else np.arange(size)
        rest = block if len(doubtful) == size else [column[doubtful] for column in block]
        found = formula(*map(quotient, rest)) if machine and len(doubtful) >= MIN_COLUMN else None
        if found is not None and not isinstance(found, EitherSide):
            for row, result in zip(out, found, strict=True):
                row[doubtful] = nearest(result)
        elif len(doubtful):
            out[:, doubtful] = np.transpose(list(map(of_row, *(column.tolist() for column in rest))))
            of_row.cache_clear()
    return floats


def _by_bounds(formula: Formula, columns: Sequence[Array], out: Floats) -> Array:
    """Fill in what the bounds decide, and return the positions of the other rows."""
    try:
        with np.errstate(over="raise", under="raise", divide="ignore", invalid="ignore"):
            ends = [result.ends() for result in _numbers(formula(*map(bounded, columns)))]
    except FloatingPointError:
        return _without_extremes(formula, columns, out)
    for row, (one, _) in zip(out, ends, strict=True):
        np.add(one, 0.0, row)  # never -0.0
    return np.flatnonzero(reduce(or_, (one != other for one, other in ends)))


def _numbers(results: Results[Bounded]) -> Sequence[Bounded]:
    if not isinstance(results, EitherSide):
        return results
    half_width = results.multiple * results.square.root()
    return results.middle - half_width, results.middle + half_width


def _without_extremes(formula: Formula, columns: Sequence[Array], out: Floats) -> Array:
    """The same for just the rows of moderate size, so that one extreme number slows no others."""
    sizes = abs(np.array(columns, np.float64))
    doubtful = ((sizes > MODERATE) | (sizes < 1 / MODERATE) & (sizes != 0)).any(axis=0)
    if not 0 < len(rows := np.flatnonzero(~doubtful)) < len(doubtful):
        return np.arange(len(doubtful))
    part = np.empty((len(out), len(rows)))
    doubtful[rows[_by_bounds(formula, [column[rows] for column in columns], part)]] = True
    out[:, rows] = part
    return np.flatnonzero(doubtful)
