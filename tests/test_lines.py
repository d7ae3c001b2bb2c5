import math
from fractions import Fraction
from itertools import pairwise

import oracle
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from returns.maybe import Nothing, Some
from returns.result import Success
from strategies import clouds, columns, moderate, points_of, small, weighted_clouds

import lsq_fn as lsq
from lsq_fn import Line, Point


def cloud(x, y):
    return list(map(Point, x, y))


@given(weighted_clouds(), st.booleans())
def test_least_squares_is_correctly_rounded(data, through_origin):
    x, y, w = data
    moments = lsq.moments_of_columns(x, y, weights=w).unwrap()
    result = lsq.least_squares(moments, through_origin=through_origin)
    if exact := oracle.regression(x, y, w, through_origin):
        pair = oracle.nearest(exact.intercept) + 0.0, oracle.nearest(exact.slope) + 0.0
        if all(map(math.isfinite, pair)):
            assert repr(result.unwrap()) == repr(Line(*pair))
        else:
            assert type(result.failure()) is lsq.OutOfRange
    else:
        assert type(result.failure()) is (
            lsq.TooFewPoints if moments.n < 2 - through_origin else lsq.ConstantX
        )


@given(clouds, st.sampled_from([1, 0.25, 3.7, 1e-200, 1e200]))
@example(cloud([1e15, 1e15 + 1, 1e15 + 3], [1e15, 1e15 + 3, 1e15 + 1]), 1)
@example(cloud([1, 2, 3], [1 / 3, 2 / 3, 1]), 1)
def test_deming_is_within_an_ulp(points, ratio):
    exact = oracle.regression(*columns(points))
    if exact and exact.sxy:
        excess = exact.syy - Fraction(ratio) * exact.sxx
        slope = (excess + oracle.root(excess**2 + 4 * Fraction(ratio) * exact.sxy**2, 4200)) / (2 * exact.sxy)
        pair = oracle.nearest(exact.intercept + (exact.slope - slope) * exact.center_x), oracle.nearest(slope)
        result = lsq.deming(ratio, points)
        if all(map(math.isfinite, pair)):
            for ours, theirs in zip((result.unwrap().intercept, result.unwrap().slope), pair, strict=True):
                assert abs(ours - theirs) <= math.ulp(theirs)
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
    trail, best = lsq.search_lines(iter(points)), lsq.least_squares(points)
    if isinstance(best, Success):
        first, last, best = trail.unwrap()[0], trail.unwrap()[-1], best.unwrap()
        assert first == Line(lsq.find_center(points).unwrap().y, 0)
        assert len(trail.unwrap()) <= 200
        assert last.slope == pytest.approx(best.slope, rel=1e-9, abs=1e-322)
        assert last.intercept == pytest.approx(best.intercept, rel=1e-9, abs=1e-322)
    else:
        assert type(trail.failure()) is type(best.failure())


def test_each_line_of_the_trail_is_better():
    points = cloud([1, 2, 4], [1, 3, 4])
    errors = [
        sum((Fraction(line.intercept) + Fraction(line.slope) * p.x - p.y) ** 2 for p in points)
        for line in lsq.search_lines(points).unwrap()
    ]
    assert len(errors) > 5
    assert all(a > b for a, b in pairwise(errors))


@given(points_of(small | moderate, min_size=1, max_size=6))
def test_best_line_is_the_first_of_least_mse(points):
    lines = lsq.pair_lines(iter(points))
    expected = Some(min(lines, key=lambda line: lsq.mse(line, points).unwrap())) if lines else Nothing
    assert lsq.best_line(iter(points), iter(lines)) == expected


def test_best_line_edges():
    above, below = Line(1, 0), Line(-1, 0)
    assert lsq.best_line([Point(0, 0)], [Line(1e200, 0), above, below]) == Some(above)
    assert lsq.best_line([], [above]) == lsq.best_line([Point(0, 0)], []) == Nothing
