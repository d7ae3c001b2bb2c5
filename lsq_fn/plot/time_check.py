"""Refuse a `Fit` that is drawn with its own points, but with another unit or origin of time.

A fit does not know its `since` and `per`, but it keeps the sums of its points, and a wrong unit or origin
changes x alone. So the rule is: **raise if the drawn y gives the fit's sums, and the drawn x does not.**

- If the points are drawn with all the rows and weights that were fitted, we compare the sums themselves.
- If not, we ask whether *any* weights would give the sums; a weight of 0 stands for a dropped row. Other
  points may pass for the fit's own under so weak a test, so then the line must also miss the points.

The fit's own points with the right `since` and `per` are never refused, whatever is drawn along with them.
All the work is in standard scores: x and y less the fit's mean, over the fit's standard deviation.
"""

import numpy as np

from lsq_fn.exact import Floats, approximate_root, exact, rounded
from lsq_fn.inference import Fit
from lsq_fn.plot.date_axis import DateAxis
from lsq_fn.plot.points import DrawnPoints

# In standard deviations. It allows for an x that was rounded in another way, even to float32.
TOLERANCE = 1e-5
MAX_SCORE = 1e100  # scores are clipped to this, so that their squares are finite

# How far the line must miss the points: the root of its mean squared error, in standard deviations of their
# y. A level line through their mean misses by 1. With too long a unit, the line stays level at one end of a
# trend, and misses by up to 2. Such a miss counts only if a weighted fit has just as many points as are
# drawn. Otherwise the line must be far outside the picture.
CLEAR_MISS = 1.5
FAR_MISS = 10

MAX_STEPS = 100  # of the search for weights, which takes about ten
NO_GAIN = 1e-13  # what rounding leaves of a gain of 0; a real gain is at least TOLERANCE² / 3


def require_same_time_scale(fit: Fit, points: DrawnPoints, dates: DateAxis) -> None:
    """Raise `ValueError` if these are the fit's own points, and its x counted time in another way."""
    if _has_own_y_but_other_x(fit, points):
        raise ValueError(
            f"these look like the fit's own points, but its x was not in {dates}; "
            "pass the since= and per= that you gave to elapsed, or fit.line if these are other points"
        )


def _has_own_y_but_other_x(fit: Fit, points: DrawnPoints) -> bool:
    if len(points) < 2 or not fit.moments.sxx or not fit.moments.syy:
        return False  # there is no spread to compare
    x, y = _standard_scores(fit, points)
    same_count = len(points) == fit.n
    is_weighted = fit.moments.n_weighted > 0

    weights = _relative_weights(points) if is_weighted else None
    if same_count and _is_standard(y, weights):
        return not _is_standard(x, weights)

    if _line_misses(fit, points, FAR_MISS):
        r = fit.r.unwrap()
        could_be_own_x = _some_weights_give([x, y], covariance=[[1, r], [r, 1]])
    elif same_count and is_weighted and _line_misses(fit, points, CLEAR_MISS):
        # x is tested alone, so that another y at the fit's own dates is not refused.
        could_be_own_x = _some_weights_give([x], covariance=[[1]])
    else:
        return False
    return not could_be_own_x and _some_weights_give([y], covariance=[[1]])


def _standard_scores(fit: Fit, points: DrawnPoints) -> Floats:
    """A row for x and a row for y. The fit's own points have weighted means of 0 and variances of 1."""
    sums = fit.moments
    mean_x = exact(sums.sum_x / sums.weight)
    mean_y = exact(sums.sum_y / sums.weight)
    scale_x = approximate_root(exact(sums.weight / sums.sxx))
    scale_y = approximate_root(exact(sums.weight / sums.syy))
    scores = points.evaluate(lambda x, y: [(x - mean_x) * scale_x, (y - mean_y) * scale_y], 2)
    return scores.clip(-MAX_SCORE, MAX_SCORE)


def _relative_weights(points: DrawnPoints) -> Floats | None:
    """The weights that the points came with, or that their bars imply, scaled so that none overflows."""
    if points.weights is not None and points.weights.any():
        return points.weights / float(points.weights.max())
    if points.yerr is not None and points.yerr.all():
        return (float(points.yerr.min()) / points.yerr) ** 2
    return None


def _is_standard(scores: Floats, weights: Floats | None) -> bool:
    """Whether the scores have a mean of 0 and a variance of 1, as the fit's own do."""
    mean = np.average(scores, weights=weights)
    mean_square = np.average(scores**2, weights=weights)
    return bool(abs(mean) < TOLERANCE and abs(mean_square - 1) < TOLERANCE)


def _line_misses(fit: Fit, points: DrawnPoints, deviations: float) -> bool:
    drawn = points.moments()
    variance_of_y = rounded(exact(drawn.syy / drawn.n))
    return drawn.mse(fit.line).unwrap() > deviations**2 * variance_of_y


def _some_weights_give(scores: list[Floats], covariance: list[list[float]]) -> bool:
    """Whether any weights, none negative, give these variables means of 0 and this covariance matrix.

    For a point p = (1, x, y), the matrix p pᵀ holds its share of every sum. So we want a weighted sum of
    those matrices to hit a target, which is a non-negative least-squares problem. We solve it for a few
    points, add the point that best makes up the shortfall, and repeat. If no point helps, no weights exist.

    >>> _some_weights_give([np.array([-1.0, 0, 5])], [[1]]), _some_weights_give([np.array([-2.0, 2])], [[1]])
    (True, False)
    """
    from scipy.linalg import block_diag  # these are slow to import, and seldom needed
    from scipy.optimize import nnls

    target = block_diag(1, covariance).ravel()
    vectors = np.column_stack([np.ones_like(scores[0]), *scores])
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)  # a point's weight makes up for its length
    size = vectors.shape[1]

    chosen: list[Floats] = []
    shortfall = target
    for _ in range(MAX_STEPS):
        # A point's gain is pᵀ · shortfall · p: how far its matrix points in the direction of the shortfall.
        gains = ((vectors @ shortfall.reshape(size, size)) * vectors).sum(axis=1)
        if gains.max() < NO_GAIN:
            return False
        best = vectors[gains.argmax()]
        chosen.append(np.outer(best, best).ravel())
        weights, distance = nnls(np.transpose(chosen), target)
        if distance < TOLERANCE:
            return True
        shortfall = target - weights @ chosen
        chosen = [share for share, weight in zip(chosen, weights, strict=True) if weight > 0]
    return True  # the search has not shown that no weights exist
