"""Each number of a fit as text, for the tables to lay out."""

from math import isnan
from typing import NamedTuple

from lsq_fn.exact import ZERO, Ratio, Root, rounded
from lsq_fn.inference.formulas import Formulas
from lsq_fn.inference.printing.digits import USUAL_DIGITS, estimate, noise_place
from lsq_fn.inference.printing.noise import noise_of
from lsq_fn.inference.student import two_sided_p

DASH = "-"  # for what is undefined
T_DIGITS = 4
P_DIGITS = 3
SMALLEST_P = 1e-300  # below this, floats run out of digits and then underflow to 0


class Coefficient(NamedTuple):
    """One row of the table of coefficients."""

    estimate: str = DASH
    stderr: str = DASH
    t_value: str = DASH
    p_value: str = DASH


class Summary(NamedTuple):
    """All that is printed of one fit, but for its equation."""

    intercept: Coefficient
    slope: Coefficient
    sigma: str
    r: str
    r_squared: str
    adjusted_r_squared: str
    only_rounding: bool  # the residuals are not 0, but are no larger than the rounding of float input


def summary_of(f: Formulas[Ratio]) -> Summary:
    """A fit's numbers, without the digits that come only from the rounding of float input."""
    noise = noise_of(f)
    only_rounding = bool(f.variance) and noise.explains_residuals()

    def coefficient(value: Ratio, variance: Ratio, t: Root[Ratio], its_noise: Ratio) -> Coefficient:
        if only_rounding:  # then the standard error is noise, and so are t and p
            return Coefficient(estimate(value, ZERO, its_noise), _less_than(its_noise))
        text = estimate(value, variance, its_noise)
        # An estimate that is printed as 0 gets a t of 0, or of 0/0 if it has no standard error.
        t_value = rounded(ZERO / variance if text == "0" else t)
        p_value = two_sided_p(rounded(f.df), t_value)
        written_p = p_cell(p_value) if variance else cell(p_value)  # a perfect fit's is truly 0
        return Coefficient(text, cell(rounded(Root(variance))), cell(t_value, T_DIGITS), written_p)

    slope = coefficient(f.slope, f.slope_variance, f.t_value, noise.of_slope)
    intercept = Coefficient()
    if not f.through_origin:
        intercept = coefficient(f.intercept, f.intercept_variance, f.intercept_t_value, noise.of_y_at(0))

    r = cell(rounded(f.r))
    r_squared = cell(rounded(f.r_squared))
    adjusted = cell(rounded(f.adjusted_r_squared))
    slope_is_noise = slope.estimate == "0" and bool(f.slope)
    if slope_is_noise and noise.explains_residuals():  # y is constant, but for rounding
        r = r_squared = adjusted = DASH
    elif slope_is_noise:
        r_squared = "0"
        if not f.through_origin:  # through the origin, r describes another line: the one through the centre
            r = "0"

    sigma = _less_than(noise.of_reading) if only_rounding else cell(rounded(f.sigma))
    return Summary(intercept, slope, sigma, r, r_squared, adjusted, only_rounding)


def cell(number: float, digits: int = USUAL_DIGITS) -> str:
    """A statistic to so many digits, or a dash for NaN."""
    return DASH if isnan(number) else f"{number:.{digits}g}"


def p_cell(p_value: float) -> str:
    """The p-value of a fit that is not perfect, which is never 0."""
    return f"<{SMALLEST_P}" if p_value < SMALLEST_P else cell(p_value, P_DIGITS)


def _less_than(noise: Ratio) -> str:
    return f"<1e{noise_place(noise):+03d}"
