"""Columns side by side, a chunk of rows at a time, so that memory does not grow with the data."""

from collections.abc import Iterator, Mapping
from itertools import count, islice
from math import inf
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from lsq_fn.data.column import MACHINE_TYPES, Array, Mask, Numbers, flat, library_of, numbers_in, packed
from lsq_fn.ground.errors import BadWeight, IndexMismatch, LengthMismatch, LsqError, MissingValue, NotFinite

Missing: TypeAlias = Literal["fail", "drop"]

CHUNK = 2**17  # the most that the kernel's int64 totals allow


class Chunk(NamedTuple):
    """The same rows of each named column, from position `start`."""

    start: int
    size: int
    columns: dict[str, Numbers]

    def without(self, gaps: Mask | None) -> list[Array]:
        """Each column's values in the other rows."""
        return [values if gaps is None else values[~gaps] for values, _, _ in self.columns.values()]


def ready_arrays(columns: Mapping[str, object]) -> list[Array] | None:
    """A short cut for the usual case: small arrays or lists of one length, of machine numbers."""
    arrays: list[Array] = []
    for column in columns.values():
        if isinstance(column, (list, tuple)) and len(column) <= CHUNK:
            column = packed(column)
        if type(column) is not np.ndarray or column.ndim != 1 or column.dtype not in MACHINE_TYPES:
            return None
        arrays.append(column)
        if not len(arrays[0]) == len(column) <= CHUNK:
            return None
    return arrays


def side_by_side(columns: Mapping[str, object]) -> dict[str, Any]:
    """The columns made flat, after what can be checked without reading them."""
    sources = {name: flat(name, column) for name, column in columns.items()}
    _require_one_length({name: len(source) for name, source in sources.items() if hasattr(source, "__len__")})
    _require_one_index(columns)
    return sources


def chunk_at(sources: Mapping[str, Any], start: int) -> Chunk:
    """The chunk from a position, which for an iterator must be the next."""
    columns, lengths = {}, {}
    for name, source in sources.items():
        if not hasattr(source, "__len__"):
            source = list(islice(source, CHUNK))
        elif len(source) > CHUNK or start:
            source = source[start : start + CHUNK]
        columns[name], lengths[name] = numbers_in(name, source, start), start + len(source)
    _require_one_length(lengths)
    return Chunk(start, len(source), columns)


def chunks(sources: Mapping[str, Any]) -> Iterator[Chunk]:
    """Read the columns of `side_by_side`, once. Empty columns give one empty chunk."""
    for start in count(0, CHUNK):
        chunk = chunk_at(sources, start)
        if chunk.size or not start:
            yield chunk
        if chunk.size < CHUNK:
            return


def _require_one_length(lengths: dict[str, int]) -> None:
    if len(set(lengths.values())) > 1:
        short, long = min(lengths, key=lengths.__getitem__), max(lengths, key=lengths.__getitem__)
        raise LengthMismatch(
            f"{short} has {lengths[short]} values, so {long}[{lengths[short]}] has no partner; "
            "give the columns one length, with None for each gap"
        )


def _require_one_index(columns: Mapping[str, Any]) -> None:
    indexes = [(name, c.index) for name, c in columns.items() if hasattr(c, "iloc") and library_of(c)]
    for name, index in indexes[1:]:
        first_name, first = indexes[0]
        if not index.equals(first):
            raise IndexMismatch(
                f"the indexes of {first_name} and {name} differ at position {_parting(first, index)}; "
                f"pair by label with {first_name}.align({name}), or by position with .to_numpy()"
            )


def _parting(a: Any, b: Any) -> int:
    """Where two unequal indexes first differ, by bisection: `equals` knows how to compare their gaps."""
    same, different = 0, len(a)
    while different - same > 1:
        middle = (same + different) // 2
        same, different = (middle, different) if a[:middle].equals(b[:middle]) else (same, middle)
    return same


def require_policy(missing: Missing) -> None:
    """Refuse a misspelt option before reading anything."""
    if missing not in ("fail", "drop"):
        raise ValueError(f"missing is {missing!r}; write missing='fail' or missing='drop'")


def gaps_in(chunk: Chunk, missing: Missing) -> Mask | None:
    """The rows to leave out, if any. Raises for the first fault in the first column that has one."""
    masks = [numbers.masked for numbers in chunk.columns.values() if numbers.masked is not None]
    gaps = masked = np.logical_or.reduce(masks) if masks else None
    for name, numbers in chunk.columns.items():
        if _all_usable(name, numbers):
            continue
        values = numbers.values
        absent = values != values if numbers.nulls is None else (values != values) | numbers.nulls
        infinite = (values == inf) | (values == -inf)
        faults = infinite | (_too_light(name, numbers) & ~absent)
        if missing == "fail":
            faults |= absent if masked is None else absent & ~masked
        if faults.any():
            first = int(faults.argmax())
            raise _fault(name, chunk.start + first, infinite[first], absent[first])
        gaps = absent if gaps is None else gaps | absent
    return gaps if gaps is not None and gaps.any() else None


def _all_usable(name: str, numbers: Numbers) -> bool:
    # Objects that include an infinity come with nulls, so only floats need the scan.
    finite = numbers.values.dtype.kind != "f" or np.isfinite(numbers.values).all()
    return numbers.nulls is None and bool(finite) and not _too_light(name, numbers).any()


def _too_light(name: str, numbers: Numbers) -> Mask | np.bool_:
    """A fit's `weights` may be 0, but not a new reading's `weight`."""
    if name == "weight":
        return numbers.values <= 0 if numbers.masked is None else (numbers.values <= 0) & ~numbers.masked
    return numbers.values < 0 if name == "weights" else np.False_


def _fault(name: str, position: int, infinite: bool, absent: bool) -> LsqError:
    where = f"{name}[{position}]"
    if infinite:
        return NotFinite(f"{where} is infinite; remove that row, or make the value NaN to mark it missing")
    if absent:
        return MissingValue(f"{where} is missing; fill it in, or pass missing='drop' to skip such rows")
    if name == "weight":
        return BadWeight(f"{where} is not positive; give the new reading's 1 / variance")
    return BadWeight(f"{where} is negative; give 1 / variance, or 0 to leave the point out")


def complete_rows(chunk: Chunk, missing: Missing) -> list[Array]:
    """A chunk's finite values, without the rows that are masked, dropped or of zero weight."""
    gaps = gaps_in(chunk, missing)
    if "weights" in chunk.columns and (unweighed := chunk.columns["weights"].values == 0).any():
        gaps = unweighed if gaps is None else gaps | unweighed
    return chunk.without(gaps)
