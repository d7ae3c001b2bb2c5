"""Totals and means look like data, and would pull the line towards themselves.

Arithmetic finds them in any language. Small numbers often add up by chance, so then more must agree.
"""

import re
from collections.abc import Iterator
from itertools import pairwise, permutations
from math import isclose

import numpy as np

from lsq_fn.cli.notables import FOOT, Figure, Notable, largest
from lsq_fn.cli.refusal import at_line
from lsq_fn.exact import Array

TOTAL = re.compile(r"(?i)\W*+(grand\s+|sub\W?)?(totals?|sum)\s*+(\([^()]*\))?\W*+")
_SAYS_TOTAL = re.compile(r"(?i)\b((sub)?totals?|sum)\b")
_SAYS_MEAN = re.compile(r"(?i)\b(mean|average|avg)\b")
_STATISTIC = re.compile(r"(?i)(median|variance|s\.?d|sem|std|st(d|andard)?\W{0,2}(dev(iation)?|err(or)?))\W?")
_MAYBE = re.compile(r"(?i)(mean|average|avg|min(imum)?|max(imum)?|count|n|range|se)\W?")  # or a name

_NO, _PERHAPS, _SURELY = range(3)
_CHANCE = 4  # so many digits may agree by chance


def summary_doubts(rows: list[Notable]) -> Iterator[str]:
    """A question that names every point that seems to sum up others."""
    steps = np.diff([row.line for row in rows[-4:]])
    if len(steps) == 3 and steps[-1] > steps[-2] and rows[-1].label is None:
        rows = [*rows[:-1], rows[-1]._replace(label="")]  # a blank line or a rule sets it apart
    if all(row.label is None for row in rows):
        return
    with np.errstate(all="ignore"):
        found = [*_totals(rows), *_totals(_upside_down(rows)), *_lone_totals(rows), *_foot(rows)]
    lines, labels = {row.line for row in found}, {row.label for row in found if row.label}
    points = [row for row in rows if all(figure.present for figure in row.figures)]
    if first := next((row for row in points if row.line in lines), None):
        alike = [str(row.line) for row in points if row.line in lines or row.label in labels]
        listed = ", ".join(alike[:50]) + ", ..." * (len(alike) > 50)
        these = f"every such row (lines {listed})" if len(alike) > 1 else "it"
        yield (
            f"{at_line(first.line, first.text)} looks like a total or a summary of other rows; "
            f"delete {these} and any summaries with it, or give --as-written if all the rows are points"
        )


def _upside_down(rows: list[Notable]) -> list[Notable]:
    whole = rows[-1].through
    return [row._replace(above=whole - row.through, through=whole - row.above) for row in reversed(rows)]


def _totals(rows: list[Notable]) -> list[Notable]:
    """The rows that add up those since the last total. One in passing may be chance; two are not."""
    found, certain, start, members = [], False, np.zeros((2, 2)), list[Notable]()
    for row in rows:
        if verdict := _is_total(row, row.above - start, members):
            found.append(row)
            certain |= verdict == _SURELY
        if verdict or TOTAL.fullmatch(row.label or ""):
            start, members = row.through, []
        else:
            members.append(row)
    ends_table = bool(found) and found[0] is rows[-1] and len({(row.label or "")[:-1] for row in rows}) > 1
    return found if certain or len(found) > 1 or ends_table else []


def _lone_totals(rows: list[Notable]) -> Iterator[Notable]:
    """Those called a total, or that add up all the others or a long run. A shared label is a category."""
    called = [row for row in rows if TOTAL.fullmatch(row.label or "")]
    yield from (row for row in called if len(called) == 1 or re.search("(?i)sub|grand", row.label or ""))
    for row in largest(rows):
        others = [other for other in rows if other is not row]
        if (
            _is_total(row, rows[-1].through - row.through + row.above, others, last=row is rows[-1])
            == _SURELY
        ):
            yield row
    for before, row in pairwise(rows):
        run = row.above - before.through
        if row.digits > _CHANCE and all(map(_is_sum, row.figures, run)) and _is_total(row, run, []):
            yield row


def _is_total(row: Notable, run: Array, members: list[Notable], last: bool = False) -> int:
    """Whether a row is the total of a run of rows, of which the members are the notable ones."""
    if row.label is None or (members and row.label == members[-1].label):
        return _NO
    exact, counts = [i for i in (0, 1) if _is_sum(row.figures[i], run[i])], run[:, 1]
    if _SAYS_TOTAL.search(row.label):
        rounded = any(map(_is_sum, row.figures, run, (0.02, 0.02)))
        return _SURELY if len(exact) == 2 or (rounded and min(counts) > 1) else _NO
    if not exact or min(counts) < 2:
        return _NO
    above_all = all(abs(row.figures[i].value) > abs(m.figures[i].value) for i in exact for m in members)
    long = min(counts) - sum(not all(figure.value for figure in m.figures) for m in members) > 2
    if len(exact) == 1:  # the other figure may be a year, a share or a mean
        digits, other = row.figures[exact[0]].digits, 1 - exact[0]
        telling = digits > (1 if last else 3) or _is_mean(row.figures[other], run[other], rounded=False)
        return _SURELY if above_all and long and telling else _NO
    by_chance = any(_is_multiple(row, m) for m in members[:1])  # in proportion, one sum brings the other
    if (row.digits > _CHANCE and not by_chance) or (above_all and (long or _stands_out(row, members))):
        return _SURELY
    return _PERHAPS if above_all and not by_chance else _NO


def _foot(rows: list[Notable]) -> list[Notable]:
    """A mean and the summaries with it, under at least three rows."""
    for top in range(max(len(rows) - FOOT, 3), len(rows)):
        body, foot = rows[:top], rows[top:]
        if {None, *(row.label for row in body)} & {row.label for row in foot}:
            continue
        named = [any(name.fullmatch(row.label or "") for name in (TOTAL, _STATISTIC, _MAYBE)) for row in foot]
        if all(named) and (len(foot) > 1 or _is_statistic(foot[0], body)):
            return foot
        later = (row for row in foot[1:3] if not _is_multiple(row, body[0]))  # under a count, say
        if any(_is_total(row, foot[0].above, body) == _SURELY for row in later) or _has_spread(foot, body):
            return foot
        leading = foot[: [*named, False].index(False) + 1]
        if any(_is_mean_row(row, foot[0].above, body, last=row is foot[-1]) for row in leading):
            return foot
    # Means under each group share their label, and the first is that of all the rows above it.
    means = [row for row in rows[3:] if _SAYS_MEAN.search(row.label or "")]
    at_foot = len(means) > 1 and means[-1].line >= rows[-FOOT:][0].line
    return means if at_foot and all(map(_is_mean, means[0].figures, means[0].above)) else []


def _is_statistic(row: Notable, body: list[Notable]) -> bool:
    """A median is one by its name; Max may be a person, so there the figures decide."""
    columns = np.array([other.point for other in body])
    known = columns.min(axis=0).tolist(), columns.max(axis=0).tolist(), row.above[:, 1].tolist()
    return bool(_STATISTIC.fullmatch(row.label or "")) or row.point in known


def _has_spread(foot: list[Notable], body: list[Notable]) -> bool:
    """Whether the first two rows are the mean and the standard deviation, in either order."""
    spread = [np.array([deviation, 1]) for deviation in np.std([row.point for row in body], axis=0, ddof=1)]
    pairs = (a.figures + b.figures for a, b in permutations(foot[:2], 2) if b.digits > 3)
    return any(all(map(_is_mean, figures, [*foot[0].above, *spread])) for figures in pairs)


def _is_mean_row(row: Notable, run: Array, body: list[Notable], last: bool) -> bool:
    nearly = list(map(_is_mean, row.figures, run))
    if _SAYS_MEAN.search(row.label or ""):
        return any(nearly)
    if not all(nearly):
        return False
    exact = all(_is_mean(row.figures[i], run[i], rounded=False) for i in (0, 1))
    finer = any(all(row.figures[i].step < other.figures[i].step for other in body) for i in (0, 1))
    return finer or _stands_out(row, body) or exact + last + (row.digits > _CHANCE) > 1


def _is_sum(figure: Figure, run: Array, share: float = 1e-9) -> bool:
    return bool(figure.value) and isclose(figure.value, run[0], rel_tol=share, abs_tol=0.499 * figure.step)


def _is_mean(figure: Figure, run: Array, rounded: bool = True) -> bool:
    (total, count), slack = run.tolist(), 0.501 * figure.step * rounded
    return figure.present and count > 0 and isclose(figure.value, total / count, rel_tol=1e-12, abs_tol=slack)


def _is_multiple(row: Notable, other: Notable) -> bool:
    return any(other.point) and isclose(row.point[0] * other.point[1], row.point[1] * other.point[0])


def _stands_out(row: Notable, others: list[Notable]) -> bool:
    """Whether its label is of another sort: empty among names, very long, or a word among codes."""
    lengths, own = {len(other.label or "") for other in others} or {0}, len(row.label or "")
    if not own:
        return all(other.label != "" for other in others)
    return own > 2 * max(lengths) or (len(lengths) == 1 and abs(own - max(lengths)) > 1)
