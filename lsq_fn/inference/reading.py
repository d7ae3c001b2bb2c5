"""A band's bounds for the line itself, or for a new reading, whose weight needs checking."""

from collections.abc import Mapping
from functools import partial
from math import inf
from typing import Any

from lsq_fn.columns import Rows, is_column
from lsq_fn.errors import BadWeight
from lsq_fn.exact import Formula, exact, standard_number
from lsq_fn.inference.band import Band
from lsq_fn.inference.interval import Interval
from lsq_fn.inference.pointwise import evaluate
from lsq_fn.moments import Moments

_ADVICE = (
    "the new reading's weight on the scale of the fit's own weights: "
    "1 / x**2 if those were, or k times as much for the mean of k readings"
)


def require_weight(weight: object, moments: Moments) -> object:
    """A new reading's weight. Only where every point has a weight of 1 can that go without saying."""
    if weight is None and moments.n_weighted:
        raise ValueError(f"this fit is weighted; pass as weight=... {_ADVICE}")
    return 1 if weight is None else weight


def bounds_at(band: Band, bounds: Formula, at: Mapping[str, object], weight: object = None) -> Interval[Any]:
    """One of a band's methods, at a number or a column."""
    formula = partial(bounds, band)
    if is_column(weight):
        return Interval(*evaluate(formula, {**at, "weight": weight}, 2, check=_positive))
    if weight is not None:
        if not 0 < standard_number(weight, "weight") < inf:
            raise BadWeight(f"weight is {weight}, not positive and finite; give {_ADVICE}")
        formula = partial(formula, weight=exact(weight))
    return Interval(*evaluate(formula, at, 2))


def _positive(rows: Rows) -> Rows:
    light = rows.columns[-1] <= 0
    if (faults := light if rows.skipped is None else light & ~rows.skipped).any():
        raise BadWeight(f"weight[{rows.start + int(faults.argmax())}] is not positive; give {_ADVICE}")
    return rows
