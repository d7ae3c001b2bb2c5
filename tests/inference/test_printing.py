"""What a fit prints is still the fit."""

import re
from fractions import Fraction

import numpy as np
import oracle
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from returns.result import Success
from strategies import weighted_clouds

import lsq_fn as lsq

NUMBER = r"\d[\d.]*(?:e[+-]\d+)?"
EQUATION = re.compile(rf"y = (-?{NUMBER})(?:x|\(x ([+-] {NUMBER})\)) ([+-] {NUMBER})   ")
RISING = [3, 5, 6, 9, 12]


@st.composite
def tight_and_far(draw):
    start, step = draw(st.integers(-9, 9)) * 10 ** draw(st.integers(0, 25)), draw(st.floats(1e-3, 1e3))
    slope, noise = Fraction(draw(st.floats(-9, 9))), Fraction(1, 10 ** draw(st.integers(0, 25)))
    x = [start + i * Fraction(step) for i in range(5)]
    return x, [slope * a + noise * b for a, b in zip(x, RISING, strict=True)], None


@given(weighted_clouds() | tight_and_far(), st.booleans())
def test_the_equation_is_within_a_tenth_of_a_standard_error(cloud, through_origin):
    x, y, w = cloud
    result = lsq.fit(x, y, weights=w, through_origin=through_origin)
    assume(isinstance(result, Success))
    e = oracle.regression(x, y, w, through_origin)
    slope, shift, height = (
        Fraction(text.replace(" ", "")) for text in EQUATION.match(str(result.unwrap())).groups("0")
    )
    if not e.rss:
        assert (float(slope), float(height)) == (float(e.slope), float(e.intercept - e.slope * shift))
        return
    for at in (*oracle.fractions(x), e.center_x):
        variance = e.rss / e.df * ((not through_origin) / e.weight + (at - e.center_x) ** 2 / e.sxx)
        assert (slope * (at + shift) + height - e.intercept - e.slope * at) ** 2 <= variance / 100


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


def test_a_notebook_shows_the_tables_as_plain_text():
    from IPython.core.formatters import DisplayFormatter

    fit, fits = lsq.fit(range(5), RISING).unwrap(), lsq.fit_by(["<b>\x1b"] * 5, range(5), RISING).unwrap()
    for value in (fit, fits):
        assert DisplayFormatter().format(value)[0] == {"text/plain": str(value)}
        assert DisplayFormatter().format([value])[0] == {"text/plain": repr([value])}
    assert "<b>\\x1b " in str(fits)


def test_an_interval_takes_a_format():
    assert f"{lsq.Interval(-1 / 3, 2.0):.2f}" == "-0.33 to 2.00"
    assert f"{lsq.Interval(np.array([1, 2.0]), np.array([3, 4.0])):.1f}" == "[1.0 2.0] to [3.0 4.0]"
