"""Reading several columns in step, one chunk of rows at a time."""

from collections.abc import Iterator, Mapping
from itertools import count, islice
from typing import TypeAlias

import numpy as np

from lsq_fn.columns.reading.arrays import computed_if_lazy
from lsq_fn.columns.reading.column import FlatColumn, flat_column
from lsq_fn.columns.reading.labels import require_same_labels
from lsq_fn.columns.reading.numeric import read_numbers
from lsq_fn.columns.reading.rows import Chunk, Missing, Rows, check_rows, require_policy
from lsq_fn.errors import LengthMismatch

CHUNK = 2**18  # rows at a time, so that memory does not grow with the data

Paired: TypeAlias = Mapping[str, FlatColumn | Iterator[object]]

_NEVER_LABELLED = (list, tuple, np.ndarray)


def checked_rows(columns: Mapping[str, object], missing: Missing) -> Iterator[Rows]:
    """Read named columns once, and check them. Empty columns give one empty chunk.

    >>> (rows,) = checked_rows({"x": [1, 2, 3], "y": [5.0, None, 7.0]}, "drop")
    >>> rows.skipped, rows.without_skipped().by_name["x"]
    (array([False,  True, False]), array([1, 3]))
    """
    require_policy(missing)
    return (check_rows(chunk, missing, start) for start, chunk in read_chunks(pair_columns(columns)))


def pair_columns(columns: Mapping[str, object]) -> Paired:
    """Make the columns flat, and check their lengths and labels as far as that needs no reading."""
    paired = {}
    lengths = {}
    perhaps_labelled = {}
    for name, column in columns.items():
        if type(column) not in _NEVER_LABELLED:
            column = computed_if_lazy(name, column)
            perhaps_labelled[name] = column
        paired[name] = flat = flat_column(name, column)
        if not hasattr(flat, "__next__"):  # faster than asking whether it is an Iterator
            lengths[name] = len(flat)
    _require_one_length(lengths)
    if perhaps_labelled:
        require_same_labels(perhaps_labelled)
    return paired


def pair_in_memory(columns: Mapping[str, object]) -> dict[str, FlatColumn]:
    """Like `pair_columns`, with the iterators read into lists: in step, since one of them may be endless."""
    paired = pair_columns(columns)
    in_memory: dict[str, FlatColumn] = {}
    unfinished: list[tuple[Iterator[object], list[object]]] = []
    for name, column in paired.items():
        if isinstance(column, Iterator):
            items: list[object] = []
            unfinished.append((column, items))
            in_memory[name] = items
        else:
            in_memory[name] = column

    stop = 0
    while unfinished:
        stop += CHUNK
        for iterator, items in unfinished:
            items.extend(islice(iterator, CHUNK))
        _require_one_length({name: min(len(column), stop) for name, column in in_memory.items()})
        unfinished = [(iterator, items) for iterator, items in unfinished if len(items) == stop]
    return in_memory


def read_chunks(columns: Paired) -> Iterator[tuple[int, Chunk]]:
    """Each chunk with the position of its first row. There is at least one."""
    for start in count(0, CHUNK):
        chunk = read_chunk(columns, start)
        any_column = next(iter(chunk.values()))
        length = len(any_column.values)
        if length > 0 or start == 0:
            yield start, chunk
        if length < CHUNK:
            return


def read_chunk(columns: Paired, start: int) -> Chunk:
    """The chunk that begins at a position. If a column is an iterator, it must have reached that position."""
    chunk = {}
    stops = {}
    for name, column in columns.items():
        if hasattr(column, "__next__"):
            column = list(islice(column, CHUNK))
        elif start > 0 or len(column) > CHUNK:
            column = column[start : start + CHUNK]
        chunk[name] = read_numbers(name, column, start)
        stops[name] = start + len(column)
    _require_one_length(stops)
    return chunk


def _require_one_length(lengths: dict[str, int]) -> None:
    if len(set(lengths.values())) <= 1:
        return
    shortest = min(lengths, key=lengths.__getitem__)
    longest = max(lengths, key=lengths.__getitem__)
    raise LengthMismatch(
        f"{shortest} has length {lengths[shortest]}, so {longest}[{lengths[shortest]}] has no partner; "
        "give the columns one length, with None for each missing value"
    )
