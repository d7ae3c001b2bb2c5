"""A table with a row for each of many fits."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias, TypeVar

import numpy as np
from returns.result import Result, Success

from lsq_fn.errors import LsqError
from lsq_fn.exact import Exact, Floats, Mask, Root
from lsq_fn.inference.fit import Fit, formulas_of
from lsq_fn.inference.formulas import Formulas
from lsq_fn.inference.many.batch import Batch
from lsq_fn.inference.printing import (
    DASH,
    USUAL_DIGITS,
    aligned,
    cell,
    counted,
    most_noise,
    name_width,
    p_cell,
    printable,
    summary_of,
)

K = TypeVar("K")
Cells: TypeAlias = Result[Sequence[str], LsqError]  # a key's numbers, or why it has no line

HEADINGS = ("n", "slope", "std. error", "intercept", "R-squared", "p")
SHOWN_AT_EACH_END = 5
MAX_SHOWN_WHOLE = 15


def overview(batch: Batch[K]) -> str:
    """A few keys in full; or, of many, the first and last that have a line. Then how many have one."""
    keys, has_line = batch.arranged.keys, batch.has_line()
    with_line = np.flatnonzero(has_line)
    lines = []
    if 0 < len(keys) <= MAX_SHOWN_WHOLE:
        lines = _rows_at(batch, range(len(keys)))
    elif 0 < len(with_line) <= MAX_SHOWN_WHOLE:
        lines = _rows_at(batch, with_line.tolist())
    elif len(with_line):
        shown = with_line[:SHOWN_AT_EACH_END].tolist() + with_line[-SHOWN_AT_EACH_END:].tolist()
        lines = _rows_at(batch, shown)
        middle = 1 + SHOWN_AT_EACH_END  # the first line is the heading
        lines.insert(middle, f"... {len(with_line) - len(shown):,} more")

    verb = "has" if len(with_line) == 1 else "have"
    lines.append(f"{len(with_line):,} of {counted(len(keys), 'key')} {verb} a line.")
    if len(keys) > MAX_SHOWN_WHOLE and not has_line.all():
        first = int(has_line.argmin())
        name = printable(str(keys[first]))
        lines.append(f"The first without is {name}: {batch.result_at(first).failure()}")
    return "\n".join(lines)


def whole_table(key_name: str, batch: Batch[K]) -> str:
    """A row for every key. Most come straight from the arrays, which is far faster than a `Fit` for each."""
    names = ("n", "slope", "slope_stderr", "intercept", "r_squared", "p_value")
    columns = batch.statistics([*names, "intercept_stderr"])  # the last serves the check of the digits
    numbers = zip(*(columns[name].tolist() for name in names), strict=True)
    has_usual_digits = _usual_digits_are_right(batch).tolist()

    def cells_at(position: int, row: Sequence[float]) -> Cells:
        if not has_usual_digits[position]:
            return batch.result_at(position).map(_cells_of)
        n, slope, stderr, intercept, r_squared, p_value = row
        written_intercept = DASH if batch.through_origin else cell(intercept)
        return Success(
            (str(n), cell(slope), cell(stderr), written_intercept, cell(r_squared), p_cell(p_value))
        )

    cells = [cells_at(position, row) for position, row in enumerate(numbers)]
    return "\n".join(_laid_out(key_name, batch.arranged.keys, cells))


def _usual_digits_are_right(batch: Batch[K]) -> Mask:
    """Which fits `summary_of` would print to just six digits: with no more needed, and none of them noise."""
    slope_noise, intercept_noise = batch.rounded([_slope_noise, _intercept_noise])
    right = _takes_usual_digits(batch, "slope", slope_noise)
    if not batch.through_origin:
        right &= _takes_usual_digits(batch, "intercept", intercept_noise)
    return right


def _takes_usual_digits(batch: Batch[K], coefficient: str, noise: Floats) -> Mask:
    size = abs(batch.statistic(coefficient))
    stderr = batch.statistic(f"{coefficient}_stderr")
    needs_no_more = size / 10 ** (USUAL_DIGITS - 2) < stderr  # the sixth digit is below the error's first
    has_no_noise = noise < np.minimum(size / 10**USUAL_DIGITS, stderr)
    is_normal = size > np.finfo(float).tiny  # a subnormal float may have fewer than six right digits
    takes_usual_digits: Mask = needs_no_more & has_no_noise & is_normal
    return takes_usual_digits


def _slope_noise(f: Formulas[Exact]) -> Root[Exact]:
    return Root(most_noise(f).of_slope)


def _intercept_noise(f: Formulas[Exact]) -> Root[Exact]:
    return Root(most_noise(f).of_y_at(0))


def _rows_at(batch: Batch[K], positions: Sequence[int]) -> list[str]:
    keys = [batch.arranged.keys[position] for position in positions]
    return _laid_out("key", keys, [batch.result_at(position).map(_cells_of) for position in positions])


def _cells_of(fit: Fit) -> Sequence[str]:
    summary = summary_of(formulas_of(fit))
    slope = summary.slope
    return (
        str(fit.n),
        slope.estimate,
        slope.stderr,
        summary.intercept.estimate,
        summary.r_squared,
        slope.p_value,
    )


def _laid_out(key_name: str, keys: Iterable[object], cells: Sequence[Cells]) -> list[str]:
    """The heading, and a line for each key."""
    names = [printable(str(key)) for key in keys]
    blank = [""] * len(HEADINGS)
    rows = [(name, *row.value_or(blank)) for name, row in zip(names, cells, strict=True)]
    heading, *lines = aligned([(key_name, *HEADINGS), *rows])
    width = name_width([key_name, *names])
    for position, row in enumerate(cells):
        if not isinstance(row, Success):
            lines[position] = f"{names[position]:{width}}  no line: {row.failure()}"
    return [heading, *lines]
