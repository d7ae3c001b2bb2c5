"""Where an exact number goes on an axis. matplotlib has only floats, which cannot place timestamps."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from math import floor, log10

from matplotlib.axis import Axis
from matplotlib.ticker import ScalarFormatter

from lsq_fn.errors import OutOfRange
from lsq_fn.exact import ONE, ZERO, Exact, Ratio, exact, fraction, rounded

LARGEST = 1e300  # beyond this, matplotlib's ticks overflow
FAR = 10**9  # times their own range from 0: matplotlib writes ten digits of an axis's offset


@dataclass(frozen=True)
class Scale:
    """The position of the number 0, and the length of a step of 1."""

    start: Ratio = ZERO
    step: Ratio = ONE

    def __call__(self, value: Exact) -> Exact:
        return self.start + self.step * value


class Shifted(ScalarFormatter):
    """Ticks that count from an exact origin, written at the axis's end as matplotlib writes an offset."""

    def __init__(self, origin: Decimal) -> None:
        super().__init__(useOffset=False)
        self.origin = origin

    def get_offset(self) -> str:
        written = min(f"{self.origin:+f}", f"{self.origin:+e}".replace("e+", "e"), key=len)
        return super().get_offset() + self.fix_minus(written)


def require_drawable(values: Sequence[Ratio]) -> None:
    """Raise `OutOfRange` for numbers that no axis can hold."""
    if any(abs(rounded(value)) > LARGEST for value in values):
        raise OutOfRange("matplotlib cannot draw numbers beyond 1e300; rescale them")


def number_scale(axis: Axis, values: Sequence[Ratio]) -> Scale:
    """The scale for values in this range. An axis that is in use keeps its own, so that pictures overlay."""
    if values and axis.get_scale() == "linear" and not _in_use(axis):
        low, spread = min(values), rounded(max(values) - min(values))
        if 0 < FAR * spread < abs(rounded(low)):
            axis.set_major_formatter(Shifted(_round_to(low, floor(log10(spread)) + 1)))
    ticks = axis.get_major_formatter()
    return Scale(-exact(ticks.origin)) if isinstance(ticks, Shifted) else Scale()


def _in_use(axis: Axis) -> bool:
    ax = axis.axes
    sharing = ax.get_shared_x_axes() if axis is ax.xaxis else ax.get_shared_y_axes()
    return any(sibling.has_data() for sibling in sharing.get_siblings(ax))


def _round_to(value: Ratio, decade: int) -> Decimal:
    """The nearest multiple of 10 ** decade. Built from text, which no decimal context rounds."""
    count = str(round(fraction(value / exact(Decimal(f"1e{decade}")))))
    digits = count.rstrip("0")
    return Decimal(f"{digits}e{decade + len(count) - len(digits)}")
