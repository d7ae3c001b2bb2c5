import json
import math
from decimal import Decimal, FloatOperation, localcontext
from fractions import Fraction

import numpy as np
import oracle
import pytest
from catalogue import point_set
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from returns.maybe import Nothing, Some
from returns.result import Success
from strategies import floats, moderate, weighted_clouds

import lsq_fn as lsq
from lsq_fn.inference import error_bar_statistics
from lsq_fn.inference.student import critical_t

X, Y = [1, 2, 3, 4], [2, 5, 5, 8]
FIT = lsq.fit(X, Y).unwrap()


def bounds(interval):
    return np.array([interval.unwrap().lower, interval.unwrap().upper])


def expected_statistics(x, y, weights, through_origin):
    """The nearest float to each statistic, by its name in `Fit`; None where it is undefined."""
    e, centered = oracle.regression(x, y, weights, through_origin), oracle.regression(x, y, weights)
    variance = e.rss / e.df if e.df else None
    of_slope = variance / e.sxx if e.df else None
    has_intercept = e.df and not through_origin
    of_intercept = variance * (1 / e.weight + e.center_x**2 / e.sxx) if has_intercept else None
    return {
        "r": oracle.over_root(centered.sxy, centered.sxx * centered.syy) if centered else None,
        "r_squared": oracle.nearest(1 - e.rss / e.syy) if e.syy else None,
        "adjusted_r_squared": oracle.nearest(1 - variance * (e.df + 1) / e.syy) if e.df and e.syy else None,
        "sigma": oracle.nearest_root(variance) if e.df else None,
        "slope_stderr": oracle.nearest_root(of_slope) if e.df else None,
        "intercept_stderr": oracle.nearest_root(of_intercept) if has_intercept else None,
        "t_value": oracle.over_root(e.slope, of_slope) if e.df else None,
        "intercept_t_value": oracle.over_root(e.intercept, of_intercept) if has_intercept else None,
    }


@given(weighted_clouds(), st.booleans(), floats)
def test_statistics_equal_the_oracle_bit_for_bit(cloud, through_origin, at):
    x, y, w = cloud
    result = lsq.fit(x, y, weights=w, through_origin=through_origin)
    assume(isinstance(result, Success))
    fit, exact = result.unwrap(), oracle.regression(x, y, w, through_origin)
    expected = expected_statistics(x, y, w, through_origin)
    assert {name: getattr(fit, name).value_or(None) for name in expected} == expected
    ours = fit.to_dict()
    assert all(ours[name] == expected[name] for name in ours.keys() & expected.keys())
    assert (fit.df, fit.through_origin) == (exact.df, through_origin)
    assert not any(value != value or repr(value) == "-0.0" for value in ours.values())
    assert fit.predict(at) == oracle.nearest(exact.intercept + exact.slope * Fraction(at))
    inverse = Some(oracle.nearest((Fraction(at) - exact.intercept) / exact.slope)) if exact.slope else Nothing
    assert fit.x_at(at) == inverse


def assert_columns_equal_numbers(fit, x, y):
    def results(x, y, weight):
        intervals = (
            fit.confidence_interval(x),
            fit.prediction_interval(x, weight=weight),
            fit.x_interval(y, 0.2, weight=weight),
        )
        at = [fit.x_at(y).unwrap()] if fit.x_at(0) != Nothing else []
        return [fit.predict(x), fit.residuals(x, y), *at, *(b for i in lsq.cat_maybes(intervals) for b in i)]

    weights = np.arange(len(x)) % 3 + 0.5
    with np.errstate(all="raise"):
        assert np.transpose(results(x, y, weights)).tolist() == list(map(results, x, y, weights))


@settings(max_examples=settings().max_examples // 4)
@given(weighted_clouds(), st.booleans(), st.lists(floats | moderate, min_size=14, max_size=14))
def test_columns_give_the_same_results_as_numbers_at_any_scale(cloud, through_origin, at):
    result = lsq.fit(cloud[0], cloud[1], weights=cloud[2], through_origin=through_origin)
    assume(isinstance(result, Success))
    assert_columns_equal_numbers(result.unwrap(), at, at[::-1])
    assert_columns_equal_numbers(result.unwrap(), cloud[0], cloud[1])


SHAPES = [
    "noisy",
    "flat",
    "collinear integers",
    "proportional but for rounding",
    "dilutions",
    "a few subnormal x",
    "three levels",
    "regular nanoseconds",
]


@pytest.mark.parametrize("shape", SHAPES)
def test_columns_give_the_same_results_as_numbers(shape):
    x, y = point_set(shape, 300)
    assert_columns_equal_numbers(lsq.fit(x, y).unwrap(), x, y)


@pytest.mark.parametrize("weighted", [False, True])
def test_95_percent_intervals_cover_95_percent(weighted):
    rng, x, trials = np.random.default_rng(7), np.arange(1.0, 9.0), 3000
    # As the messages advise, the reading's weight is on the scale of the fit's: neither is 1 / variance.
    w, new_w = (1 / x**2, 1 / 6**2) if weighted else (np.ones(8), 1)
    covered = np.zeros(5)
    for _ in range(trials):
        fit = lsq.fit(x, 2 + 3 * x + 0.2 * rng.normal(size=8) / np.sqrt(w), weights=w).unwrap()
        reading = 20 + 0.2 * rng.normal() / math.sqrt(new_w)
        claims = [
            (fit.slope_interval(), 3),
            (fit.intercept_interval(), 2),
            (fit.confidence_interval(6), 20),
            (fit.prediction_interval(6, weight=new_w), reading),
            (fit.x_interval(reading, weight=new_w), 6),
        ]
        covered += [claim.unwrap().lower <= truth <= claim.unwrap().upper for claim, truth in claims]
    assert covered / trials == pytest.approx([0.95] * 5, abs=0.012)  # three standard errors


@pytest.mark.parametrize("kind", [np.int64, np.uint64, object])
def test_nanosecond_timestamps_cost_no_digits(kind):
    steps, start = np.array([0, 1, 2, 4]), 1_800_000_000_000_000_001
    x = (steps + start).astype(kind)
    far, near = lsq.fit(x, Y).unwrap(), lsq.fit(steps, Y).unwrap()
    np.testing.assert_allclose(far.predict(x), near.predict(steps), rtol=1e-15)
    np.testing.assert_allclose(far.residuals(x, Y), near.residuals(steps, Y), rtol=1e-14)
    np.testing.assert_allclose(
        bounds(far.prediction_interval(x)), bounds(near.prediction_interval(steps)), rtol=1e-14
    )
    assert far.confidence_interval(x[1]) == near.confidence_interval(1)
    flipped = lsq.fit(Y, x).unwrap()
    np.testing.assert_allclose(
        flipped.residuals(Y, x), lsq.fit(Y, steps).unwrap().residuals(Y, steps), rtol=1e-14
    )


def test_a_slope_that_underflows_still_predicts():
    fit = lsq.fit([0, 1e300], [0, 1e-100]).unwrap()
    assert (fit.slope, fit.predict([0, 1e300]).tolist()) == (0, [0, 1e-100])


@pytest.mark.parametrize(
    "column", [[1, None, 3], [Decimal(1), None, 3], np.ma.masked_invalid([1, np.inf, 3])]
)
def test_missing_in_nan_out(column):
    results = [
        FIT.predict(column),
        FIT.residuals([1, 2, 3], column),
        FIT.x_at(column).unwrap(),
        FIT.confidence_interval(column).unwrap().lower,
        FIT.x_interval(column, 0.9).unwrap().upper,
        FIT.prediction_interval([1, 2, 3], weight=column).unwrap().upper,
    ]
    assert [np.isnan(result).tolist() for result in results] == [[False, True, False]] * 6


def test_one_number_or_none():
    assert math.isnan(FIT.predict(math.nan))
    assert (
        FIT.confidence_interval([1, None])
        == FIT.confidence_interval([1, None])
        != FIT.confidence_interval([1, 2])
    )
    assert FIT.predict([]).shape == (0,)
    for number in (5, np.int8(5), np.array(5.0), Decimal(5)):
        assert repr(FIT.predict(number)) == "9.5"
    for bad, error in ((math.inf, lsq.NotFinite), ([1, math.inf], lsq.NotFinite), ("5", lsq.NotNumeric)):
        with pytest.raises(error):
            FIT.predict(bad)


def test_calibration_of_a_falling_line():
    falling = lsq.fit(X, [-y for y in Y]).unwrap()
    assert falling.x_interval(-9.5, 0.9) == FIT.x_interval(9.5, 0.9)
    assert bounds(falling.x_interval([-9.5], 0.9)).ravel() == pytest.approx(bounds(FIT.x_interval(9.5, 0.9)))


@given(
    st.lists(st.integers(-9, 9), min_size=6, max_size=6),
    st.integers(-20, 20),
    st.floats(0.1, 0.99),
    st.booleans(),
)
def test_calibration_gives_the_x_whose_prediction_interval_holds_y(y, reading, level, through_origin):
    fit = lsq.fit(range(6), y, weights=[1, 2, 3, 3, 2, 1], through_origin=through_origin).unwrap()
    interval = fit.x_interval(reading, level, weight=2)
    assert (interval == Nothing) == (0 in fit.slope_interval(level).unwrap())
    if interval != Nothing:
        assert fit.x_at(reading).unwrap() in interval.unwrap()
        for end in interval.unwrap():
            lower, upper = fit.prediction_interval(end, level, weight=2).unwrap()
            assert min(abs(lower - reading), abs(upper - reading)) < 1e-9 * (1 + abs(end))


def test_calibration_covers_on_a_weak_slope():
    """Fieller's set holds the truth 95% of the time. Where that set is unbounded, there is no interval."""
    rng, x, outcomes = np.random.default_rng(11), np.arange(6.0), []
    for _ in range(3000):
        fit, reading = lsq.fit(x, x + rng.normal(size=6)).unwrap(), 12 + rng.normal()
        in_band = reading in fit.prediction_interval(12).unwrap()
        assert fit.x_interval(reading).map(lambda interval: 12 in interval).value_or(in_band) == in_band
        outcomes.append(in_band)
    assert np.mean(outcomes) == pytest.approx(0.95, abs=0.012)


@given(st.lists(st.integers(-99, 99), min_size=5, max_size=5))
def test_a_bound_that_cancels_to_nearly_0_is_still_correctly_rounded(noise):
    x, y = range(5), [300 * i + e / 4 for i, e in enumerate(noise)]
    fit, e = lsq.fit(x, y).unwrap(), oracle.regression(x, y)
    at = Fraction(fit.x_interval(0).unwrap().upper)
    reach = Fraction(critical_t(3, 0.95)) * oracle.root(e.rss / 3 * (Fraction(6, 5) + (at - 2) ** 2 / e.sxx))
    assert fit.prediction_interval(at).unwrap().lower == float(e.intercept + e.slope * at - reach)


def test_an_interval_unpacks_and_contains():
    lower, upper = interval = FIT.slope_interval().unwrap()
    assert [value in interval for value in (lower, upper, Decimal(2), upper + 1, math.nan)] == [True] * 3 + [
        False
    ] * 2
    with pytest.raises(TypeError, match="arrays"):
        assert 2 in FIT.confidence_interval([1, 2]).unwrap()


def test_what_is_undefined():
    two, one = lsq.fit([1, 3], [2, 7]).unwrap(), lsq.fit([2], [3], through_origin=True).unwrap()
    for fit in (two, one):
        assert {
            fit.sigma,
            fit.p_value,
            fit.slope_interval(),
            fit.prediction_interval(1),
            fit.x_interval(1),
        } == {Nothing}
    origin = lsq.fit(X, Y, through_origin=True).unwrap()
    assert {origin.intercept_stderr, origin.intercept_p_value, origin.intercept_interval()} == {Nothing}
    perfect = lsq.fit([1, 2, 3], [2, 4, 6]).unwrap()
    assert (perfect.p_value, perfect.intercept_p_value) == (Some(0.0), Nothing)
    assert json.loads(json.dumps(two.to_dict()))["sigma"] is None


@pytest.mark.parametrize("level", [0, 1, 95, -0.5, math.nan])
def test_a_bad_level_raises_even_without_an_interval(level):
    two = lsq.fit([1, 3], [2, 7]).unwrap()
    for call in (two.slope_interval, two.intercept_interval, lambda level: two.x_interval(1, level)):
        with pytest.raises(ValueError, match=r"0\.95"):
            call(level)


def test_a_new_reading_needs_a_positive_weight():
    weighted = lsq.summarize(lsq.moments_of_columns(X, Y, weights=[0.5, 1.5, 0.5, 1.5]).unwrap()).unwrap()
    for call in (weighted.prediction_interval, weighted.x_interval):
        with pytest.raises(ValueError, match=r"weight=.*scale"):
            call(2)
        for x, weight in ((2, 0), (2, math.nan), ([1, 2], -1), ([1, 2], [1, 0])):
            with pytest.raises(lsq.BadWeight, match="scale"):
                call(x, 0.5, weight=weight)


@pytest.mark.parametrize("weights", [None, [1, 2, 3, 4]])
@pytest.mark.parametrize("infinity", [math.inf, np.float32("inf"), Decimal("inf")])
def test_an_infinite_weight_gives_the_confidence_band(weights, infinity):
    fit = lsq.fit(X, [2, 4.1, 5.9, 8.2], weights=weights).unwrap()
    assert fit.prediction_interval([1, 7], weight=infinity) == fit.confidence_interval([1, 7])
    lower, upper = fit.x_interval(3, weight=infinity).unwrap()
    assert fit.confidence_interval(lower).unwrap().upper == pytest.approx(3, rel=1e-14)
    assert fit.confidence_interval(upper).unwrap().lower == pytest.approx(3, rel=1e-14)
    with pytest.raises(lsq.BadWeight):
        fit.x_interval(3, weight=-infinity)


def test_decimals_are_never_compared_with_floats():
    with localcontext() as context:
        context.traps[FloatOperation] = True
        one, level = Decimal(1), Decimal("0.9")
        assert FIT.predict(one) == FIT.predict([one])[0] == 2.3
        assert Decimal(2) in FIT.prediction_interval(one, level, weight=one).unwrap()
        assert Decimal("NaN") not in FIT.slope_interval().unwrap()
        assert FIT.x_interval([one], level, weight=[one]) == FIT.x_interval([1], 0.9)


@given(weighted_clouds(), st.booleans())
def test_the_statistics_of_known_error_bars(cloud, through_origin):
    result = lsq.fit(cloud[0], cloud[1], weights=cloud[2], through_origin=through_origin)
    assume(isinstance(result, Success))
    ours, exact = error_bar_statistics(result.unwrap()), oracle.regression(*cloud, through_origin)
    assert ours.chi_squared == oracle.nearest(exact.rss)
    assert ours.unscaled_slope_stderr == oracle.nearest_root(1 / exact.sxx)
    of_intercept = oracle.nearest_root(1 / exact.weight + exact.center_x**2 / exact.sxx)
    assert ours.unscaled_intercept_stderr == (None if through_origin else of_intercept)


def test_an_interval_compares_numpy_numbers_exactly():
    assert np.int64(2**60) in lsq.Interval(0.0, 2.0**60)
    assert np.int64(2**60 + 1) not in lsq.Interval(0.0, 2.0**60)
    assert np.float32(0.1) not in lsq.Interval(0.0, 0.1)  # it is 0.10000000149...
    assert np.float32("nan") not in lsq.Interval(0.0, 1.0)
