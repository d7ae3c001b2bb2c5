"""What a fit prints is still the fit."""

import re
from decimal import Decimal
from fractions import Fraction
from unittest.mock import patch

import numpy as np
import oracle
import pytest
from catalogue import POINT_SETS, point_set
from hypothesis import assume, given
from hypothesis import strategies as st
from returns.result import Success
from strategies import weighted_clouds

import lsq_fn as lsq
from lsq_fn.inference import table_of_fits

NUMBER = r"\d[\d.]*(?:e[+-]\d+)?"
EQUATION = re.compile(rf"y = (-?{NUMBER})(?:x|\(x ([+-] {NUMBER})\))(?: ([+-] {NUMBER}))?   ")
RISING = [3, 5, 6, 9, 12]


@st.composite
def tight_and_far(draw):
    start, step = draw(st.integers(-9, 9)) * 10 ** draw(st.integers(0, 25)), draw(st.floats(1e-3, 1e3))
    slope, noise = Fraction(draw(st.floats(-9, 9))), Fraction(1, 10 ** draw(st.integers(0, 25)))
    x = [start + i * Fraction(step) for i in range(5)]
    return x, [slope * a + noise * b for a, b in zip(x, RISING, strict=True)], None


def is_perfect_but_for_rounding(e, x, y):
    size = max(map(abs, oracle.fractions(y))) + abs(e.slope) * max(map(abs, oracle.fractions(x)))
    return e.rss / e.weight <= (size / 2**49) ** 2


@given(weighted_clouds() | tight_and_far(), st.booleans())
def test_the_equation_is_within_a_tenth_of_a_standard_error(cloud, through_origin):
    x, y, w = cloud
    result = lsq.fit(x, y, weights=w, through_origin=through_origin)
    assume(isinstance(result, Success))
    e = oracle.regression(x, y, w, through_origin)
    slope, shift, y_at_origin = (
        Fraction(text.replace(" ", "")) for text in EQUATION.match(str(result.unwrap())).groups("0")
    )
    has_floats = any(Fraction(value).denominator % 256 == 0 for value in (*x, *y))
    if has_floats and is_perfect_but_for_rounding(e, x, y):
        return  # see the tests of noise below
    if not e.rss:
        assert (float(slope), float(y_at_origin)) == (float(e.slope), float(e.intercept - e.slope * shift))
        return
    for at in (*oracle.fractions(x), e.center_x):
        variance = e.rss / e.df * ((not through_origin) / e.weight + (at - e.center_x) ** 2 / e.sxx)
        assert (slope * (at + shift) + y_at_origin - e.intercept - e.slope * at) ** 2 <= variance / 100


@pytest.mark.parametrize(
    ("x", "y", "text"),
    [
        ([1.8e12 + 1000 * i for i in range(5)], RISING, "y = 0.0022(x - 1.8e+12) + 2.6"),
        ([-1_799_999_917 - i for i in range(5)], RISING, "y = -2.2(x + 1799999920) + 9.2"),
        ([2020, 2021, 2022, 2023, 2024], RISING, "y = 2.2x - 4441.4"),
        ([0, 3], [0, 1], "y = 0.3333333333333333x + 0"),
        (
            range(5),
            [1.000000002 * i + 1e-10 * b for i, b in enumerate([1, -2, 0, 2, -1])],
            "y = 1.000000002x",
        ),
    ],
)
def test_equations(x, y, text):
    fit = lsq.fit(x, y).unwrap()
    assert str(fit).startswith(text)
    assert repr(fit).startswith(f"<Fit {text}")


def test_an_estimate_has_the_digits_of_its_standard_error():
    fit = lsq.fit(range(5), [1e9 * i + y for i, y in enumerate(RISING)]).unwrap()
    assert str(fit).splitlines()[4].split()[:3] == ["x", "1000000002.2", "0.23094"]


def test_a_p_value_is_0_only_for_a_perfect_fit():
    x = np.arange(999)
    assert str(lsq.fit(x, x + x % 2).unwrap()).splitlines()[4].endswith("<1e-300")
    assert str(lsq.fit(x, x).unwrap()).splitlines()[4].endswith(" 0")


def test_one_degree_of_freedom_leaves_a_tail_beyond_any_square():
    fit = lsq.fit([-1, 0, 1], [-1e200, 1, 1e200]).unwrap()
    assert fit.p_value.unwrap() == pytest.approx(2 / np.pi / fit.t_value.unwrap(), rel=1e-14, abs=0)


def test_the_table():
    assert str(lsq.fit([1, 3], [2, 7]).unwrap()).splitlines() == [
        "y = 2.5x - 0.5   (n = 2)",
        "",
        "             Estimate  Std. Error  t value  Pr(>|t|)",
        "(Intercept)      -0.5           -        -         -",
        "x                 2.5           -        -         -",
        "",
        "Residual standard error: - on 0 degrees of freedom",
        "R-squared: 1, adjusted: -, r: 1",
    ]


def test_an_interval_takes_a_format():
    assert f"{lsq.Interval(-1 / 3, 2.0):.2f}" == "-0.33 to 2.00"
    assert f"{lsq.Interval(np.array([1, 2.0]), np.array([3, 4.0])):.1f}" == "[1.0 2.0] to [3.0 4.0]"


short_decimals = st.decimals(-999, 999, places=2)


@given(
    st.lists(short_decimals, min_size=2, max_size=30, unique=True),
    short_decimals,
    short_decimals,
    st.booleans(),
)
def test_a_line_that_was_computed_in_floats_prints_as_it_was_typed(xs, slope, intercept, weighted):
    x = np.array(xs, float)
    y = np.array([float(slope * value + intercept) for value in xs])
    assume(np.ptp(x) > 1 and (y % (1 / 256)).any())
    fit = lsq.fit(x, y, weights=1 / (1 + x**2) if weighted else None).unwrap()
    written_slope, _, written_intercept = EQUATION.match(str(fit)).groups()
    assert (Decimal(written_slope), Decimal(written_intercept.replace(" ", ""))) == (slope, intercept)


def test_the_table_of_a_line_that_is_perfect_but_for_rounding():
    inches = np.array([1.3, 2.7, 8.1, 12.9])
    assert str(lsq.fit(inches, inches * 2.54).unwrap()).splitlines() == [
        "y = 2.54x + 0   (n = 4)",
        "",
        "             Estimate  Std. Error  t value  Pr(>|t|)",
        "(Intercept)         0      <1e-13        -         -",
        "x                2.54      <1e-14        -         -",
        "",
        "Residual standard error: <1e-13 on 2 degrees of freedom",
        "R-squared: 1, adjusted: 1, r: 1",
        "The points are on the line, but for the rounding of floats.",
    ]


def test_a_slope_that_is_only_noise_prints_as_0():
    symmetric = str(lsq.fit([0.1, 0.2, 0.3], [1, 2, 1]).unwrap()).splitlines()
    assert symmetric[0] == "y = 0x + 1.33333   (n = 3)"
    assert symmetric[4].split() == ["x", "0", "5.7735", "0", "1"]
    assert symmetric[7] == "R-squared: 0, adjusted: -1, r: 0"
    constant = str(lsq.fit([1, 2, 3], [0.3, 0.3, 0.1 + 0.2]).unwrap()).splitlines()
    assert (constant[0], constant[7]) == ("y = 0x + 0.3   (n = 3)", "R-squared: -, adjusted: -, r: -")


@pytest.mark.parametrize(
    "step", [10**18, Decimal("1e18"), Decimal("1000000000000000000.5"), Fraction(10**19, 7)]
)
@pytest.mark.parametrize("weights", [None, [0.1] * 5, [0.1, 0.7, 0.3, 0.7, 0.1]])
def test_exact_numbers_keep_the_digits_that_their_uncertainty_needs(step, weights):
    x = [step * i for i in range(5)]
    y = [value + 50 * i + error for i, (value, error) in enumerate(zip(x, [1, -2, 0, 2, -1], strict=True))]
    assert str(lsq.fit(x, y, weights=weights).unwrap()).startswith("y = 1.0000000000000000")


def test_a_slope_is_not_all_noise_where_x_barely_varies():
    x = 0.1 + np.arange(3) * 2.0**-56
    assert str(lsq.fit(x, [0, 1, 2]).unwrap()).startswith("y = 7.2e+16(x")


def test_a_line_through_the_origin_has_no_intercept():
    assert repr(lsq.fit([1, 2], [2, 4], through_origin=True).unwrap()) == "<Fit y = 2x, n=2>"


@pytest.mark.parametrize("name", POINT_SETS)
@pytest.mark.parametrize("through_origin", [False, True])
def test_the_table_from_arrays_is_the_table_from_single_fits(name, through_origin):
    fits = lsq.fit_by(np.arange(90) % 26, *point_set(name, 90), through_origin=through_origin).unwrap()
    with patch("lsq_fn.inference.many.listing.MAX_SHOWN_WHOLE", 26):
        assert table_of_fits("key", fits).splitlines() == str(fits).splitlines()[:-1]


def test_one_long_key_pads_no_other_row():
    fits = lsq.fit_by(["a", "a", "b" * 999, "b" * 999, "c"], [1, 2, 1, 2, 1], [1, 2, 1, 3, 1]).unwrap()
    heading, a, b, c = table_of_fits("name", fits).splitlines()
    assert len(heading) == len(a) == len(b) - 995 < 80
    assert c.startswith("c     no line: ")
