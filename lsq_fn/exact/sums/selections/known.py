"""`KnownSums`: selections whose sums have been added up already."""

from math import gcd

from lsq_fn.exact.arrays import LIMB_BITS, MAX_LIMBS, Array, Factor, Fixed, Quotient, column_of, fixed
from lsq_fn.exact.scalars import Ratio
from lsq_fn.exact.sums.definition import Sums
from lsq_fn.exact.sums.selections import base
from lsq_fn.exact.sums.selections.base import Selections


class KnownSums(Selections):
    """Each sum is an array of Python integers, with an entry for each selection, times a unit.

    >>> import numpy as np
    >>> integers = Sums(*np.array([[2], [30], [7], [500], [110], [25]], object))
    >>> units = Sums(*(Ratio(1, denominator) for denominator in (1, 10, 1, 100, 10, 1)))
    >>> KnownSums(np.array([2]), np.array([0]), integers, units).sums(0).x
    Ratio(30, 10)
    """

    def __init__(self, counts: Array, weighted_counts: Array, sums: Sums[Array], units: Sums[Ratio]) -> None:
        self.counts = counts
        self.weighted_counts = weighted_counts
        self._integers = sums
        self._units = units

    def sums(self, i: int) -> Sums[Ratio]:
        return Sums(*(unit * array.item(i) for unit, array in zip(self._units, self._integers, strict=True)))

    def _block_sums(self, positions: slice) -> Sums[Quotient] | None:
        columns = []
        for unit, array in zip(self._units, self._integers, strict=True):
            # One tiny number makes the unit fine, and so all the other integers long multiples of one factor.
            common_factor = gcd(*array[positions].tolist()) or 1
            integers = array[positions] // common_factor
            if _is_too_costly(integers):
                return None
            columns.append(_column(unit * common_factor, fixed(integers)))
        return Sums(*columns)


def _is_too_costly(integers: Array) -> bool:
    """The formulas multiply sums, and a product costs the square of the count of limbs."""
    limbs = max(map(int.bit_length, integers.tolist())) // LIMB_BITS
    return limbs >= MAX_LIMBS or limbs**2 * len(integers) > base.USUAL_LIMBS**2 * base.MAX_BLOCK


def _column(unit: Ratio, integers: Fixed) -> Quotient:
    return column_of(unit * integers.unit, Factor(lambda: integers.limbs(slice(None))))
