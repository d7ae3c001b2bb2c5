"""`Limbs`: a column of integers of any size, with arithmetic in NumPy.

Each integer is written in base 2²⁶, and its digits are called limbs. Row k of an int64 array holds digit k
of every integer, so one NumPy call handles one digit of the whole column. The arithmetic is that of school,
with one change: carrying is put off. A digit may be negative, or far larger than the base.

The invariant is that no digit is larger in size than `peak`, and that `peak` is at most `MAX_PEAK`. Each
operation works out its result's peak from its operands' peaks, without looking at the digits. If that
would be too large, it carries first. So nothing ever overflows.

>>> a = limbs_of_integers(np.array([2**26 + 3, 5]), peak=2**27)
>>> a.digits.tolist()
[[3, 5], [1, 0]]
>>> (a * a).digits.tolist()  # (3 + B)² = 9 + 6B + B², and 5² = 25
[[9, 25], [6, 0], [1, 0]]
"""

import numpy as np

from lsq_fn.exact.arrays.machine import Array, Indices, Mask, largest_size

LIMB_BITS = 26  # two limbs fit in a float's 53 bits, and hundreds of products of limbs add up in an int64
BASE = 2**LIMB_BITS
MAX_PEAK = 2**62  # half of an int64's range. The other half is room for an incoming carry.
MAX_PRODUCT_PEAK = MAX_PEAK // 2  # so that two products can be added without carrying first
SPARE_ROWS = 2  # a digit of 63 bits is carried into itself and two more


class Limbs:
    """The sum over k of digits[k] · BASEᵏ. A column of length 1 stands for any length.

    Each digits[k] is a column, or else a table. The digits are never changed, since threads may share them.
    """

    __slots__ = ("_carried", "digits", "peak")

    def __init__(self, digits: Array, peak: int = BASE) -> None:
        self.digits = digits
        self.peak = peak
        self._carried: Limbs | None = None

    def carried(self) -> "Limbs":
        """The same integers, with no digit larger in size than the base."""
        if self.peak <= BASE:
            return self
        if self._carried is None:  # it is kept, since one sum appears in several formulas
            self._carried = with_carries_made(self.digits)
        return self._carried

    def with_room(self, terms: int) -> "Limbs":
        """The same integers, with digits so small that this many of them can be added. That is up to 2³⁶."""
        return self if self.peak * terms <= MAX_PEAK else self.carried()

    def plus(self, other: "Limbs", sign: int, carry: bool = False) -> "Limbs":
        """self + sign · other, for a sign of 1 or -1. Carrying here, and not later, saves a copy."""
        left = self.with_room(2)
        right = other.with_room(2)
        a, b = left.digits, right.digits
        space = _with_spare_rows(tuple(map(max, a.shape, b.shape)))
        digits = space[:-SPARE_ROWS]

        shared = min(len(a), len(b))
        combine = np.add if sign > 0 else np.subtract
        combine(a[:shared], b[:shared], out=digits[:shared])
        if len(a) > shared:
            digits[shared:] = a[shared:]
        elif len(b) > shared:
            np.multiply(b[shared:], sign, out=digits[shared:])
        return _carry_into(space, digits) if carry else Limbs(digits, left.peak + right.peak)

    def __mul__(self, other: "Limbs") -> "Limbs":
        # Start from the carried forms if they are at hand. Then carry only as much as the product needs.
        a = self._carried or self
        b = other._carried or other
        if _peak_of_product(a, b) > MAX_PRODUCT_PEAK:
            a, b = (a.carried(), b) if a.peak > b.peak else (a, b.carried())
        if _peak_of_product(a, b) > MAX_PRODUCT_PEAK:
            a, b = a.carried(), b.carried()
        short, long = (a, b) if len(a.digits) <= len(b.digits) else (b, a)
        peak = _peak_of_product(a, b)
        if peak > MAX_PRODUCT_PEAK:  # both have over 2⁶¹ / BASE² = 512 limbs
            return _product_by_halves(short, long)
        return Limbs(_long_multiplication(short.digits, long.digits), peak)

    def take(self, positions: Indices) -> "Limbs":
        """The integers at these positions."""
        if self.digits.shape[1] == 1:
            return self
        return Limbs(self.digits.take(positions, axis=1), self.peak)

    def integers(self, where: Mask) -> Array:
        """The marked integers, as an array of Python's own."""
        digits = np.broadcast_to(self.digits, (len(self.digits), len(where)))[:, where]
        place_values = np.array([BASE**k for k in range(len(digits))], object)
        return np.asarray(place_values @ digits.astype(object))


def limb_count(bits: int) -> int:
    """How many limbs hold so many bits."""
    return max(1, (bits + LIMB_BITS - 1) // LIMB_BITS)


def limbs_of_integers(integers: Array, peak: int) -> Limbs:
    """Integers of 64 bits, or Python's, of at most this size. The top digit takes the sign."""
    count = limb_count(peak.bit_length())
    digits = np.empty((count, *integers.shape), np.int64)
    for k in range(count - 1):
        digits[k] = integers & (BASE - 1)
        integers = integers >> LIMB_BITS
    digits[-1] = integers
    return Limbs(digits, min(max(peak, 1), BASE))


def _peak_of_product(a: Limbs, b: Limbs) -> int:
    """Each digit of a product is a sum, with at most one term for each limb of the shorter factor."""
    return a.peak * b.peak * min(len(a.digits), len(b.digits))


def _long_multiplication(short: Array, long: Array) -> Array:
    """Digit k of the short factor multiplies all of the long one, and that is added in from row k up."""
    shape = map(max, short.shape[1:], long.shape[1:])
    digits = np.empty((len(short) + len(long) - 1, *shape), np.int64)
    np.multiply(short[0], long, out=digits[: len(long)])
    for k in range(1, len(short)):
        new_row = k + len(long) - 1  # nothing is in it yet, so it is written and not added to
        digits[k:new_row] += short[k] * long[:-1]
        np.multiply(short[k], long[-1], out=digits[new_row])
    return digits


def _product_by_halves(short: Limbs, long: Limbs) -> Limbs:
    """(lower + upper · BASEʰ) · long, for factors so long that even carried digits would overflow."""
    half = len(short.digits) // 2
    lower = Limbs(short.digits[:half], short.peak) * long
    upper = Limbs(short.digits[half:], short.peak) * long
    zeros = np.zeros((half, *upper.digits.shape[1:]), np.int64)
    return lower.plus(Limbs(np.concatenate([zeros, upper.digits]), upper.peak), 1)


def with_carries_made(digits: Array) -> Limbs:
    """The same integers, with the sign in the top digit, and every other digit from 0 to BASE - 1.

    >>> with_carries_made(np.array([[2**26 + 1, -1]])).digits.tolist()
    [[1, 67108863], [1, -1]]
    """
    return _carry_into(_with_spare_rows(digits.shape), digits)


def _with_spare_rows(shape: tuple[int, ...]) -> Array:
    return np.empty((shape[0] + SPARE_ROWS, *shape[1:]), np.int64)


def _carry_into(digits: Array, source: Array) -> Limbs:
    """`with_carries_made`, into an array with spare rows. The source may be that array's own first rows."""
    count = len(source)
    carry = digits[-1]  # a spare row, which is free until this loop ends
    digits[0] = source[0]
    for k in range(1, count):
        # The shift rounds down, so the bits that stay are right for a negative digit too.
        np.right_shift(digits[k - 1], LIMB_BITS, out=carry)
        digits[k - 1] &= BASE - 1
        np.add(source[k], carry, out=digits[k])

    top = digits[count - 1]
    top_size = largest_size(top)
    while top_size > BASE:
        np.right_shift(top, LIMB_BITS, out=digits[count])
        top &= BASE - 1
        count += 1
        top = digits[count - 1]
        top_size = largest_size(top)

    # A top row of only 0 and -1 holds nothing but signs, so it joins the row below. This is how a column
    # gets shorter when a subtraction cancels its leading digits.
    while count > 1 and top_size <= 1 and top.max() <= 0:
        count -= 1
        digits[count - 1] += top << LIMB_BITS
        top = digits[count - 1]
        top_size = largest_size(top)
    return Limbs(digits[:count])
