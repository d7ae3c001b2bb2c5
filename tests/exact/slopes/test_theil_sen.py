import math
import random
import tracemalloc
from fractions import Fraction
from itertools import combinations
from statistics import median
from unittest.mock import patch

import numpy as np
import oracle
import pytest
import scipy.stats
from catalogue import LARGEST, POINT_SETS, objects, point_set
from hypothesis import example, given, settings
from hypothesis import strategies as st
from strategies import columns, floats, numbers, points_of, small

import lsq_fn as lsq
from lsq_fn import Line, Point
from lsq_fn.exact import PairSlopes, exact, fraction
from lsq_fn.exact.slopes import listed, ranking, selection
from lsq_fn.exact.slopes.coordinate import Coordinate, coordinate_of
from lsq_fn.exact.slopes.enclosure import Enclosures, enclose, linear_combination, rough_intercepts
from lsq_fn.exact.slopes.inversions import count_pairs, inversions, list_pairs
from lsq_fn.exact.slopes.points import Points


def sorted_slopes(x, y):
    points = list(zip(map(Fraction, x), map(Fraction, y), strict=True))
    slopes = ((d - b) / (c - a) for (a, b), (c, d) in combinations(points, 2) if a != c)
    return sorted(slopes, key=lambda slope: (oracle.nearest(slope), slope))


def assert_every_route_is_exact(x, y):
    slopes = sorted_slopes(x.tolist(), y.tolist())
    ranks = [len(slopes) * k // 7 for k in range(7)] + [len(slopes) - 1] if slopes else []
    # With the limits lowered, a few points take the route of a million.
    for short_list, sample, few in ((selection.SHORT_LIST, selection.LEAST_SAMPLE, listed.FEW), (0, 16, 1)):
        limits = patch.multiple(selection, SHORT_LIST=short_list, LEAST_SAMPLE=sample)
        with limits, patch.object(listed, "FEW", few), patch("lsq_fn.exact.slopes.points.FEW", few):
            found = PairSlopes(x, y)
            assert found.count == len(slopes)
            assert found.at(ranks) == [slopes[rank] for rank in ranks]
            if slopes:
                slope = (slopes[(len(slopes) - 1) // 2] + slopes[len(slopes) // 2]) / 2
                intercepts = (
                    Fraction(b) - slope * Fraction(a) for a, b in zip(x.tolist(), y.tolist(), strict=True)
                )
                assert (found.median(), found.median_intercept(slope)) == (slope, median(intercepts))


# A few steps of a float, or of far less, from values where sums cancel, overflow or underflow.
CENTRES = [0.0, 1.0, 0.1, -0.3, 2.0**-1022, 2.0**-970, 2.0**53, 1e300, LARGEST / 2, -LARGEST / 1.5]
crowded_floats = st.builds(lambda v, k: float(v + k * math.ulp(v)), st.sampled_from(CENTRES), small)
crowded = st.builds(
    lambda centre, k, bits: Fraction(centre) + Fraction(k, 3) * (Fraction(centre) or 1) / 2**bits,
    crowded_floats | st.sampled_from([Fraction(1, 3), 10**400, Fraction(1, 10**400)]),
    small,
    st.sampled_from([52, 53, 104, 106, 108, 200, 1075]),
)
awkward = st.one_of(crowded, crowded_floats, floats, numbers)


@given(
    st.one_of([points_of(v, min_size=n, max_size=n + 25) for v in (numbers, floats, small) for n in (0, 20)])
)
def test_any_points(points):
    result, line = lsq.theil_sen(points), oracle.theil_sen(*columns(points))
    if line is None:
        assert type(result.failure()) is (lsq.TooFewPoints if len(points) < 2 else lsq.ConstantX)
    elif all(math.isfinite(oracle.nearest(value)) for value in line):
        assert result.unwrap() == Line(*map(oracle.nearest, line))
    else:
        assert type(result.failure()) is lsq.OutOfRange


@settings(max_examples=settings().max_examples // 2)  # each takes every route twice
@given(
    st.one_of(
        [st.lists(st.tuples(v, v), min_size=8, max_size=14) for v in (crowded_floats, crowded, awkward)]
    )
)
def test_points_that_floats_can_hardly_tell_apart(pairs):
    assert_every_route_is_exact(*map(objects, zip(*pairs, strict=True)))


@pytest.mark.parametrize("shape", POINT_SETS)
@pytest.mark.parametrize("n", [33, 64])
def test_shapes(shape, n):
    assert_every_route_is_exact(*point_set(shape, n))


@pytest.mark.parametrize("shape", POINT_SETS)
def test_floats_decide_nearly_everything(shape):
    slopes = PairSlopes(*point_set(shape, 5000))
    with (
        patch.object(Points, "slope", autospec=True, side_effect=Points.slope) as slope,
        patch.object(Points, "intercept", autospec=True, side_effect=Points.intercept) as intercept,
    ):
        slopes.median_intercept(slopes.median())
    assert slope.call_count + intercept.call_count < 500


@pytest.mark.parametrize("kind", ["i1", "u1", "i4", "i8", "u8", "f2", "f4", "f8"])
def test_the_ends_of_each_machine_type(kind):
    limits = np.finfo(kind) if kind[0] == "f" else np.iinfo(kind)
    x = np.array([limits.min, limits.max, limits.max - 1, limits.min + 1, 0, 1, 2, 3, 5], kind)
    x.flags.writeable = False
    assert_every_route_is_exact(x, np.roll(x, 2))


def test_no_points_have_no_slopes():
    for kind in (float, int, object):
        assert PairSlopes(np.array([], kind), np.array([], kind)).count == 0
    with pytest.raises(IndexError, match="1 slopes"):
        PairSlopes(np.array([1, 2]), np.array([1, 2])).at([1])


@given(st.integers(2, 40).flatmap(lambda n: st.permutations(range(n))))
def test_every_inversion_is_listed_once(values):
    expected = sorted((b, a) for a, b in combinations(values, 2) if a > b)
    ranges = list(inversions(np.array(values)))
    assert count_pairs(ranges) == len(expected)
    for serials in (None, np.arange(len(expected))):
        assert sorted(zip(*list_pairs(ranges, serials), strict=True)) == expected


def enclosures_of(values):
    enclosures = Enclosures(*np.zeros((3, len(values))))
    enclosures.put(np.arange(len(values)), (enclose(*value.as_integer_ratio()) for value in values))
    return enclosures


def assert_holds(enclosures, values):
    for high, low, error, value in zip(*enclosures, values, strict=True):
        if math.isfinite(error):
            assert abs(Fraction(high) + Fraction(low) - value) <= Fraction(error)


# Their highs differ by one step, which their lows, with a rounding, all but cancel.
ASTRIDE = [Fraction(2**106 + 2**53 + k, 2**106) for k in (-1, 2)]


@given(st.lists(awkward, min_size=2, max_size=6))
@example(ASTRIDE)
@example([int(value * 2**200) for value in ASTRIDE])
@example([-LARGEST, LARGEST, 1, 2, 3])
@example([0, Fraction(1, 10**400), 1, 2, 3])
def test_plain_differences_are_within_two_roundings(values):
    with np.errstate(all="ignore"):
        coordinate = coordinate_of(objects(values))
    i, j = np.triu_indices(len(values), 1)
    for a, b, found in (
        zip(i, j, coordinate.differences(i, j), strict=True) if coordinate.subtracts_well else ()
    ):
        difference = (Fraction(values[b]) - Fraction(values[a])) * fraction(coordinate.scale)
        assert abs(Fraction(found) - difference) <= abs(difference) * Fraction(2.01) / 2**53


@pytest.mark.parametrize(
    "slope", [Fraction(3, 2**1075), Fraction(1, 10), Fraction(2**1024)], ids=["tiny", "0.1", "huge"]
)
def test_slopes_that_rounding_puts_out_of_order(slope):
    x = np.sort(np.random.default_rng(0).normal(size=12)) * 2.0 ** (600 if slope < 1 else -600)
    y = np.array([float(slope * Fraction(value)) for value in x])
    points = Points(*(Coordinate(v, exact(1), enclosures_of(v), subtracts_well=True) for v in (x, y)))
    for rank, expected in enumerate(sorted_slopes(x, y)):
        with np.errstate(all="ignore"):
            assert listed.slopes_at([rank], points, listed.Pairs(*np.triu_indices(12, 1))) == [expected]


@given(st.lists(awkward, min_size=2, max_size=6))
@example(ASTRIDE)
def test_an_enclosure_holds_its_number_and_a_difference(values):
    enclosures, values = enclosures_of(values), list(map(Fraction, values))
    assert_holds(enclosures, values)
    i, j = np.triu_indices(len(values), 1)
    with np.errstate(all="ignore"):
        difference, error = enclosures.differences(i, j)
    assert_holds(
        (difference, np.zeros(len(i)), error), [values[b] - values[a] for a, b in zip(i, j, strict=True)]
    )


@pytest.mark.parametrize(
    "intercepts",
    [rough_intercepts, lambda x, y, slope: linear_combination((exact(1), y), (-slope, x))],
    ids=["rough", "fine"],
)
@given(xs=st.lists(awkward, min_size=1, max_size=6), slope=awkward, y=st.none() | awkward)
@example(xs=[5e-324], slope=Fraction(10**400, 3), y=0)
@example(xs=[0.1], slope=5e-324, y=0)
@example(xs=[0.1 * 2.0**-975], slope=0.3, y=0)
@example(xs=[Fraction(1, 10**400)], slope=Fraction(1, 2**30), y=0)
@example(xs=[Fraction(1, 10**400)], slope=10**400, y=0)
@example(xs=[1], slope=1 + Fraction(1, 2**200) + Fraction(1, 2**1200), y=None)
@example(xs=[1], slope=0, y=Fraction(1, 10**400))
def test_an_enclosure_holds_an_intercept(intercepts, xs, slope, y):
    xs, slope = list(map(Fraction, xs)), Fraction(slope)
    nearest = [Fraction(min(max(oracle.nearest(slope * x), -LARGEST), LARGEST)) for x in xs]
    ys = nearest if y is None else [Fraction(y)] * len(xs)  # the first cancels all that it can
    with np.errstate(all="ignore"):
        found = intercepts(enclosures_of(xs), enclosures_of(ys), exact(slope))
    assert_holds(found, [b - slope * a for a, b in zip(xs, ys, strict=True)])


def test_a_rough_intercept_inherits_both_errors():
    x, y = (Enclosures(*np.array([[1.0], [0.0], [error]])) for error in (0.01, 0.5))
    assert_holds(rough_intercepts(x, y, exact(3)), [Fraction("1.5") - 3 * Fraction("0.99")])


def on_log_scale(value):
    exponent = abs(value.numerator).bit_length() - value.denominator.bit_length()
    exponent += abs(value) >= Fraction(2) ** exponent
    return float(((value > 0) - (value < 0)) * (exponent + 4096) + 2 * value / Fraction(2) ** exponent)


@given(
    st.lists(awkward, min_size=2, max_size=6, unique_by=Fraction), st.lists(awkward, min_size=6, max_size=6)
)
@example([0, 0.75], [0, 5e-324] * 3)
@example([Fraction(2**130 + 2**70 + 2**17 + k, 2**130) for k in (-1, 1)], [0, 1] * 3)
@example([1, 1 + Fraction(1, 2**60) + Fraction(1, 3 * 2**100), 1 + Fraction(1, 2**60)], [0, 1, 2] * 2)
def test_bounds_hold_a_slope(xs, ys):
    xs, ys = sorted(map(Fraction, xs)), list(map(Fraction, ys))
    i, j = np.triu_indices(len(xs), 1)
    with np.errstate(all="ignore"):
        bounds = listed.slope_bounds(enclosures_of(xs), enclosures_of(ys), listed.Pairs(i, j))
    for a, b, lower, upper in zip(i, j, *bounds, strict=True):
        assert lower <= on_log_scale((ys[b] - ys[a]) / (xs[b] - xs[a])) <= upper


@given(st.lists(crowded | crowded_floats, max_size=30))
def test_ranks_are_exact(values):
    distinct = sorted(set(map(Fraction, values)))
    with np.errstate(all="ignore"):
        coordinate = coordinate_of(objects(values))
        assert_holds(
            coordinate.enclosures, [Fraction(value) * fraction(coordinate.scale) for value in values]
        )
        ranks = ranking.dense_ranks(coordinate.enclosures, coordinate.value_at)
    assert ranks.tolist() == [distinct.index(value) for value in values]


@pytest.mark.parametrize("shape", ["noisy", "four extremes", "nearly collinear"])
def test_a_hundred_thousand_points_in_little_memory(shape):
    sample, state = lsq.from_columns(*point_set(shape, 100_000)).unwrap(), random.getstate()
    tracemalloc.start()
    lsq.theil_sen(sample).unwrap()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 60_000_000
    assert random.getstate() == state


@pytest.mark.parametrize("n", [12, 47, 700])
@pytest.mark.parametrize("shape", ["noisy", "few decimals", "duplicates", "two x values"])
@pytest.mark.parametrize("level", [0.6, 0.95])
def test_the_interval_agrees_with_scipy(n, shape, level):
    x, y = point_set(shape, n)
    peer = scipy.stats.theilslopes(y, x.astype(float), level)
    interval = lsq.from_columns(x, y).bind(lsq.theil_sen_interval(level)).unwrap()
    assert tuple(interval) == pytest.approx((peer.low_slope, peer.high_slope), rel=1e-14)


@pytest.mark.parametrize("shape", ["nearly collinear", "two clocks", "unrelated Fractions", "all extreme"])
def test_the_interval_is_correctly_rounded(shape):
    x, y = (column.tolist() for column in point_set(shape, 40))
    slopes = sorted_slopes(x, y)  # 1.96 standard deviations are 168.2 of these 780
    expected = lsq.Interval(oracle.nearest(slopes[305]), oracle.nearest(slopes[474]))
    assert lsq.theil_sen_interval(0.95, map(Point, x, y)).unwrap() == expected


def test_a_bound_beyond_the_floats_is_infinite():
    points = [Point(k * 1e-300, (-1) ** k * 1e300 * k) for k in range(10)]
    assert lsq.theil_sen_interval(0.95, points).unwrap() == lsq.Interval(-math.inf, math.inf)


@pytest.mark.parametrize(
    ("x", "y", "kind", "cause"),
    [
        ([], [], lsq.TooFewPoints, "at least 2"),
        ([1, 1, 1], [1, 2, 3], lsq.ConstantX, "every x"),
        ([1, 2, 3, 4], [2, 5, 4, 8], lsq.TooFewPoints, "cannot reach the level 0.95"),
        (range(30), [7] * 30, lsq.TooFewPoints, "ties"),
        ([0] * 29 + [1], [1] + [0] * 29, lsq.TooFewPoints, "ties"),
    ],
)
def test_points_without_an_interval(x, y, kind, cause):
    error = lsq.theil_sen_interval(0.95, map(Point, x, y)).failure()
    assert type(error) is kind
    assert cause in str(error)


def test_five_points_just_reach_95_percent():
    points = list(map(Point, range(5), [0, 3, 4, 6, 9.5]))
    assert lsq.theil_sen_interval(0.95, points).unwrap() == lsq.Interval(1, 3.5)


def test_mistakes_in_the_level():
    sample = lsq.from_columns([1, 2], [3, 4]).unwrap()
    for points in (sample, list(sample), iter(sample)):
        with pytest.raises(TypeError, match="level comes first"):
            lsq.theil_sen_interval(points, 0.95)
    for level in (0, 1, 95, math.nan):
        with pytest.raises(ValueError, match="between 0 and 1"):
            lsq.theil_sen_interval(level, sample)
