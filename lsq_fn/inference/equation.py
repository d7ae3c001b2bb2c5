"""A line as text that is still the line: its digits follow its uncertainty."""

from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal

from lsq_fn.exact import ZERO, Ratio, approximate_root, rounded
from lsq_fn.geometry import Line, exact_coefficients, y_at
from lsq_fn.inference.formulas import Formulas

DIGITS = 6  # at least
FAR = 10**4  # standard deviations of x from 0, beyond which an intercept says nothing about the data


def equation(line: Line, f: Formulas[Ratio]) -> str:
    """Text for a line among the points of `f`, within a tenth of the standard error of their fit's height."""
    _, slope = exact_coefficients(line)
    spread = approximate_root(f.s.sxx / f.sums.weight)
    start = _round_near(f.s.x, spread) if (FAR * spread) ** 2 < f.s.x**2 else ZERO
    # An error in the slope tilts the line about the centre, and lifts it there by the lever.
    of_height, lever = f.pivot_variance / 4, (f.s.x - start) ** 2
    of_slope = min(f.slope_variance, of_height / lever) if lever and f.variance else f.slope_variance
    run = f"(x {_signed(_in_style(_decimal(-start, _places(start, spread))))})" if start else "x"
    at_start = y_at(line, start)
    return f"y = {estimate(slope, of_slope)}{run} {_signed(estimate(at_start, of_height))}"


def estimate(value: Ratio, variance: Ratio) -> str:
    """A number to a twentieth of its standard error; if that is 0 or undefined, what gives back its float."""
    if not variance or not value:
        return repr(rounded(value)).removesuffix(".0")
    digits = max(DIGITS, _places(value, approximate_root(variance)) + 1)
    return _in_style(_decimal(value, digits), digits)


def _decimal(value: Ratio, digits: int) -> Decimal:
    context = Context(digits, Emin=MIN_EMIN, Emax=MAX_EMAX, traps=[])
    # Decimal reads long integers in quadratic time, and their low bits cannot matter.
    spare = max(0, min(value.numerator.bit_length(), value.denominator.bit_length()) - 4 * digits - 99)
    return context.normalize(context.divide(value.numerator >> spare, value.denominator >> spare))


def _decade(value: Ratio) -> int:
    return _decimal(value, 20).adjusted()


def _places(value: Ratio, unit: Ratio) -> int:
    """How many of a value's digits reach down to the first digit of a unit."""
    return _decade(value) - _decade(unit) + 1


def _round_near(center: Ratio, spread: Ratio) -> Ratio:
    """A number with few digits, within five times the spread of the centre."""
    return Ratio(*_decimal(center, _places(center, spread) - 1).as_integer_ratio())


def _in_style(number: Decimal, digits: int = DIGITS) -> str:
    """As the format `g` writes a float."""
    if -4 <= number.adjusted() < max(digits, len(number.as_tuple().digits) + 3):
        return f"{number:f}"
    return f"{f'{number:e}'.partition('e')[0]}e{number.adjusted():+03d}"


def _signed(text: str) -> str:
    return f"- {text[1:]}" if text.startswith("-") else f"+ {text}"
