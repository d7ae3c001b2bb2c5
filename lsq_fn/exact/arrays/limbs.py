"""`Limbs`: a column of integers of any size, as rows of int64 digits."""

import numpy as np

from lsq_fn.exact.arrays.bounded import STEP, Bounded, Scaled, quick_sum
from lsq_fn.exact.arrays.machine import Array, Mask

BITS = 26  # two limbs fit a float, and hundreds of their products fit an int64
BASE = 2**BITS
ROOM = 2**62
MAX_FLOAT_LIMBS = 34  # limbs whose value a float can reach


class Limbs:
    """The sum over k of digits[k] * 2^(26k). No digit is larger than `peak`; carries wait till they must."""

    __slots__ = ("_carried", "digits", "peak")

    def __init__(self, digits: Array, peak: int = BASE) -> None:
        self.digits, self.peak = digits, peak  # never changed, since threads may share them
        self._carried: Limbs | None = None

    def carried(self) -> "Limbs":
        """The same integers, with every digit but the top one from 0 up to the base."""
        if self.peak <= BASE or self._carried:
            return self._carried or self
        self._carried = _carry(self.digits, _with_spare_rows(self.digits.shape))  # it is often needed again
        return self._carried

    def with_room(self, terms: int) -> "Limbs":
        """The same integers, with digits so small that this many can be added."""
        return self if self.peak * terms <= ROOM else self.carried()

    def plus(self, other: "Limbs", sign: int, carry: bool = False) -> "Limbs":
        """self + sign * other, for a sign of 1 or -1. Carrying at once saves a copy."""
        mine, theirs = self.with_room(2), other.with_room(2)
        a, b = mine.digits, theirs.digits
        space, shared = _with_spare_rows(tuple(map(max, a.shape, b.shape))), min(len(a), len(b))
        digits = space[:-2]
        (np.add if sign > 0 else np.subtract)(a[:shared], b[:shared], digits[:shared])
        digits[shared:] = a[shared:] if len(a) > shared else sign * b[shared:] if len(b) > shared else 0
        return _carry(digits, space) if carry else Limbs(digits, mine.peak + theirs.peak)

    def __mul__(self, other: "Limbs") -> "Limbs":
        a, b = self._carried or self, other._carried or other
        for _ in range(2):  # carry the fuller factor, and then the other, as far as need be
            if a.peak * b.peak * min(len(a.digits), len(b.digits)) > ROOM // 2:
                a, b = (a.carried(), b) if a.peak > b.peak else (a, b.carried())
        short, long = sorted((a.digits, b.digits), key=len)
        if len(short) > ROOM // 2 // BASE**2:  # even carried digits would overflow
            upper = Limbs(short[len(short) // 2 :]) * Limbs(long)
            below = np.zeros((len(short) // 2, *upper.digits.shape[1:]), np.int64)
            raised = Limbs(np.concatenate([below, upper.digits]), upper.peak)
            return (Limbs(short[: len(short) // 2]) * Limbs(long)).plus(raised, 1)
        digits = np.empty((len(short) + len(long) - 1, *map(max, short.shape[1:], long.shape[1:])), np.int64)
        np.multiply(short[0], long, digits[: len(long)])
        for k in range(1, len(short)):
            digits[k : k + len(long) - 1] += short[k] * long[:-1]
            np.multiply(short[k], long[-1], digits[k + len(long) - 1])
        return Limbs(digits, a.peak * b.peak * len(short))

    def take(self, positions: Array) -> "Limbs":
        """The integers at these positions. A column of length 1 stands for any length, and stays as it is."""
        if self.digits.shape[1] == 1:
            return self
        return Limbs(self.digits.take(positions, axis=1), self.peak)

    def integers(self, where: Mask) -> Array:
        """Some of the column, as Python integers."""
        digits = np.broadcast_to(self.digits, (len(self.digits), len(where)))[:, where]
        return np.asarray(np.array([BASE**k for k in range(len(digits))], object) @ digits.astype(object))

    def approximation(self) -> Scaled:
        """The integers to 100 bits, after dropping so many bits that floats can hold them; and how many."""
        digits = self.carried().digits
        digits, dropped = _leading(digits) if len(digits) > MAX_FLOAT_LIMBS else (digits, 0)
        # From the top down. While the terms cancel, as they do for a small negative number, the sum is exact.
        pairs = [_pair(digits, k) for k in range(0, len(digits), 2)]
        high, low = quick_sum(pairs.pop(), pairs.pop()) if len(pairs) > 1 else (pairs.pop(), 0.0)
        for pair in reversed(pairs):
            high, error = quick_sum(high, pair)
            low += error
        return Scaled(Bounded(*(quick_sum(high, low) if pairs else (high, low)), STEP), dropped)


def _with_spare_rows(shape: tuple[int, ...]) -> Array:
    return np.empty((shape[0] + 2, *shape[1:]), np.int64)


def _carry(source: Array, digits: Array) -> Limbs:
    """Into digits that have two more rows, and may hold the source."""
    count = len(source)
    last, carry = source[0], digits[-1]
    for k in range(1, count):
        np.right_shift(last, BITS, carry)
        np.bitwise_and(last, BASE - 1, digits[k - 1])
        last = np.add(source[k], carry, digits[k])
    if count == 1:
        digits[0] = last
    while (peak := peak_of(top := digits[count - 1])) > BASE:
        np.right_shift(top, BITS, digits[count])
        top &= BASE - 1
        count += 1
    while count > 1 and peak <= 1 and top.max() <= 0:  # a top digit that holds only the sign
        count -= 1
        digits[count - 1] += top << BITS
        peak = peak_of(top := digits[count - 1])
    return Limbs(digits[:count])


def peak_of(integers: Array) -> int:
    """The largest size among machine integers."""
    return max(int(integers.item(integers.argmax())), -int(integers.item(integers.argmin())))


def limb_count(bits: int) -> int:
    """How many limbs hold so many bits."""
    return max(1, -(-bits // BITS))


def limbs_of_integers(integers: Array, peak: int) -> Limbs:
    """Machine or Python integers of at most this size."""
    count = limb_count(peak.bit_length())
    digits = np.empty((count, *integers.shape), np.int64)
    for k in range(count - 1):
        digits[k], integers = integers & BASE - 1, integers >> BITS
    digits[-1] = integers
    return Limbs(digits, min(max(peak, 1), BASE))


def _pair(digits: Array, k: int) -> Array:
    pair = digits[k]
    if k + 1 < len(digits):
        pair = digits[k + 1] << BITS
        pair += digits[k]
    floats: Array = pair.astype(np.float64)
    if k:
        floats *= 2.0 ** (BITS * k)
    return floats


def _leading(digits: Array) -> tuple[Array, Array]:
    """Each integer's six highest digits, which have all but 2⁻¹³⁰ of it; and how many bits lie below them."""
    digits = Limbs(digits, ROOM).carried().digits
    signs = np.where(digits[-1] < 0, -1, 1)
    sizes = np.pad(Limbs(digits * signs, ROOM).carried().digits, ((0, 6), (0, 0)))
    lowest = np.maximum(len(sizes) - 6 - (sizes[::-1] != 0).argmax(axis=0), 0)
    return np.take_along_axis(sizes, lowest + np.arange(6)[:, None], axis=0) * signs, BITS * lowest
