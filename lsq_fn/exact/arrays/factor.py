"""`Factor`: a lazy column of integers, of which a `Quotient` is made."""

from collections.abc import Callable, Iterable
from functools import reduce
from operator import mul

import numpy as np

from lsq_fn.exact.arrays.approximate import MAX_FLOAT_LIMBS, approximate
from lsq_fn.exact.arrays.limbs import Limbs, limbs_of_integers
from lsq_fn.exact.arrays.machine import Indices
from lsq_fn.exact.arrays.scaled import Scaled
from lsq_fn.plumbing import cached


class Factor:
    """A column of integers that is computed when it is first needed. One of length 1 stands for any length.

    Factors compare by identity: two quotients share a factor only if they hold the same object.
    """

    def __init__(self, compute: Callable[[], Limbs]) -> None:
        self._compute = compute

    @cached
    def limbs(self) -> Limbs:
        limbs = self._compute()
        self._compute = lambda: limbs  # frees the arrays that the old function held
        return limbs

    @cached
    def approximation(self) -> Scaled:
        return approximate(self.limbs)

    def take(self, positions: Indices) -> "Factor":
        """The integers at these positions."""
        return Factor(lambda: self.limbs.carried().take(positions))


def known(limbs: Limbs) -> Factor:
    """A factor that is computed already."""
    return Factor(lambda: limbs)


def exact_product_of(multiple: int, factors: Iterable[Factor]) -> Limbs:
    """An integer times some factors."""
    return reduce(mul, [factor.limbs for factor in _smallest_first(multiple, factors)])


def approximate_product_of(multiple: int, factors: Iterable[Factor]) -> Scaled:
    """An integer times some factors, to about 100 bits. The mantissas stay far from overflow."""
    factors = _smallest_first(multiple, factors)
    parts = [factor.approximation for factor in factors]
    limbs_of_product = sum(len(factor.limbs.carried().digits) for factor in factors)
    if limbs_of_product > MAX_FLOAT_LIMBS:
        parts = [part.normalized() for part in parts]
    return reduce(Scaled.times, parts)


def _smallest_first(multiple: int, factors: Iterable[Factor]) -> list[Factor]:
    """The terms of a product, in an order that multiplies the constants together before any long column."""
    terms = list(factors)
    if multiple != 1 or not terms:
        terms.append(known(limbs_of_integers(np.array([multiple], object), abs(multiple))))
    return sorted(terms, key=lambda factor: factor.limbs.digits.size)
