"""A fit as text, laid out like R's `summary`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from returns.maybe import Maybe
from returns.result import Result

from lsq_fn.errors import LsqError
from lsq_fn.inference.equation import equation, estimate

if TYPE_CHECKING:
    from lsq_fn.inference.fit import Fit

EDGE = 5  # rows shown at each end of a long table
SMALLEST_P = 1e-300  # below this, floats run out of digits and then underflow to 0


def table(fit: "Fit", x_name: str = "x") -> str:
    """The equation, the coefficients and the quality of a fit, with a dash for what is undefined."""
    f = fit._formulas
    intercept, slope = estimates(fit)
    rows = [
        ("", "Estimate", "Std. Error", "t value", "Pr(>|t|)"),
        (
            "(Intercept)",
            intercept,
            cell(fit.intercept_stderr),
            cell(fit.intercept_t_value, 4),
            p_cell(fit, fit.intercept_p_value),
        ),
        (x_name, slope, cell(fit.slope_stderr), cell(fit.t_value, 4), p_cell(fit, fit.p_value)),
    ]
    notes = ", weighted" * (fit.moments.n_weighted > 0) + ", through the origin" * fit.through_origin
    r_squared = f"R-squared{' (uncentred)' * fit.through_origin}: {cell(fit.r_squared)}"
    return "\n".join(
        [
            f"{equation(fit.line, f)}   (n = {fit.n}{notes})",
            "",
            *aligned(rows),
            "",
            f"Residual standard error: {cell(fit.sigma)} on {fit.df} degree{'s' * (fit.df != 1)} of freedom",
            f"{r_squared}, adjusted: {cell(fit.adjusted_r_squared)}, r: {cell(fit.r)}",
        ]
    )


def table_of_fits(key_name: str, fits: Mapping[Any, Result["Fit", LsqError]]) -> str:
    """A row for each key, with the reason where there is no line."""
    heading = (key_name, "n", "slope", "std. error", "intercept", "R-squared", "p")
    rows = [(printable(str(key)), *result.map(_row).value_or([""] * 6)) for key, result in fits.items()]
    lines, width = aligned([heading, *rows]), max(len(row[0]) for row in [heading, *rows])
    reasons = (None, *(result.swap().value_or(None) for result in fits.values()))
    return "\n".join(
        line if why is None else f"{line[:width]}  no line: {why}"
        for line, why in zip(lines, reasons, strict=True)
    )


def short_table(keys: Sequence[object], at: Callable[[int], Result["Fit", LsqError]]) -> str:
    """The same for the first and last few of many keys."""
    shown = range(len(keys)) if len(keys) <= 3 * EDGE else [*range(EDGE), *range(len(keys) - EDGE, len(keys))]
    lines = table_of_fits("key", {keys[i]: at(i) for i in shown}).splitlines()
    if len(shown) < len(keys):
        lines.insert(EDGE + 1, f"... {len(keys) - len(shown):,} more")
    return "\n".join(lines)


def _row(fit: "Fit") -> list[str]:
    intercept, slope = estimates(fit)
    return [
        str(fit.n),
        slope,
        cell(fit.slope_stderr),
        intercept,
        cell(fit.r_squared),
        p_cell(fit, fit.p_value),
    ]


def estimates(fit: "Fit") -> tuple[str, str]:
    """The intercept and the slope, each to the digits that its standard error calls for."""
    f = fit._formulas
    intercept = "-" if fit.through_origin else estimate(f.intercept, f.intercept_variance)
    return intercept, estimate(f.slope, f.slope_variance)


def cell(value: Maybe[float], digits: int = 6) -> str:
    """A statistic to so many digits."""
    return value.map(lambda number: f"{number:.{digits}g}").value_or("-")


def p_cell(fit: "Fit", p: Maybe[float]) -> str:
    """A p-value, which is 0 only for a perfect fit."""
    return f"<{SMALLEST_P}" if p.value_or(1) < SMALLEST_P and fit._formulas.variance else cell(p, 3)


def aligned(rows: Iterable[Sequence[str]]) -> list[str]:
    """Lines with the first cells to the left, and the others to the right."""
    rows = list(rows)
    name_width, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return ["  ".join([name.ljust(name_width), *map(str.rjust, cells, widths)]) for name, *cells in rows]


def printable(text: str) -> str:
    """Text with its control characters spelt out, so that it cannot command a terminal."""
    return "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in text)


def pretty(value: object, printer: Any, cycle: bool) -> None:
    """IPython's hook: a notebook shows the table, as plain text. Within a list or a dict, it is the repr."""
    printer.text(str(value) if len(printer.stack) <= 1 else repr(value))
