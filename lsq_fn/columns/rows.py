"""The one road for columns: side by side, a chunk of rows at a time, checked."""

from collections.abc import Iterator, Mapping
from itertools import count, islice
from math import inf, isfinite
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from lsq_fn.columns.column import BARE, flat
from lsq_fn.columns.foreign import computed
from lsq_fn.columns.labels import require_same_labels
from lsq_fn.columns.numbers import MACHINE_TYPES, Numbers, numbers_in
from lsq_fn.errors import BadWeight, LengthMismatch, MissingValue, NotFinite
from lsq_fn.exact import Array, Mask

Missing: TypeAlias = Literal["fail", "drop"]
Chunk: TypeAlias = dict[str, Numbers]

CHUNK = 2**17  # rows at a time, so that memory does not grow with the data
MAX_DOT = 10_000  # a dot product is the quickest scan for NaN, until BLAS starts threads for it


class Rows(NamedTuple):
    """The same rows of each column, from position `start`. Outside the gaps, every value is finite."""

    start: int
    columns: list[Array]
    skipped: Mask | None

    def complete(self) -> list[Array]:
        """Each column without the gaps."""
        return self.columns if self.skipped is None else [column[~self.skipped] for column in self.columns]

    def weighed(self) -> "Rows":
        """With the last column checked as a fit's weights, where 0 makes a gap."""
        weights = self.columns[-1]
        if (light := weights <= 0).any():
            if (negative := weights < 0).any():
                where = f"weights[{self.start + int(negative.argmax())}]"
                raise BadWeight(f"{where} is negative; give 1 / variance, or 0 to leave the point out")
            return self._replace(skipped=light if self.skipped is None else self.skipped | light)
        return self


def checked_rows(columns: Mapping[str, object], missing: Missing) -> Iterator[Rows]:
    """Read named columns once. Empty ones give one empty chunk."""
    require_policy(missing)
    return (checked(chunk, start, missing) for start, chunk in chunks(side_by_side(columns)))


def ready(*columns: Any) -> list[Array] | None:
    """The columns, if they are already one chunk of clean arrays: a short cut for small fits."""
    for column in columns:
        bare = type(column) is np.ndarray and column.ndim == 1 and column.dtype in MACHINE_TYPES
        if not (bare and len(column) == len(columns[0]) <= CHUNK and _all_finite(column)):
            return None
    return list(columns)


def require_policy(missing: Missing) -> None:
    """Refuse a misspelt option before reading anything."""
    if missing not in ("fail", "drop"):
        raise ValueError(f"missing is {missing!r}; write missing='fail' or missing='drop'")


def side_by_side(columns: Mapping[str, object]) -> dict[str, Any]:
    """The columns made flat, after what can be checked without reading them."""
    sources, lengths, labelled = {}, {}, {}
    for name, column in columns.items():
        if type(column) not in BARE:
            labelled[name] = column = computed(name, column)
        sources[name] = source = flat(name, column)
        if hasattr(source, "__len__"):
            lengths[name] = len(source)
    _require_one_length(lengths)
    if labelled:
        require_same_labels(labelled)
    return sources


def held_whole(columns: Mapping[str, object]) -> dict[str, Any]:
    """Like `side_by_side`, with the iterators read into lists: in step, since one may be endless."""
    sources = side_by_side(columns)
    lists: dict[str, list[object]] = {name: [] for name, s in sources.items() if not hasattr(s, "__len__")}
    for stop in count(CHUNK, CHUNK) if lists else ():
        for name, items in lists.items():
            items += islice(sources[name], CHUNK)
        _require_one_length({name: min(len(source), stop) for name, source in (sources | lists).items()})
        if len(items) < stop:
            break
    return sources | lists


def chunks(sources: Mapping[str, Any]) -> Iterator[tuple[int, Chunk]]:
    """Each chunk of the columns of `side_by_side`, with its position."""
    for start in count(0, CHUNK):
        size, chunk = chunk_at(sources, start)
        if size or not start:
            yield start, chunk
        if size < CHUNK:
            return


def chunk_at(sources: Mapping[str, Any], start: int) -> tuple[int, Chunk]:
    """The size of the chunk from a position, which for an iterator must be the next; and that chunk."""
    chunk, lengths = {}, {}
    for name, source in sources.items():
        if not hasattr(source, "__len__"):
            source = list(islice(source, CHUNK))
        elif start or len(source) > CHUNK:
            source = source[start : start + CHUNK]
        chunk[name], lengths[name] = numbers_in(name, source, start), start + len(source)
    _require_one_length(lengths)
    return len(source), chunk


def checked(chunk: Chunk, start: int, missing: Missing) -> Rows:
    """A chunk with its gaps marked. Raises for the first fault in the first column that has one."""
    columns, suspects, masked = [], [], None
    for name, (values, nulls, mask) in chunk.items():
        columns.append(values)
        if mask is not None:
            masked = mask if masked is None else masked | mask
        if nulls is not None or not _all_finite(values):
            suspects.append((name, values, nulls))
    gaps = masked
    for name, values, nulls in suspects:
        absent = values != values if nulls is None else (values != values) | nulls
        faults = infinite = (values == inf) | (values == -inf)
        if missing == "fail":
            faults = infinite | (absent if masked is None else absent & ~masked)
        if faults.any():
            where = f"{name}[{start + (first := int(faults.argmax()))}]"
            if infinite[first]:
                raise NotFinite(
                    f"{where} is infinite; remove that row, or make the value NaN to mark it missing"
                )
            raise MissingValue(f"{where} is missing; fill it in, or pass missing='drop' to skip such rows")
        gaps = absent if gaps is None else gaps | absent
    return Rows(start, columns, gaps if gaps is not None and gaps.any() else None)


def _all_finite(values: Array) -> bool:
    """Only floats need the scan: objects that include an infinity come with nulls."""
    if values.dtype.kind != "f" or (len(values) <= MAX_DOT and isfinite(np.vdot(values, values))):
        return True
    return bool(np.isfinite(values).all())


def _require_one_length(lengths: dict[str, int]) -> None:
    if len(set(lengths.values())) > 1:
        short, long = min(lengths, key=lengths.__getitem__), max(lengths, key=lengths.__getitem__)
        raise LengthMismatch(
            f"{short} has length {lengths[short]}, so {long}[{lengths[short]}] has no partner; "
            "give the columns one length, with None for each gap"
        )
