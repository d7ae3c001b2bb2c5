"""Checking rows of numbers: infinities are refused, and missing values are refused or marked."""

from math import inf, isfinite
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from lsq_fn.columns.reading.masks import either, none_if_empty
from lsq_fn.columns.reading.numeric import MACHINE_TYPES, FormatPosition, NumericColumn
from lsq_fn.errors import BadWeight, MissingValue, NotFinite
from lsq_fn.exact import Array, Mask, Observations

Missing: TypeAlias = Literal["fail", "drop"]
Chunk: TypeAlias = dict[str, NumericColumn]  # the same rows of each named column

_MAX_DOT_PRODUCT = 10_000  # for longer ones BLAS starts threads, which cost more than they save


class Rows(NamedTuple):
    """The same rows of each named column, from position `start` of the input.

    `skipped` marks the rows that do not count. In all other rows, every value is finite.
    """

    start: int
    by_name: dict[str, Array]
    skipped: Mask | None

    def without_skipped(self) -> "Rows":
        """Only the rows that count."""
        if self.skipped is None:
            return self
        kept = ~self.skipped
        return Rows(self.start, {name: column[kept] for name, column in self.by_name.items()}, None)

    def observations(self) -> Observations[Array]:
        """The columns named x, y and weights, of which the last may be absent."""
        return Observations(self.by_name["x"], self.by_name["y"], self.by_name.get("weights"))

    def weighed(self) -> "Rows":
        """Check the column named weights, if there is one, and skip each row whose weight is 0."""
        weights = self.by_name.get("weights")
        if weights is None:
            return self
        not_positive = weights <= 0
        if not not_positive.any():
            return self
        self.require_no_negative_weight()
        return self._replace(skipped=either(self.skipped, not_positive))

    def require_no_negative_weight(self) -> None:
        """Check the column named weights, if there is one, even in the skipped rows."""
        if "weights" not in self.by_name:
            return
        negative = self.by_name["weights"] < 0
        if negative.any():
            entry = f"weights[{self.start + int(negative.argmax())}]"
            raise BadWeight(f"{entry} is negative; give 1 / variance, or 0 to leave the point out")


def require_policy(missing: Missing) -> None:
    """Refuse a misspelt option before reading anything."""
    if missing not in ("fail", "drop"):
        raise ValueError(f"missing is {missing!r}; write missing='fail' or missing='drop'")


def check_rows(chunk: Chunk, missing: Missing, start: int = 0, format_position: FormatPosition = str) -> Rows:
    """Mark the rows to skip. Raises for the first fault in the first column that has one.

    An infinity is always a fault. With missing="fail", so is a missing value in a row that is not masked.
    """
    by_name = {}
    masked = None
    for name, column in chunk.items():
        by_name[name] = column.values
        if column.masked is not None:
            masked = either(masked, column.masked)

    skipped = masked
    for name, (values, nulls, _) in chunk.items():
        if nulls is None and _are_finite(values):
            continue
        absent = values != values  # only a NaN differs from itself
        if nulls is not None:
            absent |= nulls
        faults = _infinite(values)
        if missing == "fail":
            faults |= absent if masked is None else absent & ~masked
        if faults.any():
            row = int(faults.argmax())
            entry = f"{name}[{format_position(start + row)}]"
            if absent[row]:
                raise MissingValue(
                    f"{entry} is missing; fill it in, or pass missing='drop' to skip such rows"
                )
            raise NotFinite(f"{entry} is infinite; remove that row, or make the value NaN to mark it missing")
        skipped = either(skipped, absent)
    return Rows(start, by_name, none_if_empty(skipped))


def plain_observations(x: object, y: object, max_length: int) -> Observations[Array] | None:
    """x and y, if they need no reading: plain, flat NumPy arrays of machine numbers, of one length."""
    if type(x) is not np.ndarray or type(y) is not np.ndarray:
        return None
    if x.ndim != 1 or x.shape != y.shape or len(x) > max_length:
        return None
    if x.dtype not in MACHINE_TYPES or y.dtype not in MACHINE_TYPES:
        return None
    return Observations(x, y)


def _are_finite(values: Array) -> bool:
    """For an array without nulls, where only floats can be NaN or infinite: see `NumericColumn`."""
    if values.dtype.kind != "f":
        return True
    # The fastest test: a dot product is finite only if every factor is. If it overflows, look properly.
    if len(values) <= _MAX_DOT_PRODUCT and isfinite(np.vdot(values, values)):
        return True
    return bool(np.isfinite(values).all())


def _infinite(values: Array) -> Mask:
    infinite: Mask = (values == inf) | (values == -inf) if values.dtype.hasobject else np.isinf(values)
    return infinite
