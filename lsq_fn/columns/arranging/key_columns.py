"""Ranking a column of keys from any library, in the fastest way that its type allows."""

from datetime import tzinfo
from typing import Any

import numpy as np

from lsq_fn.columns.arranging.hashing import encode_text
from lsq_fn.columns.arranging.object_ranks import rank_items
from lsq_fn.columns.arranging.ranks import Ranks, rank_codes, rank_numbers, rank_tuples, with_nulls
from lsq_fn.columns.arranging.time_keys import (
    require_fixed_length,
    require_whole_microseconds_of_day,
    time_keys,
)
from lsq_fn.columns.reading import (
    MACHINE_TYPES,
    NumericColumn,
    computed_if_lazy,
    flat_column,
    frame_columns,
    index_levels,
    library_of,
    none_if_empty,
    rank_text,
    split_nulls,
    struct_fields,
    zone_of,
)
from lsq_fn.exact import Array

_MIN_HASHED = 1000  # for fewer rows of text, it is faster to make a Python string of each


def key_columns(name: str, keys: object) -> list[object]:
    """The columns that make up the keys: several for a data frame or a MultiIndex, and otherwise one.

    They share their length and labels, so a caller need pair only the first with x and y.
    """
    keys = computed_if_lazy(name, keys)
    return frame_columns(keys) or index_levels(keys) or [keys]


def rank_keys(name: str, *columns: object) -> Ranks:
    """Rank one column of keys, or the tuples that several columns make."""
    ranks = [_rank_column(name, flat_column(name, column)) for column in columns]
    return ranks[0] if len(ranks) == 1 else rank_tuples(ranks)


def _rank_column(name: str, column: Any) -> Ranks:
    """A flat column, with its own library's help where that is faster."""
    if isinstance(column, (list, tuple)):
        return rank_items(name, column)
    fields = struct_fields(column)
    if fields:
        return rank_keys(name, *fields)
    text = rank_text(column)
    if text is not None:
        return Ranks(NumericColumn(text.ranks, none_if_empty(text.ranks < 0)), text.distinct.take)
    if library_of(column) == "pandas" and hasattr(column, "categories"):
        return rank_codes(column.codes, rank_keys(name, column.categories))
    # `factorize` is trusted only with pandas' own kinds of value. For other objects it goes by Python's
    # equality, which merges the two passes through the hour that clocks repeat.
    if library_of(column) == "pandas" and column.dtype.name.startswith(("period", "interval")):
        codes, distinct = column.factorize()
        return rank_codes(codes, rank_items(name, list(distinct)))
    return _rank_through_numpy(name, column)


def _rank_through_numpy(name: str, column: Any) -> Ranks:
    """For a column whose own library offers no short cut."""
    require_whole_microseconds_of_day(name, column)
    values, nulls = split_nulls(name, column)
    if values.dtype.kind in "Mm":
        ranks = _rank_times(name, values, zone_of(column))
    elif values.dtype in MACHINE_TYPES:
        ranks = rank_numbers(values)
    elif values.dtype.kind == "U" and len(values) >= _MIN_HASHED:
        codes, texts = encode_text(values)
        ranks = rank_codes(codes, rank_items(name, texts.tolist()))
    else:
        ranks = rank_items(name, values.tolist())
    return with_nulls(ranks, nulls, masked=nulls if isinstance(column, np.ma.MaskedArray) else None)


def _rank_times(name: str, times: Array, zone: tzinfo | None) -> Ranks:
    nulls = np.isnat(times)
    if not nulls.all():
        require_fixed_length(name, times)
    column = NumericColumn(times.astype(np.int64), none_if_empty(nulls))
    return Ranks(column, lambda ranks: time_keys(ranks.astype(times.dtype), zone))
