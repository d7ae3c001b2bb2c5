"""Ranking a column of text by its library's own hashing, which makes no Python string for each row."""

import sys
from importlib import import_module
from typing import Any, NamedTuple

import numpy as np

from lsq_fn.columns.reading.libraries import library_of
from lsq_fn.exact import Array


class RankedText(NamedTuple):
    """The distinct texts in ascending order, and each row's position among them: -1 for a null."""

    distinct: Array
    ranks: Array


def rank_text(column: Any) -> RankedText | None:
    """Rank a flat column of text from pandas, Polars or Arrow; None for any other column."""
    match library_of(column):
        case "pandas" if column.dtype.name in ("str", "string"):
            return _rank_pandas(column)
        case "polars" if str(column.dtype) == "String":
            return _rank_polars_categories(_as_polars_categories(column))
        case "polars" if str(column.dtype).startswith(("Categorical", "Enum")):
            return _rank_polars_categories(column)
        case "pyarrow" if str(column.type) in ("string", "large_string"):
            return _rank_arrow(column)
    return None


def _rank_pandas(column: Any) -> RankedText:
    codes, distinct = column.factorize()
    order = distinct.argsort()
    return _from_codes(codes, order, distinct.take(order))


def _as_polars_categories(column: Any) -> Any:
    """Since Polars 1.32, a plain Categorical would add the texts to those that the whole program shares."""
    polars = sys.modules["polars"]
    if hasattr(polars, "Categories"):
        return column.cast(polars.Categorical(polars.Categories.random()))
    return column.cast(polars.Categorical)


def _rank_polars_categories(column: Any) -> RankedText:
    categories = column.unique().drop_nulls()
    distinct = categories.cast(str)
    order = distinct.arg_sort()
    return _from_codes(_polars_codes(column), _polars_codes(categories.gather(order)), distinct.gather(order))


def _polars_codes(column: Any) -> Array:
    return np.asarray(column.to_physical().cast(int).fill_null(-1), np.intp)


def _rank_arrow(column: Any) -> RankedText:
    encoded = column.dictionary_encode()
    if hasattr(encoded, "chunks"):
        encoded = encoded.combine_chunks()
    order = import_module("pyarrow.compute").sort_indices(encoded.dictionary)
    return _from_codes(encoded.indices.fill_null(-1), order, encoded.dictionary.take(order))


def _from_codes(row_codes: object, sorted_codes: object, sorted_texts: object) -> RankedText:
    """From the library's code for each row (-1 for a null), and for each distinct text in order."""
    codes = np.asarray(sorted_codes, np.intp)
    rank_of_code = np.full(codes.max(initial=0) + 2, -1, np.intp)  # the code -1 picks the spare last entry
    rank_of_code[codes] = np.arange(len(codes))
    return RankedText(np.asarray(sorted_texts, object), rank_of_code.take(np.asarray(row_codes)))
