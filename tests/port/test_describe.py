import math
from fractions import Fraction

import numpy as np
import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from returns.maybe import Nothing, Some
from strategies import clouds, columns, moderate, numbers, points_of

import lsq_fn as lsq
from lsq_fn import Line, Point


@given(st.lists(numbers, min_size=2, max_size=40))
def test_mean_and_dev_are_correctly_rounded(column):
    values = oracle.fractions(column)
    center = sum(values) / len(values)
    assert lsq.mean(iter(column)) == Some(oracle.nearest(center))
    variance = sum((v - center) ** 2 for v in values) / (len(values) - 1)
    assert lsq.dev(iter(column)) == Some(oracle.nearest_root(variance))


@pytest.mark.parametrize("column", [[], [1, None], [1, math.nan], [1, math.inf], np.full(99, -np.inf)])
def test_no_finite_answer_is_nothing(column):
    assert lsq.mean(column) == lsq.dev(column) == Nothing


def test_edges_of_mean_and_dev():
    assert (lsq.mean([7]), lsq.dev([7])) == (Some(7.0), Nothing)
    assert lsq.mean(np.ma.masked_invalid([1, np.inf, 3])) == Some(2.0)
    assert lsq.dev([1.7e308, -1.7e308]) == Some(math.inf)
    assert str(lsq.mean([-5e-324, 0, 0]).unwrap()) == "0.0"
    with pytest.raises(lsq.NotNumeric, match=r"column\[1\]"):
        lsq.mean([1, "2"])


def test_mean_and_dev_of_a_column_that_is_read_in_several_chunks():
    n, start = 300_001, 10**15
    column = np.arange(start, start + n)
    assert lsq.mean(column) == Some(start + (n - 1) / 2)
    assert lsq.dev(column) == Some(oracle.nearest_root(Fraction(n * (n + 1), 12)))


@given(clouds.filter(len))
def test_the_center_is_the_two_means(points):
    x, y = (oracle.nearest(sum(oracle.fractions(column)) / len(points)) for column in columns(points))
    assert lsq.find_center(points) == Some(Point(x, y))


def test_the_center_is_weighted_and_finite():
    assert lsq.find_center(lsq.moments_of_columns([0, 4], [8, 0], weights=[3, 1]).unwrap()) == Some(
        Point(1, 6)
    )
    assert lsq.find_center([Point(10**400, 0)]) == lsq.find_center([]) == Nothing


@given(points_of(moderate, min_size=1), moderate, moderate)
def test_mse_is_within_a_few_ulps_of_the_exact_one(points, intercept, slope):
    errors = [Fraction(intercept) + Fraction(slope) * Fraction(p.x) - Fraction(p.y) for p in points]
    expected = float(sum(error * error for error in errors) / len(points))
    assert abs(lsq.mse(Line(intercept, slope), iter(points)).unwrap() - expected) <= 4 * math.ulp(expected)


def test_mse_without_a_finite_answer():
    assert lsq.mse(Line(0, 1), []) == lsq.mse(Line(0, 0), [Point(0, 1e200)]) == Nothing


@given(clouds)
def test_correlation_is_correctly_rounded(points):
    exact, result = oracle.regression(*columns(points)), lsq.correlation(points)
    if exact and exact.syy:
        size = oracle.nearest_root(exact.sxy**2 / (exact.sxx * exact.syy))
        assert repr(result.unwrap()) == repr((size if exact.sxy > 0 else -size) + 0.0)
    else:
        kind = lsq.TooFewPoints if len(points) < 2 else lsq.ConstantY if exact else lsq.ConstantX
        assert type(result.failure()) is kind
