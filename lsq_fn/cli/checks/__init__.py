"""The reader's last stage: signs that a file which can be read does not mean what it seems to.

Each check gathers a small frozen value from the blocks, and in the end yields messages. Any message stops
the command, unless --as-written is given. tests/benchmark/needless_stops.py measures how often they stop it
on sound data: run that after changing a threshold.

headers         a header of numbers, or one that is out of step with the rows
extremes        gathers each column's smallest and largest values
missing_codes   finds -999 and 1900-01-01 among them
candidates      gathers the rows that could be summaries of others
totals, means   find the summaries among them
summaries       the message about those
midnight        times of day that run past midnight, and other clocks that start again
"""

from lsq_fn.cli.checks.candidates import Candidates, Labels, labels_of
from lsq_fn.cli.checks.extremes import Extremes
from lsq_fn.cli.checks.headers import header_problems
from lsq_fn.cli.checks.midnight import DAY, TimeSteps, clock_of
from lsq_fn.cli.checks.missing_codes import missing_code_problems, placeholder_date_problems
from lsq_fn.cli.checks.summaries import summary_problems

__all__ = [
    "header_problems",
    "Extremes", "missing_code_problems", "placeholder_date_problems",
    "Labels", "labels_of", "Candidates", "summary_problems",
    "DAY", "TimeSteps", "clock_of",
]  # fmt: skip
