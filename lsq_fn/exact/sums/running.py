"""The sums of a window that slides over a stream of pairs."""

from collections import deque
from collections.abc import Iterator
from math import lcm

from lsq_fn.exact.scalars import Ratio, standard_number
from lsq_fn.exact.sums.definition import Sums


def running_sums(window: int, pairs: Iterator[tuple[float, float]]) -> Iterator[Sums[Ratio]]:
    """`total + entering - leaving`, written out in integers because adding ratios is much slower.

    Numbers are counted in steps of 1 / unit. The unit grows when a pair needs finer steps, and
    after each lap of the window it falls back to what that lap's pairs needed.
    """
    held: deque[tuple[int, int, int]] = deque()
    unit = lap_unit = 1
    weight = Ratio(window, 1)
    sx = sy = sxx = sxy = syy = 0
    for count, (a, b) in enumerate(pairs, 1):
        x, x_unit = (a if type(a) is float else standard_number(a, "x")).as_integer_ratio()
        y, y_unit = (b if type(b) is float else standard_number(b, "y")).as_integer_ratio()
        if lap_unit % x_unit or lap_unit % y_unit:
            lap_unit = lcm(lap_unit, x_unit, y_unit)
            unit, sx, sy, sxx, sxy, syy = _in_unit(lcm(unit, lap_unit), unit, sx, sy, sxx, sxy, syy)
        x, y = x * (unit // x_unit), y * (unit // y_unit)
        held.append((x, y, unit))
        u, v, old_unit = held.popleft() if count > window else (0, 0, unit)
        if old_unit != unit:
            u, v = u * unit // old_unit, v * unit // old_unit
        dx, dy = x - u, y - v
        sx, sy, sxx, sxy, syy = sx + dx, sy + dy, sxx + dx * (x + u), sxy + x * y - u * v, syy + dy * (y + v)
        if count >= window:
            square = unit * unit
            xx, xy, yy = Ratio(sxx, square), Ratio(sxy, square), Ratio(syy, square)
            yield tuple.__new__(Sums, (weight, Ratio(sx, unit), Ratio(sy, unit), xx, xy, yy))
        if count % window == 0:  # every older pair has left, so an extreme one is forgotten
            unit, sx, sy, sxx, sxy, syy = _in_unit(lap_unit, unit, sx, sy, sxx, sxy, syy)
            lap_unit = 1


def _in_unit(new: int, old: int, sx: int, sy: int, *squares: int) -> tuple[int, ...]:
    """The new unit, and the five sums counted in it."""
    if new == old:
        return new, sx, sy, *squares
    return new, sx * new // old, sy * new // old, *(total * new**2 // old**2 for total in squares)
