"""Columns of numbers: exact ones, close ones with an error bound, and their rounding to floats."""

from lsq_fn.exact.arrays.bounded import exact_product, two_sum
from lsq_fn.exact.arrays.factor import Factor, known
from lsq_fn.exact.arrays.fixed import MAX_LIMBS, Fixed, fixed
from lsq_fn.exact.arrays.gathered import Gathered
from lsq_fn.exact.arrays.limbs import Limbs
from lsq_fn.exact.arrays.machine import Array, Floats, Mask, split_integers
from lsq_fn.exact.arrays.nearest import nearest
from lsq_fn.exact.arrays.quotient import Quotient, column_of, quotient
from lsq_fn.exact.arrays.rowwise import Formula, rounded_rows

__all__ = [
    "Array", "Floats", "Mask", "split_integers",
    "exact_product", "two_sum",
    "Limbs", "MAX_LIMBS", "Fixed", "fixed",
    "Factor", "Quotient", "column_of", "known", "quotient",
    "nearest", "Formula", "Gathered", "rounded_rows",
]  # fmt: skip
