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
        self._of_digits: defaultdict[tuple[int, ...], Moments] = defaultdict(
            Moments
        )  # by group and exponents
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
        """Each group's moments, with x measured from an origin and in a unit."""
        self._sum_batch()
        counts: Counter[int] = Counter()
        totals = defaultdict[int, list[Fraction]](lambda: [Fraction(0)] * 6)
        for (group, *exponents), m in self._of_digits.items():
            x, y, w = (Fraction(10) ** exponent for exponent in [*exponents, 0][:3])
            sums = m.weight, m.sum_x * x, m.sum_y * y, m.sum_xx * x * x, m.sum_xy * x * y, m.sum_yy * y * y
            totals[group] = [total + w * part for total, part in zip(totals[group], sums, strict=True)]
            counts[group] += m.n
        return {
            g: from_sums(counts[g], self._weighted[g], _measured(totals[g], origin, unit)) for g in totals
        }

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
                found = moments_by(
                    keys[rows], *(column.digits[rows].astype(kind) for column in columns)
                ).unwrap()
                places = np.transpose(np.unravel_index(list(found), sizes)) + lows
                for key, moments in zip(places.tolist(), found.values(), strict=True):
                    self._of_digits[tuple(key)] += moments


def _measured(sums: list[Fraction], origin: Fraction, unit: int) -> list[Fraction]:
    """The sums with (x - origin) / unit for x."""
    w, x, y, xx, xy, yy = sums
    return [
        w,
        (x - origin * w) / unit,
        y,
        (xx - origin * (2 * x - origin * w)) / unit**2,
        (xy - origin * y) / unit,
        yy,
    ]
