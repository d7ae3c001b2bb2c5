"""The moments of a window that slides over points."""

from collections import deque
from collections.abc import Iterable, Iterator
from math import lcm
from numbers import Integral

from lsq_fn.data.moments import Moments
from lsq_fn.ground.functional import curry
from lsq_fn.ground.geometry import Point, iterate, point_to_tuple
from lsq_fn.ground.number import ratio


@curry
def rolling(window: int, points: Iterable[Point]) -> Iterator[Moments]:
    """The moments of each full window of points, lazily, and in constant time whatever its width.

    Haskell: `rolling :: Int -> [Point] -> [Moments]`

    >>> [moments.sum_y for moments in rolling(2)([Point(0, 1), Point(1, 2), Point(2, 4)])]
    [Fraction(3, 1), Fraction(6, 1)]
    """
    if not isinstance(window, Integral) or isinstance(window, bool):
        raise TypeError(f"the window is of type {type(window).__name__}; write rolling(count, points)")
    if window < 1:
        raise ValueError(f"the window is {window}; give a count of 1 or more points")
    return _windows(int(window), iterate(points))


def _windows(window: int, points: Iterator[Point]) -> Iterator[Moments]:
    """`total + entering - leaving`, written out in integers because adding `Moments` is much slower.

    Coordinates are counted in steps of 1 / unit. The unit grows when a point needs finer steps, and
    after each lap of the window it falls back to what that lap's points needed.
    """
    held: deque[tuple[int, int, int]] = deque()
    unit = lap_unit = 1
    sx = sy = sxx = sxy = syy = 0
    for count, point in enumerate(points, 1):
        px, py = point_to_tuple(point)
        (x, x_unit), (y, y_unit) = ratio(px), ratio(py)
        if lap_unit % x_unit or lap_unit % y_unit:
            lap_unit = lcm(lap_unit, x_unit, y_unit)
            unit, sx, sy, sxx, sxy, syy = _in_unit(lcm(unit, lap_unit), unit, sx, sy, sxx, sxy, syy)
        x, y = x * (unit // x_unit), y * (unit // y_unit)
        held.append((x, y, unit))
        u, v, old_unit = held.popleft() if count > window else (0, 0, unit)
        if old_unit != unit:
            u, v = u * unit // old_unit, v * unit // old_unit
        sx, sy = sx + x - u, sy + y - v
        sxx, sxy, syy = sxx + x * x - u * u, sxy + x * y - u * v, syy + y * y - v * v
        if count >= window:
            square = unit * unit
            numerators = window * square, sx * unit, sy * unit, sxx, sxy, syy
            yield Moments(n=window, numerators=numerators, denominator=square)
        if count % window == 0:  # every older point has left, so an extreme one is forgotten
            unit, sx, sy, sxx, sxy, syy = _in_unit(lap_unit, unit, sx, sy, sxx, sxy, syy)
            lap_unit = 1


def _in_unit(new: int, old: int, sx: int, sy: int, *squares: int) -> tuple[int, ...]:
    """The new unit, and the five sums counted in it."""
    if new == old:
        return new, sx, sy, *squares
    return new, sx * new // old, sy * new // old, *(total * new**2 // old**2 for total in squares)
