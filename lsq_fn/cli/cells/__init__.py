"""What the cells mean: from their text to exact numbers. Start with `shapes`, on which the rest is built.

shapes          cells that differ only in their digits, so that each rule runs once for all of them
packed          the byte-level work that finds such cells
decimals        a column of exact numbers, as digits and powers of ten
numerals        how numbers are written
date_patterns   how dates are written; add a date notation there
dates           from the digits of a date to seconds
kinds           whether a cell is a value, a missing value or a word
notation        the notations that a column may have
evidence        converts a column, while its cells rule notations out
choice          picks one of the notations that are left, or says that the user must
"""

from lsq_fn.cli.cells.choice import SampledCells, chosen_notation
from lsq_fn.cli.cells.date_patterns import ELAPSED_TIME, pattern_of
from lsq_fn.cli.cells.dates import DEFAULT_DAY
from lsq_fn.cli.cells.decimals import Decimals, concatenated
from lsq_fn.cli.cells.evidence import Converted, Evidence, convert
from lsq_fn.cli.cells.kinds import EMPTY, MISSING, MISSING_WORDS, VALUE, WORD, CellRules, Classified, Kind
from lsq_fn.cli.cells.notation import (
    DateNotation,
    Notation,
    NumberNotation,
    dates_advice,
    implied_date_pattern,
    possible_notations,
)
from lsq_fn.cli.cells.packed import distinct_cells
from lsq_fn.cli.cells.shapes import shapes_in

__all__ = [
    "shapes_in", "distinct_cells",
    "Decimals", "concatenated",
    "DEFAULT_DAY", "ELAPSED_TIME", "pattern_of",
    "Kind", "VALUE", "MISSING", "WORD", "EMPTY", "MISSING_WORDS", "CellRules", "Classified",
    "Notation", "NumberNotation", "DateNotation",
    "possible_notations", "implied_date_pattern", "dates_advice",
    "Evidence", "Converted", "convert", "SampledCells", "chosen_notation",
]  # fmt: skip
