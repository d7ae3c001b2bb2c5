"""Single numbers: what counts as one, its exact value as a `Ratio`, and its rounding to a float.

kinds.py        which types are numbers, and which values are missing
conversion.py   from a user's number to a `Ratio`
checks.py       checks of single numbers
advice.py       what to tell a user whose value is not a number
ratio.py        `Ratio`: an exact fraction
field.py        what a formula may do with its numbers
rounding.py     from a `Ratio`, or its root, to the nearest float
memory.py       how a `Line` keeps its exact coefficients
"""

from lsq_fn.exact.scalars.advice import how_to_convert_time, not_a_number
from lsq_fn.exact.scalars.checks import (
    is_positive_and_finite,
    positive,
    require_finite,
    require_floats,
    require_not_data,
)
from lsq_fn.exact.scalars.conversion import MAX_DIGITS, as_float, exact, over_one_denominator, standard_number
from lsq_fn.exact.scalars.field import EitherSide, Exact, Field, Results, Root, over_root
from lsq_fn.exact.scalars.kinds import Number, StandardNumber, is_masked, is_missing, is_quantity
from lsq_fn.exact.scalars.memory import recall, remember
from lsq_fn.exact.scalars.ratio import ONE, UNDEFINED, ZERO, Ratio, fraction, power_of_two
from lsq_fn.exact.scalars.rounding import approximate_root, at_root, roundable, rounded, rounded_sqrt

__all__ = [
    # What counts as a number
    "Number", "StandardNumber", "MAX_DIGITS", "is_masked", "is_missing", "is_quantity",
    "how_to_convert_time", "not_a_number",
    "is_positive_and_finite", "positive", "require_finite", "require_floats", "require_not_data",
    # Its exact value
    "standard_number", "exact", "over_one_denominator",
    "Ratio", "ZERO", "ONE", "UNDEFINED", "fraction", "power_of_two", "remember", "recall",
    # What a formula may do with it
    "Exact", "Field", "Root", "EitherSide", "Results", "over_root",
    # Rounding
    "rounded", "rounded_sqrt", "as_float", "approximate_root", "at_root", "roundable",
]  # fmt: skip
