"""Each kind of number against `Fraction`, where its bounds are tight."""

import math
import operator
from fractions import Fraction

import numpy as np
import oracle
import pytest
from catalogue import MACHINE_COLUMNS
from hypothesis import given
from hypothesis import strategies as st
from strategies import floats

from lsq_fn.exact import exact, fraction, nearest, over_root, rounded_rows
from lsq_fn.exact.arrays.approximate import approximate
from lsq_fn.exact.arrays.bounded import Bounded, bounded
from lsq_fn.exact.arrays.fixed import BLOCK_SIZE, fixed
from lsq_fn.exact.arrays.limbs import BASE, LIMB_BITS, MAX_PEAK, Limbs
from lsq_fn.exact.arrays.quotient import quotient

OPERATORS = [operator.add, operator.sub, operator.mul, operator.truediv]


def double_doubles(rng, n, near=None):
    """The worst for the bounds: low parts close to half an ulp, and many high parts to a power of two."""
    high = rng.choice([-1, 1], n) * (1 + rng.random(n) ** rng.choice([0.02, 1, 30], n))
    high = (
        high if near is None else -near.high * (1 + rng.integers(-3, 4, n) * 2.0 ** -rng.integers(40, 53, n))
    )
    return Bounded(high, np.spacing(high) * rng.choice([-0.5, 0.5], n) * rng.uniform(0.9, 0.999, n), 0.0)


def values_of(column):
    return [Fraction(high) + Fraction(low) for high, low in np.broadcast(column.high, column.low)]


def assert_encloses(column, truths):
    for value, truth, (high, error) in zip(
        values_of(column), truths, np.broadcast(column.high, column.error), strict=True
    ):
        assert not math.isfinite(error) or abs(value - truth) <= Fraction(error) * abs(Fraction(high))


@pytest.mark.parametrize("operation", OPERATORS)
@pytest.mark.parametrize("cancelling", [False, True])
@pytest.mark.parametrize("error", [0, 2.0**-80, 0.3])
def test_a_bound_holds_the_truth(operation, cancelling, error):
    rng = np.random.default_rng(1)
    a = double_doubles(rng, 1500)
    b = double_doubles(rng, 1500, a if cancelling else None)
    a.error = b.error = error
    # Each operand is as wrong as its bound allows. `rounded_ends` doubles the bounds for their own rounding.
    truths = (
        [
            v + Fraction(high * error * side * 0.999)
            for v, high, side in zip(values_of(c), c.high, rng.choice([-1, 1], 1500), strict=True)
        ]
        for c in (a, b)
    )
    with np.errstate(divide="ignore", invalid="ignore"):
        assert_encloses(operation(a, b), map(operation, *truths))


def test_the_bound_of_a_root():
    a = double_doubles(np.random.default_rng(2), 1500)
    square = a * a * 3
    assert_encloses(square.root(), (oracle.root(3 * v * v, 60) for v in values_of(a)))


@pytest.mark.parametrize("kind", [np.int64, np.uint64])
def test_wide_integers_are_held_exactly(kind):
    ends = np.iinfo(kind)
    integers = [ends.min, ends.max, ends.max - 1024, 2**53 + 1, 1, 0]
    assert values_of(bounded(np.array(integers, kind))) == integers


def integers_in(limbs):
    return limbs.integers(np.ones(limbs.digits.shape[1], bool)).tolist()


@st.composite
def limbs(draw):
    peak, count = (
        draw(st.sampled_from([1, BASE, BASE + 1, 2**31, 2**36, MAX_PEAK // 2, MAX_PEAK])),
        draw(st.integers(1, 45)),
    )
    rng = np.random.default_rng(draw(st.integers(0, 999)))
    digits = rng.choice(np.array([-peak, peak, peak - 1, 0, -1], np.int64), (count, 12))
    digits[:, :2] = -peak, peak
    digits[rng.integers(count) :, 2:6] = 0
    return Limbs(digits, max(peak, BASE) if count > 1 else peak)


@given(limbs(), limbs())
def test_limbs_at_their_bounds(a, b):
    pairs, before = list(zip(integers_in(a), integers_in(b), strict=True)), (a.digits.tolist(), a.peak)
    assert integers_in(a.plus(b, -1).plus(a, 1)) == [2 * p - q for p, q in pairs]
    assert integers_in((a * b).plus(b * b, 1).carried()) == [p * q + q * q for p, q in pairs]
    assert (a.digits.tolist(), a.peak) == before


def test_a_product_of_very_many_limbs():
    a = Limbs(np.full((2100, 1), BASE, np.int64))  # 2,048 products of these overflow

    def value(limbs):
        return sum(digit << LIMB_BITS * k for k, digit in enumerate(limbs.digits[:, 0].tolist()))

    assert value(a * a) == value(a) ** 2


@given(limbs())
def test_limbs_as_floats(a):
    integers = integers_in(a)
    near, dropped = approximate(a)
    assert_encloses(
        near,
        (Fraction(i, 2 ** int(bits)) for i, bits in zip(integers, np.broadcast_to(dropped, 12), strict=True)),
    )


@given(
    st.lists(floats, min_size=1)
    | st.lists(st.integers(-(2**63), 2**63 - 1), min_size=1)
    | st.lists(st.fractions(max_denominator=99), min_size=1)
)
def test_fixed_point_is_exact(numbers):
    unit, _, cut = fixed(np.array(numbers))
    assert [fraction(unit) * i for i in integers_in(cut(slice(None)))] == numbers


@pytest.mark.parametrize("last", [2.0**52 - 0.5, 2.0**53 - 1, 0.0, 5e-324, 1e300])
def test_the_last_block_of_floats_can_still_make_the_unit_finer(last):
    column = np.append(np.full(BLOCK_SIZE, 3.0), last)
    unit, _, limbs_of = fixed(column)
    assert [fraction(unit) * i for i in integers_in(limbs_of(slice(-2, None)))] == [3, last]


@pytest.mark.parametrize("size", [5, 2**63 - 1, 2**63, 10**50])
def test_python_integers_in_fixed_point(size):
    integers = [size, -size, 0, 1 - size]
    unit, _, limbs_of = fixed(np.array(integers, object))
    assert [fraction(unit) * i for i in integers_in(limbs_of(slice(None)))] == integers


@given(st.lists(st.tuples(floats, floats, floats.filter(bool)), min_size=1, max_size=9))
def test_a_quotient_is_correctly_rounded_at_any_scale(rows):
    a, b, c = (quotient(np.array(column)) for column in zip(*rows, strict=True))
    rows = [oracle.fractions(row) for row in rows]
    assert nearest((a * b - c) / c / 3).tolist() == [oracle.nearest((p * q - r) / r / 3) for p, q, r in rows]
    assert nearest(over_root(a - b, c * c * 2)).tolist() == [
        oracle.nearest_root((p - q) ** 2 / (2 * r * r)) * (1 if p > q else -1) for p, q, r in rows
    ]


COLUMNS = [
    "normal",
    "multiples of 3",
    "nearly subnormal",
    "nearly infinite",
    "all decades",
    "a few extremes",
    "near one",
    "near 2**62",
    "zeros",
]
NUDGES = [Fraction(sign, 3 * 2**bits) for sign in (-1, 1) for bits in (40, 47, 50, 53, 56, 99, 107, 400)]
LINES = [
    *((0, slope) for slope in (3, Fraction(5, 6), Fraction(1, 3), 0, Fraction(3, 2**1030), 2**1030)),
    *((nudge * Fraction(1, 2**50), 3) for nudge in NUDGES),  # a hair from a tie
    *((0, 3 + nudge * Fraction(1, 2**50)) for nudge in NUDGES),
    *((-Fraction(1, 7) + nudge, Fraction(1, 7)) for nudge in [0, *NUDGES]),  # deep cancellation
    (-Fraction(2**62, 7), Fraction(1, 7)),
    (1 + Fraction(1, 2**53), 0),
]


@pytest.mark.parametrize("name", COLUMNS)
def test_ties_extremes_and_cancellation_in_a_column(name):
    x = MACHINE_COLUMNS[name](np.random.default_rng(3), 400)
    for a, b in LINES:
        with np.errstate(all="raise"):
            (found,) = rounded_rows(lambda x, a=a, b=b: [exact(a) + exact(b) * x], [x], 1)
        expected = [oracle.nearest(a + b * value) + 0.0 for value in oracle.fractions(x)]
        assert found.tobytes() == np.array(expected).tobytes(), (a, b)
