"""Ranking keys that are Python objects: find the distinct ones by hashing, and sort only those."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import compress, count, pairwise, starmap
from operator import lt

import numpy as np

from lsq_fn.columns.arranging.key_forms import (
    Comparable,
    comparable,
    comparing_any_numbers,
    has_zone,
    parts_of,
)
from lsq_fn.columns.arranging.ranks import Ranks, rank_codes, rank_numbers, with_nulls
from lsq_fn.columns.arranging.sorting import inverse_of
from lsq_fn.columns.arranging.time_keys import time_keys
from lsq_fn.columns.reading import NumericColumn, as_machine_numbers, none_if_empty
from lsq_fn.errors import BadKey, NotNumeric
from lsq_fn.exact import Array, is_masked, is_missing


def rank_items(name: str, items: Sequence[object]) -> Ranks:
    """Python objects. Where their own equality can be trusted, only the distinct ones are looked at."""
    numbers = as_machine_numbers(items) if _all_int_or_all_float(items) else None
    if numbers is not None:
        return rank_numbers(numbers)
    try:
        codes, distinct = _encode(items)
    except TypeError:  # NumPy's masked constant has no hash
        return _rank_objects(name, items)
    if set(map(type, distinct)) <= {str}:  # text is never missing, and is its own comparable form
        return rank_codes(codes, _rank_distinct(name, distinct, distinct))
    if any(has_zone(part) for key in distinct for part in parts_of(key)):
        return _rank_objects(name, items)  # `_encode` has merged the two passes through a repeated hour
    return rank_codes(codes, _rank_objects(name, distinct))


def _all_int_or_all_float(items: Sequence[object]) -> bool:
    """Only then does an array give each key back in the type that it came in."""
    if len(items) == 0 or type(items[0]) not in (int, float):  # spares text a pass over all the rows
        return False
    return len(set(map(type, items))) == 1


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
    _, first_rows = np.unique(codes, return_index=True)  # of equal keys, the first is the one shown
    keys = [_standard_key(present[row]) for row in first_rows.tolist()]
    ranks_of_present = rank_codes(codes, _rank_distinct(name, forms, keys))
    return with_nulls(ranks_of_present, nulls, none_if_empty(masked))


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
            neighbours = pairwise(map(forms.__getitem__, order))
            if not all(starmap(lt, neighbours)):  # `sorted` takes sets, say, though they have no total order
                raise TypeError("two of them differ, but neither is less than the other")
    except (TypeError, ArithmeticError) as error:
        raise BadKey(f"{name} cannot be sorted ({error}); make them all of one kind, such as text") from None
    sorted_keys = np.fromiter(map(keys.__getitem__, order), object)
    return Ranks(NumericColumn(inverse_of(np.array(order, np.intp))), sorted_keys.take)
