"""The rounding of an exact column, on ties and as near to them as integers can come."""

from fractions import Fraction
from unittest.mock import patch

import oracle
import pytest
from catalogue import objects

from lsq_fn.exact import Quotient, Ratio, Root, nearest
from lsq_fn.exact.arrays import quotient


def column(integers):
    return quotient(objects(integers))


@pytest.mark.parametrize("bits", [3, 20, 40, 43, 44, 46, 50, 53, 60, 200, 1000])
def test_the_closest_that_a_ratio_comes_to_a_tie(bits):
    """p · 2⁵³ = q · m ± 1 puts p/q as near to the midpoint m / 2⁵³ as any fraction over q can be."""
    pairs = []
    for q in range(2**bits + 1, 2**bits + 200, 2):
        for side in (-1, 1):
            m = 2**53 + (-side * pow(q, -1, 2**53)) % 2**53
            pairs += [((q * m + side) >> 53, q), (q * m, q << 53)]
    numerators, denominators = zip(*pairs, strict=True)
    for sign in (1, -1):
        found = nearest(sign * column(numerators) / column(denominators))
        assert found.tolist() == [sign * p / q for p, q in pairs]


def test_ties_of_small_integers_need_no_long_division():
    midpoints = [2**53 + 1, 2**53 + 3, 2**54 - 1, -(2**53) - 5]
    divisors = [3, 7, 11, 1001]
    value = column(m * d for m, d in zip(midpoints, divisors, strict=True)) / column(divisors)
    with patch.object(Quotient, "entries", autospec=True, side_effect=Quotient.entries) as entries:
        assert nearest(value).tolist() == list(map(float, midpoints))
    assert not entries.call_args.args[1].any()


@pytest.mark.parametrize("exponent", [0, 1, -1127, -1075, -1080, 970, 971])
def test_ties_where_floats_underflow_or_overflow(exponent):
    integers = [1, 3, 5, 2**53 - 1, 2**53 + 1, 2**54 - 1, 2**54 - 3, 2**55 + 2**53 + 1]
    scale = Fraction(2) ** exponent
    found = nearest(column(3 * i for i in integers) / 3 * Ratio(*scale.as_integer_ratio()))
    assert found.tolist() == [oracle.nearest(i * scale) for i in integers]


def test_a_root_on_a_tie_and_to_each_side():
    squares = [(2**53 + odd) ** 2 + step for odd in (1, 3) for step in (-1, 0, 1)]
    assert (nearest(Root(column(squares))) - 2**53).tolist() == [0, 0, 2, 2, 4, 4]


def test_zeros_infinities_and_what_is_undefined():
    value = column([0, 0, 2, -2, 0]) / column([-1, 1, 0, 0, 0])
    assert list(map(repr, nearest(value).tolist())) == ["0.0", "0.0", "inf", "-inf", "nan"]
    signed_roots = nearest(Root(value * value, sign_of=value))
    assert list(map(repr, signed_roots.tolist())) == ["0.0", "0.0", "inf", "-inf", "nan"]


@pytest.mark.parametrize("constant", [Ratio(0, 0), Ratio(1, 0), Ratio(-1, 0)])
def test_a_sum_with_a_constant_that_is_not_finite_equals_that_of_ratios(constant):
    expected = repr(nearest(constant + 3))
    for total in (column([3]) + constant, column([3]) * constant + column([3])):
        assert [repr(entry) for entry in nearest(total).tolist()] == [expected]
