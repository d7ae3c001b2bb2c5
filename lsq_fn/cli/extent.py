"""The smallest and the largest value of a column, exactly and as they were written."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from lsq_fn.cli.cells import Decimals
from lsq_fn.cli.messages import Cell


class Bound(NamedTuple):
    """A value, and the first cell that has it."""

    value: Fraction
    cell: Cell


class Extent(NamedTuple):
    """Both bounds."""

    low: Bound
    high: Bound


def widened(extent: Extent | None, numbers: Decimals, cell_at: Callable[[int], Cell]) -> Extent:
    """The extent with more numbers, of which there is at least one. `cell_at` takes an index into them."""
    low, high = (Bound(numbers.exact(i), cell_at(i)) for i in (numbers.argmin(), numbers.argmax()))
    if extent is None:
        return Extent(low, high)
    return Extent(
        low if low.value < extent.low.value else extent.low,
        high if high.value > extent.high.value else extent.high,
    )
