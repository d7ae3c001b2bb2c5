"""The sums of many selections of rows at once: of groups, of windows, or of the series of a grid.

base.py         what every kind offers, and how selections are taken in blocks
ranges.py       groups and windows; range_sums.py adds up a block of them, and tree.py a single long one
series.py       the series of a grid; series_sums.py adds up a block of them, with dot_products.py
known.py        sums that the caller has added up already
"""

from lsq_fn.exact.sums.selections.base import RowSelections, Selections
from lsq_fn.exact.sums.selections.known import KnownSums
from lsq_fn.exact.sums.selections.ranges import Ranges
from lsq_fn.exact.sums.selections.series import Series

__all__ = ["Selections", "RowSelections", "Ranges", "Series", "KnownSums"]
