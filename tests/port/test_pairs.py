import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import small

import lsq_fn as lsq

pairs = st.tuples(small, small)


@given(pairs, pairs)
def test_eq_pairs_ignores_only_order(a, b):
    assert lsq.eq_pairs(a, b) == lsq.eq_pairs(b, a) == (sorted(a) == sorted(b))


@given(st.lists(small))
def test_nub_by_keeps_the_first_of_each_kind(items):
    firsts = [item for i, item in enumerate(items) if abs(item) not in map(abs, items[:i])]
    assert lsq.nub_by(lambda a, b: abs(a) == abs(b), iter(items)) == tuple(firsts)


def test_the_notebooks_last_cell():
    unordered = lsq.nub_by(lsq.eq_pairs, lsq.get_combinations(iter(range(5))))
    assert len(unordered) == 15
    assert lsq.distinct_pairs(range(5)) == tuple((a, b) for a, b in unordered if a != b)


def test_pairs_are_of_positions():
    assert lsq.distinct_pairs("aab") == (("a", "a"), ("a", "b"), ("a", "b"))


@pytest.mark.parametrize("function", [lsq.get_combinations, lsq.distinct_pairs, lsq.pair_lines])
def test_too_many_items_are_refused_at_once(function):
    for items in (range(3001), itertools.count()):
        with pytest.raises(ValueError, match=r"3,000.*theil_sen"):
            function(lsq.Point(i, i) for i in items)
