"""Means, and the other statistics that stand with them at the foot of a table with labels."""

import re
from collections.abc import Sequence
from itertools import permutations

import numpy as np

from lsq_fn.cli.checks.candidates import LAST_ROWS, Amount, Candidate, Run, Runs
from lsq_fn.cli.checks.totals import CHANCE_DIGITS, Verdict, is_total
from lsq_fn.cli.table import TOTAL

_MENTIONS_MEAN = re.compile(r"(?i)\b(mean|average|avg)\b")
_STATISTIC = re.compile(r"(?i)(median|variance|s\.?d|sem|std|st(d|andard)?\W{0,2}(dev(iation)?|err(or)?))\W?")
_STATISTIC_OR_NAME = re.compile(r"(?i)(mean|average|avg|min(imum)?|max(imum)?|count|n|range|se)\W?")

_SHORTEST_BODY = 3  # rows; of two, the mean is just the point halfway


def statistics_among(rows: Sequence[Candidate]) -> Sequence[Candidate]:
    """The longest run of last rows that are statistics of the rest; or else the means of groups."""
    for split in range(max(len(rows) - LAST_ROWS, _SHORTEST_BODY), len(rows)):
        body, foot = rows[:split], rows[split:]
        if _has_labels_of_its_own(foot, body) and _is_summary(foot, body):
            return foot
    return _means_of_groups(rows)


def _has_labels_of_its_own(foot: Sequence[Candidate], body: Sequence[Candidate]) -> bool:
    body_labels = {row.label for row in body}
    return all(row.label is not None and row.label not in body_labels for row in foot)


def _is_summary(foot: Sequence[Candidate], body: Sequence[Candidate]) -> bool:
    runs = foot[0].above
    all_are_named = all(map(_is_named_like_statistic, foot))
    if all_are_named and (len(foot) > 1 or _is_lone_statistic(foot[0], body)):
        return True

    # A total may come second or third, under a count for example.
    later = (row for row in foot[1:3] if not row.is_in_proportion_to(body))
    if any(is_total(row, runs, body) is Verdict.SURELY for row in later):
        return True
    if _begins_with_mean_and_deviation(foot, body):
        return True

    for row in foot:  # a mean may come first, or after rows that are named like statistics
        if _is_mean(row, runs, body, ends_table=row is foot[-1]):
            return True
        if not _is_named_like_statistic(row):
            break
    return False


def _is_named_like_statistic(row: Candidate) -> bool:
    return any(name.fullmatch(row.label or "") for name in (TOTAL, _STATISTIC, _STATISTIC_OR_NAME))


def _is_lone_statistic(row: Candidate, body: Sequence[Candidate]) -> bool:
    """A median is one by its name. Max may be a person, so there the numbers decide."""
    xs, ys = zip(*(other.point for other in body), strict=True)
    minimum, maximum, count = (min(xs), min(ys)), (max(xs), max(ys)), (row.above.x.size, row.above.y.size)
    return bool(_STATISTIC.fullmatch(row.label or "")) or row.point in (minimum, maximum, count)


def _begins_with_mean_and_deviation(foot: Sequence[Candidate], body: Sequence[Candidate]) -> bool:
    """In either order."""
    with np.errstate(all="ignore"):
        deviations = np.std([row.point for row in body], axis=0, ddof=1).tolist()
    deviation_runs = Runs(*(Run(deviation, 1) for deviation in deviations))  # one value is its own mean
    return any(
        deviation.significant_digits >= CHANCE_DIGITS
        and _has_means_of(mean, foot[0].above)
        and _has_means_of(deviation, deviation_runs)
        for mean, deviation in permutations(foot[:2], 2)
    )


def _is_mean(row: Candidate, runs: Runs, body: Sequence[Candidate], ends_table: bool) -> bool:
    if _MENTIONS_MEAN.search(row.label or ""):
        return any(map(Amount.is_mean_of, row.amounts, runs))
    if not _has_means_of(row, runs):
        return False
    has_more_decimals = any(
        all(row.amounts[i].resolution < other.amounts[i].resolution for other in body) for i in (0, 1)
    )
    if has_more_decimals or row.has_odd_label_among(body):
        return True
    is_exact = _has_means_of(row, runs, may_be_rounded=False)
    weaker_signs = is_exact, ends_table, row.significant_digits > CHANCE_DIGITS
    return sum(weaker_signs) >= 2


def _means_of_groups(rows: Sequence[Candidate]) -> list[Candidate]:
    """Means under each group share their label, and the first is that of all the rows above it."""
    means = [row for row in rows[_SHORTEST_BODY:] if _MENTIONS_MEAN.search(row.label or "")]
    if len(means) < 2:
        return []
    reach_the_foot = means[-1] in rows[-LAST_ROWS:]
    return means if reach_the_foot and _has_means_of(means[0], means[0].above) else []


def _has_means_of(row: Candidate, runs: Runs, may_be_rounded: bool = True) -> bool:
    return all(amount.is_mean_of(run, may_be_rounded) for amount, run in zip(row.amounts, runs, strict=True))
