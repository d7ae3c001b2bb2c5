"""Many fits at once. Each gives exactly the same results as `fit` would for its rows alone.

fitting.py         `fit_by`, `fit_rolling` and `fit_along`
fits.py            `Fits`
batch.py           runs the formulas on columns of sums
after_the_fit.py   residuals, predictions and intervals
listing.py         the printed table
chunks.py          groups whose rows arrive in chunks, for the command
"""

from lsq_fn.inference.many.chunks import fits_of_sums, sums_by
from lsq_fn.inference.many.fits import Fits, table_of_fits
from lsq_fn.inference.many.fitting import fit_along, fit_by, fit_rolling

__all__ = [
    "Fits",
    "fit_by",
    "fit_rolling",
    "fit_along",
    "table_of_fits",
    "fits_of_sums",
    "sums_by",
]
