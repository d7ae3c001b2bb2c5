"""A line's equation, with enough digits that the printed line is still the line."""

from lsq_fn.exact import ZERO, Ratio
from lsq_fn.geometry import Line, exact_coefficients, y_at
from lsq_fn.inference.formulas import Formulas
from lsq_fn.inference.printing.digits import estimate, first_place_of_root, rounded_at, written
from lsq_fn.inference.printing.noise import noise_of

FAR = 10**4  # when x is this many standard deviations from 0, an intercept says nothing about the data


def equation(line: Line, f: Formulas[Ratio]) -> str:
    """The equation of a line among the points of `f`, such as `y = 2x + 1` or `y = 2(x - 1.8e+12) + 11`.

    At each of the points, the printed line is within a tenth of the standard error of their fit's prediction.
    Only a line that is perfect but for the rounding of floats is printed more coarsely, so as to leave that
    noise out.

    `estimate` moves a number by at most a twentieth of the standard error that it is given. Let p be the
    standard error at the pivot, s that of the slope, and d the distance from the pivot to x. The printed line
    moves in three ways:

    1. Its y at `origin` is rounded. That is given p / 2.
    2. The slope's rounding, times the distance from `origin`, lifts it at the pivot. That is given p / 2 too.
    3. The slope's rounding also tilts it about the pivot. That is given s · d.

    The total is (p + s · d) / 20, which is at most √2 / 20 of the standard error at x, √(p² + s² · d²).
    """
    _, slope = exact_coefficients(line)
    origin, written_x = _origin_of_x(f)
    noise = noise_of(f)
    if noise.explains_residuals():
        variance_of_y = variance_of_slope = ZERO
    else:
        variance_of_y = f.pivot_variance / 4
        squared_distance = (f.s.x - origin) ** 2
        variance_of_slope = f.slope_variance
        if squared_distance:
            variance_of_slope = min(variance_of_slope, variance_of_y / squared_distance)

    written_slope = estimate(slope, variance_of_slope, noise.of_slope)
    if f.through_origin:
        return f"y = {written_slope}x"
    written_y = estimate(y_at(line, origin), variance_of_y, noise.of_y_at(origin))
    return f"y = {written_slope}{written_x} {_as_term(written_y)}"


def _origin_of_x(f: Formulas[Ratio]) -> tuple[Ratio, str]:
    """Where to measure x from, and how to write that: 0, or a round number near data that is far from 0."""
    center = f.s.x
    variance = f.variance_of_x
    if center**2 <= FAR**2 * variance:
        return ZERO, "x"
    # Rounding at this place leaves the origin within five standard deviations of the centre.
    place = first_place_of_root(variance) + 1
    origin = rounded_at(place, center)
    minus_origin = _as_term(written(origin.copy_negate()))  # `-origin` would round to the decimal context
    return Ratio(*origin.as_integer_ratio()), f"(x {minus_origin})"


def _as_term(number: str) -> str:
    return f"- {number[1:]}" if number.startswith("-") else f"+ {number}"
