"""Intervals that involve one new reading, whose weight has to be given and checked."""

from collections.abc import Mapping
from functools import partial
from math import inf

from lsq_fn.columns import Rows, is_column
from lsq_fn.errors import BadWeight
from lsq_fn.exact import Floats, Formula, exact, is_positive_and_finite, standard_number
from lsq_fn.inference.interval import Interval
from lsq_fn.inference.pointwise import evaluate
from lsq_fn.moments import Moments

_ADVICE = (
    "the new reading's weight on the scale of the fit's own weights: "
    "1 / x**2 if those were, or k times as much for the mean of k readings"
)


def weight_or_default(weight: object, moments: Moments) -> object:
    """A new reading's weight. It may be left out only if every fitted point has a weight of 1."""
    if weight is not None:
        return weight
    if moments.n_weighted:
        raise ValueError(f"this fit is weighted; pass as weight=... {_ADVICE}")
    return 1


def interval_at(bounds: Formula, at: Mapping[str, object], weight: object) -> Interval[float | Floats]:
    """A band's bounds at a number or a column, for a reading of this weight.

    An infinite weight means a value that is known exactly, so only the line's own uncertainty is left.
    """
    if is_column(weight):
        return Interval(*evaluate(bounds, {**at, "weight": weight}, 2, check=_require_positive_weights))
    if is_positive_and_finite(weight, "weight"):
        return Interval(*evaluate(partial(bounds, weight=exact(weight)), at, 2))
    if standard_number(weight, "weight") == inf:
        return Interval(*evaluate(bounds, at, 2))
    raise BadWeight(f"weight is {weight}, which is not positive; give {_ADVICE}")


def _require_positive_weights(rows: Rows) -> None:
    weights = rows.by_name["weight"]
    refused = weights <= 0
    if rows.skipped is not None:
        refused &= ~rows.skipped
    if refused.any():
        raise BadWeight(f"weight[{rows.start + int(refused.argmax())}] is not positive; give {_ADVICE}")
