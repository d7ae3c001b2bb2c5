"""The array kernel equals the definition, on the inputs most likely to break it."""

import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import numpy as np
import oracle
import pytest
from catalogue import MACHINE_COLUMNS, as_weights
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as hnp

import lsq_fn as lsq
from lsq_fn.exact.sums.definition import sums_by_definition
from lsq_fn.exact.sums.kernel import products, slices
from lsq_fn.exact.sums.kernel.methods import MIN_GUESSED
from lsq_fn.moments import from_sums

CHUNK = 2**18
fewer = settings(max_examples=settings().max_examples // 3)


def kernel(x, y, w=None):
    with np.errstate(all="raise"):  # a user's strict settings must not matter
        return lsq.moments_of_columns(x, y, weights=w).unwrap()


def definition(x, y, weights=None):
    if weights is None:
        return from_sums(len(x), 0, sums_by_definition(x.tolist(), y.tolist()))
    x, y, weights = (column[weights != 0].tolist() for column in (x, y, weights))
    return from_sums(len(x), len(x) - weights.count(1), sums_by_definition(x, y, weights))


@pytest.mark.parametrize("kind", MACHINE_COLUMNS)
@pytest.mark.parametrize("n", [40, 512, 513, 3000])
def test_each_kind_in_each_role(kind, n):
    rng = np.random.default_rng(n)
    a, b, normal = MACHINE_COLUMNS[kind](rng, n), MACHINE_COLUMNS[kind](rng, n), rng.normal(size=n)
    a.flags.writeable = False
    for columns in (
        (a, b),
        (normal, a),
        (a, a, as_weights(a)),
        (a, normal, abs(normal)),
        (normal, normal, as_weights(b)),
    ):
        assert kernel(*columns) == definition(*columns)


@fewer
@given(
    st.lists(st.sampled_from(list(MACHINE_COLUMNS)), min_size=2, max_size=3),
    st.integers(1, 1200),
    st.integers(0, 999),
)
def test_mixed_kinds(kinds, n, seed):
    rng = np.random.default_rng(seed)
    x, y, *w = (MACHINE_COLUMNS[kind](rng, n) for kind in kinds)
    assert kernel(x, y, *map(as_weights, w)) == definition(x, y, *map(as_weights, w))


@fewer
@given(hnp.arrays("f8", (3, 260), elements=st.floats(allow_nan=False, allow_infinity=False)))
def test_any_floats_against_the_oracle(table):
    x, y, w = table
    assert oracle.sums_in(kernel(x, y)) == oracle.sums(x, y)
    assert oracle.sums_in(kernel(x, y, abs(w))) == oracle.sums(x, y, abs(w))


@pytest.mark.parametrize(
    "kind", ["normal", "below a power of two", "full slices", "full mantissas", "uint64"]
)
def test_totals_hold_over_a_whole_chunk_and_beyond(kind):
    x, y = (MACHINE_COLUMNS[kind](np.random.default_rng(seed), CHUNK + 20_001) for seed in (1, 2))
    assert kernel(x, y) == definition(x, y)
    assert kernel(x, y, abs(x)) == definition(x, y, abs(x))


@pytest.mark.parametrize("bad", [np.nan, np.inf, -np.inf])
@pytest.mark.parametrize("position", [0, 777, 20_000, CHUNK + 5])
def test_no_bad_value_slips_through(bad, position):
    x, y = np.random.default_rng(0).normal(size=(2, CHUNK + 1000))
    y[position] = bad
    for weights in (None, abs(x)):
        assert f"y[{position}]" in str(lsq.moments_of_columns(x, y, weights=weights).failure())
    assert f"weights[{position}]" in str(lsq.moments_of_columns(x, x, weights=abs(y)).failure())


@pytest.mark.parametrize("kind", MACHINE_COLUMNS)
def test_each_kind_with_a_scale_guessed_from_a_sample(kind):
    x, y = (MACHINE_COLUMNS[kind](np.random.default_rng(seed), MIN_GUESSED + 100) for seed in (1, 2))
    assert kernel(x, y) == definition(x, y)


@pytest.mark.parametrize("unsampled", [1.01, 1.5, 22.0, 23.0, 1e5, 1e9, 1e25, 1e300])
def test_a_guess_that_is_too_small_is_caught(unsampled):
    x = np.random.default_rng(0).uniform(0.99, 1, MIN_GUESSED)
    lone, most = x.copy(), x * unsampled
    lone[1], most[:: len(x) // 256] = x[1] * unsampled, 0.995
    assert kernel(lone, x) == definition(lone, x)
    assert kernel(most, most) == definition(most, most)


def test_many_gaps_that_the_sample_misses():
    x, y = np.random.default_rng(0).normal(size=(2, MIN_GUESSED))
    y[1::8] = np.nan
    assert "y[1] is missing" in str(lsq.fit(x, y).failure())


@pytest.mark.parametrize("product", [products.by_matrix, products.by_dots])
def test_both_products_are_exact(product, monkeypatch):
    monkeypatch.setattr(slices, "fastest_product", lambda: product)
    for kind in ("normal", "below a power of two", "full integer slices", "int64"):
        x, y = (MACHINE_COLUMNS[kind](np.random.default_rng(seed), 2000) for seed in (1, 2))
        assert kernel(x, y) == definition(x, y)


def test_threads_share_nothing():
    tables = np.random.default_rng(0).normal(size=(8, 2, 40_000))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda table: kernel(*table), tables)) == [kernel(*table) for table in tables]


def test_the_long_blocks_that_are_used_beside_other_threads():
    x, y = (MACHINE_COLUMNS["skewed"](np.random.default_rng(seed), CHUNK) for seed in (1, 2))
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(kernel, x, y).result() == kernel(x, y)


def test_one_extreme_number_among_objects_costs_little_memory():
    x = [Decimal("0.1"), 1e-300, *np.random.default_rng(0).normal(size=50_000).tolist()]
    tracemalloc.start()
    assert lsq.fit(x, x).unwrap().slope == 1
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8_000_000


@pytest.mark.parametrize("kind", ["normal", "all decades", "int64", "float32"])
def test_no_whole_array_is_copied(kind, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    x = MACHINE_COLUMNS[kind](np.random.default_rng(0), 3_500_000)
    gappy, weights = np.ma.masked_greater(x, 2), abs(x // 2)
    tracemalloc.start()
    assert lsq.moments_of_columns(x, x).unwrap().n == len(x)
    assert lsq.moments_of_columns(x, gappy, weights=weights).unwrap().n < len(x)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 12_000_000


@pytest.mark.parametrize("n", [5, 100, 3000, 40_000, CHUNK + 5])
@pytest.mark.parametrize("kind", ["normal", "all decades", "largest", "zeros", "float32"])
def test_a_number_that_is_not_finite_is_never_summed(n, kind):
    x, y = np.random.default_rng(0).normal(size=n), MACHINE_COLUMNS[kind](np.random.default_rng(1), n)
    for bad, error in ((np.nan, lsq.MissingValue), (np.inf, lsq.NotFinite), (-np.inf, lsq.NotFinite)):
        # In the sample that guesses the scale, outside it, and in the last chunk
        for position in (0, 3, n - 1):
            spoilt = np.where(np.arange(n) == position, y.dtype.type(bad), y)
            with np.errstate(all="raise"):
                failure = lsq.fit(x, spoilt).failure()
            assert (type(failure), str(failure).split()[0]) == (error, f"y[{position}]")
