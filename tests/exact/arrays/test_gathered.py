"""Formulas whose inputs are exact columns, against `Fraction`."""

from fractions import Fraction

import numpy as np
import oracle
import pytest
from catalogue import COLUMNS

from lsq_fn.exact import EitherSide, Gathered, Ratio, rounded_rows
from lsq_fn.exact.arrays import quotient, rowwise


def residual(intercept, slope, x, y):
    return [y - (intercept + slope * x)]


def assert_same_floats(found, expected):
    assert found.tobytes() == (np.array([oracle.nearest(value) for value in expected]) + 0.0).tobytes()


@pytest.fixture
def rows_done_singly(monkeypatch):
    """The number of rows in each call of the slowest way."""
    counts, by_ratios = [], rowwise._by_ratios

    def counted(formula, columns):
        counts.append(len(columns[0]))
        return by_ratios(formula, columns)

    monkeypatch.setattr(rowwise, "_by_ratios", counted)
    return counts


@pytest.mark.parametrize("rows", [2, 9, 120])
@pytest.mark.parametrize(
    "name", ["normal", "all decades", "subnormal", "largest", "a few extremes", "int64", "zeros", "near one"]
)
@pytest.mark.parametrize("name_of_x", ["multiples of 3", "a few extremes", "decimals"])
def test_each_row_gets_its_own_coefficients(name, name_of_x, rows):
    rng = np.random.default_rng(rows)
    a, b = (COLUMNS[name](rng, 20) for _ in range(2))
    divisors = np.arange(20) % 7  # the entries that are divided by zero are never asked for
    owners = rng.choice(divisors.nonzero()[0], rows)
    x, y = COLUMNS[name_of_x](rng, rows), rng.integers(-1, 2, rows)
    shared = quotient(divisors)
    coefficients = [Gathered(quotient(column) / shared, owners) for column in (a, b)]

    with np.errstate(all="raise"):
        (found,) = rounded_rows(residual, [*coefficients, x, y], 1)

    columns = map(oracle.fractions, (a[owners], b[owners], divisors[owners], x, y))
    assert_same_floats(found, [y - (a + b * x) / d for a, b, d, x, y in zip(*columns, strict=True)])


def test_one_column_gathered_at_two_sets_of_positions():
    thirds, positions = quotient(np.arange(50) // 2) / 3, np.arange(49)
    columns = [Gathered(thirds, positions + 1), Gathered(thirds, positions)]
    (steps,) = rounded_rows(lambda a, b: [a - b - Ratio(1, 3)], columns, 1)
    assert_same_floats(steps, [Fraction(i % 2 - 1, 3) for i in range(49)])


@pytest.mark.parametrize("rows", [0, 1, 10, 160])
@pytest.mark.parametrize("slope", [Fraction(1, 3), Fraction(0), Fraction(1, 10**400)])
def test_a_single_value_stands_for_any_length(slope, rows):
    x = np.arange(rows) % 4
    ratio = Ratio(slope.numerator, slope.denominator)
    for values in (ratio, quotient(np.array([5])) * ratio / 5):
        columns = [Gathered(values, np.arange(rows)), x]
        (found,) = rounded_rows(lambda slope, x: [slope * x - slope], columns, 1)
        assert_same_floats(found, [slope * (value - 1) for value in x.tolist()])


def test_lines_through_two_points_leave_no_residual_and_stay_in_columns(rows_done_singly):
    x, y = np.random.default_rng(1).normal(size=(2, 20_000))
    x0, x1, y0, y1 = map(quotient, (x[::2], x[1::2], y[::2], y[1::2]))
    slope = (y1 - y0) / (x1 - x0)
    owners = np.arange(len(x)) // 2
    found = rounded_rows(residual, [Gathered(y0 - slope * x0, owners), Gathered(slope, owners), x, y], 1)
    assert found.tobytes() == bytes(found.nbytes)
    assert rows_done_singly == []


def test_intervals_of_no_width_stay_in_columns(rows_done_singly):
    slopes = np.array([0, 1, 3 * (2**53 + 1), 7, 0, 6] * 20)  # the third is a tie, once divided by 3
    variances = np.array([0, 0, 0, 2, 5, 0] * 20)
    variances[5] = 3  # its lower bound cancels to exactly zero
    positions = np.arange(len(slopes))
    columns = [Gathered(quotient(column) / 3, positions) for column in (slopes, variances)]
    t = np.full(len(slopes), 2.0)

    lower, upper = rounded_rows(lambda slope, variance, t: EitherSide(slope, t, variance), [*columns, t], 2)

    for found, side in ((lower, -2), (upper, 2)):
        pairs = zip(oracle.fractions(slopes), oracle.fractions(variances), strict=True)
        assert_same_floats(found, [s / 3 + side * oracle.root(v / 3, 60) for s, v in pairs])
    assert rows_done_singly == [1]


@pytest.mark.parametrize("extreme", [5e-324, 1e-250, 1e250, 1.7e308])
def test_one_extreme_entry_leaves_the_others_to_the_bounds(extreme, rows_done_singly, monkeypatch):
    monkeypatch.setattr(rowwise, "MIN_QUOTIENT_ROWS", np.inf)
    values = np.random.default_rng(2).normal(size=200)
    values[7] = extreme
    (found,) = rounded_rows(lambda v: [v * v], [Gathered(quotient(values) / 3, np.arange(200))], 1)
    assert_same_floats(found, [(value / 3) ** 2 for value in oracle.fractions(values)])
    assert rows_done_singly == [1]
