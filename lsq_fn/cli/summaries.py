"""Totals and means look like data, and would pull the line towards themselves.

Arithmetic finds them in any language. Small numbers often add up by chance, so then more must agree.
"""

import re
from collections.abc import Iterator
from math import isclose

import numpy as np

from lsq_fn.cli.notables import FOOT, Figure, Notable
from lsq_fn.cli.refusal import at_line
from lsq_fn.exact import Array

TOTAL = re.compile(r"(?i)\W*+(grand\s+|sub\W?)?(totals?|sum)\s*+(\([^()]*\))?\W*+")
_SAYS_TOTAL = re.compile(r"(?i)\b((sub)?totals?|sum)\b")
_SAYS_MEAN = re.compile(r"(?i)\b(mean|average|avg)\b")
_STATISTIC = re.compile(r"(?i)(median|variance|s\.?d|sem|std|st(d|andard)?\W{0,2}(dev(iation)?|err(or)?))\W?")
_NAME_OR_STATISTIC = re.compile(r"(?i)(mean|average|avg|min(imum)?|max(imum)?|count|n|range|se)\W?")

_NO, _PERHAPS, _SURELY = range(3)


def summary_doubts(rows: list[Notable]) -> Iterator[str]:
    """A question that names every point that seems to sum up others."""
    if all(row.label is None for row in rows):
        return
    with np.errstate(all="ignore"):
        found = [*_totals(rows), *_totals(_upside_down(rows)), *_lone_totals(rows), *_foot(rows)]
    lines, labels = {row.line for row in found}, {row.label for row in found if row.label}
    points = [row for row in rows if all(figure.present for figure in row.figures)]
    if first := next((row for row in points if row.line in lines), None):
        alike = [str(row.line) for row in points if row.line in lines or row.label in labels]
        listed = ", ".join(alike[:20]) + ", ..." * (len(alike) > 20)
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
    ends_table = bool(found) and found[0] is rows[-1] and len({len(row.label or "") for row in rows}) > 1
    return found if certain or len(found) > 1 or ends_table else []


def _lone_totals(rows: list[Notable]) -> Iterator[Notable]:
    """The rows that add up all the others, or that are called a total. A shared label is a category."""
    called = [row for row in rows if TOTAL.fullmatch(row.label or "")]
    yield from (row for row in called if len(called) == 1 or re.search("(?i)sub|grand", row.label or ""))
    for index in np.argmax([[abs(figure.value) for figure in row.figures] for row in rows], axis=0):
        row, others = rows[index], rows[:index] + rows[index + 1 :]
        if _is_total(row, rows[-1].through - row.through + row.above, others) == _SURELY:
            yield row


def _is_total(row: Notable, run: Array, members: list[Notable]) -> int:
    """Whether a row is the total of a run of rows, of which the members are the notable ones."""
    if row.label is None or not members or row.label == members[-1].label:
        return _NO
    (x, y), (totals, counts) = row.figures, run.T.tolist()

    def adds_up(i: int, share: float) -> bool:
        figure = row.figures[i]
        return bool(figure.value) and isclose(
            figure.value, totals[i], rel_tol=share, abs_tol=0.499 * figure.step
        )

    exact, rounded = [i for i in (0, 1) if adds_up(i, 1e-9)], adds_up(0, 0.02) or adds_up(1, 0.02)
    if _SAYS_TOTAL.search(row.label):
        return _SURELY if len(exact) == 2 or (rounded and min(counts) > 1) else _NO
    if not exact or min(counts) < 2:
        return _NO
    largest = all(abs(row.figures[i].value) > abs(m.figures[i].value) for i in exact for m in members)
    long = min(counts) - sum(not all(figure.value for figure in m.figures) for m in members) > 2
    if len(exact) == 1:  # the other figure may be a year, a share or a mean
        summed, other = exact[0], 1 - exact[0]
        telling = row.figures[summed].digits > 3 or _is_mean(row.figures[other], run[other], rounded=False)
        return _SURELY if largest and long and telling else _NO
    first_x, first_y = members[0].figures
    precise = x.digits + y.digits > 4 and not isclose(x.value * first_y.value, y.value * first_x.value)
    if precise or (largest and (long or _stands_out(row, members))):
        return _SURELY
    return _PERHAPS if largest else _NO


def _foot(rows: list[Notable]) -> list[Notable]:
    """A mean and the summaries with it, under at least three rows."""
    for top in range(max(len(rows) - FOOT, 3), len(rows)):
        body, foot = rows[:top], rows[top:]
        if {None, *(row.label for row in body)} & {row.label for row in foot}:
            continue
        named = list(map(_is_named_summary, foot))
        if all(named) and (len(foot) > 1 or _is_statistic(foot[0], body)):
            return foot
        if any(_is_total(row, foot[0].above, body) == _SURELY for row in foot[1:3]):  # under a count, say
            return foot
        leading = foot[: [*named, False].index(False) + 1]
        if any(_is_mean_row(row, foot[0].above, body, last=row is foot[-1]) for row in leading):
            return foot
    # Means under each group share their label, and the first is that of all the rows above it.
    means = [row for row in rows[3:] if _SAYS_MEAN.search(row.label or "")]
    at_foot = len(means) > 1 and means[-1].line >= rows[-FOOT:][0].line
    return means if at_foot and all(map(_is_mean, means[0].figures, means[0].above)) else []


def _is_named_summary(row: Notable) -> bool:
    return any(pattern.fullmatch(row.label or "") for pattern in (TOTAL, _STATISTIC, _NAME_OR_STATISTIC))


def _is_statistic(row: Notable, body: list[Notable]) -> bool:
    """A median is one by its name; Max may be a person, so there the figures decide."""
    columns = np.array([[figure.value for figure in other.figures] for other in body])
    known = columns.min(axis=0).tolist(), columns.max(axis=0).tolist(), row.above[:, 1].tolist()
    return bool(_STATISTIC.fullmatch(row.label or "")) or [figure.value for figure in row.figures] in known


def _is_mean_row(row: Notable, run: Array, body: list[Notable], last: bool) -> bool:
    nearly = list(map(_is_mean, row.figures, run))
    if _SAYS_MEAN.search(row.label or ""):
        return any(nearly)
    if not all(nearly):
        return False
    exact = all(_is_mean(row.figures[i], run[i], rounded=False) for i in (0, 1))
    finer = any(all(row.figures[i].step < other.figures[i].step for other in body) for i in (0, 1))
    precise = sum(figure.digits for figure in row.figures) > 4
    return finer or _stands_out(row, body) or exact + last + precise > 1


def _is_mean(figure: Figure, run: Array, rounded: bool = True) -> bool:
    (total, count), slack = run.tolist(), 0.501 * figure.step * rounded
    return bool(count and figure.present) and isclose(
        figure.value, total / count, rel_tol=1e-12, abs_tol=slack
    )


def _stands_out(row: Notable, others: list[Notable]) -> bool:
    """Whether its label is of another sort: empty among names, very long, or a word among codes."""
    lengths, own = {len(other.label or "") for other in others}, len(row.label or "")
    if not own:
        return all(other.label != "" for other in others)
    return own > 2 * max(lengths) or (len(lengths) == 1 and abs(own - max(lengths)) > 1)
