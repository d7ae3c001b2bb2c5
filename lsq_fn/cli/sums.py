"""From numbers as written to exact moments: the library sums the digits, and the sums are then rescaled."""

from collections import Counter, defaultdict
from fractions import Fraction
from math import prod

import numpy as np

from lsq_fn.cli.decimals import Decimals, joined
from lsq_fn.exact import Array
from lsq_fn.inference import moments_by
from lsq_fn.moments import Moments, from_sums, moments_of_columns

BATCH = 2**17  # points; a key costs microseconds in each batch, so these are longer than blocks
_MAX_KEYS = 10_000  # with more kinds of group and exponent, long integers are quicker


class Sums:
    """The moments of each group's points, in memory for the groups and one batch."""

    def __init__(self) -> None:
        self._waiting: list[tuple[Array, list[Decimals]]] = []
        self._of_digits = defaultdict[tuple[int, ...], Moments](Moments)  # by group and exponents
        self._weighted: Counter[int] = Counter()

    def add(self, groups: Array, columns: list[Decimals]) -> None:
        """Take points, as x, y and perhaps weights, with the number of each one's group."""
        columns = [column.aligned(at_any_cost=False) for column in columns]
        if len(columns) == 3:
            self._weighted.update(groups[~columns[2].equal_to(Fraction(1))].tolist())
        if not groups.any() and not any(np.ptp(c.exponents) or c.digits.dtype == object for c in columns):
            x, y, *weights = (column.digits for column in columns)
            key = 0, *(int(column.exponents[0]) for column in columns)
            self._of_digits[key] += moments_of_columns(x, y, weights=next(iter(weights), None)).unwrap()
            return
        self._waiting.append((groups, columns))
        if sum(len(groups) for groups, _ in self._waiting) >= BATCH:
            self._sum_batch()

    def moments(self, origin: Fraction, unit: int) -> dict[int, Moments]:
        """Each group's moments, with (x - origin) / unit for x."""
        self._sum_batch()
        found = defaultdict[int, Moments](Moments)
        for (group, *exponents), m in self._of_digits.items():
            x, y, w = (Fraction(10) ** exponent for exponent in [*exponents, 0][:3])
            x, zero = x / unit, origin / x  # the origin, in the unit of the digits
            sum_x, sum_xy = m.sum_x - zero * m.weight, m.sum_xy - zero * m.sum_y
            sum_xx = m.sum_xx - zero * (m.sum_x + sum_x)
            sums = m.weight, sum_x * x, m.sum_y * y, sum_xx * x * x, sum_xy * x * y, m.sum_yy * y * y
            found[group] += from_sums(m.n, self._weighted.pop(group, 0), [w * part for part in sums])
        return found

    def _sum_batch(self) -> None:
        if not self._waiting:
            return
        groups = np.concatenate([groups for groups, _ in self._waiting])
        parts = zip(*(columns for _, columns in self._waiting), strict=True)
        columns = [joined(part).aligned(at_any_cost=False) for part in parts]
        self._waiting.clear()
        if (groups.max() + 1) * prod(int(np.ptp(column.exponents)) + 1 for column in columns) > _MAX_KEYS:
            columns = [column.aligned(at_any_cost=True) for column in columns]
        fields = [groups, *(column.exponents for column in columns)]
        lows, sizes = [field.min() for field in fields], [np.ptp(field) + 1 for field in fields]
        keys = np.ravel_multi_index([field - low for field, low in zip(fields, lows, strict=True)], sizes)
        short = np.logical_and.reduce([abs(column.digits) < 2**63 for column in columns])
        for rows, kind in ((short, np.int64), (~short, object)):  # a few long numbers must not slow the rest
            if rows.any():
                digits = (column.digits[rows].astype(kind) for column in columns)
                found = moments_by(keys[rows], *digits).unwrap()
                places = np.transpose(np.unravel_index(list(found), sizes)) + lows
                for key, moments in zip(places.tolist(), found.values(), strict=True):
                    self._of_digits[tuple(key)] += moments
