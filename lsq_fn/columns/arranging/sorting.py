"""Sorting rows by an integer, so that rows with equal integers come together."""

from typing import NamedTuple

import numpy as np

from lsq_fn.exact import Array, Mask


class Sorted(NamedTuple):
    """The rows of group i are `order[borders[i] : borders[i + 1]]`."""

    order: Array
    borders: Array

    def one_row_of_each(self) -> Array:
        """A row from each group."""
        return self.order.take(self.borders[:-1])

    def group_of_each(self) -> Array:
        """For each entry of `order`, the index of its group."""
        return np.arange(len(self.borders) - 1).repeat(np.diff(self.borders))

    def without(self, rows: Mask) -> "Sorted":
        """The same groups without the marked rows. A group that loses all its rows stays, and is empty.

        >>> Sorted(np.array([1, 0, 2]), np.array([0, 1, 3])).without(np.array([False, True, False]))
        Sorted(order=array([0, 2]), borders=array([0, 0, 2]))
        """
        dropped = rows.take(self.order)
        dropped_before_border = np.flatnonzero(dropped).searchsorted(self.borders)
        return Sorted(self.order[~dropped], self.borders - dropped_before_border)


def sort_rows(numbers: Array, left_out: Mask | None = None, *, stable: bool = False) -> Sorted:
    """Group the rows by their integers, in ascending order. If `stable`, a group's rows keep their order.

    >>> sort_rows(np.array([7, 3, 7, 5]), stable=True)
    Sorted(order=array([1, 3, 0, 2]), borders=array([0, 1, 2, 4]))
    """
    if left_out is not None:
        kept = np.flatnonzero(~left_out)
        order, borders = sort_rows(numbers.take(kept), stable=stable)
        return Sorted(kept.take(order), borders)

    packed = _sort_with_row_numbers(numbers)
    if packed is not None:
        order, ascending = packed
    else:
        order = numbers.argsort(stable=stable)
        ascending = numbers.take(order)
    is_border = np.ones(len(numbers) + 1, bool)
    np.not_equal(ascending[1:], ascending[:-1], out=is_border[1:-1])
    return Sorted(order, np.flatnonzero(is_border))


def _sort_with_row_numbers(numbers: Array) -> tuple[Array, Array] | None:
    """The order that sorts the numbers, and their sorted distances from the least; None if they are too wide.

    `sort` is several times faster than `argsort`. So each row becomes one integer, with its number's
    distance from the least in the high bits, and its row number in the low bits. Sorting those sorts
    by number first and by row second, which also makes the sort stable.
    """
    if len(numbers) == 0:
        return None
    least, greatest = int(numbers.min()), int(numbers.max())
    row_bits = len(numbers).bit_length()
    total_bits = (greatest - least).bit_length() + row_bits
    if total_bits >= 64 or greatest >= 2**63:
        return None
    packed_type = np.uint32 if total_bits <= 32 else np.int64

    # The cast may wrap round, but the true difference fits the type, so the subtraction wraps back to it.
    packed = np.subtract(numbers, np.int64(least), dtype=packed_type, casting="unsafe")
    packed <<= row_bits
    rows = np.arange(len(numbers), dtype=packed_type)
    packed |= rows
    packed.sort()
    np.bitwise_and(packed, 2**row_bits - 1, out=rows)
    packed >>= row_bits
    return rows.astype(np.intp, copy=False), packed


def inverse_of(order: Array) -> Array:
    """Where each row has gone in a reordering.

    >>> inverse_of(np.array([2, 0, 1]))
    array([1, 2, 0])
    """
    positions = np.empty(len(order), np.intp)
    positions[order] = np.arange(len(order))
    return positions
