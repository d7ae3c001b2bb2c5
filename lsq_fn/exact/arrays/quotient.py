"""`Quotient`: a column of exact fractions, each a constant times powers of columns of integers.

Multiplying and dividing only change the powers. Adding multiplies out, exactly, what its terms do not share.
So all cancellation is over before any rounding, a zero is a true zero, and nothing overflows.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import reduce
from math import gcd, lcm
from operator import mul, truediv

import numpy as np

from lsq_fn.exact.arrays.bounded import Bounded
from lsq_fn.exact.arrays.fixed import fixed
from lsq_fn.exact.arrays.limbs import Limbs, limbs_of_integers
from lsq_fn.exact.arrays.machine import Array, Mask
from lsq_fn.exact.arrays.operators import Derived
from lsq_fn.exact.scalars import Ratio, exact
from lsq_fn.plumbing import cached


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


def constant(integer: int) -> Factor:
    """The same integer for every entry."""
    return known(limbs_of_integers(np.array([integer], object), abs(integer)))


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
        factors, a, b = {**self.powers, **other.powers}, self.scale, other.scale
        shared = {f: min(self.powers.get(f, 0), other.powers.get(f, 0)) for f in factors}
        denominator = lcm(a.denominator, b.denominator)
        mine, theirs = (s.numerator * (denominator // s.denominator) for s in (a, b))
        common = gcd(mine, theirs) * (1 if mine > 0 else -1)

        def total() -> Limbs:
            first, second = self._term(mine // common, shared), other._term(abs(theirs // common), shared)
            return first.plus(second, 1 if theirs // common > 0 else -1, carry=True)

        return Quotient(Ratio(common, denominator), {**shared, Factor(total): 1})

    def _term(self, multiple: int, shared: Mapping[Factor, int]) -> Limbs:
        factors = [f.limbs for f, power in shared.items() for _ in range(self.powers.get(f, 0) - power)]
        if multiple != 1 or not factors:
            factors.append(constant(multiple).limbs)
        return reduce(mul, sorted(factors, key=lambda limbs: limbs.digits.size))

    def entries(self, where: Mask) -> list[Ratio]:
        """Some of the column, one by one."""
        entries = [self.scale] * np.count_nonzero(where)
        for factor, power in self.powers.items() if entries else ():
            integers = factor.limbs.integers(where) ** abs(power)
            entries = list(map(mul if power > 0 else truediv, entries, integers))
        return entries


def column_of(unit: Ratio | int, integers: Factor) -> Quotient:
    """Integers that count a unit."""
    return Quotient(exact(unit), {integers: 1})


def quotient(column: Array) -> Quotient:
    """Finite machine numbers, exactly."""
    unit, _, limbs = fixed(column)
    return column_of(unit, Factor(lambda: limbs(slice(None))))


def _lifted(value: Quotient | Ratio | int) -> Quotient:
    return value if isinstance(value, Quotient) else Quotient(exact(value), {})
