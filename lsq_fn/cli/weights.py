"""The weights of the points, from the column of --weights or of --yerr."""

from collections.abc import Callable, Iterator
from functools import cache

import numpy as np

from lsq_fn.cli.cells import Decimals, Evidence
from lsq_fn.cli.messages import BadInput, Cell
from lsq_fn.exact import Array

_SMALLEST_BAR, _LARGEST_BAR = 1e-150, 1e150  # within these, a float holds 1 / bar² with all its bits


def require_weights(weights: Decimals, is_point: Array, cell_at: Callable[[int], Cell]) -> None:
    """Raises `BadInput` for a point whose weight is negative."""
    _refuse(is_point & (weights.digits < 0), "is negative; write 1 / variance", cell_at)


def require_error_bars(bars: Decimals, is_point: Array, cell_at: Callable[[int], Cell]) -> None:
    """Raises `BadInput` for a point whose error bar gives no weight."""
    _refuse(is_point & (bars.digits <= 0), "is not above zero; write the standard deviation of y", cell_at)
    is_extreme = (bars.floats < _SMALLEST_BAR) | (bars.floats > _LARGEST_BAR)
    why = f"is not between {_SMALLEST_BAR:g} and {_LARGEST_BAR:g}; write y and its error bar in another unit"
    _refuse(is_point & is_extreme, why, cell_at)


def error_bar_problems(bars: Evidence, y: Evidence) -> Iterator[str]:
    """A bar of 5% is a share of its y, unless y is a percentage too."""
    for unit, cell in bars.units.items():
        if unit in ("%", "‰") and unit not in y.units:
            yield (
                f"{cell} looks like a share of y; write each error bar in the unit of y, "
                f"or give --as-written if y is in {unit} too"
            )


def inverse_variances(bars: Decimals) -> Decimals:
    """The float nearest to 1 / bar², for each bar.

    Exact weights would have unrelated denominators, and their sums would grow longer with every row.

    >>> inverse_variances(Decimals(np.array([4]), np.array([0]), np.array([4.0]))).exact(0)
    Fraction(1, 16)
    """
    inverse_square = cache(_inverse_square)  # a column has few distinct bars, as a rule
    weights = map(inverse_square, bars.digits.tolist(), bars.exponents.tolist())
    digits, exponents, floats = zip(*weights, strict=True)
    return Decimals(np.array(digits, object), np.array(exponents), np.array(floats))


def _inverse_square(digits: int, exponent: int) -> tuple[int, int, float]:
    """As the fields of `Decimals`. A float is n / 2^k, which is exactly n 5^k / 10^k."""
    # Python rounds the quotient of two integers correctly.
    weight = 10 ** max(-2 * exponent, 0) / (digits**2 * 10 ** max(2 * exponent, 0))
    numerator, denominator = weight.as_integer_ratio()
    k = denominator.bit_length() - 1
    return numerator * 5**k, -k, weight


def _refuse(is_bad: Array, why: str, cell_at: Callable[[int], Cell]) -> None:
    if is_bad.any():
        cell = cell_at(int(is_bad.argmax()))
        raise BadInput(f"{cell} {why}, or {cell.na_advice}")
