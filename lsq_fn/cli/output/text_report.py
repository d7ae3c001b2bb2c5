"""The fit and what was read, as text."""

from collections.abc import Iterator

from returns.pipeline import is_successful

from lsq_fn.cli.extent import Extent
from lsq_fn.cli.messages import shortened
from lsq_fn.cli.progress import MISSING_VALUES
from lsq_fn.cli.reading import Reading
from lsq_fn.cli.table import Tally
from lsq_fn.inference import (
    Fit,
    Fits,
    Interval,
    aligned,
    counted,
    error_bar_statistics,
    printable,
    table,
    table_of_fits,
)

_FEWEST_DIGITS, _MOST_DIGITS = 6, 17


def as_text(reading: Reading, is_iris: bool) -> str:
    """A heading, the table of the fit or of the groups, and what was read."""
    heading = f"Iris: {_heading(reading)}" if is_iris else _heading(reading)
    if reading.by_name is None:
        fit = reading.fits[""].unwrap()
        interval = fit.slope_interval().map(lambda ends: [_interval(ends)]).value_or([])
        body = [table(fit, printable(reading.names.x)), *interval]
    else:
        body = ["", table_of_fits(printable(reading.by_name), reading.fits)]
    if reading.has_error_bars:
        body += ["", *_about_error_bars(reading)]
    return "\n".join([heading, *body, "", *what_was_read(reading, is_iris)])


def what_was_read(reading: Reading, is_iris: bool) -> Iterator[str]:
    """The lines used, their range, the rows left out, and the notations chosen. Iris has no lines to see."""
    if reading.lines and not is_iris:
        yield "Read lines {} to {}".format(*reading.lines)
    if reading.x_extent and reading.y_extent:
        yield printable(f"Range of {reading.names.x}: {_range(reading.x_extent)}")
        yield printable(f"Range of {reading.names.y}: {_range(reading.y_extent)}")
    if reading.has_row_names:
        yield "Read column 1 as: row names, which the header leaves out"
    for reason, tally in reading.left_out.items():
        rows = counted(tally.rows, "row")
        verb = "dropped" if reason == MISSING_VALUES else "left out"
        yield f"{rows} with {reason} {verb}{'' if is_iris else _first_line(tally)}"
    for name, notation in reading.notations.items():
        yield printable(f"Read {name} as: {notation}")


def _heading(reading: Reading) -> str:
    names = reading.names
    unit = f" ({reading.time_scale})" if reading.time_scale else ""
    heading = f"{names.y} (y) on {names.x}{unit} (x)"
    if reading.has_error_bars:
        heading += f", with error bars from {names.weights}"
    elif names.weights is not None:
        heading += f", weighted by {names.weights}"
    return printable(heading)


def _interval(ends: Interval[float]) -> str:
    """With enough digits to show two of the width's."""
    lower, upper = ends
    digits = _FEWEST_DIGITS
    while digits < _MOST_DIGITS and not upper - lower >= abs(upper) * 10.0 ** (2 - digits):
        digits += 1
    return f"95% interval of the slope: {lower:.{digits}g} to {upper:.{digits}g}"


def _about_error_bars(reading: Reading) -> Iterator[str]:
    yield "The errors above come from the scatter of the points; the bars only set their weights."
    yield "From the error bars alone:"
    if reading.by_name is None:
        yield from _from_the_bars(reading.fits[""].unwrap())
    else:
        yield from _groups_from_the_bars(reading.by_name, reading.fits)


def _groups_from_the_bars(by_name: str, fits: Fits[str]) -> Iterator[str]:
    rows = [[by_name, "slope's error", "intercept's error", "chi-squared", "df"]]
    for key, outcome in fits.items():
        if is_successful(outcome):
            fit = outcome.unwrap()
            bars = error_bar_statistics(fit)
            numbers = bars.unscaled_slope_stderr, bars.unscaled_intercept_stderr, bars.chi_squared
            cells = ["-" if number is None else f"{number:.6g}" for number in numbers]
            rows.append([key, *cells, str(fit.df)])
    yield from aligned([[printable(name), *cells] for name, *cells in rows])


def _from_the_bars(fit: Fit) -> Iterator[str]:
    bars = error_bar_statistics(fit)
    yield f"  std. error of the slope: {bars.unscaled_slope_stderr:.6g}"
    if bars.unscaled_intercept_stderr is not None:
        yield f"  std. error of the intercept: {bars.unscaled_intercept_stderr:.6g}"
    degrees = counted(fit.df, "degree")
    reduced = f", reduced: {bars.chi_squared / fit.df:.6g}" if fit.df else ""
    yield f"  chi-squared: {bars.chi_squared:.6g} on {degrees} of freedom{reduced}"


def _range(extent: Extent) -> str:
    return f"{shortened(extent.low.cell.text)} to {shortened(extent.high.cell.text)}"


def _first_line(tally: Tally) -> str:
    return f" (line {tally.first_line})" if tally.rows == 1 else f" (from line {tally.first_line})"
