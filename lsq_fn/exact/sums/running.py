"""The sums of a window that slides over a stream of pairs.

Each window's sums are the last window's, plus the pair that enters, less the pair that leaves. In floats that
would pile up rounding errors; here it is exact. It is written out in integers over one common denominator,
because adding `Ratio`s is much slower.

The invariant: the denominator is a multiple of that of every number in the window. It grows when a pair needs
it to. It must shrink too, or one 1e-300 would slow down all that follows. So the stream is taken in laps of
one window's length. At the end of a lap the window holds just that lap's pairs, and needs only what they do.
"""

from collections import deque
from collections.abc import Iterator
from math import lcm

from lsq_fn.exact.scalars import Ratio, standard_number
from lsq_fn.exact.sums.definition import Sums


def running_sums(window: int, pairs: Iterator[tuple[float, float]]) -> Iterator[Sums[Ratio]]:
    """The sums of each full window of finite pairs.

    >>> [sums.x for sums in running_sums(2, iter([(0.25, 0), (1, 0), (2, 0), (3, 0), (4, 0)]))]
    [Ratio(5, 4), Ratio(12, 4), Ratio(20, 4), Ratio(7, 1)]
    """
    held: deque[tuple[int, int, int]] = deque()  # x and y, over the denominator at the time that they entered
    weight = Ratio(window, 1)
    sum_x = sum_y = sum_xx = sum_xy = sum_yy = 0
    denominator = 1  # of sum_x and sum_y; the other three are over its square
    window_needs = 1  # a common denominator of this lap and the one before, which together cover the window
    lap_needs = 1  # the least common denominator of this lap so far
    for count, (given_x, given_y) in enumerate(pairs, 1):
        if type(given_x) is float and type(given_y) is float:  # a short cut for the common case
            x, x_denominator = given_x.as_integer_ratio()
            y, y_denominator = given_y.as_integer_ratio()
        else:
            x, x_denominator = standard_number(given_x, "x").as_integer_ratio()
            y, y_denominator = standard_number(given_y, "y").as_integer_ratio()

        if lap_needs % x_denominator or lap_needs % y_denominator:
            lap_needs = lcm(lap_needs, x_denominator, y_denominator)
            window_needs = lcm(window_needs, lap_needs)
        if window_needs != denominator:  # by the invariant, these divisions leave no remainder
            sum_x = sum_x * window_needs // denominator
            sum_y = sum_y * window_needs // denominator
            sum_xx = sum_xx * window_needs**2 // denominator**2
            sum_xy = sum_xy * window_needs**2 // denominator**2
            sum_yy = sum_yy * window_needs**2 // denominator**2
            denominator = window_needs

        x *= denominator // x_denominator
        y *= denominator // y_denominator
        held.append((x, y, denominator))
        old_x, old_y, old_denominator = held.popleft() if count > window else (0, 0, denominator)
        if old_denominator != denominator:
            old_x = old_x * denominator // old_denominator
            old_y = old_y * denominator // old_denominator

        sum_x += x - old_x
        sum_y += y - old_y
        sum_xx += x * x - old_x * old_x
        sum_xy += x * y - old_x * old_y
        sum_yy += y * y - old_y * old_y
        if count >= window:
            square = denominator * denominator
            sums = (
                weight,
                Ratio(sum_x, denominator),
                Ratio(sum_y, denominator),
                Ratio(sum_xx, square),
                Ratio(sum_xy, square),
                Ratio(sum_yy, square),
            )
            yield tuple.__new__(Sums, sums)  # `Sums(*sums)`, without the cost of a Python call
        if count % window == 0:
            window_needs = lap_needs
            lap_needs = 1
