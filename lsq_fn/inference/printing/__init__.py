"""Fits as text. Everything here works from `Formulas`, so it needs neither `Fit` nor `Fits`.

noise.py      how far the rounding of float input can have moved a line
digits.py     one number, with the digits that its uncertainty calls for
equation.py   a line's equation
summary.py    each number of a fit
table.py      the table of one fit
text.py       alignment, plurals and control characters
"""

from lsq_fn.inference.printing.digits import USUAL_DIGITS, rounded_at
from lsq_fn.inference.printing.equation import equation
from lsq_fn.inference.printing.noise import most_noise
from lsq_fn.inference.printing.summary import DASH, cell, p_cell, summary_of
from lsq_fn.inference.printing.table import table_of_one
from lsq_fn.inference.printing.text import aligned, counted, name_width, pretty, printable

__all__ = [
    "equation", "summary_of", "table_of_one",
    "DASH", "USUAL_DIGITS", "cell", "p_cell", "most_noise", "rounded_at",
    "aligned", "counted", "name_width", "pretty", "printable",
]  # fmt: skip
