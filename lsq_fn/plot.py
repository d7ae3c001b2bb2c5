"""Pictures of a fit, on matplotlib `Axes`.

Without `ax` they draw on a new figure that pyplot does not know of: that needs no screen and leaves
nothing behind. Save it with `ax.figure.savefig(...)`, or pass `ax=plt.gca()` to use `plt.show()`.
"""

from collections.abc import Iterator

import numpy as np

from lsq_fn.columns import Column
from lsq_fn.errors import OutOfRange
from lsq_fn.exact import Floats
from lsq_fn.inference import Fit, as_floats

try:
    from matplotlib import rcParams
    from matplotlib.axes import Axes
    from matplotlib.colors import to_hex
    from matplotlib.figure import Figure
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "plots need matplotlib: install the extra lsq-fn[plot], with pip install '.[plot]' in a clone",
        name=error.name,
    ) from error

__all__ = ["plot_fit", "plot_residuals"]

CROWD = 2000  # beyond this many points, markers shrink and fade, and vector files hold them as an image


def plot_fit(
    fit: Fit, x: Column, y: Column, *, ax: Axes | None = None, x_label: str = "x", y_label: str = "y"
) -> Axes:
    """Draw the points, the line and its 95% confidence band, with the equation, R² and n in the legend.

    >>> x, y = [1, 2, 3, 4], [2, 5, 5, 8]
    >>> plot_fit(fit(x, y).unwrap(), x, y, x_label="dose").get_xlabel()
    'dose'
    """
    xs, ys = as_floats({"x": x, "y": y})
    ax = _labelled(ax, x_label, y_label)
    color = _scatter(ax, xs, ys)
    shown = xs[np.isfinite(xs)]
    grid = np.linspace(shown.min(), shown.max(), 200) if len(shown) else shown
    r_squared = fit.r_squared.map(lambda value: f"R² = {value:.6g}, ").value_or("")
    label = f"{fit.line}\n{r_squared}n = {fit.n}{', weighted' * (fit.moments.n_weighted > 0)}"
    ax.plot(grid, fit.predict(grid), color=color, zorder=3, label=label)
    if band := fit.confidence_interval(grid).value_or(None):
        label = "95% confidence band"
        ax.fill_between(grid, band.lower, band.upper, color=color, alpha=0.3, lw=0, zorder=2, label=label)
    # Searching for the "best" place takes seconds among many points; the line leaves two corners free.
    if len(xs) > CROWD and rcParams["legend.loc"] == "best":
        ax.legend(loc="upper left" if fit.slope >= 0 else "upper right")
    else:
        ax.legend()
    return ax


def plot_residuals(
    fit: Fit,
    x: Column,
    y: Column,
    *,
    weights: Column | None = None,
    ax: Axes | None = None,
    x_label: str = "x",
) -> Axes:
    """Draw the residuals about zero; given weights, times √weight, so that their spread should be even.

    >>> x, y = [1, 2, 3, 4], [2, 5, 5, 8]
    >>> plot_residuals(fit(x, y).unwrap(), x, y).get_ylabel()
    'residual'
    """
    x, y = (list(column) if isinstance(column, Iterator) else column for column in (x, y))  # read twice
    residuals = fit.residuals(x, y)
    if weights is None:
        xs, _ = as_floats({"x": x, "y": y})
    else:
        xs, _, ws = as_floats({"x": x, "y": y, "weights": weights})
        residuals = np.where(ws > 0, residuals * np.sqrt(ws), np.nan)
    ax = _labelled(ax, x_label, "residual" if weights is None else "weighted residual")
    ax.axhline(0, color=_scatter(ax, xs, residuals), zorder=3)
    return ax


def _labelled(ax: Axes | None, x_label: str, y_label: str) -> Axes:
    ax = Figure(layout="constrained").add_subplot() if ax is None else ax
    # A label is text: a dollar sign or an underscore in it must not start a formula.
    ax.set_xlabel(x_label, parse_math=False, usetex=False)
    ax.set_ylabel(y_label, parse_math=False, usetex=False)
    return ax


def _scatter(ax: Axes, xs: Floats, ys: Floats) -> str:
    """Draw the points in the style's next colour, and return the one after it for their line."""
    if (abs(xs) > 1e300).any() or (abs(ys) > 1e300).any():
        raise OutOfRange("matplotlib cannot draw numbers beyond 1e300; rescale them")
    own, following = (to_hex(f"C{2 * len(ax.lines) + k}") for k in (0, 1))
    thinning = min(1.0, CROWD / max(len(xs), 1)) ** 0.5
    area = max(3.0, 0.6 * rcParams["lines.markersize"] ** 2 * thinning)
    alpha = max(0.35, 0.7 * thinning)  # never so faint that a lone outlier vanishes
    ax.scatter(xs, ys, s=area, color=own, alpha=alpha, linewidths=0, rasterized=len(xs) > CROWD)
    return following
