"""`Ranks`: keys as integers that sort as the keys do, and how to build some ranks from others.

Rows are grouped by sorting, which is fast only for integers. So the keys ["b", "a", "b"] become ranks such
as [1, 0, 1], and only one rank of each group is ever turned back into a key.
"""

from collections.abc import Callable
from functools import reduce
from typing import NamedTuple

import numpy as np

from lsq_fn.columns.arranging.sorting import sort_rows
from lsq_fn.columns.reading import NumericColumn, either, none_if_empty, spread_out
from lsq_fn.exact import Array, Mask


class Ranks(NamedTuple):
    """An integer for each row, its *rank*. Ranks compare as the keys do, but need not be consecutive.

    Wherever a key is missing or masked, `column.nulls` marks it, and its rank means nothing.
    """

    column: NumericColumn
    keys_of: Callable[[Array], Array]  # from some ranks to an array whose `item`s are their keys

    def keys_at(self, rows: Array) -> Array:
        """An array whose `item`s are the keys of some rows."""
        return self.keys_of(self.column.values.take(rows))


def with_nulls(present: Ranks, nulls: Mask | None, masked: Mask | None) -> Ranks:
    """From the ranks of the rows that are not null to those of all the rows."""
    if nulls is None or not nulls.any():
        return present
    values, inner_nulls, _ = present.column
    all_nulls = nulls if inner_nulls is None else spread_out(inner_nulls, nulls, True)
    return Ranks(NumericColumn(spread_out(values, nulls, 0), all_nulls, masked), present.keys_of)


def rank_codes(codes: Array, distinct: Ranks) -> Ranks:
    """From the ranks of some distinct keys, and each row's position among those: -1 for a null.

    >>> rank_codes(np.array([1, -1, 0]), rank_numbers(np.array([2.5, 0.5]))).column
    NumericColumn(values=array([0, 0, 1]), nulls=array([False,  True, False]), masked=None)
    """

    def for_each_row(table: Array, for_null: int) -> Array:
        return np.append(table, np.full(1, for_null, table.dtype)).take(codes)  # -1 picks the last entry

    values, nulls, masked = distinct.column
    if nulls is None and codes.min(initial=0) < 0:
        nulls = np.zeros(len(values), bool)
    column = NumericColumn(
        values=for_each_row(values, 0),
        nulls=None if nulls is None else for_each_row(nulls, True),
        masked=None if masked is None else for_each_row(masked, False),
    )
    return Ranks(column, distinct.keys_of)


def rank_numbers(values: Array) -> Ranks:
    """The ranks of machine numbers. A NaN is a missing key."""
    if values.dtype.kind != "f":
        return Ranks(NumericColumn(values), np.asarray)  # an integer is its own rank
    nulls = np.isnan(values)
    distinct, ranks = np.unique(np.where(nulls, 0, values), return_inverse=True)
    return Ranks(NumericColumn(ranks, none_if_empty(nulls)), distinct.take)


def rank_tuples(fields: list[Ranks]) -> Ranks:
    """The tuples that several columns make, row by row.

    If the ranks b are below k, then a * k + b orders the pairs (a, b) as tuples are ordered. Making the
    ranks consecutive after each field keeps them below the number of rows n, and a * k + b below n².
    """
    ranks, row_of_rank = _consecutive(fields[0].column.values)
    for field in fields[1:]:
        field_ranks, row_of_field_rank = _consecutive(field.column.values)
        ranks, row_of_rank = _consecutive(ranks.astype(np.int64) * len(row_of_field_rank) + field_ranks)

    def keys_of(chosen: Array) -> Array:
        rows = row_of_rank.take(chosen)
        return np.rec.fromarrays([field.keys_at(rows) for field in fields])

    nulls = reduce(either, (field.column.nulls for field in fields))
    masked = reduce(either, (field.column.masked for field in fields))
    return Ranks(NumericColumn(ranks, nulls, masked), keys_of)


def _consecutive(ranks: Array) -> tuple[Array, Array]:
    """Ranks in the same order that count up from 0, and for each of those a row that has it."""
    groups = sort_rows(ranks)
    consecutive = np.empty(len(ranks), np.intp)
    consecutive[groups.order] = groups.group_of_each()
    return consecutive, groups.one_row_of_each()
