"""The table of one fit, laid out like R's `summary`."""

from lsq_fn.exact import Ratio
from lsq_fn.geometry import Line
from lsq_fn.inference.formulas import Formulas
from lsq_fn.inference.printing.equation import equation
from lsq_fn.inference.printing.summary import summary_of
from lsq_fn.inference.printing.text import aligned


def table_of_one(line: Line, f: Formulas[Ratio], x_name: str, *, weighted: bool) -> str:
    """The equation, the coefficients and the quality of a fit, with a dash for what is undefined."""
    summary = summary_of(f)
    notes = [f"n = {f.n}"]
    if weighted:
        notes.append("weighted")
    if f.through_origin:
        notes.append("through the origin")
    coefficients = [
        ("", "Estimate", "Std. Error", "t value", "Pr(>|t|)"),
        ("(Intercept)", *summary.intercept),
        (x_name, *summary.slope),
    ]
    degrees = "degree" if f.df == 1 else "degrees"
    r_squared = "R-squared (uncentred)" if f.through_origin else "R-squared"
    lines = [
        f"{equation(line, f)}   ({', '.join(notes)})",
        "",
        *aligned(coefficients),
        "",
        f"Residual standard error: {summary.sigma} on {f.df} {degrees} of freedom",
        f"{r_squared}: {summary.r_squared}, adjusted: {summary.adjusted_r_squared}, r: {summary.r}",
    ]
    if summary.only_rounding:
        lines.append("The points are on the line, but for the rounding of floats.")
    return "\n".join(lines)
