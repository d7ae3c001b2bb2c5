"""Exact numbers and their one rounding, singly and in columns; sums of arrays; the slopes of pairs."""

from lsq_fn.exact.arrays import Array, Floats, Mask
from lsq_fn.exact.field import B, N
from lsq_fn.exact.memory import recall, remember
from lsq_fn.exact.nearest import nearest
from lsq_fn.exact.number import (
    MAX_DIGITS,
    Number,
    as_float,
    exact,
    is_masked,
    is_missing,
    is_quantity,
    not_a_number,
    plain,
    positive,
    require_finite,
    require_first,
    require_floats,
    way_to_count,
)
from lsq_fn.exact.ratio import ONE, UNDEFINED, ZERO, Ratio, fraction, rounded, rounded_sqrt
from lsq_fn.exact.rowwise import Formula, rounded_rows
from lsq_fn.exact.slopes import PairSlopes
from lsq_fn.exact.sums import (
    NO_SUMS,
    Ranges,
    Selections,
    Series,
    Sums,
    are_possible,
    count_weighted,
    read_record,
    running_sums,
    sums_of,
    write_record,
)

__all__ = [
    # What counts as a number
    "MAX_DIGITS", "Number", "is_missing", "plain", "positive", "require_finite", "require_floats",
    "is_masked", "is_quantity", "not_a_number", "way_to_count", "require_first",
    # One exact number
    "Ratio", "ZERO", "ONE", "UNDEFINED", "exact", "fraction",
    "as_float", "rounded", "rounded_sqrt", "remember", "recall",
    # Formulas on columns
    "Array", "Floats", "Mask", "N", "B", "Formula", "rounded_rows", "nearest",
    # Sums
    "Sums", "NO_SUMS", "sums_of", "count_weighted", "running_sums", "Selections", "Ranges", "Series",
    "are_possible", "read_record", "write_record",
    # Slopes
    "PairSlopes",
]  # fmt: skip
