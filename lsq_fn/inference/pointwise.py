"""Apply a formula to a user's numbers or columns. A missing value gives NaN, so positions are kept."""

from collections.abc import Callable, Mapping, Sequence
from math import isinf, nan

import numpy as np

from lsq_fn.columns import Rows, checked_rows, is_column, spread_out
from lsq_fn.errors import NotFinite
from lsq_fn.exact import (
    Floats,
    Formula,
    StandardNumber,
    exact,
    is_missing,
    roundable,
    rounded,
    rounded_rows,
    standard_number,
)


def evaluate(
    formula: Formula,
    inputs: Mapping[str, object],
    result_count: int = 1,
    check: Callable[[Rows], None] | None = None,
) -> Sequence[float | Floats]:
    """A formula's results, correctly rounded: floats if every input is a number, and otherwise arrays.

    The formula takes the inputs in their order, and their names appear in errors. `check` may refuse columns.
    """
    if not any(map(is_column, inputs.values())):
        return _of_numbers(formula, inputs, result_count)

    def of_chunk(rows: Rows) -> list[Floats]:
        if check is not None:
            check(rows)
        results = rounded_rows(formula, list(rows.without_skipped().by_name.values()), result_count)
        return [spread_out(result, rows.skipped, nan) for result in results]

    chunks = list(map(of_chunk, checked_rows(inputs, "drop")))
    if len(chunks) == 1:
        return chunks[0]
    return [np.concatenate(pieces) for pieces in zip(*chunks, strict=True)]


def _of_numbers(formula: Formula, inputs: Mapping[str, object], result_count: int) -> list[float]:
    numbers = [finite_or_missing(value, name) for name, value in inputs.items()]
    if any(map(is_missing, numbers)):
        return [nan] * result_count
    return list(map(rounded, roundable(formula(*map(exact, numbers)))))


def finite_or_missing(value: object, name: str) -> StandardNumber:
    """A single number, or NaN if it is missing. Raises for anything else."""
    number = standard_number(value, name)
    if isinstance(number, float) and isinf(number):
        raise NotFinite(f"{name} is infinite; give a finite number, or NaN for a missing one")
    return number
