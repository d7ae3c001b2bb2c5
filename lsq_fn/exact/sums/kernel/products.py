"""The products of slices: which are multiplied, how, and how they make up each sum.

A slice is at most 2²² units, so a product of two is at most 2⁴⁴ units. A group of 2⁹ rows adds up to at most
2⁵³ units, and so does any part of it. A float holds every whole number up to there, so BLAS rounds nothing,
in whatever order it adds. 2¹⁸ rows are 2⁹ groups, whose total is at most 2⁶² units: it fits an int64.

With x = x0 + x1 + x2, and y likewise, Σxy is the total of the nine products Σ xi · yj. All the products that
the six sums need come from one matrix product, of some rows of a scratch array with some others.
"""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import product
from operator import itemgetter, lshift
from timeit import repeat
from typing import NamedTuple

import numpy as np

from lsq_fn.exact.arrays import Array
from lsq_fn.exact.sums.definition import Sums

LEVELS = 3
SLICE_BITS = 23  # with the sign
EXACT_LIMIT = 2**53
GROUP = EXACT_LIMIT // (2 ** (SLICE_BITS - 1)) ** 2


class Row(NamedTuple):
    """What a row of the scratch array holds: the slices of one level of one column."""

    column: str
    level: int


class Recipe(NamedTuple):
    """How to make one sum: pick some of the products, shift each to its place, and add them."""

    pick: Callable[[list[int]], tuple[int, ...]]
    shifts: tuple[int, ...]


class Layout(NamedTuple):
    """A scratch array, each of whose `left` rows is multiplied by each of its `right` rows. Row 0 is ones."""

    height: int
    left: slice
    right: slice
    levels_in: Callable[[Array], Array]  # the columns' slices, as a view indexed by level, column and row
    to_whole: Array  # for each product, 1 / its unit
    has_weights: bool
    recipes: list[Recipe]  # in the order of `Sums`; with no weights, Σw is the count of rows, and needs none


def _recipe(pairs: Sequence[tuple[Row, Row]], left_column: str, right_column: str) -> Recipe:
    """For the sum of one column times another."""
    shifts = {}
    for position, (left, right) in enumerate(pairs):
        if (left.column, right.column) != (left_column, right_column):
            continue
        shift = SLICE_BITS * (left.level + right.level)
        if left_column != right_column or left.level == right.level:
            shifts[position] = shift
        elif left.level < right.level:  # a square has x0 · x1 and x1 · x0, so take one of them twice
            shifts[position] = shift + 1
    return Recipe(itemgetter(*shifts), tuple(shifts.values()))


def _to_whole(pairs: Sequence[tuple[Row, Row]]) -> Array:
    return np.array([2.0 ** (-SLICE_BITS * (left.level + right.level)) for left, right in pairs])


def _unweighted_layout() -> Layout:
    """
    rows    1  x0 y0  x1 y1  x2 y2
    left    ----------------------
    right      -------------------
    """
    rows = [Row("1", 0)] + [Row(column, level) for level in range(LEVELS) for column in "xy"]
    left = slice(0, 7)
    right = slice(1, 7)
    pairs = list(product(rows[left], rows[right]))
    factors = [("1", "x"), ("1", "y"), ("x", "x"), ("x", "y"), ("y", "y")]
    return Layout(
        height=len(rows),
        left=left,
        right=right,
        levels_in=lambda scratch: scratch[1:].reshape(LEVELS, 2, -1),
        to_whole=_to_whole(pairs),
        has_weights=False,
        recipes=[_recipe(pairs, *columns) for columns in factors],
    )


def _weighted_layout() -> Layout:
    """Each side takes one row that it does not need, since BLAS is fastest with a multiple of four.

    rows    1  x0 x1 x2  y0 y1 y2  w0 w1 w2  wx0 wy0 ... wx5 wy5  two spare
    left                       ---------------------------------
    right   -------------------------
    """
    rows = [Row("1", 0)] + [Row(column, level) for column in "xyw" for level in range(LEVELS)]
    rows += [Row(column, level) for level in range(2 * LEVELS) for column in ("wx", "wy")]
    left = slice(6, 22)
    right = slice(0, 8)
    pairs = list(product(rows[left], rows[right]))
    factors = [("w", "1"), ("wx", "1"), ("wy", "1"), ("wx", "x"), ("wx", "y"), ("wy", "y")]
    return Layout(
        height=len(rows) + 2,
        left=left,
        right=right,
        levels_in=lambda scratch: scratch[1:10].reshape(3, LEVELS, -1).swapaxes(0, 1),
        to_whole=_to_whole(pairs),
        has_weights=True,
        recipes=[_recipe(pairs, *columns) for columns in factors],
    )


UNWEIGHTED = _unweighted_layout()
WEIGHTED = _weighted_layout()


def by_matrix(left: Array, right: Array) -> Array:
    """Each left row times each right row, within each group."""
    products: Array = np.matmul(left, right.mT)
    return products


def by_dots(left: Array, right: Array) -> Array:
    """The same for the unweighted layout, from half of the dot products: right row i is left row i + 1."""
    groups, right_rows, _ = right.shape
    products = np.empty((groups, right_rows + 1, right_rows))
    for i in range(right_rows):
        np.vecdot(left[:, : i + 2], right[:, i, np.newaxis], out=products[:, : i + 2, i])
        products[:, i + 1, :i] = products[:, 1 : i + 1, i]  # the mirror image
    return products


@cache
def fastest_product() -> Callable[[Array, Array], Array]:
    """Each is over twice as fast as the other with some BLAS. Their results are equal, so time them once."""
    rows = np.ones((16, UNWEIGHTED.height, GROUP))

    def seconds(multiply: Callable[[Array, Array], Array]) -> float:
        return min(repeat(lambda: multiply(rows, rows[:, UNWEIGHTED.right]), number=1, repeat=4))

    return min(by_matrix, by_dots, key=seconds)


def totals(products: Array, layout: Layout, n: int) -> Sums[int]:
    """The sums of n scaled rows: add up the groups in int64, then follow each recipe in Python integers."""
    of_groups = products.astype(np.int64)
    of_all_rows = of_groups[0] if len(of_groups) == 1 else np.add.reduce(of_groups)
    integers = of_all_rows.tolist()
    sums = [sum(map(lshift, pick(integers), shifts)) for pick, shifts in layout.recipes]
    return Sums._make(sums) if layout.has_weights else Sums(n, *sums)
