"""The one rounding, for an exact column: from 100 bits wherever they decide it (Ziv, 1991)."""

from functools import reduce
from itertools import starmap
from math import gcd
from operator import mul
from typing import Any

import numpy as np

from lsq_fn.exact.arrays.bounded import Bounded
from lsq_fn.exact.arrays.limbs import BITS, MAX_DIRECT
from lsq_fn.exact.arrays.machine import Array, Floats, scaled
from lsq_fn.exact.arrays.quotient import Quotient, constant
from lsq_fn.exact.scalars import Ratio, Root, rounded

TINY = 2.0**-1022  # the least normal float


def nearest(value: Ratio | Quotient | Root[Ratio] | Root[Quotient]) -> Floats | float:
    """The nearest float to a number, or to each of a column."""
    if isinstance(value, Quotient):
        return _nearest(value, root=False)
    if isinstance(value, Root) and isinstance(value.square, Quotient):
        sizes: Floats = _nearest(value.square, root=True)
        if not isinstance(sign := value.sign_of, Quotient):
            return sizes
        signs = (np.sign(f.approximation[0].high) for f, power in sign.powers.items() if power % 2)
        return reduce(mul, signs, -sizes if sign.scale.numerator < 0 else sizes) + 0.0
    return rounded(value)


@np.errstate(all="ignore")
def _nearest(value: Quotient, root: bool) -> Floats:
    if not value.scale or not value.scale.denominator:
        return np.array([rounded(value.scale)])
    above, below = _odd_parts(value.scale)
    (top, top_shift), (bottom, bottom_shift) = _product(value, 1, above), _product(value, -1, below)
    exponent = top_shift - bottom_shift + _twos(value.scale.numerator) - _twos(value.scale.denominator)
    near = top / bottom
    if root:
        odd = 1.0 + (exponent & 1)
        near, exponent = Bounded(odd * near.high, odd * near.low, near.error).root(), exponent >> 1
    one, other = near.ends()
    doubtful = one != other
    floats = scaled(one, exponent)
    if np.min(exponent) < BITS * MAX_DIRECT - 1000:  # a subnormal float would be rounded twice
        doubtful |= (abs(floats) <= TINY) & (one != 0)
    if doubtful.any():
        floats = np.where(bottom.high == 0, top.high / 0.0, scaled(one + other, exponent - 1))
        # Two ends that differ lie either side of a tie. Small integers cannot come so near it without being
        # on it, and then the sum of the ends has rounded to even.
        size = np.maximum(abs(scaled(top.high, top_shift)), abs(scaled(bottom.high, bottom_shift + 54)))
        small = size < 1 / (8 * near.error)
        doubtful &= (bottom.high != 0) & ~(small & (abs(floats) > TINY) & (not root))
        floats[doubtful] = [rounded(Root(entry) if root else entry) for entry in value.entries(doubtful)]
    floats += 0.0  # never -0.0
    return floats


def _twos(integer: int) -> int:
    return (integer & -integer).bit_length() - 1


def _odd_parts(scale: Ratio) -> tuple[int, int]:
    above, below = scale.numerator >> _twos(scale.numerator), scale.denominator >> _twos(scale.denominator)
    return above // gcd(above, below), below // gcd(above, below)


def _product(value: Quotient, side: int, multiple: int) -> tuple[Bounded, Any]:
    """The numerator (side 1) or the denominator (-1), with bits dropped if it is large; and how many."""
    factors = [factor for factor, power in value.powers.items() for _ in range(side * power)]
    if multiple != 1 or not factors:
        factors.append(constant(multiple))
    parts = [factor.approximation for factor in sorted(factors, key=lambda f: f.limbs.digits.size)]
    if sum(len(factor.limbs.carried().digits) for factor in factors) > MAX_DIRECT:
        parts = list(starmap(_below_one, parts))
    return reduce(mul, (part for part, _ in parts)), sum(shift for _, shift in parts)


def _below_one(number: Bounded, shift: Array | int) -> tuple[Bounded, Array]:
    high, exponent = np.frexp(number.high)
    return Bounded(high, np.ldexp(number.low, -exponent), number.error), shift + exponent
