"""What can be said of a fitted line: its statistics, its intervals and its printed table.

formulas.py      every statistic, written once
fit.py           `Fit`, which rounds them for one line
many/            `Fits`, which rounds them for columns of lines
printing/        equations and tables
pointwise.py     runs a formula on a user's numbers or columns
predictions.py   `predict` and `residuals`, for any line
band.py          the formulas of the intervals
new_reading.py   the weight of a new reading, which some intervals need
interval.py      `Interval`
student.py       p-values and critical values of t
sen.py           the interval of the Theil-Sen slope
error_bars.py    χ², and standard errors from error bars alone
"""

from lsq_fn.inference.error_bars import error_bar_statistics
from lsq_fn.inference.fit import Fit, confidence_band, equation_of, fit, summarize, table, written_r_squared
from lsq_fn.inference.interval import Interval
from lsq_fn.inference.many import (
    Fits,
    fit_along,
    fit_by,
    fit_rolling,
    fits_of_sums,
    sums_by,
    table_of_fits,
)
from lsq_fn.inference.predictions import predict, residuals
from lsq_fn.inference.printing import aligned, counted, printable, rounded_at
from lsq_fn.inference.sen import theil_sen_interval

__all__ = [
    # Public
    "Fit", "fit", "summarize", "predict", "residuals",
    "Fits", "fit_by", "fit_rolling", "fit_along",
    "Interval", "theil_sen_interval",
    # For the command and the plots
    "fits_of_sums", "sums_by", "error_bar_statistics", "confidence_band",
    "aligned", "counted", "equation_of", "printable", "rounded_at",
    "table", "table_of_fits", "written_r_squared",
]  # fmt: skip
