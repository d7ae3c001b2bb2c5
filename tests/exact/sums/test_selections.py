"""The sums of many selections equal those of each one's own rows, however they fall into blocks."""

import pickle
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from decimal import Decimal
from fractions import Fraction
from unittest.mock import patch

import numpy as np
import oracle
import pytest
from catalogue import COLUMNS, as_weights, objects
from hypothesis import given, settings
from hypothesis import strategies as st

from lsq_fn.exact import KnownSums, Observations, Ranges, Ratio, Series, Sums, fraction, sums_of
from lsq_fn.exact.sums.selections import base, dot_products, range_sums, ranges, series, series_sums, tree

kinds = st.sampled_from([kind for kind in COLUMNS if kind != "missing values"])
fewer = settings(max_examples=settings().max_examples // 4)


@contextmanager
def small_blocks():
    """So that a few dozen rows cross every kind of border."""
    with (
        patch.multiple(base, MAX_BLOCK=16, MIN_BLOCK=3),
        patch.multiple(ranges, MAX_ROWS=40),
        patch.multiple(range_sums, TILE=8, PIECE=4),
        patch.multiple(tree, MACHINE_LEAF=3, OBJECT_LEAF=2),
        patch.multiple(series, MAX_VALUES=70),
        patch.multiple(series_sums, TILE=12),
        patch.multiple(dot_products, TILE=12, MIN_TILE_ROWS=4),
    ):
        yield


def zero_where(skipped, column):
    return np.where(skipped, np.zeros((), column.dtype), column)


@st.composite
def tables(draw, n):
    """Observations, and which of them are skipped."""
    rng = np.random.default_rng(draw(st.integers(0, 999)))
    x, y = (COLUMNS[draw(kinds)](rng, n) for _ in "xy")
    weights = draw(st.none() | kinds.map(lambda kind: as_weights(COLUMNS[kind](rng, n))))
    skipped = rng.random(n) < draw(st.sampled_from([0, 0.3]))
    return Observations(x, y, weights), skipped


def assert_sums(selections, rows_of_each):
    """Every way of asking gives the oracle's answer."""
    expected = [oracle.sums(*rows.columns()) for rows in rows_of_each]
    weighted = [
        0 if rows.weights is None else sum((rows.weights != 1) & (rows.weights != 0)) for rows in rows_of_each
    ]
    counts = selections.counts.tolist()
    for found in (list(selections), map(selections.sums, range(len(counts)))):
        assert [(n, *map(fraction, sums)) for n, sums in zip(counts, found, strict=True)] == expected
    assert selections.weighted_counts.tolist() == weighted


def assert_ranges(rows, skipped, starts, stops):
    zeroed = rows.map(lambda column: zero_where(skipped, column))
    usable = [start + np.flatnonzero(~skipped[start:stop]) for start, stop in zip(starts, stops, strict=True)]
    with small_blocks():
        selections = Ranges(zeroed, skipped if skipped.any() else None, starts, stops)
        assert_sums(selections, [rows.map(lambda column, at=at: column[at]) for at in usable])


def windows(rows, length):
    stops = np.arange(1, len(rows.x) + 1)
    return Ranges(rows, None, np.maximum(stops - length, 0), stops)


@fewer
@given(tables(60), st.lists(st.integers(0, 60), max_size=40))
def test_groups(table, cuts):
    borders = np.array([0, *sorted(cuts), 60])
    assert_ranges(*table, borders[:-1], borders[1:])


@fewer
@given(tables(36), st.sampled_from([1, 2, 9, 20, 99]), st.booleans())
def test_windows(table, window, uneven):
    along = np.arange(36) ** 2 // 20 if uneven else np.arange(36)
    assert_ranges(*table, np.searchsorted(along, along - window, side="right"), np.arange(1, 37))


@settings(max_examples=settings().max_examples // 2)
@given(tables(6), kinds, st.sampled_from([0, 0.3]))
def test_series(table, kind, share_skipped):
    rows, skipped_rows = table
    rng = np.random.default_rng(0)
    y = COLUMNS[kind](rng, 6 * 18).reshape(6, 18).T
    skipped = skipped_rows | (rng.random(y.shape) < share_skipped)
    with small_blocks():
        grid = Observations(rows.x, zero_where(skipped, y), rows.weights)
        selections = Series(grid, skipped if skipped.any() else None)
        expected = [
            Observations(rows.x, one, rows.weights).map(lambda column, out=out: column[~out])
            for one, out in zip(y, skipped, strict=True)
        ]
        assert_sums(selections, expected)


def sums_in_block(selections, i):
    """One selection's sums, as the columns of its block have them."""
    positions, _, sums = next(block for block in selections.blocks() if i < block.positions.stop)
    here = np.arange(positions.start, positions.stop) == i
    return Sums(*(column.entries(here)[0] for column in sums))


FULL = ["normal", "full limbs", "below a power of two", "uint64"]


@pytest.mark.parametrize("kind", FULL)
@pytest.mark.parametrize("weighted", [False, True])
def test_ranges_at_the_real_sizes_of_blocks_and_limbs(kind, weighted):
    n = 2 * base.MAX_BLOCK + 50
    rng = np.random.default_rng(4)
    x, y = COLUMNS[kind](rng, n), COLUMNS[kind](rng, n)
    rows = Observations(x, y, abs(y) if weighted else None)
    borders = np.array([*range(0, 3000, 3), *range(3000, n, 1500), n])
    groups = Ranges(rows, None, borders[:-1], borders[1:])
    for selections in (groups, *(windows(rows, length) for length in (341, 342, 1025, n - 99))):
        for i in (len(selections.counts) // 2 - 26, len(selections.counts) - 1):
            expected = tree.sums_between(rows, selections.starts[i], selections.stops[i])
            assert sums_in_block(selections, i) == selections.sums(i) == expected


@pytest.mark.parametrize("kind", FULL)
@pytest.mark.parametrize("length", [40, 1200, dot_products.MAX_LENGTH])
def test_series_at_the_real_sizes_of_tiles_and_limbs(kind, length):
    rng = np.random.default_rng(4)
    count = max(base.MIN_BLOCK, 50_000 // length)
    x = COLUMNS[kind](rng, length)
    y = COLUMNS[kind](rng, length * count).reshape(length, count).T
    for weights in (None, abs(x)):
        selections = Series(Observations(x, y, weights), np.zeros(y.shape, bool))
        assert sums_in_block(selections, count - 1) == sums_of(Observations(x, y[-1], weights))


@pytest.mark.parametrize("spike", [1, 10**30, 10**3000], ids=["none", "long", "very long"])
@pytest.mark.parametrize("window", [3, 30])
def test_integer_sums(spike, window):
    x = np.arange(-40, 40, dtype=np.int64) * 2**50
    y = objects([*range(50), spike, *range(29)])
    for weights in (None, np.arange(1, 81)):
        with small_blocks():
            selections = windows(Observations(x, y, weights), window)
            integers = selections.integer_sums()
        assert {type(value) for array in integers for value in array} == {int}
        assert list(zip(*integers, strict=True)) == [tuple(selections.sums(i)) for i in range(80)]


@pytest.mark.parametrize(
    ("others", "odd_one"), [(1, 10**3000), (10**900, 7), (2**70, 0)], ids=["long", "short", "0"]
)
def test_known_sums_and_one_that_is_out_of_scale(others, odd_one):
    integers = np.random.default_rng(0).integers(-99, 99, (6, 2000)).astype(object) * others
    integers[:, 777] = odd_one
    integers[2] = 0
    units = Sums(*(Ratio(3, 10**k) for k in range(6)))
    selections = KnownSums(np.arange(2000), np.zeros(2000, int), Sums(*integers), units)
    expected = [tuple(Fraction(3 * v, 10**k) for k, v in enumerate(row)) for row in integers.T[::37]]
    assert [tuple(map(fraction, sums)) for sums in list(selections)[::37]] == expected
    assert [tuple(map(fraction, selections.sums(i))) for i in range(0, 2000, 37)] == expected
    assert len(list(selections.blocks())) < 2 * base.MIN_BLOCK


@pytest.mark.parametrize("odd_one", [Decimal("0.5"), Decimal("1e-1000"), Fraction(1, 3)])
def test_long_windows_read_each_row_a_bounded_number_of_times(odd_one):
    class Counted(int):
        reads = 0

        def as_integer_ratio(self):
            Counted.reads += 1
            return int(self), 1

    n = 1000
    x = objects([odd_one, *map(Counted, range(n - 1))])
    selections = windows(Observations(x, np.arange(n)), n // 2)
    assert list(selections) == list(map(selections.sums, range(n)))
    assert Counted.reads < 80 * n  # summing each window afresh would take 375 n, twice


def test_a_pickle_holds_shared_columns_once():
    y = np.ones((2000, 40), np.float32)
    x, weights, skipped = (
        np.broadcast_to(c, y.shape) for c in (np.arange(40), np.full(40, 2), np.arange(40) < 0)
    )
    selections = Series(Observations(x, y, weights), skipped)
    pickled = pickle.dumps(selections)
    assert len(pickled) < 1.02 * y.nbytes
    assert pickle.loads(pickled).sums(1999) == selections.sums(1999)


def test_a_pickle_is_the_same_while_another_thread_reads():
    selections = windows(Observations(objects(range(300)), np.arange(300)), 200)
    before = pickle.dumps(selections)
    with ThreadPoolExecutor(1) as pool:
        reading = pool.submit(lambda: list(map(selections.sums, range(300))))
        assert {pickle.dumps(selections) for _ in range(50)} == {before}
    assert list(pickle.loads(before)) == reading.result()
