import dataclasses
import math
from decimal import Decimal
from fractions import Fraction

import numpy as np
import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from returns.maybe import Nothing, Some
from strategies import floats, numbers

import lsq_fn as lsq
from lsq_fn import Line, Point


@pytest.mark.parametrize("kind", [Point, Line])
@pytest.mark.parametrize(
    ("value", "error"),
    [
        (math.nan, lsq.NotFinite),
        (-math.inf, lsq.NotFinite),
        (np.float32("inf"), lsq.NotFinite),
        (Decimal("sNaN"), lsq.NotFinite),
        (None, lsq.NotFinite),
        ("1", lsq.NotNumeric),
        (1j, lsq.NotNumeric),
        (np.timedelta64(1, "s"), lsq.NotNumeric),
        (Decimal("1e999999999"), lsq.OutOfRange),
        (Decimal("1e-999999999"), lsq.OutOfRange),
        pytest.param(10**4000, lsq.OutOfRange, id="long int"),
        pytest.param(Fraction(1, 10**4000), lsq.OutOfRange, id="long fraction"),
    ],
)
def test_records_hold_only_finite_numbers(kind, value, error):
    for pair in ((value, 1.0), (1.0, value)):
        with pytest.raises(error):
            kind(*pair)


@pytest.mark.parametrize("value", [2**63 + 1, Decimal("0.1"), Fraction(1, 3), np.float32(0.1), 1.7e308])
def test_a_point_keeps_its_number_as_given(value):
    point = Point(value, value)
    assert point.x is value
    with pytest.raises(dataclasses.FrozenInstanceError):
        point.x = 0


@pytest.mark.parametrize(
    ("line", "text"),
    [
        (Line(0, 2), "y = 2x + 0"),
        (Line(-0.0, -0.0), "y = 0x + 0"),
        (Line(-1 / 3, -1.234567e-9), "y = -1.23457e-09x - 0.333333"),
        (Line(Fraction(1, 2), Decimal("1.5")), "y = 1.5x + 0.5"),
    ],
)
def test_a_line_prints_as_its_equation(line, text):
    assert str(line) == f"{line}" == text


def test_the_helpers_take_any_kind_of_number():
    assert [repr(lsq.line_y_at_x(Line(1, -2), x)) for x in (math.nan, None, math.inf)] == [
        "nan",
        "nan",
        "-inf",
    ]
    assert lsq.error_line_point(Line(Fraction(1, 2), 2.0), Point(Decimal("1.5"), np.int8(1))) == 2.5
    assert lsq.line_y_at_x(Line(0, np.int64(2**62)), np.int64(4)) == 2.0**64
    assert str(lsq.line_y_at_x(Line(-0.0, -1.0), 0.0)) == "0.0"


@given(st.builds(Point, numbers, numbers), st.builds(Point, numbers, numbers))
def test_the_line_through_two_points_is_correctly_rounded(p, q):
    exact = oracle.regression([p.x, q.x], [p.y, q.y])
    pair = (oracle.nearest(exact.intercept), oracle.nearest(exact.slope)) if exact else (math.inf,)
    expected = Some(Line(*pair)) if all(map(math.isfinite, pair)) else Nothing
    assert lsq.find_intercept_line(p, q) == lsq.find_intercept_line(q, p) == expected


@given(
    st.fractions(min_value=0)
    | floats.map(lambda v: Fraction(v) ** 2)
    | floats.map(lambda v: Fraction(v) ** 4)
)
def test_roots_are_correctly_rounded(square):
    assert lsq.rounded_sqrt(square) == oracle.nearest_root(square)


@pytest.mark.parametrize("low", [1.0, 1 + 2**-52, 5e-324, 1e-310, 1e300])
def test_roots_beside_a_tie_fall_to_the_right_side(low):
    high = math.nextafter(low, math.inf)
    tie, nudge = (Fraction(low) + Fraction(high)) / 2, Fraction(1, 2**5000)
    assert [lsq.rounded_sqrt(tie**2 + k * nudge) for k in (-1, 0, 1)] == [low, float(tie), high]


def test_roots_of_numpy_integers():
    assert lsq.rounded_sqrt(Fraction(np.int64(9), np.int64(4))) == 1.5


def test_a_line_is_within_the_float_range_and_its_x_need_not_be():
    with pytest.raises(lsq.OutOfRange, match="rescale"):
        Line(10**400, 1)
    assert lsq.line_y_at_x(Line(1, 0), 10**400) == 1


def test_a_negative_square_raises():
    with pytest.raises(ValueError, match="negative"):
        lsq.rounded_sqrt(Fraction(-1, 10**400))


@pytest.mark.parametrize(
    "text", ["9" * 4000, "1e3999", "1e-4000", "0." + "9" * 4000, "9" * 2000 + "." + "9" * 2000]
)
def test_a_decimal_may_have_4000_digits_and_no_more(text):
    assert lsq.Point(Decimal(text), 0).x == Decimal(text)
    with pytest.raises(lsq.OutOfRange):
        lsq.Point(
            Decimal(text.replace("1e", "1.1e" if "-" in text else "10e") if "e" in text else text + "9"), 0
        )
