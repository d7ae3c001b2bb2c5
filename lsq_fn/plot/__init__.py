"""Pictures of a line among its points, on matplotlib `Axes`.

Without `ax` they draw on a new pyplot figure, which a notebook shows. With `ax`, pyplot is never imported.

pictures.py     `plot_fit` and `plot_residuals`
points.py       reads the columns
date_axis.py    an x that holds dates
time_check.py   refuses a fit that counted time in another way
scales.py       turns exact numbers into positions on an axis
marks.py        colours, points, error bars and lines
labels.py       the axes' labels
legend.py       the legend
"""

try:
    from lsq_fn.plot.pictures import plot_fit, plot_residuals
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "plots need matplotlib: install the extra lsq-fn[plot], with pip install '.[plot]' in a clone",
        name=error.name,
    ) from error

__all__ = ["plot_fit", "plot_residuals"]
