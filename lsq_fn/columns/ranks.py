"""A column of keys of any kind, as integers that sort as the keys do."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import UTC, tzinfo
from itertools import count, islice
from operator import lt
from typing import Any, NamedTuple

import numpy as np

from lsq_fn.columns.column import entries, flat, spread_out
from lsq_fn.columns.frames import library_of, text_codes, zone_of
from lsq_fn.columns.keys import comparable
from lsq_fn.columns.numbers import MACHINE_TYPES, Numbers, packed
from lsq_fn.errors import BadKey
from lsq_fn.exact import Array, Mask, is_masked, is_missing


class Ranks(NamedTuple):
    """A number for each row; and for an array of such numbers, an array whose items are their keys."""

    numbers: Numbers
    keys_of: Callable[[Array], Array]


def ranks_in(column: Any) -> Ranks:
    """Read a flat column of keys."""
    if coded := text_codes(column):
        return Ranks(Numbers(coded[0], _if_any(coded[0] < 0)), coded[1].take)
    if library_of(column) == "pandas" and column.dtype.kind == "O":  # categories, periods or intervals
        if hasattr(column, "categories"):
            return _through(column.codes, ranks_in(flat("keys", column.categories)))
        codes, distinct = column.factorize()
        return _through(codes, _of_items(list(distinct)))
    if isinstance(column, (list, tuple)):
        return _of_items(column)
    values, gaps = entries("keys", column)
    if values.dtype in MACHINE_TYPES or values.dtype.kind in "Mm":
        ranks = _of_array(values, zone_of(column))
    else:
        ranks = _of_items(values.tolist())
    if gaps is None:
        return ranks
    numbers, nulls, _ = ranks.numbers
    nulls = gaps if nulls is None else spread_out(nulls, gaps, True)
    masked = gaps if isinstance(column, np.ma.MaskedArray) else None
    return Ranks(Numbers(spread_out(numbers, gaps, 0), nulls, masked), ranks.keys_of)


def _through(codes: Array, distinct: Ranks) -> Ranks:
    """The ranks of rows, from their codes and the ranks of what those stand for."""
    numbers, nulls, masked = distinct.numbers

    def of_rows(table: Array | None, for_null: bool) -> Any:
        return None if table is None else np.append(table, np.full(1, for_null, table.dtype)).take(codes)

    if nulls is None and codes.min(initial=0) < 0:
        nulls = np.zeros(len(numbers), bool)
    return Ranks(
        Numbers(of_rows(numbers, False), of_rows(nulls, True), of_rows(masked, False)), distinct.keys_of
    )


def _of_array(values: Array, zone: tzinfo | None) -> Ranks:
    kind = values.dtype
    if kind.kind in "Mm":
        ticks = Numbers(values.astype(np.int64), _if_any(np.isnat(values)))
        return Ranks(ticks, lambda ranks: _times(ranks.astype(kind), zone))
    if kind.kind != "f":
        return Ranks(Numbers(values), lambda ranks: ranks.astype(kind))
    nulls = values != values
    distinct, ranks = np.unique(np.where(nulls, 0, values), return_inverse=True)
    return Ranks(Numbers(ranks, _if_any(nulls)), distinct.take)


def _if_any(mask: Mask) -> Mask | None:
    return mask if mask.any() else None


def _times(times: Array, zone: tzinfo | None) -> Array:
    """An array whose items are standard dates, datetimes or timedeltas, if those hold the times exactly."""
    unit, _ = np.datetime_data(times.dtype)
    coarse = times.astype(f"{times.dtype.kind}8[us]") if unit in ("ns", "ps", "fs", "as") else times
    if len(times) and (
        (coarse != times).any() or int in (type(coarse.min().item()), type(coarse.max().item()))
    ):
        return np.fromiter(times, object)
    if zone is None:
        return coarse
    return np.fromiter((time.replace(tzinfo=UTC).astimezone(zone) for time in coarse.tolist()), object)


def _of_items(items: Any) -> Ranks:
    numeric = len(items) and type(items[0]) in (int, float) and len(set(map(type, items))) == 1
    if numeric and (array := packed(items)) is not None:
        return _of_array(array, None)
    try:
        codes, distinct = _coded(items)
        if set(map(type, distinct)) <= {str}:
            return _through(codes, _sorted(distinct, distinct))
        if not any(map(_has_zone, distinct)):
            return _through(codes, _of_objects(distinct))
    except TypeError:  # NumPy's masked constant has no hash
        pass
    return _of_objects(items)


def _coded(items: Iterable[Any]) -> tuple[Array, list[Any]]:
    """The distinct items, and where in them each item is."""
    places: dict[Any, int] = defaultdict(count().__next__)
    return np.fromiter(map(places.__getitem__, items), np.int64), list(places)


def _of_objects(items: Any) -> Ranks:
    """The slow way, which any keys can take."""
    nulls = np.array([any(map(is_missing, _parts(item))) for item in items], bool)
    masked = np.array([any(map(is_masked, _parts(item))) for item in items], bool)
    present = [item for item, null in zip(items, nulls.tolist(), strict=True) if not null]
    try:
        codes, forms = _coded(map(comparable, present))
    except TypeError as error:
        raise BadKey(
            f"keys cannot be hashed ({error}); give numbers, text, dates or tuples of them"
        ) from None
    keys = [_plain_key(present[first]) for first in np.unique(codes, return_index=True)[1].tolist()]
    ranks = _through(codes, _sorted(forms, keys))
    return Ranks(
        Numbers(spread_out(ranks.numbers.values, nulls, 0), _if_any(nulls), _if_any(masked)), ranks.keys_of
    )


def _sorted(forms: list[Any], keys: list[Any]) -> Ranks:
    """The ranks of distinct keys, from forms of them that compare rightly."""
    try:
        order = sorted(range(len(forms)), key=forms.__getitem__)
        ascending = list(map(forms.__getitem__, order))
        if not all(map(lt, ascending, islice(ascending, 1, None))):  # as with sets
            raise TypeError("of some two, neither is less")
    except (TypeError, ArithmeticError) as error:
        raise BadKey(f"keys cannot be sorted ({error}); make them all of one kind, such as text") from None
    ranks = np.empty(len(order), np.int64)
    ranks[order] = np.arange(len(order))
    return Ranks(Numbers(ranks), np.fromiter(map(keys.__getitem__, order), object).take)


def _parts(key: Any) -> list[Any]:
    return [part for item in key for part in _parts(item)] if isinstance(key, tuple) else [key]


def _has_zone(key: Any) -> bool:
    return any(getattr(part, "tzinfo", None) for part in _parts(key))


def _plain_key(key: Any) -> Any:
    if type(key) is tuple:
        return tuple(map(_plain_key, key))
    if isinstance(key, (np.datetime64, np.timedelta64)):
        return _times(np.array([key]), None).item()
    return key.item() if isinstance(key, np.generic) else key
