import pickle
import tracemalloc
from fractions import Fraction

import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from returns.maybe import Nothing, Some
from strategies import clouds, columns, floats, moments, numbers, points_of, weighted_clouds

import lsq_fn as lsq
from lsq_fn import Line, Moments, Point, moments_of
from lsq_fn.moments import single


@given(weighted_clouds())
def test_the_sums_are_exact(cloud):
    x, y, w = cloud
    assert oracle.sums_in(lsq.moments_of_columns(x, y, weights=w).unwrap()) == oracle.sums(x, y, w)


@given(moments, moments, moments)
def test_a_commutative_monoid(a, b, c):
    assert Moments() + a == a == a + Moments()
    assert a + b == b + a
    assert (a + b) + c == a + (b + c)
    assert hash(a + Moments()) == hash(a)


@given(moments, moments)
def test_subtraction_undoes_addition(a, b):
    assert (a + b) - b == a
    assert a - a == Moments()


@given(clouds, st.data())
def test_order_and_chunks_do_not_matter(points, data):
    shuffled, cut = data.draw(st.permutations(points)), data.draw(st.integers(0, len(points)))
    assert moments_of(shuffled[:cut]) + moments_of(iter(shuffled[cut:])) == moments_of(points)


@given(clouds)
def test_moments_are_a_sum_of_single_points(points):
    assert moments_of(points) == sum(map(single, points), Moments())


@given(clouds)
def test_the_residuals_of_the_fitted_line_balance(points):
    """The normal equations, on the line that the library returns, as it remembers it."""
    if line := lsq.least_squares(points).value_or(None):
        intercept, slope = line.exact_intercept, line.exact_slope
        residuals = [Fraction(p.y) - intercept - slope * Fraction(p.x) for p in points]
        assert sum(residuals) == 0 == sum(r * Fraction(p.x) for r, p in zip(residuals, points, strict=True))


def test_only_points_make_moments():
    for arguments, keywords in (((3,), {}), ((), {"n": 3})):
        with pytest.raises(TypeError):
            Moments(*arguments, **keywords)


@given(weighted_clouds(), floats, floats)
def test_mse_is_correctly_rounded(cloud, intercept, slope):
    x, y, w = cloud
    errors = [
        Fraction(intercept) + Fraction(slope) * Fraction(a) - Fraction(b) for a, b in zip(x, y, strict=True)
    ]
    n, weight, _, _, squares, _, _ = oracle.sums(errors, errors, w)
    expected = Some(oracle.nearest(squares / weight)) if n else Nothing
    assert lsq.moments_of_columns(x, y, weights=w).unwrap().mse(Line(intercept, slope)) == expected


def of(*pairs, weights=None):
    return lsq.moments_of_columns(*zip(*pairs, strict=True), weights=weights).unwrap()


@pytest.mark.parametrize(
    ("a", "b"),
    [
        (Moments(), of((1, 1))),
        (of((1, 1)), of((2, 2))),
        (of((0, 0), (2, 2)), of((1, 1))),
        (of((0, 0), (1, 1), (2, 2), (3, 3)), of((50, 0))),
        (of((0, 0), (1, 1), (2, 2), (3, 3)), of((1, 2))),
        (of((0, 0), (4, 0), (0, 4)), of((1, 1))),
        (of((1, 1), (1, 1), (1, 1)), of((1, 1), weights=[0.5])),
        (of((1, 1), (1, 1), weights=[0.25, 0.25]), of((1, 1), weights=[0.5])),
    ],
)
def test_impossible_differences_raise(a, b):
    with pytest.raises(ValueError, match="part of a"):
        a - b


def test_empty_moments():
    empty = Moments()
    assert (empty.n, empty.sxx, empty.sxy, empty.syy) == (0, 0, 0, 0)
    assert empty == moments_of([]) != of((0, 0))


def test_weights_of_one_are_no_weights():
    assert of((1, 2), (3, 5), (9, 9), weights=[1, 1.0, 0]) == of((1, 2), (3, 5))


def test_the_repr_survives_huge_sums():
    assert repr(of((10**3999, 1))).startswith("<Moments n=1, weight=1, sum_x=inf")


def test_an_iterator_folds_in_constant_memory():
    tracemalloc.start()
    total = moments_of(Point(i / 7, i % 5) for i in range(150_000))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert total.sum_y == 300_000
    assert peak < 2_000_000


@given(points_of(numbers, max_size=30), st.integers(1, 8))
def test_each_window_equals_its_own_fold(points, window):
    expected = [oracle.sums(*columns(points[i : i + window])) for i in range(len(points) - window + 1)]
    assert list(map(oracle.sums_in, lsq.rolling(window, points))) == expected


def test_rolling_reads_no_further_than_it_must():
    points = (Point(i, i) for i in range(10))
    assert next(lsq.rolling(3, points)).sum_x == 3
    assert next(points) == Point(3, 3)


def test_integers_shrink_again_after_an_extreme_value():
    points = [Point(5e-324, 1e308), *(Point(i / 2, i) for i in range(30))]
    *_, last = lsq.rolling(5, points)
    for m in (last, moments_of(points) - moments_of(points[:1])):
        assert len(pickle.dumps(m)) < 300


@pytest.mark.parametrize(("window", "error"), [(0, ValueError), (-1, ValueError), (2.0, TypeError)])
def test_a_bad_window_raises_before_any_point_is_read(window, error):
    with pytest.raises(error, match="window"):
        lsq.rolling(window, [])
