"""Square roots are rounded once, even on a tie or a hair from one."""

import math
import operator
from fractions import Fraction

import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lsq_fn.exact import (
    UNDEFINED,
    EitherSide,
    Ratio,
    Root,
    approximate_root,
    at_root,
    exact,
    fraction,
    over_root,
    roundable,
    rounded,
)

squares = st.builds(
    lambda size, exponent: size * Fraction(2) ** exponent, st.fractions(min_value=0), st.integers(-2300, 2300)
)


@given(squares)
def test_a_root_is_correctly_rounded_at_any_size(square):
    assert rounded(Root(exact(square))) == oracle.nearest_root(square)


@given(squares)
def test_an_approximate_root_has_57_good_bits(square):
    root = fraction(approximate_root(exact(square)))
    assert (root * (1 - Fraction(1, 2**57))) ** 2 <= square <= (root * (1 + Fraction(1, 2**57))) ** 2


@pytest.mark.parametrize("below", [1.0, 1 + 2**-52, 2 - 2**-52, 3e200, 5e-324, 1e-323])
def test_a_root_on_a_tie_and_to_each_side(below):
    above = math.nextafter(below, math.inf)
    midpoint = (Fraction(below) + Fraction(above)) / 2
    hair = Fraction(1, 10**200)
    found = [rounded(Root(exact(midpoint**2 * (1 + side * hair)))) for side in (-1, 0, 1)]
    assert found == [below, float(midpoint), above]


def test_roots_of_zero_infinity_and_what_is_undefined():
    roots = [Root(Ratio(0, 3), sign_of=Ratio(-1, 1)), Root(Ratio(2, 0)), Root(UNDEFINED)]
    assert [repr(rounded(root)) for root in roots] == ["0.0", "inf", "nan"]


@given(st.fractions(), st.fractions(min_value=0))
def test_dividing_by_a_root_keeps_the_sign(value, square):
    expected = oracle.over_root(value, square)
    found = rounded(over_root(exact(value), exact(square)))
    assert math.isnan(found) if expected is None else found == expected


@pytest.mark.parametrize("operation", [operator.add, operator.sub, operator.mul, operator.truediv])
def test_a_root_has_no_arithmetic(operation):
    root, ratio = Root(Ratio(2, 1)), Ratio(3, 1)
    for left, right in ((ratio, root), (root, 2), (2, root), (root, root)):
        with pytest.raises(TypeError):
            operation(left, right)


@given(st.fractions(), st.fractions(), st.fractions(min_value=0))
def test_both_sides_of_an_interval_are_correctly_rounded(middle, multiple, square):
    bounds = roundable(EitherSide(exact(middle), exact(multiple), exact(square)))
    half_width = multiple * oracle.root(square)
    assert list(map(rounded, bounds)) == [float(middle - half_width), float(middle + half_width)]


@pytest.mark.parametrize("digits", [10, 40, 100, 250])
def test_at_root_takes_as_many_bits_as_cancel(digits):
    close = oracle.root(Fraction(2), digits)
    found = at_root(Ratio(2, 1), lambda root: (root - close, root + close))
    root = oracle.root(Fraction(2))
    assert list(map(rounded, found)) == [float(root - close), float(root + close)]


def test_at_root_ends_on_a_tie_when_the_root_is_a_fraction():
    tie = 1 + Fraction(1, 2**53)
    found = at_root(Ratio(2, 18), lambda root: (root * 3 * tie, root - Fraction(1, 3)))
    assert list(map(fraction, found)) == [tie, 0]
