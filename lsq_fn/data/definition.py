"""The definition of the sums, in Python integers. The array kernel must equal it, only sooner."""

from collections.abc import Sequence
from operator import mul

from lsq_fn.data.moments import Moments
from lsq_fn.ground.number import over_one_denominator


def moments_by_definition(
    xs: Sequence[object], ys: Sequence[object], weights: Sequence[object] | None = None
) -> Moments:
    """The sums of finite numbers of any kind; weights, if given, are positive."""
    n = len(xs)
    integers, unit = over_one_denominator([*xs, *ys])
    x, y = integers[:n], integers[n:]
    if weights is None:
        total, w_unit, n_weighted, wx, wy = n, 1, 0, x, y
    else:
        w, w_unit = over_one_denominator(weights)
        total, n_weighted, wx, wy = sum(w), n - w.count(w_unit), list(map(mul, w, x)), list(map(mul, w, y))
    numerators = (
        total * unit * unit,
        sum(wx) * unit,
        sum(wy) * unit,
        sum(map(mul, wx, x)),
        sum(map(mul, wx, y)),
        sum(map(mul, wy, y)),
    )
    return Moments(n=n, n_weighted=n_weighted, numerators=numerators, denominator=w_unit * unit * unit)
