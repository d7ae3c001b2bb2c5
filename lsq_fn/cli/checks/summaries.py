"""Totals and means look like data, and would pull the line towards themselves."""

from collections.abc import Iterator, Sequence

from lsq_fn.cli.checks.candidates import Candidate, Candidates
from lsq_fn.cli.checks.means import statistics_among
from lsq_fn.cli.checks.totals import totals_among
from lsq_fn.cli.messages import at_line, listed
from lsq_fn.exact import Array

_MAX_LINES_LISTED = 50


def summary_problems(candidates: Candidates, group_sizes: Array) -> Iterator[str]:
    """At most one message, which names every point that seems to be a summary of others."""
    rows = candidates.rows
    if not rows:
        return
    if rows[-1].label is None and _last_is_set_apart(rows):
        rows = [*rows[:-1], rows[-1]._replace(label="")]
    found = [*totals_among(rows), *statistics_among(rows)]
    lines = {row.line for row in found}
    labels = {row.label for row in found if row.label}

    points = [row for row in rows if _affects_a_line(row, group_sizes)]
    first = next((row for row in points if row.line in lines), None)
    if first is None:
        return
    alike = [str(row.line) for row in points if row.line in lines or row.label in labels]
    these = f"every such row (lines {listed(alike, _MAX_LINES_LISTED)})" if len(alike) > 1 else "it"
    yield (
        f"{at_line(first.line, first.text)} looks like a total or a summary of other rows; "
        f"delete {these} and any summaries with it, or give --as-written if all the rows are points"
    )


def _affects_a_line(row: Candidate, group_sizes: Array) -> bool:
    """A summary does no harm if it lacks x, y or its key, or if it is alone in its group."""
    is_point = all(amount.is_present for amount in row.amounts) and row.group >= 0
    return is_point and bool(group_sizes[row.group] > 1)


def _last_is_set_apart(rows: Sequence[Candidate]) -> bool:
    """By a blank line or a rule, under at least three rows. That counts as a label."""
    if len(rows) < 4:
        return False
    third_last, second_last, last = (row.line for row in rows[-3:])
    return last - second_last > second_last - third_last
