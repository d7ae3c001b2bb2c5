"""`Quotient`: a column of exact fractions, on which a formula runs as it does on one `Ratio`.

A quotient is kept in factored form: one `Ratio`, times columns of integers that are each raised to a power.

    slope = sxy / sxx       is kept as       scale · sxy¹ · sxx⁻¹

So multiplying and dividing only add and subtract the powers, and touch no array. Adding does the work. It
takes out the factors that the two terms share, and multiplies out the rest exactly, as one new factor:

    a·c⁻¹ + b·c⁻¹·d⁻¹  =  (a·d + b) · c⁻¹ · d⁻¹

Every subtraction is therefore exact, so a zero is a true zero. What is left for floats is one product over
another, in which nothing cancels, and 100 bits of each factor give nearly 100 bits of the result.

>>> from lsq_fn.exact import nearest
>>> x = quotient(np.array([1e20, 3.0]))
>>> nearest(((x + 1) * (x - 1) - x * x) / 3)
array([-0.33333333, -0.33333333])
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import gcd, lcm
from operator import mul, truediv
from typing import NamedTuple, final

import numpy as np

from lsq_fn.exact.arrays.bounded import Bounded
from lsq_fn.exact.arrays.factor import Factor, approximate_product_of, exact_product_of
from lsq_fn.exact.arrays.fixed import Fixed, fixed
from lsq_fn.exact.arrays.limbs import Limbs
from lsq_fn.exact.arrays.machine import Array, Mask, trailing_zeros
from lsq_fn.exact.arrays.operators import DerivedOperators
from lsq_fn.exact.arrays.scaled import Scaled
from lsq_fn.exact.scalars import Ratio, exact, rounded
from lsq_fn.plumbing import cached


class Approximation(NamedTuple):
    """numerator / denominator · 2^exponent, where the first two approximate columns of integers."""

    numerator: Scaled
    denominator: Scaled
    exponent: int

    def divided(self) -> Scaled:
        numerator, denominator, exponent = self
        return Scaled(
            numerator.mantissa / denominator.mantissa, numerator.exponent - denominator.exponent + exponent
        )


@final
@dataclass(frozen=True)
class Quotient(DerivedOperators):
    """scale · the product of each factor to its power. As for a `Ratio`, 0/0 is undefined."""

    scale: Ratio
    powers: Mapping[Factor, int]

    def __neg__(self) -> "Quotient":
        return Quotient(-self.scale, self.powers)

    def __mul__(self, other: "Quotient | Ratio | int") -> "Quotient":
        other = as_quotient(other)
        powers = dict(self.powers)
        for factor, power in other.powers.items():
            powers[factor] = powers.get(factor, 0) + power
        return Quotient(self.scale * other.scale, powers)

    def __truediv__(self, other: "Quotient | Ratio | int") -> "Quotient":
        return self * (1 / as_quotient(other))

    def __rtruediv__(self, other: Ratio | int) -> "Quotient":
        return Quotient(other / self.scale, {factor: -power for factor, power in self.powers.items()})

    def __add__(self, other: "Quotient | Ratio | int") -> "Quotient":
        other = as_quotient(other)
        if self.scale.denominator == 0 or other.scale.denominator == 0:  # no finite term changes 0/0 or 1/0
            return Quotient(self.scale + other.scale, {})
        if not self.scale:
            return other
        if not other.scale:
            return self
        # With the lower power of each factor taken out, neither term has a denominator left.
        shared = {
            factor: min(self.powers.get(factor, 0), other.powers.get(factor, 0))
            for factor in {**self.powers, **other.powers}
        }
        unit, my_multiple, their_multiple = _common_unit(self.scale, other.scale)

        def total() -> Limbs:
            mine = exact_product_of(my_multiple, self._factors_beyond(shared))
            theirs = exact_product_of(abs(their_multiple), other._factors_beyond(shared))
            return mine.plus(theirs, 1 if their_multiple > 0 else -1, carry=True)

        return Quotient(unit, {**shared, Factor(total): 1})

    def _factors_beyond(self, shared: Mapping[Factor, int]) -> list[Factor]:
        """What is left when the shared powers are taken out. A squared factor is listed twice."""
        return _repeated({factor: self.powers.get(factor, 0) - power for factor, power in shared.items()})

    @property
    def is_degenerate(self) -> bool:
        """Whether the scale is zero, infinite or undefined. It is then taken as the value of every entry.

        The factors are ignored, so 0 times an undefined entry is 0 here, and undefined for a `Ratio`. A
        formula must not divide by a constant 0; it multiplies by `UNDEFINED` instead.
        """
        return self.scale.numerator == 0 or self.scale.denominator == 0

    def with_factors(self, replace: Callable[[Factor], Factor]) -> "Quotient":
        """The same expression in other factors."""
        return Quotient(self.scale, {replace(factor): power for factor, power in self.powers.items()})

    def entries(self, where: Mask) -> list[Ratio]:
        """The marked entries, exactly."""
        entries = [self.scale] * np.count_nonzero(where)
        if not entries:
            return []
        for factor, power in self.powers.items():
            integers = factor.limbs.integers(where) ** abs(power)
            entries = list(map(mul if power > 0 else truediv, entries, integers))
        return entries

    def is_negative(self) -> Mask:
        """Where a nonzero entry is below zero. An approximate integer has the sign of the true one."""
        is_negative = np.array([self.scale.numerator < 0])
        for factor, power in self.powers.items():
            if power % 2:
                is_negative = is_negative ^ (factor.approximation.mantissa.high < 0)
        return is_negative

    def approximation(self) -> Approximation:
        """The numerator and the denominator to about 100 bits. The quotient must not be degenerate."""
        # Powers of two go into the exponent. The smaller the integers, the more ties `nearest` can prove.
        twos_above = trailing_zeros(self.scale.numerator)
        twos_below = trailing_zeros(self.scale.denominator)
        odd_above = self.scale.numerator >> twos_above
        odd_below = self.scale.denominator >> twos_below
        common = gcd(odd_above, odd_below)
        inverse_powers = {factor: -power for factor, power in self.powers.items()}
        return Approximation(
            numerator=approximate_product_of(odd_above // common, _repeated(self.powers)),
            denominator=approximate_product_of(odd_below // common, _repeated(inverse_powers)),
            exponent=twos_above - twos_below,
        )

    def scaled(self) -> Scaled:
        """Each finite entry to about 100 bits, whatever its size."""
        if self.is_degenerate:
            return Scaled(Bounded(np.array([rounded(self.scale)]), 0.0, 0.0), 0)
        return self.approximation().divided()

    @cached
    def bounded(self) -> Bounded:
        """Each entry to about 100 bits; NaN where it is not finite, or is too large or small for that."""
        with np.errstate(all="ignore"):
            return self.scaled().unscaled()


def column_of(unit: Ratio | int, integers: Factor) -> Quotient:
    """unit · integers."""
    return Quotient(exact(unit), {integers: 1})


def quotient(column: Array) -> Quotient:
    """Finite machine numbers, exactly."""
    return quotient_of_fixed(fixed(column))


def quotient_of_fixed(fixed_point: Fixed) -> Quotient:
    return column_of(fixed_point.unit, Factor(lambda: fixed_point.limbs(slice(None))))


def as_quotient(value: Quotient | Ratio | int) -> Quotient:
    """A single number becomes a column with no factors."""
    return value if isinstance(value, Quotient) else Quotient(exact(value), {})


def _repeated(powers: Mapping[Factor, int]) -> list[Factor]:
    """Each factor that has a positive power, that many times."""
    return [factor for factor, power in powers.items() for _ in range(power)]


def _common_unit(a: Ratio, b: Ratio) -> tuple[Ratio, int, int]:
    """The largest unit of which both are whole multiples, and those multiples. The first is positive.

    >>> _common_unit(Ratio(-1, 2), Ratio(3, 4))
    (Ratio(-1, 4), 2, -3)
    """
    denominator = lcm(a.denominator, b.denominator)
    a_numerator = a.numerator * (denominator // a.denominator)
    b_numerator = b.numerator * (denominator // b.denominator)
    common = gcd(a_numerator, b_numerator)
    if a_numerator < 0:
        common = -common
    return Ratio(common, denominator), a_numerator // common, b_numerator // common
