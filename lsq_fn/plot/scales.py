"""Where an exact number goes on an axis.

matplotlib has only floats, and those cannot tell two nanosecond timestamps apart. So for such data we
subtract a round origin exactly, draw what is left, and write the origin at the end of the axis.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from math import floor, log10

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import ScalarFormatter

from lsq_fn.errors import OutOfRange
from lsq_fn.exact import ONE, ZERO, Exact, Floats, Ratio, exact, rounded
from lsq_fn.inference import rounded_at

LARGEST_DRAWABLE = 1e300  # beyond this, matplotlib's ticks overflow

# matplotlib writes ten digits of an axis's offset. That is too few for data that lies further from zero than
# this many times its own range.
MAX_RANGES_FROM_ZERO = 10**9


@dataclass(frozen=True)
class Scale:
    """The position of the number 0 on an axis, and the length of a step of 1."""

    start: Ratio = ZERO
    step: Ratio = ONE

    def position(self, value: Exact) -> Exact:
        """The exact position of a number, or of a column."""
        return self.start + self.step * value

    def positions(self, values: Iterable[Ratio]) -> Floats:
        """The positions of some numbers, rounded for matplotlib."""
        return np.array([rounded(self.position(value)) for value in values])


class ShiftedTicks(ScalarFormatter):
    """Ticks that count from an exact origin, written at the axis's end as matplotlib writes an offset."""

    def __init__(self, origin: Decimal) -> None:
        super().__init__(useOffset=False)
        self.origin = origin

    def get_offset(self) -> str:
        in_full = f"{self.origin:+f}"
        with_exponent = f"{self.origin:+e}".replace("e+", "e")
        return super().get_offset() + self.fix_minus(min(in_full, with_exponent, key=len))


def require_drawable(values: Iterable[Ratio | float]) -> None:
    """Raise `OutOfRange` for numbers that no axis can hold."""
    for value in values:
        size = abs(rounded(value) if isinstance(value, Ratio) else value)
        if not size <= LARGEST_DRAWABLE:
            raise OutOfRange("matplotlib cannot draw numbers beyond 1e300; rescale them")


def number_scale(axis: Axis, values: Sequence[Ratio]) -> Scale:
    """The scale for these values. An axis that holds data keeps its scale, so that pictures line up."""
    holds_data = any(ax.has_data() for ax in axes_sharing(axis))
    if values and axis.get_scale() == "linear" and not holds_data:
        _shift_if_far_from_zero(axis, min(values), max(values))
    ticks = axis.get_major_formatter()
    return Scale(start=-exact(ticks.origin)) if isinstance(ticks, ShiftedTicks) else Scale()


def axes_sharing(axis: Axis) -> list[Axes]:
    """The axis's own `Axes`, and those joined to it by `sharex`, `twinx` and the like."""
    ax = axis.axes
    groups = ax.get_shared_x_axes() if axis is ax.xaxis else ax.get_shared_y_axes()
    return list(groups.get_siblings(ax))


def _shift_if_far_from_zero(axis: Axis, least: Ratio, greatest: Ratio) -> None:
    span = rounded(greatest - least)
    if span > 0 and abs(rounded(least)) > MAX_RANGES_FROM_ZERO * span:
        exponent_above_span = floor(log10(span)) + 1
        axis.set_major_formatter(ShiftedTicks(rounded_at(exponent_above_span, least)))
