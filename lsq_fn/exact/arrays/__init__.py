"""Columns of numbers: exact ones, close ones with an error bound, and their rounding to floats.

Python's integers are exact, but take one number at a time. These types give the same answers from a few
passes of NumPy. Each file builds on those above it.

    machine.py       array types, and small helpers for machine numbers
    error_free.py    a float sum or product, with its exact rounding error
    operators.py     the operators that follow from the basic ones
    bounded.py       `Bounded`: about 100 bits and an error bound
    scaled.py        `Scaled`: a `Bounded` times a power of two, for sizes beyond the float range
    limbs.py         `Limbs`: integers of any size
    approximate.py   from `Limbs` to `Scaled`
    fixed.py         from a user's column to `Limbs`
    factor.py        `Factor`: `Limbs` that are computed only if they are needed
    quotient.py      `Quotient`: exact fractions, as products of factors
    nearest.py       from a `Quotient` to the nearest floats
    interval.py      the same for middle ± multiple · √square
    gathered.py      `Gathered`: entries of a `Quotient`, picked by position
    rowwise.py       a formula on every row of some columns, by the fastest type that decides each row
"""

from lsq_fn.exact.arrays.error_free import exact_product, two_sum
from lsq_fn.exact.arrays.factor import Factor, known
from lsq_fn.exact.arrays.fixed import MAX_LIMBS, Fixed, fixed
from lsq_fn.exact.arrays.gathered import Gathered
from lsq_fn.exact.arrays.limbs import LIMB_BITS, Limbs
from lsq_fn.exact.arrays.machine import Array, Floats, Indices, Mask, split_integers
from lsq_fn.exact.arrays.nearest import nearest
from lsq_fn.exact.arrays.quotient import Quotient, column_of, quotient
from lsq_fn.exact.arrays.rowwise import Formula, rounded_rows

__all__ = [
    "Array", "Floats", "Indices", "Mask", "split_integers",
    "exact_product", "two_sum",
    "Limbs", "LIMB_BITS", "MAX_LIMBS", "Fixed", "fixed",
    "Factor", "Quotient", "column_of", "known", "quotient",
    "nearest", "Formula", "Gathered", "rounded_rows",
]  # fmt: skip
