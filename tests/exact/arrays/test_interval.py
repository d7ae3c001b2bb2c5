"""middle ± multiple · √square on columns, against one row at a time."""

from fractions import Fraction

import numpy as np
import pytest
from catalogue import COLUMNS, objects

from lsq_fn.exact import EitherSide, Ratio, exact, roundable, rounded, rounded_rows
from lsq_fn.exact.arrays import quotient
from lsq_fn.exact.arrays.interval import nearest_bounds

FORMULAS = [
    lambda a, b: EitherSide(a / 3, Ratio(7, 4), 2 * b * b),
    lambda a, b: EitherSide(a, b, a * a / 9),  # a rational root: the bounds may be ties
    lambda a, b: EitherSide(a, Ratio(-1, 1), a * a),  # one bound is exactly zero
    lambda a, b: EitherSide(a - a, Ratio(1, 1), a * a + b * b),
    lambda a, b: EitherSide(a + b, Ratio(0, 1), b * b),
]
NAMES = [
    "all decades", "nearly subnormal", "nearly infinite", "tiny", "zeros", "multiples of 3",
    "decimals", "unrelated fractions", "one long decimal",
]  # fmt: skip


@pytest.mark.parametrize("name", NAMES)
def test_a_column_gives_what_each_row_does(name):
    rng = np.random.default_rng(0)
    a = COLUMNS[name](rng, 48)
    b = rng.permuted(a) if name != "multiples of 3" else rng.integers(0, 9, 48)
    for formula in FORMULAS:
        with np.errstate(all="raise"):
            found = rounded_rows(formula, [a, b], 2)
        rows = (roundable(formula(exact(p), exact(q))) for p, q in zip(a, b, strict=True))
        assert found.T.tobytes() == np.array([list(map(rounded, bounds)) for bounds in rows]).tobytes()


@pytest.mark.parametrize("scale", [1e-290, 1.0, 1e290])
def test_intervals_of_any_size_are_decided_in_columns(scale):
    a, b = map(quotient, np.random.default_rng(1).normal(size=(2, 100)) * scale)
    assert not nearest_bounds(EitherSide(a, Ratio(2, 1), 2 * b * b)).undecided.any()


def test_a_bound_that_is_a_hair_from_a_tie():
    half_step = Fraction(1, 2**53)
    squares = objects(half_step**2 + Fraction(side, 2**250) for side in (-1, 0, 1) * 12)
    _, upper = rounded_rows(lambda one, square: EitherSide(one, one, square), [np.ones(36), squares], 2)
    assert upper.tolist() == [1, 1, 1 + 2**-52] * 12
