"""A sliding window has the sums of its own pairs, and they are sums that so many points can have."""

import oracle
from hypothesis import given, settings
from hypothesis import strategies as st

from lsq_fn.exact import are_possible, fraction, running_sums

numbers = st.floats(allow_nan=False, allow_infinity=False) | st.fractions(-9, 9, max_denominator=30)


@settings(max_examples=settings().max_examples // 2)
@given(st.lists(st.tuples(numbers, numbers), min_size=4, max_size=12), st.integers(1, 4))
def test_each_window_against_the_oracle(pairs, window):
    found = list(running_sums(window, iter(pairs)))
    assert len(found) == len(pairs) - window + 1
    for start, sums in enumerate(found):
        x, y = zip(*pairs[start : start + window], strict=True)
        assert (window, *map(fraction, sums)) == oracle.sums(x, y)
        assert are_possible(window, 0, sums)


def test_a_tiny_number_is_forgotten_within_two_laps():
    found = list(running_sums(3, iter([(1e-300, 1.0)] + [(2.0, 0.5)] * 6)))
    assert found[-1].xx.denominator == 4
