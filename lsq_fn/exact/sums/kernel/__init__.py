"""The exact sums of one set of arrays.

methods.py    chooses a method for each row: start here
slices.py     the usual method: cuts floats into slices, whose products BLAS adds up exactly
products.py   which slices are multiplied, and how their products make up each sum
bins.py       the method for numbers of any size, which takes the rows that slices cannot
"""

from lsq_fn.exact.sums.kernel.methods import count_weighted, holds_objects, sums_of

__all__ = ["sums_of", "count_weighted", "holds_objects"]
