"""`Quotient`: a column of exact fractions, each a constant times powers of columns of integers.

Multiplying and dividing only change the powers. Adding multiplies out, exactly, what its terms do not share.
So all cancellation is over before any rounding, a zero is a true zero, and nothing overflows.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import reduce
from itertools import starmap
from math import gcd, lcm
from operator import mul, truediv
from typing import Any

import numpy as np

from lsq_fn.exact.arrays import Array, Floats, Mask, scaled
from lsq_fn.exact.bounded import Bounded
from lsq_fn.exact.field import Derived
from lsq_fn.exact.fixed import fixed
from lsq_fn.exact.limbs import BITS, MAX_DIRECT, Limbs, limbs_of_integers
from lsq_fn.exact.number import exact
from lsq_fn.exact.ratio import Ratio, rounded
from lsq_fn.plumbing import cached

TINY = 2.0**-1022  # the least normal float


class Factor:
    """A column of integers that is worked out when first needed. One of length 1 stands for any length."""

    def __init__(self, compute: Callable[[], Limbs]) -> None:
        self.compute = compute

    @cached
    def limbs(self) -> Limbs:
        limbs = self.compute()
        self.compute = lambda: limbs  # lets go of what it was made from
        return limbs

    @cached
    def approximation(self) -> tuple[Bounded, Array | int]:
        return self.limbs.approximation()


def known(limbs: Limbs) -> Factor:
    """A factor that is worked out already."""
    return Factor(lambda: limbs)


@dataclass(frozen=True, slots=True)
class Quotient(Derived):
    """scale * the product of each factor to its power. As for a `Ratio`, 0/0 rounds to NaN."""

    scale: Ratio
    powers: Mapping[Factor, int]

    def __neg__(self) -> "Quotient":
        return Quotient(-self.scale, self.powers)

    def __mul__(self, other: "Quotient | Ratio | int") -> "Quotient":
        other = _lifted(other)
        powers = {f: self.powers.get(f, 0) + other.powers.get(f, 0) for f in {**self.powers, **other.powers}}
        return Quotient(self.scale * other.scale, powers)

    def __truediv__(self, other: "Quotient | Ratio | int") -> "Quotient":
        return self * (1 / _lifted(other))

    def __rtruediv__(self, other: Ratio | int) -> "Quotient":
        return Quotient(other / self.scale, {factor: -power for factor, power in self.powers.items()})

    def __add__(self, other: "Quotient | Ratio | int") -> "Quotient":
        other = _lifted(other)
        if not self.scale or not other.scale:
            return self if self.scale else other
        shared = {
            f: min(self.powers.get(f, 0), other.powers.get(f, 0)) for f in {**self.powers, **other.powers}
        }
        a, b = self.scale, other.scale
        denominator = lcm(a.denominator, b.denominator)
        mine, theirs = (
            a.numerator * (denominator // a.denominator),
            b.numerator * (denominator // b.denominator),
        )
        common = gcd(mine, theirs) * (1 if mine > 0 else -1)

        def total() -> Limbs:
            first, second = self._term(mine // common, shared), other._term(abs(theirs // common), shared)
            return first.plus(second, 1 if theirs // common > 0 else -1, carry=True)

        return Quotient(Ratio(common, denominator), {**shared, Factor(total): 1})

    def _term(self, multiple: int, shared: Mapping[Factor, int]) -> Limbs:
        factors = [f.limbs for f, power in shared.items() for _ in range(self.powers.get(f, 0) - power)]
        if multiple != 1 or not factors:
            factors.append(_constant(multiple).limbs)
        return reduce(mul, sorted(factors, key=lambda limbs: limbs.digits.size))

    def root(self) -> Any:
        """The square root, which can only be rounded."""
        return _Root(self, _lifted(1))

    def over_root(self, square: "Quotient") -> Any:
        """self / √square, likewise."""
        return _Root(self * self / square, self)

    def rounded(self) -> Floats:
        """The nearest floats."""
        return _nearest(self, root=False)

    def entries(self, where: Mask) -> list[Ratio]:
        """Some of the column, one by one."""
        entries = [self.scale] * np.count_nonzero(where)
        for factor, power in self.powers.items() if entries else ():
            integers = factor.limbs.integers(where) ** abs(power)
            entries = list(map(mul if power > 0 else truediv, entries, integers))
        return entries


def nearest(value: "Ratio | Quotient | _Root") -> Floats | float:
    """The nearest float to a number, or to each of a column."""
    return rounded(value) if isinstance(value, Ratio) else value.rounded()


def column_of(unit: Ratio | int, integers: Factor) -> Quotient:
    """Integers that count a unit."""
    return Quotient(exact(unit), {integers: 1})


def quotient(column: Array) -> Quotient:
    """Finite machine numbers, exactly."""
    unit, _, limbs = fixed(column)
    return column_of(unit, Factor(lambda: limbs(slice(None))))


def _lifted(value: Quotient | Ratio | int) -> Quotient:
    return value if isinstance(value, Quotient) else Quotient(exact(value), {})


@dataclass(frozen=True, slots=True)
class _Root:
    square: Quotient
    sign: Quotient

    def rounded(self) -> Floats:
        signs = (np.sign(f.approximation[0].high) for f, power in self.sign.powers.items() if power % 2)
        sizes: Floats = _nearest(self.square, root=True)
        return reduce(mul, signs, -sizes if self.sign.scale < 0 else sizes) + 0.0


@np.errstate(all="ignore")
def _nearest(value: Quotient, root: bool) -> Floats:
    """Round from 100 bits where they decide it, which is nearly everywhere (Ziv, 1991)."""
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
    if np.min(exponent) < BITS * MAX_DIRECT - 1020:  # a subnormal float would be rounded twice
        doubtful |= (abs(floats) <= TINY) & (one != 0)
    if doubtful.any():
        floats = np.where(bottom.high == 0, top.high / 0.0, scaled(one + other, exponent - 1))
        # Two ends that differ lie either side of a tie. Small integers cannot come so near it without being
        # on it, and then the sum of the ends has rounded to even.
        limit = 1 / (8 * near.error)
        small = (abs(scaled(top.high, top_shift)) < limit) & (
            abs(scaled(bottom.high, bottom_shift + 54)) < limit
        )
        doubtful &= (bottom.high != 0) & ~(small & (abs(floats) > TINY) & (not root))
        floats[doubtful] = [rounded(entry.root() if root else entry) for entry in value.entries(doubtful)]
    floats += 0.0  # never -0.0
    return floats


def _twos(integer: int) -> int:
    return (integer & -integer).bit_length() - 1


def _odd_parts(scale: Ratio) -> tuple[int, int]:
    above, below = scale.numerator >> _twos(scale.numerator), scale.denominator >> _twos(scale.denominator)
    return above // gcd(above, below), below // gcd(above, below)


def _product(value: Quotient, side: int, constant: int) -> tuple[Bounded, Any]:
    """The numerator (side 1) or the denominator (-1), with bits dropped if it is large; and how many."""
    factors = [factor for factor, power in value.powers.items() for _ in range(side * power)]
    if constant != 1 or not factors:
        factors.append(_constant(constant))
    parts = [factor.approximation for factor in sorted(factors, key=lambda f: f.limbs.digits.size)]
    if sum(len(factor.limbs.carried().digits) for factor in factors) > MAX_DIRECT:
        parts = list(starmap(_below_one, parts))
    return reduce(mul, (part for part, _ in parts)), sum(shift for _, shift in parts)


def _below_one(number: Bounded, shift: Array | int) -> tuple[Bounded, Array]:
    high, exponent = np.frexp(number.high)
    return Bounded(high, np.ldexp(number.low, -exponent), number.error), shift + exponent


def _constant(integer: int) -> Factor:
    return known(limbs_of_integers(np.array([integer], object), abs(integer)))
