"""Pictures of a line among its points, on matplotlib `Axes`.

Without `ax` they draw on a new pyplot figure, which a notebook shows. With `ax`, pyplot is never imported.
"""

try:
    from lsq_fn.plot.pictures import plot_fit, plot_residuals
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "plots need matplotlib: install the extra lsq-fn[plot], with pip install '.[plot]' in a clone",
        name=error.name,
    ) from error

__all__ = ["plot_fit", "plot_residuals"]
