"""Columns of keys of any kind, as integers that sort as the keys do."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import tzinfo
from functools import reduce
from itertools import compress, count, pairwise, starmap
from operator import lt
from typing import Any, NamedTuple

import numpy as np

from lsq_fn.columns.arranging.hashing import encode_text
from lsq_fn.columns.arranging.key_forms import (
    Comparable,
    comparable,
    comparing_any_numbers,
    has_zone,
    parts_of,
)
from lsq_fn.columns.arranging.sorting import inverse_of, sort_rows
from lsq_fn.columns.arranging.time_keys import (
    require_fixed_length,
    require_whole_microseconds_of_day,
    time_keys,
)
from lsq_fn.columns.reading import (
    MACHINE_TYPES,
    NumericColumn,
    as_machine_numbers,
    computed_if_lazy,
    either,
    flat_column,
    frame_columns,
    index_levels,
    library_of,
    none_if_empty,
    rank_text,
    split_nulls,
    spread_out,
    struct_fields,
    zone_of,
)
from lsq_fn.errors import BadKey, NotNumeric
from lsq_fn.exact import Array, Mask, is_masked, is_missing

_MIN_HASHED = 1000  # for fewer rows of text, it is faster to make a Python string of each


class Ranks(NamedTuple):
    """An integer for each row, its *rank*. Ranks compare as the keys do, but need not be consecutive.

    Wherever a key is missing or masked, `column.nulls` marks it, and its rank means nothing.
    """

    column: NumericColumn
    keys_of: Callable[[Array], Array]  # from some ranks to an array whose `item`s are their keys

    def keys_at(self, rows: Array) -> Array:
        """An array whose `item`s are the keys of some rows."""
        return self.keys_of(self.column.values.take(rows))


def key_columns(name: str, keys: object) -> list[object]:
    """The columns that make up the keys: several for a data frame or a MultiIndex, and otherwise one."""
    keys = computed_if_lazy(name, keys)
    return frame_columns(keys) or index_levels(keys) or [keys]


def rank_keys(name: str, *columns: object) -> Ranks:
    """Rank one column of keys, or the tuples that several columns make."""
    ranks = [_rank_column(name, flat_column(name, column)) for column in columns]
    return ranks[0] if len(ranks) == 1 else _rank_tuples(ranks)


def _rank_column(name: str, column: Any) -> Ranks:
    """A flat column, by the fastest way that its type allows."""
    if isinstance(column, (list, tuple)):
        return _rank_items(name, column)
    if fields := struct_fields(column):
        return rank_keys(name, *fields)
    if text := rank_text(column):
        return Ranks(NumericColumn(text.ranks, none_if_empty(text.ranks < 0)), text.distinct.take)
    if library_of(column) == "pandas" and hasattr(column, "categories"):
        return _rank_codes(column.codes, rank_keys(name, column.categories))
    # pandas may find the repeats only of its own kinds of value. Among any objects it would go by Python's
    # equality, which merges the two passes through the hour that clocks repeat.
    if library_of(column) == "pandas" and column.dtype.name.startswith(("period", "interval")):
        codes, distinct = column.factorize()
        return _rank_codes(codes, _rank_items(name, list(distinct)))

    require_whole_microseconds_of_day(name, column)
    values, nulls = split_nulls(name, column)
    if values.dtype.kind in "Mm":
        ranks = _rank_times(name, values, zone_of(column))
    elif values.dtype in MACHINE_TYPES:
        ranks = _rank_numbers(values)
    elif values.dtype.kind == "U" and len(values) >= _MIN_HASHED:
        codes, texts = encode_text(values)
        ranks = _rank_codes(codes, _rank_items(name, texts.tolist()))
    else:
        ranks = _rank_items(name, values.tolist())
    return _with_nulls(ranks, nulls, masked=nulls if isinstance(column, np.ma.MaskedArray) else None)


def _with_nulls(present: Ranks, nulls: Mask | None, masked: Mask | None) -> Ranks:
    """From the ranks of the rows that are not null to those of all the rows."""
    if nulls is None or not nulls.any():
        return present
    values, inner_nulls, _ = present.column
    all_nulls = nulls if inner_nulls is None else spread_out(inner_nulls, nulls, True)
    return Ranks(NumericColumn(spread_out(values, nulls, 0), all_nulls, masked), present.keys_of)


def _rank_codes(codes: Array, distinct: Ranks) -> Ranks:
    """From the ranks of some distinct keys, and each row's position among those: -1 for a null."""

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


def _rank_numbers(values: Array) -> Ranks:
    if values.dtype.kind != "f":
        return Ranks(NumericColumn(values), np.asarray)  # an integer is its own rank
    nulls = np.isnan(values)
    distinct, ranks = np.unique(np.where(nulls, 0, values), return_inverse=True)
    return Ranks(NumericColumn(ranks, none_if_empty(nulls)), distinct.take)


def _rank_times(name: str, times: Array, zone: tzinfo | None) -> Ranks:
    nulls = np.isnat(times)
    if not nulls.all():
        require_fixed_length(name, times)
    column = NumericColumn(times.astype(np.int64), none_if_empty(nulls))
    return Ranks(column, lambda ranks: time_keys(ranks.astype(times.dtype), zone))


def _rank_items(name: str, items: Sequence[object]) -> Ranks:
    """Python objects. Where their own equality can be trusted, only the distinct ones are looked at."""
    all_int_or_all_float = (
        len(items) > 0 and type(items[0]) in (int, float) and len(set(map(type, items))) == 1
    )
    numbers = as_machine_numbers(items) if all_int_or_all_float else None
    if numbers is not None:
        return _rank_numbers(numbers)
    try:
        codes, distinct = _encode(items)
    except TypeError:  # NumPy's masked constant has no hash
        return _rank_objects(name, items)
    if set(map(type, distinct)) <= {str}:
        return _rank_codes(codes, _rank_distinct(name, distinct, distinct))
    if any(has_zone(part) for key in distinct for part in parts_of(key)):
        return _rank_objects(name, items)  # `_encode` has merged the two passes through a repeated hour
    return _rank_codes(codes, _rank_objects(name, distinct))


def _encode(items: Iterable[object]) -> tuple[Array, list[object]]:
    """Each item's position among the distinct items; and those, in the order of first appearance."""
    code_of: dict[object, int] = defaultdict(count().__next__)  # a new item gets the next code
    codes = np.fromiter(map(code_of.__getitem__, items), np.intp)
    return codes, list(code_of)


def _rank_objects(name: str, items: Sequence[object]) -> Ranks:
    """The slow way, which any keys can take. A tuple is missing if one of its parts is."""
    nulls = np.array([any(map(is_missing, parts_of(item))) for item in items], bool)
    masked = np.array([any(map(is_masked, parts_of(item))) for item in items], bool)
    present = list(compress(items, (~nulls).tolist()))
    try:
        codes, forms = _encode(map(comparable, present))
    except TypeError as error:
        raise BadKey(
            f"{name} cannot be hashed ({error}); give numbers, text, dates or tuples of them"
        ) from None
    except NotNumeric as error:
        raise BadKey(*error.args) from None
    _, first_rows = np.unique(codes, return_index=True)
    keys = [_standard_key(present[row]) for row in first_rows.tolist()]
    return _with_nulls(_rank_codes(codes, _rank_distinct(name, forms, keys)), nulls, none_if_empty(masked))


def _standard_key(key: object) -> object:
    """A key with Python's own values in place of NumPy's, where they are the same."""
    if type(key) is tuple:
        return tuple(map(_standard_key, key))
    if isinstance(key, (np.datetime64, np.timedelta64)):
        return time_keys(np.array([key]), None).item()
    return key.item() if isinstance(key, np.generic) else key


def _rank_distinct(name: str, forms: list[Comparable], keys: list[object]) -> Ranks:
    """The ranks of distinct keys, from their comparable forms."""
    try:
        with comparing_any_numbers():
            order = sorted(range(len(forms)), key=forms.__getitem__)
            if not all(starmap(lt, pairwise(map(forms.__getitem__, order)))):  # as with sets
                raise TypeError("of some two, neither is less")
    except (TypeError, ArithmeticError) as error:
        raise BadKey(f"{name} cannot be sorted ({error}); make them all of one kind, such as text") from None
    sorted_keys = np.fromiter(map(keys.__getitem__, order), object)
    return Ranks(NumericColumn(inverse_of(np.array(order, np.intp))), sorted_keys.take)


def _rank_tuples(fields: list[Ranks]) -> Ranks:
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
