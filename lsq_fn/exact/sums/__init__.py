"""The six exact sums behind every least-squares statistic.

observations.py   the columns that are summed
definition.py     `Sums`, and the plain definition that every method must agree with
kernel/           the sums of one set of arrays
selections/       the sums of many groups, windows or series at once
running.py        the sums of a window that slides over a stream
record.py         the sums as JSON
scratch.py        scratch space for the fast methods
"""

from lsq_fn.exact.sums.definition import NO_SUMS, Sums, are_possible
from lsq_fn.exact.sums.kernel import count_weighted, sums_of
from lsq_fn.exact.sums.observations import Observations
from lsq_fn.exact.sums.record import read_record, write_record
from lsq_fn.exact.sums.running import running_sums
from lsq_fn.exact.sums.scratch import keep_freed_memory
from lsq_fn.exact.sums.selections import KnownSums, Ranges, RowSelections, Selections, Series

__all__ = [
    "NO_SUMS",
    "Observations",
    "Sums",
    "are_possible",
    "count_weighted",
    "sums_of",
    "read_record",
    "write_record",
    "Selections",
    "RowSelections",
    "KnownSums",
    "Ranges",
    "Series",
    "running_sums",
    "keep_freed_memory",
]
