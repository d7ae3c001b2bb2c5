"""A fit as text, laid out like R's `summary`."""

from returns.maybe import Maybe, Nothing, Some

from lsq_fn.statistics.estimates import Estimates


def table(fit: Estimates, x_name: str = "x") -> str:
    """The equation, the coefficients and the quality of a fit, with a dash for what is undefined."""
    intercept = Nothing if fit._through_origin else Some(fit.intercept)
    rows = [
        ("", "Estimate", "Std. Error", "t value", "Pr(>|t|)"),
        _row("(Intercept)", intercept, fit.intercept_stderr, fit._intercept_t, fit.intercept_p_value),
        _row(x_name, Some(fit.slope), fit.slope_stderr, fit._slope_t, fit.p_value),
    ]
    name_width, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    aligned = ["  ".join([name.ljust(name_width), *map(str.rjust, cells, widths)]) for name, *cells in rows]
    notes = ", weighted" * (fit.moments.n_weighted > 0) + ", through the origin" * fit._through_origin
    r_squared = f"R-squared{' (uncentred)' * fit._through_origin}: {_cell(fit.r_squared)}"
    return "\n".join(
        [
            f"{fit.line}   (n = {fit.n}{notes})",
            "",
            *aligned,
            "",
            f"Residual standard error: {_cell(fit.sigma)} on {fit.df} degree{'s' * (fit.df != 1)} of freedom",
            f"{r_squared}, adjusted: {_cell(fit.adjusted_r_squared)}, r: {_cell(fit.r)}",
        ]
    )


def _row(
    name: str, value: Maybe[float], error: Maybe[float], t: Maybe[float], p: Maybe[float]
) -> tuple[str, ...]:
    return name, _cell(value), _cell(error), _cell(t, 4), _cell(p, 3)


def _cell(value: Maybe[float], digits: int = 6) -> str:
    return value.map(lambda number: f"{number:.{digits}g}").value_or("-")
