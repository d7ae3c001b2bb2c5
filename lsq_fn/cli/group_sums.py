"""From numbers as written to the exact sums of each group.

A number is digits * 10**exponent. The library sums the digits, which are integers, for the points that
share a group and their exponents. Those sums are then brought to the lowest exponents, and added. So one
cell of 1e-300 makes a few sums long, and no other cell.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from lsq_fn.cli.cells import Decimals, concatenated
from lsq_fn.cli.per_column import PerColumn
from lsq_fn.exact import Array, Sums
from lsq_fn.inference import Fits, fits_of_sums, sums_by
from lsq_fn.moments import moments_of_columns

BATCH = 2**17  # points; every group costs some microseconds in each batch, so these are longer than blocks


class GroupedPoints(NamedTuple):
    """Points, with the number of each one's group."""

    groups: Array
    columns: PerColumn[Decimals]

    def at(self, rows: Array) -> "GroupedPoints":
        """Some of them."""
        return GroupedPoints(self.groups[rows], self.columns.map(lambda column: column.at(rows)))


def joined(parts: Sequence[GroupedPoints]) -> GroupedPoints:
    """The points of several blocks together."""
    by_column = zip(*(part.columns.given() for part in parts), strict=True)
    return GroupedPoints(
        np.concatenate([part.groups for part in parts]), PerColumn(*map(concatenated, by_column))
    )


class Exponents(NamedTuple):
    """The powers of ten that some digits count: one for all the entries of the sums, or one for each."""

    x: Array
    y: Array
    weight: Array

    def of_sums(self) -> list[Array]:
        """Those of Σw, Σwx, Σwy, Σwx², Σwxy and Σwy²."""
        x, y, w = self
        return [w, w + x, w + y, w + 2 * x, w + x + y, w + 2 * y]


_ZERO = np.zeros(1, np.int64)


class DigitSums(NamedTuple):
    """The sums of the digits, in arrays whose entries belong to `groups`. Adding them is a monoid."""

    groups: Array = np.zeros(0, np.int64)
    n: Array = np.zeros(0, np.int64)
    n_weighted: Array = np.zeros(0, np.int64)  # how many weights are not 1
    sums: Sums[Array] = Sums(*np.zeros((6, 0), object))  # of Python's integers
    exponents: Exponents = Exponents(_ZERO, _ZERO, _ZERO)

    def with_exponents(self, lower: Exponents) -> "DigitSums":
        """The same sums, in smaller units."""
        shifts = map(np.subtract, self.exponents.of_sums(), lower.of_sums())
        return self._replace(sums=Sums(*map(_times_power_of_ten, self.sums, shifts)), exponents=lower)

    def with_x_from(self, origin: Fraction) -> "DigitSums":
        """The sums of the same points with x - origin for x. The origin is one of the file's values of x."""
        exponents = self.exponents
        while (origin / _power_of_ten(exponents.x)).denominator != 1:  # only if it is in a row of weight 0
            exponents = exponents._replace(x=exponents.x - 1)
        a = int(origin / _power_of_ten(exponents.x))
        # Σw(x - a) = Σwx - aΣw, and likewise for the square and the product.
        w, x, y, xx, xy, yy = self.with_exponents(exponents).sums
        shifted = Sums(w, x - a * w, y, xx - 2 * a * x + a * a * w, xy - a * y, yy)
        return self._replace(sums=shifted, exponents=exponents)

    def fits(self, keys: Sequence[str], groups: list[int], x_unit: int, through_origin: bool) -> Fits[str]:
        """The fit of each of these groups, under its key and with x / x_unit for x. From a `total`."""
        x, y, w = map(_power_of_ten, self.exponents)
        x /= x_unit
        units = Sums(w, w * x, w * y, w * x * x, w * x * y, w * y * y)
        sums = Sums(*(column[groups] for column in self.sums))
        return fits_of_sums(keys, self.n[groups], self.n_weighted[groups], sums, units, through_origin)


def total(parts: Sequence[DigitSums], group_count: int = 0) -> DigitSums:
    """All the parts added up, with one entry for each group from 0, and one exponent for each column."""
    by_column = zip(*(part.exponents for part in parts), strict=True)
    lowest = Exponents(*(np.concatenate(exponents).min(keepdims=True) for exponents in by_column))
    parts = [part.with_exponents(lowest) for part in parts]
    groups = np.concatenate([part.groups for part in parts])
    group_count = max(group_count, groups.max(initial=-1) + 1)

    def added(columns: Sequence[Array]) -> Array:
        values = np.concatenate(columns)
        totals = np.zeros(group_count, values.dtype)
        np.add.at(totals, groups, values)
        return totals

    return DigitSums(
        groups=np.arange(group_count),
        n=added([part.n for part in parts]),
        n_weighted=added([part.n_weighted for part in parts]),
        sums=Sums(*map(added, zip(*(part.sums for part in parts), strict=True))),
        exponents=lowest,
    )


class SumsSoFar(NamedTuple):
    """The sums of the points so far, except for those that wait until they make a batch."""

    summed: DigitSums = DigitSums()
    waiting: tuple[GroupedPoints, ...] = ()

    def after(self, points: GroupedPoints) -> "SumsSoFar":
        """With more points."""
        points = _aligned_if_cheap(points)
        if _is_uniform(points):
            return self._replace(summed=total([self.summed, _sums_of_uniform(points)]))
        longer = self._replace(waiting=(*self.waiting, points))
        batch = max(BATCH, len(self.summed.groups))  # so that adding to all the groups is a small part of it
        is_full = sum(len(part.groups) for part in longer.waiting) >= batch
        return SumsSoFar(longer.finished()) if is_full else longer

    def finished(self, group_count: int = 0) -> DigitSums:
        """The `total` of all the points."""
        batch = _sums_of_batch(_aligned_if_cheap(joined(self.waiting))) if self.waiting else []
        return total([self.summed, *batch], group_count)


def _aligned_if_cheap(points: GroupedPoints) -> GroupedPoints:
    return GroupedPoints(points.groups, points.columns.map(Decimals.aligned_if_cheap))


def _is_uniform(points: GroupedPoints) -> bool:
    """Whether all are in group 0, and each column has short digits and one exponent. Most blocks are so."""
    columns = points.columns.given()
    is_mixed = any(np.ptp(column.exponents) or column.digits.dtype == object for column in columns)
    return not is_mixed and not points.groups.any()


def _sums_of_uniform(points: GroupedPoints) -> DigitSums:
    digits = points.columns.map(lambda column: column.digits)
    m = moments_of_columns(digits.x, digits.y, weights=digits.weights).unwrap()
    sums = m.weight, m.sum_x, m.sum_y, m.sum_xx, m.sum_xy, m.sum_yy
    return DigitSums(
        groups=_ZERO,
        n=np.array([m.n]),
        n_weighted=np.array([len(_weighted_rows(points))]),
        sums=Sums(*(np.array([int(value)], object) for value in sums)),
        exponents=_exponents_of(points.at(_ZERO)),
    )


def _sums_of_batch(points: GroupedPoints) -> list[DigitSums]:
    """Points with long digits are summed apart, so that a few of them do not slow the rest."""
    is_short = np.logical_and.reduce([abs(column.digits) < 2**63 for column in points.columns.given()])
    if is_short.all():
        return [_sums_by_kind(points, np.int64)]
    long = _sums_by_kind(points.at(~is_short), object)
    return [_sums_by_kind(points.at(is_short), np.int64), long] if is_short.any() else [long]


def _sums_by_kind(points: GroupedPoints, integer_type: type) -> DigitSums:
    """One entry for each kind of point: each combination of a group and exponents."""
    exponents = _exponents_of(points)
    lowest = [int(column.min()) for column in exponents]
    fields = [points.groups, *map(np.subtract, exponents, lowest)]
    sizes = [field.max() + 1 for field in fields]
    kinds = np.asarray(np.ravel_multi_index(fields, sizes))  # the four fields as one integer

    digits: PerColumn[Array] = points.columns.map(
        lambda column: column.digits.astype(integer_type, copy=False)
    )
    found = sums_by(kinds, digits.x, digits.y, digits.weights)
    groups, *above_lowest = np.unravel_index(found.keys, sizes)
    weighted_entries = found.keys.searchsorted(kinds[_weighted_rows(points)])
    return DigitSums(
        groups=groups,
        n=found.n,
        n_weighted=np.bincount(weighted_entries, minlength=len(groups)),
        sums=found.sums,
        exponents=Exponents(*map(np.add, above_lowest, lowest)),
    )


def _weighted_rows(points: GroupedPoints) -> Array:
    """The library cannot tell them from the digits alone, since 1.0 has the digits 10."""
    weights = points.columns.weights
    return np.zeros(0, np.int64) if weights is None else np.flatnonzero(~weights.equal_to(Fraction(1)))


def _exponents_of(points: GroupedPoints) -> Exponents:
    columns = points.columns
    weight = _ZERO if columns.weights is None else columns.weights.exponents
    return Exponents(columns.x.exponents, columns.y.exponents, weight)


def _times_power_of_ten(integers: Array, exponents: Array) -> Array:
    if not exponents.any():
        return integers
    distinct, indices = np.unique(exponents, return_inverse=True)
    powers: Array = 10 ** distinct.astype(object)
    return integers * powers.take(indices)


def _power_of_ten(exponent: Array) -> Fraction:
    return Fraction(10) ** int(exponent.item())
