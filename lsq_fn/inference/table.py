"""A fit as text, laid out like R's `summary`."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from returns.maybe import Maybe

from lsq_fn.inference.equation import equation, estimate

if TYPE_CHECKING:
    from lsq_fn.inference.fit import Fit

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
