"""Exact arithmetic, and its one rounding.

scalars/   single numbers
arrays/    columns of numbers
sums/      the six sums behind every least-squares statistic
slopes/    the median slope of all pairs of points
"""

from lsq_fn.exact.arrays import Array, Floats, Formula, Gathered, Mask, Quotient, nearest, rounded_rows
from lsq_fn.exact.scalars import (
    MAX_DIGITS,
    ONE,
    UNDEFINED,
    ZERO,
    EitherSide,
    Exact,
    Number,
    Ratio,
    Results,
    Root,
    StandardNumber,
    approximate_root,
    as_float,
    at_root,
    exact,
    fraction,
    how_to_convert_time,
    is_masked,
    is_missing,
    is_positive_and_finite,
    is_quantity,
    not_a_number,
    over_root,
    positive,
    power_of_two,
    recall,
    remember,
    require_finite,
    require_floats,
    require_not_data,
    roundable,
    rounded,
    rounded_sqrt,
    standard_number,
)
from lsq_fn.exact.slopes import PairSlopes
from lsq_fn.exact.sums import (
    NO_SUMS,
    KnownSums,
    Observations,
    Ranges,
    RowSelections,
    Selections,
    Series,
    Sums,
    are_possible,
    count_weighted,
    keep_freed_memory,
    read_record,
    running_sums,
    sums_of,
    write_record,
)

__all__ = [
    # What counts as a number
    "Number", "StandardNumber", "MAX_DIGITS", "is_masked", "is_missing", "is_quantity",
    "how_to_convert_time", "not_a_number",
    "is_positive_and_finite", "positive", "require_finite", "require_floats", "require_not_data",
    # One exact number
    "standard_number", "exact",
    "Ratio", "ZERO", "ONE", "UNDEFINED", "fraction", "power_of_two", "remember", "recall",
    "rounded", "rounded_sqrt", "as_float", "approximate_root", "at_root", "roundable",
    # Formulas, for one number or a column
    "Exact", "Root", "over_root", "EitherSide", "Results",
    "Array", "Floats", "Mask", "Quotient", "Gathered", "Formula", "nearest", "rounded_rows",
    # Sums
    "Observations", "Sums", "NO_SUMS", "sums_of", "count_weighted", "running_sums", "keep_freed_memory",
    "Selections", "RowSelections", "Ranges", "Series", "KnownSums",
    "are_possible", "read_record", "write_record",
    # Slopes
    "PairSlopes",
]  # fmt: skip
