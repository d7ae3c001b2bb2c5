"""`Ratio` against `Fraction`, and against floats where it is not finite."""

import math
import operator
import pickle
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import floats

from lsq_fn.exact import UNDEFINED, Ratio, exact, fraction, rounded

ARITHMETIC = [operator.add, operator.sub, operator.mul, operator.truediv]
COMPARISONS = [operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge]
fractions = st.fractions() | floats.map(Fraction)


def unreduced(value, factor):
    return Ratio(value.numerator * factor, value.denominator * factor)


@given(fractions, fractions.filter(bool), st.integers(1, 99), st.sampled_from(ARITHMETIC))
def test_arithmetic_is_that_of_fractions(a, b, factor, operation):
    for left, right in ((unreduced(a, factor), exact(b)), (unreduced(a, factor), b), (a, exact(b))):
        assert fraction(operation(left, right)) == operation(a, b)


def test_dividing_by_zero():
    assert [repr(rounded(exact(top) / 0 * 2 + 1)) for top in (3, -3, 0)] == ["inf", "-inf", "nan"]


@given(fractions, st.none() | fractions, st.integers(1, 99))
def test_comparisons_and_hashes_are_those_of_fractions(a, b, factor):
    b = a if b is None else b
    for compare in COMPARISONS:
        for other in (exact(b), b):
            assert compare(unreduced(a, factor), other) is compare(a, b)
            assert compare(other, unreduced(a, factor)) is compare(b, a)
    assert hash(unreduced(a, factor)) == hash(a)


SAME_AS_FLOATS = [
    (Ratio(3, 0), math.inf),
    (Ratio(7, 0), math.inf),
    (Ratio(-2, 0), -math.inf),
    (UNDEFINED, math.nan),
    (Ratio(0, 4), 0.0),
    (Ratio(10, 2), 5.0),
    (Ratio(-3, 6), -0.5),
]


@pytest.mark.parametrize("compare", COMPARISONS)
def test_infinite_and_undefined_ratios_compare_as_floats_do(compare):
    for a, a_float in SAME_AS_FLOATS:
        assert compare(a, 5) is compare(a_float, 5)
        for b, b_float in SAME_AS_FLOATS:
            assert compare(a, b) is compare(a, b_float) is compare(a_float, b) is compare(a_float, b_float)


def test_equal_numbers_of_any_type_are_one_key():
    assert len({Ratio(2, 4), Ratio(1, 2), 0.5, Fraction(1, 2), Decimal("0.5")}) == 1
    assert len({Ratio(2, 0), Ratio(1, 0), math.inf}) == 1


def test_an_undefined_ratio_keeps_its_hash():
    assert UNDEFINED in {UNDEFINED}


def test_a_ratio_has_no_order_with_what_is_not_a_number():
    assert Ratio(1, 1) != "1"
    with pytest.raises(TypeError):
        operator.lt(Ratio(1, 1), "1")


@pytest.mark.parametrize(
    "parts", [(2, 4), (-1, 0), (0, 0), (-(10**5000), 3)], ids=["unreduced", "infinite", "undefined", "long"]
)
def test_a_ratio_survives_its_repr_and_pickling(parts):
    for copy in (eval(repr(Ratio(*parts))), pickle.loads(pickle.dumps(Ratio(*parts)))):
        assert (copy.numerator, copy.denominator) == parts
