"""What can be said of a fitted line: its statistics, its intervals and its printed table."""

from lsq_fn.inference.fit import Fit, confidence_band, equation_of, fit, summarize
from lsq_fn.inference.fits import Fits
from lsq_fn.inference.interval import Interval
from lsq_fn.inference.many import fit_along, fit_by, fit_rolling, moments_by
from lsq_fn.inference.sen import theil_sen_interval
from lsq_fn.inference.table import printable, table, table_of_fits

__all__ = [
    "Fit", "fit", "summarize",
    "Fits", "fit_by", "fit_rolling", "fit_along", "moments_by",
    "Interval", "theil_sen_interval",
    "confidence_band", "equation_of", "printable", "table", "table_of_fits",
]  # fmt: skip
