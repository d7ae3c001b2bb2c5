"""Rows that are the totals of others.

Arithmetic finds them in any language. But small numbers often add up by chance, so the fewer digits
agree, the more other signs there must be: a label, a place at the end, or a size above all the others.
"""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import pairwise

from lsq_fn.cli.checks.candidates import LAST_ROWS, Amount, Candidate, Run, Runs, largest_rows
from lsq_fn.cli.table import TOTAL

CHANCE_DIGITS = 4  # so many significant digits, in x and y together, may agree by chance

_MENTIONS_TOTAL = re.compile(r"(?i)\b((sub)?totals?|sum)\b")
_ROUNDING = 0.02  # how far a total may be from the sum of the rounded parts that are shown
_LONG_RUN = 3  # rows
_SMALL_COUNT = 10
_OVER_DOUBLE = 2.2  # twice, with a tenth to spare for the noise of measurement


class Verdict(Enum):
    """Whether a row is a total."""

    NO = auto()
    PERHAPS = auto()
    SURELY = auto()


def totals_among(rows: Sequence[Candidate]) -> list[Candidate]:
    """The rows that seem to be totals, perhaps more than once each."""
    found = [*_totals_by_digits_alone(rows), *_totals_within_the_foot(rows)]
    if any(row.label is not None for row in rows):
        found += _subtotals(rows)
        found += _subtotals(_upside_down(rows))  # a total may stand above its parts
        found += _called_totals(rows)
        found += _grand_totals(rows)
        found += _totals_of_neighbours(rows)
    return found


def is_total(row: Candidate, runs: Runs, parts: Sequence[Candidate], ends_table: bool = False) -> Verdict:
    """Whether a labelled row is the total of a run of rows. `parts` are the candidates in that run."""
    continues_category = bool(parts) and row.label == parts[-1].label
    if row.label is None or continues_category:
        return Verdict.NO
    summed = [i for i in (0, 1) if row.amounts[i].is_sum_of(runs[i])]
    if _MENTIONS_TOTAL.search(row.label):
        is_near = any(amount.is_sum_of(run, _ROUNDING) for amount, run in _pairs(row, runs))
        return Verdict.SURELY if len(summed) == 2 or (is_near and runs.size > 1) else Verdict.NO
    if not summed or runs.size < 2:
        return Verdict.NO

    exceeds_parts = all(abs(row.point[i]) > abs(part.point[i]) for i in summed for part in parts)
    parts_with_zeros = sum(not all(part.point) for part in parts)  # which add up too easily
    run_is_long = runs.size - parts_with_zeros >= _LONG_RUN
    if len(summed) == 1:
        is_sure = exceeds_parts and run_is_long and _one_sum_is_enough(row, runs, summed[0], ends_table)
        return Verdict.SURELY if is_sure else Verdict.NO

    in_proportion = row.is_in_proportion_to(parts)
    if row.significant_digits > CHANCE_DIGITS and not in_proportion:
        return Verdict.SURELY
    if not exceeds_parts:
        return Verdict.NO
    if (run_is_long or row.has_odd_label_among(parts)) and not _has_small_counts(row):
        return Verdict.SURELY
    return Verdict.NO if in_proportion else Verdict.PERHAPS


def _one_sum_is_enough(row: Candidate, runs: Runs, summed: int, ends_table: bool) -> bool:
    """The row's other value may be a year, a share or a mean."""
    if _has_small_counts(row):
        return False
    other = 1 - summed
    digits_needed = 2 if ends_table else CHANCE_DIGITS
    has_enough_digits = row.amounts[summed].significant_digits >= digits_needed
    return has_enough_digits or row.amounts[other].is_mean_of(runs[other], may_be_rounded=False)


def _subtotals(rows: Sequence[Candidate]) -> list[Candidate]:
    """The rows that add up those since the last total. One in passing may be chance, but two are not."""
    verdicts: dict[Candidate, Verdict] = {}
    before_run = Runs()
    parts: list[Candidate] = []
    for row in rows:
        verdict = is_total(row, row.above.minus(before_run), parts)
        if verdict is not Verdict.NO:
            verdicts[row] = verdict
        if verdict is not Verdict.NO or TOTAL.fullmatch(row.label or ""):
            before_run, parts = row.through, []
        else:
            parts.append(row)

    found = list(verdicts)
    are_several = sum(not _has_small_counts(row) for row in found) > 1
    labels_only_count = len({(row.label or "")[:-1] for row in rows}) == 1  # a, b, c or s1, s2, s3
    ends_table = found == [rows[-1]] and not labels_only_count
    return found if Verdict.SURELY in verdicts.values() or are_several or ends_table else []


def _upside_down(rows: Sequence[Candidate]) -> list[Candidate]:
    everything = rows[-1].through
    return [
        row._replace(above=everything.minus(row.through), through=everything.minus(row.above))
        for row in reversed(rows)
    ]


def _called_totals(rows: Sequence[Candidate]) -> list[Candidate]:
    """The label "Total" is enough, unless several rows share it: then it may be a category."""
    called = [row for row in rows if TOTAL.fullmatch(row.label or "")]
    return [row for row in called if len(called) == 1 or re.search("(?i)sub|grand", row.label or "")]


def _grand_totals(rows: Sequence[Candidate]) -> Iterator[Candidate]:
    """The largest row, wherever it stands, if it adds up all the others."""
    for row in largest_rows(rows):
        others = [other for other in rows if other is not row]
        if is_total(row, _all_but(row, rows), others, ends_table=row is rows[-1]) is Verdict.SURELY:
            yield row


def _totals_of_neighbours(rows: Sequence[Candidate]) -> Iterator[Candidate]:
    """Rows that add up the run since the candidate before, or the two candidates next to them."""
    for before, row in pairwise(rows):
        runs = row.above.minus(before.through)
        if _adds_up_beyond_chance(row, runs) and is_total(row, runs, []) is not Verdict.NO:
            yield row
    for first, second, third in zip(rows, rows[1:], rows[2:], strict=False):
        below_its_parts = third, third.above.minus(first.above)
        above_its_parts = first, third.through.minus(first.through)
        for row, runs in below_its_parts, above_its_parts:
            # Every row is tried here, which gives chance more room, so one more digit must agree.
            has_more_digits = row.significant_digits > CHANCE_DIGITS + 1
            if has_more_digits and _adds_up_beyond_chance(row, runs) and _is_labelled_sum(row, runs, second):
                yield row


def _is_labelled_sum(row: Candidate, runs: Runs, part: Candidate) -> bool:
    has_real_parts = all(0 < value / total < 1 for value, total in zip(part.point, row.point, strict=True))
    return has_real_parts and is_total(row, runs, [part]) is Verdict.SURELY


def _totals_by_digits_alone(rows: Sequence[Candidate]) -> Iterator[Candidate]:
    """The last row or the largest, with or without a label, if it adds up all the others."""
    for row in rows[-1], *largest_rows(rows):
        others = [other for other in rows if other is not row]
        runs = _all_but(row, rows)
        if not others or runs.size < 2:
            continue
        is_exact = _adds_up_beyond_chance(row, runs) and not _is_third_of_series(row, runs, others)
        if is_exact or _is_rounded_total(row, runs, others):
            yield row


def _is_third_of_series(row: Candidate, runs: Runs, others: Sequence[Candidate]) -> bool:
    """1 + 2 = 3 at any scale, and a blank of zeros changes nothing."""
    blank_count = sum(not any(other.point) for other in others)
    return runs.size - blank_count == 2 and row.is_in_proportion_to(others)


def _totals_within_the_foot(rows: Sequence[Candidate]) -> Iterator[Candidate]:
    """The largest row, if it adds up the rows above a foot that also holds a mean or the like."""
    foot = rows[-LAST_ROWS:]
    for row in largest_rows(rows):
        if row not in foot or row.is_in_proportion_to(rows):
            continue
        possible_bodies = (top.above for top in foot if top.line <= row.line)
        if any(body.size >= _LONG_RUN and _adds_up_beyond_chance(row, body) for body in possible_bodies):
            yield row


def _is_rounded_total(row: Candidate, runs: Runs, others: Sequence[Candidate]) -> bool:
    """Whether it misses the sum only by what rounding each part could explain."""
    if row.significant_digits <= CHANCE_DIGITS or runs.size < _LONG_RUN:
        return False
    for i, (amount, run) in enumerate(_pairs(row, runs)):
        worst_rounding = (run.size + 1) * amount.resolution / 2
        is_near = amount.is_sum_of(run, _ROUNDING) and abs(amount.value - run.total) <= worst_rounding
        # In a series of doublings, too, the largest is nearly the sum of the rest. It is twice the next.
        is_over_double = abs(amount.value) > _OVER_DOUBLE * max(abs(other.point[i]) for other in others)
        if not (is_near and is_over_double):
            return False
    return True


def _adds_up_beyond_chance(row: Candidate, runs: Runs) -> bool:
    return row.significant_digits > CHANCE_DIGITS and all(
        amount.is_sum_of(run) for amount, run in _pairs(row, runs)
    )


def _has_small_counts(row: Candidate) -> bool:
    return all(value.is_integer() and abs(value) < _SMALL_COUNT for value in row.point)


def _all_but(row: Candidate, rows: Sequence[Candidate]) -> Runs:
    return rows[-1].through.minus(row.through).plus(row.above)


def _pairs(row: Candidate, runs: Runs) -> Iterator[tuple[Amount, Run]]:
    return zip(row.amounts, runs, strict=True)
