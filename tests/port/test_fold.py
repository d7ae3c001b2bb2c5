"""The laws of `Fold`, `traverse` and `each`, with batches so small that every case crosses their borders."""

import importlib
import pickle
import tracemalloc
from collections import deque
from contextlib import contextmanager
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from returns.maybe import Some
from returns.result import Failure, Success
from strategies import clouds, small

import lsq_fn as lsq
from lsq_fn import Point, fold_map

lists = st.lists(small, max_size=30)
holders = st.sampled_from([list, tuple, iter, deque])
functions = st.functions(like=lambda item: None, returns=small, pure=True)
sizes = st.integers(1, 5)
ITEMS, TOTAL = fold_map(tuple), fold_map(sum)


@contextmanager
def batches_of(size):
    module = importlib.import_module("lsq_fn.plumbing.batches")
    with patch.multiple(module, ITERATOR_BATCH=size, SEQUENCE_BATCH=size + 1):
        yield


@given(lists, holders, sizes)
def test_a_fold_is_its_function_of_one_batch(items, hold, size):
    with batches_of(size):
        assert ITEMS(hold(items)) == tuple(items)
        assert fold_map(lambda batch: max(batch, default=-9), max)(hold(items)) == max(items, default=-9)


@given(lists, holders, sizes, functions, functions)
def test_map_and_premap(items, hold, size, f, g):
    with batches_of(size):
        assert TOTAL.map(f).map(g)(hold(items)) == g(f(sum(items)))
        assert ITEMS.premap(f).premap(g)(hold(items)) == tuple(f(g(item)) for item in items)


@given(lists, holders, sizes, functions)
def test_zip(items, hold, size, f):
    with batches_of(size):
        both = ITEMS.premap(f).zip(TOTAL.map(f).zip(ITEMS))
        assert both(hold(items)) == (tuple(map(f, items)), (f(sum(items)), tuple(items)))


@given(lists, holders, sizes, functions)
def test_group_by(items, hold, size, key):
    expected = {k: [item for item in items if key(item) == k] for k in map(key, items)}
    with batches_of(size):
        assert list(ITEMS.map(list).group_by(key)(hold(items)).items()) == list(expected.items())


@given(clouds, sizes)
def test_a_fold_of_moments(points, size):
    line = fold_map(lsq.moments_of).map(lsq.least_squares)
    expected = lsq.least_squares(points)
    with batches_of(size):
        assert line(iter(points)) == expected


def test_a_sample_is_sliced_and_never_taken_apart():
    sample = lsq.from_columns(*np.random.default_rng(0).normal(size=(2, 100_000))).unwrap()
    assert fold_map(lambda batch: (type(batch),))(sample) == (lsq.Sample,)


def test_every_combinator_pickles():
    fold = TOTAL.map(abs).zip(ITEMS).premap(int).group_by(len)
    assert pickle.loads(pickle.dumps(fold))(["-1", "2", "-3"]) == {2: (4, (-1, -3)), 1: (2, (2,))}


@pytest.mark.parametrize("hold", [iter, lambda numbers: numbers])
def test_memory_is_for_one_batch(hold):
    tracemalloc.start()
    total = fold_map(lsq.moments_of).premap(lambda i: Point(i, 1))(hold(range(100_000)))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert total.sum_y == 100_000
    assert peak < 4_000_000


def test_a_growing_state_is_not_copied_for_every_batch():
    copied = []
    with batches_of(1):
        fold_map(tuple, lambda a, b: copied.append(len(a + b)) or a + b)(iter(range(1024)))
    assert sum(copied) == 1024 * 10


@given(lists, functions, functions)
def test_each_is_a_functor(items, f, g):
    assert list(lsq.each(f)(lsq.each(g, items))) == [f(g(item)) for item in items]


@given(lists, functions)
def test_traverse_gives_every_value_or_stops_at_the_first_failure(items, f):
    failing = [i for i, item in enumerate(items) if f(item) < -1]
    rest = iter(items)
    result = lsq.traverse(lambda item: Failure(item) if f(item) < -1 else Success(f(item)))(rest)
    assert result == (Failure(items[failing[0]]) if failing else Success(tuple(map(f, items))))
    assert list(rest) == (items[failing[0] + 1 :] if failing else [])


def test_mistakes_say_what_to_write():
    with pytest.raises(TypeError, match="maybe_to_result"):
        lsq.traverse(Some, [1])
    for function in (TOTAL, lsq.each(abs), lsq.traverse(Success)):
        with pytest.raises(TypeError, match="unwrap"):
            function(Success([1]))
