import copy
import dataclasses
import math
import pickle
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise

import oracle
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from returns.maybe import Nothing, Some
from returns.result import Success
from strategies import clouds, columns, numbers, points_of, small, weighted_clouds

import lsq_fn as lsq
from lsq_fn import Line, Point


def cloud(x, y):
    return list(map(Point, x, y))


def exact_coefficients(line):
    return line.exact_intercept, line.exact_slope


@given(weighted_clouds(), st.booleans())
def test_least_squares_is_correctly_rounded(data, through_origin):
    x, y, w = data
    moments = lsq.moments_of_columns(x, y, weights=w).unwrap()
    result = lsq.least_squares(moments, through_origin=through_origin)
    if exact := oracle.regression(x, y, w, through_origin):
        pair = oracle.nearest(exact.intercept) + 0.0, oracle.nearest(exact.slope) + 0.0
        if all(map(math.isfinite, pair)):
            assert repr(result.unwrap()) == repr(Line(*pair))
            assert exact_coefficients(result.unwrap()) == (exact.intercept, exact.slope)
        else:
            assert type(result.failure()) is lsq.OutOfRange
    else:
        assert type(result.failure()) is (
            lsq.TooFewPoints if moments.n < 2 - through_origin else lsq.ConstantX
        )


@given(clouds, st.sampled_from([1, 0.25, 3.7, 1e-200, 1e200]))
@example(cloud([1e15, 1e15 + 1, 1e15 + 3], [1e15, 1e15 + 3, 1e15 + 1]), 1)
@example(cloud([1, 2, 3], [1 / 3, 2 / 3, 1]), 1)
def test_deming_is_correctly_rounded(points, ratio):
    exact = oracle.regression(*columns(points))
    if exact and exact.sxy:
        excess = exact.syy - Fraction(ratio) * exact.sxx
        slope = (excess + oracle.root(excess**2 + 4 * Fraction(ratio) * exact.sxy**2, 4200)) / (2 * exact.sxy)
        pair = oracle.nearest(exact.intercept + (exact.slope - slope) * exact.center_x), oracle.nearest(slope)
        result = lsq.deming(ratio, points)
        if all(map(math.isfinite, pair)):
            assert result.unwrap() == Line(*pair)
            center_y = exact.intercept + exact.slope * exact.center_x
            assert lsq.line_y_at_x(result.unwrap(), exact.center_x) == oracle.nearest(center_y)
        else:
            assert type(result.failure()) is lsq.OutOfRange


def test_deming_without_correlation():
    wide = cloud([0, 0, 2, 2], [0, 1, 0, 1])
    assert lsq.deming(1, wide) == Success(Line(0.5, 0))
    for ratio, points in ((0.25, wide), (0.1, wide), (1, cloud([1, 1], [0, 1])), (1, cloud([1, 1], [1, 1]))):
        assert type(lsq.deming(ratio, points).failure()) is lsq.NoUniqueLine
    assert type(lsq.deming(1, wide[:1]).failure()) is lsq.TooFewPoints


@pytest.mark.parametrize("ratio", [0, -1, math.inf, math.nan])
def test_a_bad_variance_ratio_raises(ratio):
    with pytest.raises(ValueError, match="positive"):
        lsq.deming(ratio, [])


@given(clouds)
@example(cloud([3, 6], [1, 2]))
@example(cloud([0, 3], [1, 1e200]))
@example(cloud([-1, 0, 1], [1, 0, 1 + 2**-52]))
@example(cloud([0, 1], [0, 1.7e308]))
@example(cloud([1.8e12, 1.8e12 + 1, 1.8e12 + 3], [1.8e12, 1.8e12 + 1, 1.8e12 + 3.001]))
def test_the_search_ends_where_the_formula_does(points):
    path, best = lsq.search_lines(iter(points)), lsq.least_squares(points)
    if isinstance(best, Success):
        first, last, best = path.unwrap()[0], path.unwrap()[-1], best.unwrap()
        assert first == Line(lsq.find_center(points).unwrap().y, 0)
        assert len(path.unwrap()) <= 200
        assert (last, exact_coefficients(last)) == (best, exact_coefficients(best))
    else:
        assert type(path.failure()) is type(best.failure())


def squared_errors(line, points):
    intercept, slope = exact_coefficients(line)
    return sum((intercept + slope * Fraction(p.x) - Fraction(p.y)) ** 2 for p in points)


def test_each_line_of_the_path_is_better_and_the_turns_alone_come_close():
    points = cloud([1, 2, 4], [1, 3, 4])
    path = lsq.search_lines(points).unwrap()
    assert len(path) > 5
    assert all(squared_errors(a, points) > squared_errors(b, points) for a, b in pairwise(path))
    assert path[-2].slope == pytest.approx(13 / 14, rel=1e-8)


def test_the_search_takes_the_longest_numbers():
    points = [
        Point(Decimal(f"0.{7 ** (4700 + i)}"), 3 ** (8000 + i * i) / Fraction(3**8000)) for i in range(5)
    ]
    assert lsq.search_lines(points).unwrap()[-1] == lsq.least_squares(points).unwrap()


@given(points_of(small | numbers, min_size=1, max_size=6), st.sampled_from([0, 18 * 10**17]))
def test_best_line_is_the_first_of_least_exact_error(points, offset):
    points = [Point(Fraction(p.x) + offset, p.y) for p in points]
    lines = lsq.pair_lines(iter(points))
    expected = min(lines, key=lambda line: squared_errors(line, points), default=None)
    assert lsq.best_line(iter(points), iter(lines)).value_or(None) is expected


@given(weighted_clouds(), numbers, numbers)
def test_a_fitted_line_is_evaluated_from_its_exact_coefficients(data, at, reading):
    moments = lsq.moments_of_columns(data[0], data[1], weights=data[2]).unwrap()
    if line := lsq.least_squares(moments).value_or(None):
        exact = oracle.regression(*data)
        prediction = exact.intercept + exact.slope * Fraction(at)
        for same in (line, copy.copy(line), copy.deepcopy(line), pickle.loads(pickle.dumps(line, 0))):
            assert lsq.line_y_at_x(same, at) == oracle.nearest(prediction)
        assert lsq.error_line_point(line, Point(at, reading)) == oracle.nearest(
            prediction - Fraction(reading)
        )
        assert moments.mse(line) == Some(oracle.nearest(exact.rss / exact.weight))


@pytest.mark.parametrize(
    "estimator",
    [
        *(lsq.least_squares, lsq.theil_sen, lsq.deming(2)),
        lambda points: lsq.search_lines(points).map(lambda path: path[3]),
        lambda points: lsq.summarize(points).map(lambda fit: fit.line),
        lambda points: lsq.best_line(points, lsq.pair_lines(points)),
    ],
)
def test_every_line_is_the_same_wherever_x_starts(estimator):
    near, far = (cloud([start + 7 * i * i for i in range(6)], [3, 5, 6, 9, 12, 31]) for start in (0, 10**30))
    predictions = [
        [p.y for p in lsq.get_line_points(estimator(ps).unwrap(), columns(ps)[0])] for ps in (near, far)
    ]
    assert predictions[0] == predictions[1]


def test_two_lines_on_timestamps_cross_where_they_should():
    start = 17 * 10**17
    times = [start + t for t in (0, 30, 60)]
    rising, falling = (lsq.least_squares(cloud(times, y)).unwrap() for y in ([0, 10, 20], [14, 4, -6]))
    crossing = (falling.exact_intercept - rising.exact_intercept) / (rising.exact_slope - falling.exact_slope)
    assert crossing == start + 21


@given(numbers.filter(lambda n: abs(Fraction(n)) < 10**300))
def test_a_line_of_ones_own_has_its_fields_as_exact_coefficients(number):
    line = Line(intercept=number, slope=1)
    assert exact_coefficients(line) == (Fraction(number), 1)
    assert type(line.exact_slope) is Fraction


def test_a_line_shows_only_its_two_floats():
    line = lsq.exact_line(Fraction(-(10**20), 3), Fraction(1, 3)).unwrap()
    plain = Line(-1e20 / 3, 1 / 3)
    for view in (lambda same: same, hash, repr, dataclasses.astuple):
        assert view(line) == view(plain)
    predictions = [lsq.line_y_at_x(same, 10**20) for same in (line, dataclasses.replace(line), plain)]
    assert predictions[0] == 0 != predictions[1] == predictions[2]


@pytest.mark.parametrize("bad", [10**400, Fraction(-(10**9000), 7), math.inf, math.nan], ids=range(4))
def test_a_coefficient_with_no_float(bad):
    for name, pair in (("intercept", (bad, 1)), ("slope", (1, bad))):
        assert type(failure := lsq.exact_line(*pair).failure()) is lsq.OutOfRange
        assert name in str(failure)


def test_best_line_edges():
    above, below = Line(1, 0), Line(-1, 0)
    assert lsq.best_line([Point(0, 0)], [Line(1e200, 0), above, below]) == Some(above)
    assert lsq.best_line([], [above]) == lsq.best_line([Point(0, 0)], []) == Nothing
