import math
import random
import tracemalloc
from itertools import combinations

import numpy as np
import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import columns, floats, numbers, points_of, small

import lsq_fn as lsq
from lsq_fn import Line, Point
from lsq_fn.exact.slopes.inversions import count_inversions, pick_inversions


def assert_equals_the_definition(x, y):
    result, exact = lsq.theil_sen(map(Point, x, y)), oracle.theil_sen(x, y)
    if exact is None:
        assert type(result.failure()) is (lsq.TooFewPoints if len(x) < 2 else lsq.ConstantX)
    elif all(math.isfinite(oracle.nearest(value)) for value in exact):
        assert result.unwrap() == Line(*map(oracle.nearest, exact))
    else:
        assert type(result.failure()) is lsq.OutOfRange


@given(
    st.one_of([points_of(v, min_size=n, max_size=n + 25) for v in (numbers, floats, small) for n in (0, 20)])
)
def test_any_points(points):
    assert_equals_the_definition(*columns(points))


SHAPES = {
    "noisy": lambda rng, x: (x, x + rng.standard_cauchy(len(x))),
    "nearly collinear": lambda rng, x: (x, 0.1 * x + 0.3),
    "collinear": lambda rng, x: (x, 2 * x),
    "duplicates": lambda rng, x: (x.round(), rng.integers(0, 3, len(x))),
    "two x values": lambda rng, x: (x > 0, rng.normal(size=len(x))),
    "two slopes, half each": lambda rng, x: (np.arange(len(x)) > 0, np.arange(len(x)) % 2),
    "two blocks of ties": lambda rng, x: (np.arange(len(x)) % 2, np.arange(len(x)) % 4 == 1),
    "timestamps": lambda rng, x: (1_800_000_000_000_000_000 + rng.integers(0, 999, len(x)), x),
    "many decades": lambda rng, x: (x * 10.0 ** rng.integers(-99, 99, len(x)), x),
}


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("n", [33, 64, 131])
def test_shapes_that_need_several_rounds(shape, n):
    rng = np.random.default_rng(n)
    x, y = SHAPES[shape](rng, rng.normal(size=n))
    assert_equals_the_definition(x.tolist(), y.tolist())


@given(st.integers(2, 40).flatmap(lambda n: st.permutations(range(n))))
def test_every_inversion_is_picked_once(values):
    expected = sorted((b, a) for a, b in combinations(values, 2) if a > b)
    assert count_inversions(np.array(values)) == len(expected)
    smaller, larger = pick_inversions(np.array(values), np.arange(len(expected)))
    assert sorted(zip(smaller.tolist(), larger.tolist(), strict=True)) == expected


def test_a_hundred_thousand_points_in_little_memory():
    x, noise = np.random.default_rng(0).normal(size=(2, 100_000))
    sample = lsq.from_columns(x, 3 * x + noise).unwrap()
    state = random.getstate()
    tracemalloc.start()
    line = lsq.theil_sen(sample).unwrap()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert line.slope == pytest.approx(3, abs=0.02)
    assert peak < 150_000_000
    assert random.getstate() == state
