"""One formula on every row of some columns. Each result is exactly what its row alone would give.

The same formula is run on up to three kinds of number, each slower than the last, and each on only the
rows that are still undecided.

1. `Bounded`, about 100 bits with an error bound. This decides nearly every row.
2. `Quotient`, an exact column. This takes zeros, ties, extreme sizes and Python objects.
3. `Ratio`, one row at a time. This takes roots near a tie, very long numbers, and rows too few for an array.

So a tie is never guessed. The interval of a `Bounded` holds the tie, so its ends round to different floats,
and the row is passed on. `nearest.py` shows how a `Quotient` rounds it, and a `Ratio` is divided by Python,
which rounds correctly.
"""

from collections.abc import Callable, Sequence
from functools import reduce
from operator import call, or_
from typing import Any, TypeAlias

import numpy as np

from lsq_fn.exact.arrays.bounded import Bounded, bounded
from lsq_fn.exact.arrays.factor import Factor
from lsq_fn.exact.arrays.fixed import fixed
from lsq_fn.exact.arrays.gathered import Gathered
from lsq_fn.exact.arrays.interval import nearest_bounds
from lsq_fn.exact.arrays.machine import Array, Floats, Indices, Mask
from lsq_fn.exact.arrays.nearest import nearest
from lsq_fn.exact.arrays.quotient import Quotient, quotient_of_fixed
from lsq_fn.exact.scalars import EitherSide, Ratio, Results, exact, roundable, rounded

# A formula is generic in its kind of number, and takes any count of them. Python's types cannot say both.
Formula: TypeAlias = Callable[..., Results[Any]]
Column: TypeAlias = Array | Gathered

BLOCK_ROWS = 2**13  # so that a formula's temporary arrays fit a core's cache
MIN_BOUNDED_ROWS = 8  # fewer are faster one at a time
MIN_QUOTIENT_ROWS = 32  # likewise
MAX_OBJECT_LIMBS = 8  # about 60 digits. Each limb of a Python integer takes a pass over the objects.
MODERATE_SIZE = 1e100  # its square, and the error of that, are well within the float range


def rounded_rows(formula: Formula, columns: Sequence[Column], results: int) -> Floats:
    """A formula's results on finite columns, correctly rounded: entry [k, i] is result k for row i.

    >>> rounded_rows(lambda x, y: [(x + y) - x], [np.array([1e20, 1.0]), np.array([0.5, 2.0])], 1)
    array([[0.5, 2. ]])
    """
    row_count = len(columns[0])
    if 0 < row_count < MIN_BOUNDED_ROWS:
        return _by_ratios(formula, columns)

    floats = np.empty((results, row_count))
    is_undecided = np.ones(row_count, bool)
    if not any(map(_holds_objects, columns)):
        for block in _blocks(row_count):
            inputs = [_as_bounded(column[block]) for column in columns]
            is_undecided[block] = _fill_by_bounds(formula, inputs, floats[:, block])

    # The slower types have a high fixed cost, so they take the undecided rows of many blocks together.
    undecided = is_undecided.nonzero()[0]
    for block in _blocks(len(undecided)):
        rows = undecided[block]
        if len(rows) >= MIN_QUOTIENT_ROWS:
            rows = _fill_by_quotients(formula, columns, rows, floats)
        if len(rows) > 0:
            floats[:, rows] = _by_ratios(formula, _take(columns, rows))
    return floats


def _blocks(row_count: int) -> list[slice]:
    return [slice(start, start + BLOCK_ROWS) for start in range(0, row_count, BLOCK_ROWS)]


def _as_bounded(column: Column) -> Bounded:
    return column.bounded() if isinstance(column, Gathered) else bounded(column)


def _holds_objects(column: Column) -> bool:
    return isinstance(column, np.ndarray) and column.dtype.hasobject


def _take(columns: Sequence[Column], rows: Indices) -> list[Column]:
    return [column[rows] for column in columns]


def _fill_by_bounds(formula: Formula, inputs: Sequence[Bounded], out: Floats) -> Mask:
    """Fill in the rows that error bounds decide, and mark the others."""
    try:
        # The bounds do not hold through an overflow or an underflow. A NaN just leaves its row undecided.
        with np.errstate(over="raise", under="raise", divide="ignore", invalid="ignore"):
            ends = [result.rounded_ends() for result in _as_numbers(formula(*inputs))]
    except FloatingPointError:
        return _fill_moderate_rows(formula, inputs, out)
    for result, (inner_end, _) in zip(out, ends, strict=True):
        np.add(inner_end, 0.0, out=result)  # turns -0.0 into 0.0
    undecided: Mask = reduce(or_, [inner_end != outer_end for inner_end, outer_end in ends])
    return undecided


def _as_numbers(results: Results[Bounded]) -> Sequence[Bounded]:
    if not isinstance(results, EitherSide):
        return results
    half_width = results.multiple * results.square.root()
    return results.middle - half_width, results.middle + half_width


def _fill_moderate_rows(formula: Formula, inputs: Sequence[Bounded], out: Floats) -> Mask:
    """Try the bounds again without the rows of extreme size, so that one such number slows no others."""
    sizes = abs(np.array([column.high for column in inputs]))
    is_tiny = (sizes < 1 / MODERATE_SIZE) & (sizes != 0)
    is_extreme = (is_tiny | (sizes > MODERATE_SIZE)).any(axis=0)
    undecided = np.ones(len(is_extreme), bool)
    if is_extreme.any() and not is_extreme.all():
        moderate = (~is_extreme).nonzero()[0]
        floats = np.empty((len(out), len(moderate)))
        undecided[moderate] = _fill_by_bounds(formula, [column.take(moderate) for column in inputs], floats)
        out[:, moderate] = floats
    return undecided


def _fill_by_quotients(formula: Formula, columns: Sequence[Column], rows: Indices, out: Floats) -> Indices:
    """Fill in those of these rows that exact columns decide, and return the others."""
    inputs = _as_quotients(_take(columns, rows))
    if inputs is None:
        return rows
    results: Results[Quotient] = formula(*inputs)
    if isinstance(results, EitherSide):
        lower, upper, undecided = nearest_bounds(results)
        out[0, rows] = lower
        out[1, rows] = upper
        return rows.compress(np.broadcast_to(undecided, len(rows)))
    for floats, result in zip(out, results, strict=True):
        floats[rows] = nearest(result)
    return rows[:0]


def _as_quotients(columns: Sequence[Column]) -> list[Quotient] | None:
    """None if some Python objects have no short form in fixed point, as with unrelated denominators."""
    quotients = []
    taken: dict[tuple[Factor, bytes], Factor] = {}
    for column in columns:
        if isinstance(column, Gathered):
            quotients.append(column.quotient(taken))
            continue
        fixed_point = fixed(column)
        if _holds_objects(column) and fixed_point.width > MAX_OBJECT_LIMBS:
            return None
        quotients.append(quotient_of_fixed(fixed_point))
    return quotients


def _by_ratios(formula: Formula, columns: Sequence[Column]) -> Floats:
    """The results of every row. Undecided rows tend to repeat, so each distinct one is computed once."""
    # A row is known by its keys: the numbers of the plain columns, and the positions of the gathered ones.
    keys: list[list[object]] = []
    readers: list[Callable[[Any], Ratio]] = []
    for column in columns:
        if isinstance(column, Gathered):
            keys.append(column.positions.tolist())
            readers.append(column.ratios().__getitem__)
        else:
            keys.append(column.tolist())
            readers.append(exact)

    distinct_rows: dict[tuple[object, ...], int] = {}
    places = [distinct_rows.setdefault(row, len(distinct_rows)) for row in zip(*keys, strict=True)]
    floats = []
    for row in distinct_rows:
        results = formula(*map(call, readers, row))
        floats.append(list(map(rounded, roundable(results))))
    return np.array(floats).take(places, axis=0).T
