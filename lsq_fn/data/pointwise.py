"""Apply a formula to numbers or to columns, keeping positions: missing in, NaN out.

A formula is written twice over the same quantities: exactly, for one number, and in float arithmetic,
for arrays. Where floats would overflow, or lose a constant's digits, an array takes the exact one too.
"""

from collections.abc import Callable, Iterable, Mapping, Sized
from contextlib import suppress
from fractions import Fraction
from math import inf, nan
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from lsq_fn.data.column import Array, split_integers, spread_out
from lsq_fn.data.rows import Chunk, chunks, gaps_in, side_by_side
from lsq_fn.ground.errors import NotFinite
from lsq_fn.ground.number import exact, plain
from lsq_fn.ground.rounding import rounded

Floats: TypeAlias = NDArray[np.float64]
ExactFormula: TypeAlias = Callable[..., tuple[Fraction, ...]]
FloatFormula: TypeAlias = Callable[..., tuple[Floats, ...]]


def is_column(value: object) -> bool:
    """Whether this should be read as many values, not as one."""
    many = isinstance(value, (Iterable, Sized)) and not isinstance(value, str)
    return many and getattr(value, "ndim", 1) != 0


def evaluate(
    inputs: Mapping[str, object], results: int, exactly: ExactFormula, quickly: FloatFormula
) -> tuple[float, ...] | tuple[Floats, ...]:
    """A formula's results: floats if every input is a number, else arrays."""
    if any(map(is_column, inputs.values())):
        pieces = [_of_chunk(chunk, results, exactly, quickly) for chunk in chunks(side_by_side(inputs))]
        return tuple(np.concatenate(parts) for parts in zip(*pieces, strict=True))
    numbers = {name: plain(value, name) for name, value in inputs.items()}
    for name, number in numbers.items():
        if number in (inf, -inf):
            raise NotFinite(f"{name} is infinite; give a finite number, or NaN for a missing one")
    if any(number != number for number in numbers.values()):
        return (nan,) * results
    return tuple(map(rounded, exactly(*map(exact, numbers.values()))))


def _of_chunk(chunk: Chunk, results: int, exactly: ExactFormula, quickly: FloatFormula) -> list[Array]:
    gaps = gaps_in(chunk, "drop")
    columns = chunk.without(gaps)
    if not any(column.dtype.hasobject for column in columns):
        with suppress(FloatingPointError), np.errstate(all="raise", under="ignore"):
            return [spread_out(result + 0.0, gaps, nan) for result in quickly(*columns)]
    rows = zip(*(map(exact, column.tolist()) for column in columns), strict=True)
    table = np.array([list(map(rounded, exactly(*row))) for row in rows]).reshape(-1, results)
    return [spread_out(result, gaps, nan) for result in table.T]


def full_float(constant: Fraction) -> float:
    """A constant for a float formula; raises `FloatingPointError` if a float would lose its digits."""
    nearest = rounded(constant)
    if constant and not 1e-290 < abs(nearest) < inf:
        raise FloatingPointError("beyond the range of floats")
    return nearest


def deviations(column: Array, center: Fraction) -> Floats:
    """column - center, to full precision however large the two are beside their difference."""
    near = full_float(center)
    floats = column.astype(np.float64, copy=False)
    result: Floats = floats - near
    high, low = split_integers(column)
    if low is not None:
        result += (high - floats) + low  # what the conversion to floats lost
    result -= rounded(center - Fraction(near))
    return result


def as_floats(columns: Mapping[str, object]) -> tuple[Floats, ...]:
    """Columns as floats, with NaN in each row that has a gap."""
    return evaluate(  # type: ignore[return-value]
        columns, len(columns), lambda *row: row, lambda *arrays: tuple(a.astype(np.float64) for a in arrays)
    )
