"""What can be said of a fitted line: its statistics, its intervals and its printed table.

formulas.py    every statistic, written once
fit.py         `Fit`, which rounds them for one line
many/          `Fits`, which rounds them for columns of lines
printing/      equations and tables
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
from lsq_fn.inference.printing import aligned, counted, printable
from lsq_fn.inference.sen import theil_sen_interval

__all__ = [
    # Public
    "Fit", "fit", "summarize", "predict", "residuals",
    "Fits", "fit_by", "fit_rolling", "fit_along",
    "Interval", "theil_sen_interval",
    # For the command and the plots
    "fits_of_sums", "sums_by", "error_bar_statistics", "confidence_band",
    "aligned", "counted", "equation_of", "printable", "table", "table_of_fits", "written_r_squared",
]  # fmt: skip
