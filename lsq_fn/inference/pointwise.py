"""Apply a formula to numbers or to columns, keeping positions: missing in, NaN out."""

from collections.abc import Callable, Mapping
from math import inf, nan
from typing import Any

import numpy as np

from lsq_fn.columns import Rows, checked_rows, is_column, spread_out
from lsq_fn.errors import NotFinite
from lsq_fn.exact import Formula, exact, roundable, rounded, rounded_rows, standard_number


def evaluate(
    formula: Formula,
    inputs: Mapping[str, object],
    results: int = 1,
    *,
    check: Callable[[Rows], Rows] = lambda rows: rows,
) -> list[Any]:
    """A formula's results, correctly rounded: floats if every input is a number, else arrays."""
    if any(map(is_column, inputs.values())):
        chunks = [
            [spread_out(row, rows.skipped, nan) for row in rounded_rows(formula, rows.complete(), results)]
            for rows in map(check, checked_rows(inputs, "drop"))
        ]
        return chunks[0] if len(chunks) == 1 else list(map(np.concatenate, zip(*chunks, strict=True)))
    numbers = {name: standard_number(value, name) for name, value in inputs.items()}
    for name, number in numbers.items():
        if number in (inf, -inf):
            raise NotFinite(f"{name} is infinite; give a finite number, or NaN for a missing one")
    if any(number != number for number in numbers.values()):
        return [nan] * results
    return list(map(rounded, roundable(formula(*map(exact, numbers.values())))))
