"""--weights and --yerr."""

import re
from fractions import Fraction

import pytest
from command_runner import advised, fit_of, refusal, result, run, statistics

import lsq_fn as lsq


def test_weights_and_the_origin():
    content, options = "a,w,b\n1,2,2\n2,0.5,5\n3,0,9\n4,,1\n5,1,9\n", ("--weights", "w", "--through-origin")
    assert statistics(content, *options) == fit_of("1 2 5", "2 5 9", "2 0.5 1", through_origin=True)
    assert "n = 3, weighted" in run(content, *options)
    assert "n = 2)" in run("a,w,b\n1,1.0,2\n2,1,5\n", "--weights", "w")


BARS = "x,y,e\n1,2.1,0.1\n2,3.9,0.3\n3,9,\n4,8.4,0.7\n5,9.5,20\n"


@pytest.mark.usefixtures("_blocks")
@pytest.mark.parametrize("through_origin", [False, True])
def test_error_bars(through_origin):
    x, y = [1, 2, 4, 5], list(map(Fraction, ["2.1", "3.9", "8.4", "9.5"]))
    weights = [Fraction(float(Fraction(bar) ** -2)) for bar in ("0.1", "0.3", "0.7", "20")]
    fit = lsq.fit(x, y, weights=weights, through_origin=through_origin).unwrap()
    found = result(BARS, "--yerr", "e", *(["--through-origin"] if through_origin else []))
    assert found.items() >= (fit.to_dict() | {"dropped": 1}).items()

    a, b = fit.line.exact_intercept, fit.line.exact_slope
    assert found["chi_squared"] == float(
        sum(w * (v - a - b * u) ** 2 for u, v, w in zip(x, y, weights, strict=True))
    )
    assert found["unscaled_slope_stderr"] == pytest.approx(found["slope_stderr"] / found["sigma"])
    expected = None if through_origin else pytest.approx(found["intercept_stderr"] / found["sigma"])
    assert found["unscaled_intercept_stderr"] == expected


def test_the_text_says_where_each_error_comes_from():
    assert re.search(
        r"(?s)from the scatter.*bars alone.*slope: .*chi-squared: .* on 2 degrees", run(BARS, "--yerr", "e")
    )
    grouped = "g,x,y,e\na,0,0,0.5\na,2,1,0.5\nb,1,1,1\n"
    assert re.search(r"\na +0.353553 +0.5 +0 +0\n", run(grouped, "--by", "g", "--yerr", "e"))
    assert result(grouped, "--by", "g", "--yerr", "e")["groups"][0]["unscaled_intercept_stderr"] == 0.5


@pytest.mark.parametrize("bar", ["0", "-0.2", "1e-200", "1e200"])
def test_bars_that_give_no_weight(bar):
    content = f"{BARS}6,12,{bar}\n"
    message = refusal(content, "--yerr", "e")
    assert f"line 7, column 'e': '{bar}'" in message
    assert statistics(content, "--yerr", "e", *advised(message, "--na")[0]) == statistics(BARS, "--yerr", "e")


def test_bars_in_percent_need_y_in_percent():
    assert "'5%' looks like a share of y" in refusal("x,y,e\n1,20,5%\n2,40,5%\n3,61,5%\n", "--yerr", "e")
    assert result("x,y,e\n1,20%,5%\n2,40%,5%\n", "--yerr", "e")["slope"] == 20


def test_advice_suits_the_cell_and_its_column():
    assert "--yerr" in refusal("x,y\n1,2.1 ± 0.1\n2,3.9 ± 0.1\n")
    assert "--dates" not in refusal(f"{BARS}6,12,<0.1\n", "--yerr", "e")
