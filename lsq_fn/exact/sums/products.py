"""The products of slices: which rows to multiply, how, and how they add up to each sum."""

from collections.abc import Callable
from functools import cache
from itertools import product
from operator import itemgetter, lshift
from timeit import repeat
from typing import Any, NamedTuple

import numpy as np

from lsq_fn.exact.arrays import Array

BITS = 23
GROUP = 512


class Layout(NamedTuple):
    """Scratch space, whose `left` rows are multiplied by its `right` rows."""

    height: int
    left: slice
    right: slice
    units: Array  # for each product, the factor that makes it a whole number
    terms: list[tuple[Callable[[list[int]], Any], tuple[int, ...]]]  # each sum's products, and their shifts


def _layout(rows: list[tuple[str, int]], left: slice, right: slice, sums: list[str]) -> Layout:
    """Each row is (what it holds, its level), and each sum is "left row*right row"."""
    cells = list(product(rows[left], rows[right]))
    units = np.ldexp(1.0, [-BITS * (i + j) for (_, i), (_, j) in cells])

    def term(wanted: str) -> tuple[Callable[[list[int]], Any], tuple[int, ...]]:
        shifts = {
            k: BITS * (i + j) + (a == b and i < j)  # a square has each cross product twice
            for k, ((a, i), (b, j)) in enumerate(cells)
            if f"{a}*{b}" == wanted and (a != b or i <= j)
        }
        return itemgetter(*shifts), tuple(shifts.values())

    return Layout(len(rows), left, right, units, list(map(term, sums)))


# rows    1  x0 y0  x1 y1  x2 y2
# left    ----------------------
# right      -------------------
PLAIN = _layout(
    [("1", 0), *((name, level) for level in range(3) for name in "xy")],
    slice(0, 7),
    slice(1, 7),
    ["1*x", "1*y", "x*x", "x*y", "y*y"],
)
# rows    1  x0 x1 x2  y0 y1 y2  w0 w1 w2  wx0 wy0 ... wx5 wy5  two spare
# left                       ---------------------------------
# right   -------------------------
# Each side runs one row into the other, since BLAS is quickest with a multiple of four.
WEIGHTED = _layout(
    [("1", 0), *((name, level) for name in "xyw" for level in range(3))]
    + [(name, level) for level in range(7) for name in ("wx", "wy")],
    slice(6, 22),
    slice(0, 8),
    ["w*1", "wx*1", "wy*1", "wx*x", "wx*y", "wy*y"],
)


def by_matrix(left: Array, right: Array) -> Array:
    """Each left row times each right row, within each group."""
    return np.matmul(left, right.mT)  # type: ignore[no-any-return]


def by_dots(left: Array, right: Array) -> Array:
    """The same for the plain layout, whose products are symmetric, from half of the dot products."""
    out = np.empty((len(left), 7, 6))
    for i in range(6):
        np.vecdot(left[:, : i + 2], right[:, i, None], out=out[:, : i + 2, i])
        out[:, i + 1, :i] = out[:, 1 : i + 1, i]
    return out


@cache
def quickest_product() -> Callable[[Array, Array], Array]:
    """Either is over twice as fast as the other on some BLAS kernel. Both are exact, so time them once."""
    rows = np.ones((16, 7, GROUP))
    return min(
        by_matrix, by_dots, key=lambda f: min(repeat(lambda: f(rows, rows[:, 1:]), number=1, repeat=4))
    )


def totals(products: Array, layout: Layout) -> list[int]:
    """Add up the groups' products in int64, and then shift them into place as Python integers."""
    whole = products.astype(np.int64)
    cells = (whole[0] if len(whole) == 1 else np.add.reduce(whole)).tolist()
    return [sum(map(lshift, pick(cells), shifts)) for pick, shifts in layout.terms]
