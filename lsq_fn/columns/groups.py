"""Rows sorted by their keys, so that each group is a range."""

from functools import reduce
from typing import Any

import numpy as np

from lsq_fn.columns.arranged import Arranged, counted, named, numbers_of
from lsq_fn.columns.column import Column, flat
from lsq_fn.columns.foreign import computed
from lsq_fn.columns.frames import columns_of, fields_of
from lsq_fn.columns.keys import Listed
from lsq_fn.columns.numbers import Numbers
from lsq_fn.columns.ranks import Ranks, ranks_in
from lsq_fn.columns.rows import Missing, held_whole
from lsq_fn.exact import Array, Mask, Observations, Ranges


def by_key(keys: object, x: Column, y: Column, weights: Column | None, missing: Missing) -> Arranged[Any]:
    """One entry for each distinct key, in ascending order. The rows that do not count are left out."""
    keys = computed("keys", keys)
    first, *others = columns_of(keys) or fields_of(keys) or [keys]
    sources = held_whole(named(keys=first, x=x, y=y, weights=weights))
    ranks = ranks_in(sources["keys"])
    if others:
        ranks = _of_tuples([ranks, *(ranks_in(flat("keys", field)) for field in others)])
    rows = counted({"keys": ranks.numbers, **numbers_of(sources)}, missing)
    numbers, nulls, _ = ranks.numbers
    order, distinct, borders = _grouped(numbers if nulls is None else numbers[~nulls])
    if nulls is not None:
        order = np.flatnonzero(~nulls)[order]
    if rows.skipped is not None:
        dropped = rows.skipped.take(order)
        order, borders = order[~dropped], borders - np.flatnonzero(dropped).searchsorted(borders)
    columns = [column.take(order) for column in rows.columns[1:]]
    return Arranged(
        Listed(ranks.keys_of(distinct)),
        distinct.shape,
        Ranges(Observations(*columns), None, borders[:-1], borders[1:]),
    )


def _grouped(numbers: Array) -> tuple[Array, Array, Array]:
    """The order that sorts integers; the distinct ones; and where each starts, and the last stops."""
    size = len(numbers)
    least, most = (int(numbers.min()), int(numbers.max())) if size else (0, 0)
    bits = size.bit_length()
    if (width := (most - least).bit_length() + bits) < 64 and most < 2**63:
        # With its row in the low bits, each number needs only `sort`, which is far quicker than `argsort`.
        kind = np.uint32 if width <= 32 else np.int64
        # The cast may wrap round, and the difference then wraps back.
        ascending: Array = np.subtract(numbers, np.int64(least), dtype=kind, casting="unsafe")
        ascending <<= bits
        ascending |= (order := np.arange(size, dtype=kind))
        ascending.sort()
        order = np.bitwise_and(ascending, 2**bits - 1, out=order).astype(np.int64, copy=False)
        ascending >>= bits
    else:
        ascending = numbers.take(order := numbers.argsort())
    is_border = np.ones(size + 1, bool)
    np.not_equal(ascending[1:], ascending[:-1], out=is_border[1:-1])
    borders = np.flatnonzero(is_border)
    return order, numbers.take(order.take(borders[:-1])), borders


def _of_tuples(fields: list[Ranks]) -> Ranks:
    """Ranks for the tuples that the fields make, row by row."""
    ranks, firsts = _dense(fields[0].numbers.values)
    for field in fields[1:]:
        inner, distinct = _dense(field.numbers.values)
        ranks, firsts = _dense(ranks * len(distinct) + inner)

    def keys_of(chosen: Array) -> Array:
        return np.rec.fromarrays([field.keys_of(field.numbers.values[firsts[chosen]]) for field in fields])

    nulls, masked = [f.numbers.nulls for f in fields], [f.numbers.masked for f in fields]
    return Ranks(Numbers(ranks, _either(nulls), _either(masked)), keys_of)


def _dense(numbers: Array) -> tuple[Array, Array]:
    """Ranks from 0 with none left out, and a row that has each."""
    order, distinct, borders = _grouped(numbers)
    ranks = np.empty(len(numbers), np.int64)
    ranks[order] = np.arange(len(distinct)).repeat(np.diff(borders))
    return ranks, order[borders[:-1]]


def _either(masks: list[Mask | None]) -> Mask | None:
    given = [mask for mask in masks if mask is not None]
    return reduce(np.logical_or, given) if given else None
