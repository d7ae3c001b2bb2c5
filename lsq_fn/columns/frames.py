"""The columns of pandas, Polars and Arrow, which are recognised by their classes' module names."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import tzinfo
from functools import lru_cache
from importlib import import_module
from typing import Any

import numpy as np

from lsq_fn.errors import BadShape, LsqError, NotNumeric
from lsq_fn.exact import Array, Mask, is_quantity, not_a_number


def library_of(column: object) -> str | None:
    """Which data frame library a column or a frame is from, if any."""
    return _library_of(type(column))  # type: ignore[arg-type]


@lru_cache(256)
def _library_of(kind: type) -> str | None:
    roots = [base.__module__.partition(".")[0] for base in kind.__mro__ if hasattr(kind, "__array__")]
    return next((root for root in roots if root in ("pandas", "polars", "pyarrow")), None)


@contextmanager
def refusing(kind: type[LsqError], name: str, column: object) -> Iterator[None]:
    """Turn whatever a library raises while it converts its column into one of our errors."""
    try:
        yield
    except (LsqError, MemoryError):
        raise
    except Exception as error:
        raise kind(
            f"{name}, of type {type(column).__name__}, cannot be read ({type(error).__name__}: {error}); "
            "convert it to a NumPy array or a list of plain values first"
        ) from error


def columns_of(frame: Any) -> list[Any] | None:
    """A data frame's columns; None for anything else."""
    if not (library := library_of(frame)) or not hasattr(type(frame), "columns"):
        return None
    if library == "pandas":
        return [frame.iloc[:, position] for position in range(frame.shape[1])]
    return list(frame.get_columns() if library == "polars" else frame.columns)


def fields_of(column: Any) -> list[Any] | None:
    """The parts of a column of tuples: a MultiIndex's levels, or a struct's fields."""
    match library_of(column):
        case "pandas" if hasattr(type(column), "levels"):
            return [column.get_level_values(level) for level in range(column.nlevels)]
        case "polars" if hasattr(getattr(column, "dtype", None), "fields"):
            return columns_of(column.struct.unnest())
        case "pyarrow" if str(getattr(column, "type", "")).startswith("struct"):
            return list(column.flatten())
    return None


def unwrapped(name: str, column: Any) -> Any:
    """A library's column without labels or encodings: a NumPy array, where pandas holds one."""
    match library_of(column):
        case "pandas" if isinstance(column.dtype, np.dtype):
            if type(inner := getattr(column, "values", column)) is np.ndarray:
                return inner
            if is_quantity(inner):  # pandas keeps astropy's as it is
                raise not_a_number(inner, name)
            return column.to_numpy()
        case "pandas":
            array = getattr(column, "array", column)
            return (
                unwrapped(name, array.__arrow_array__()) if hasattr(array.dtype, "pyarrow_dtype") else array
            )
        case "polars" if hasattr(column.dtype, "ext_name"):
            raise _extension(name, column.dtype.ext_name(), ".to_arrow().to_pandas()")
        case "pyarrow" if hasattr(column.type, "index_type"):
            return unwrapped(name, column.cast(column.type.value_type))
        case "pyarrow" if hasattr(column.type, "run_end_type"):
            return unwrapped(name, import_module("pyarrow.compute").run_end_decode(column))
        case "pyarrow" if str(column.type) in ("string_view", "binary_view"):  # they cannot be filtered
            return column.cast("large_" + str(column.type).removesuffix("_view"))
        case "pyarrow" if getattr(column.type, "extension_name", None) not in (
            None,
            "arrow.bool8",
            "arrow.uuid",
        ):
            raise _extension(name, column.type.extension_name, "pa.array(...).to_pandas()")
    return column


def _extension(name: str, kind: str, to_pandas: str) -> NotNumeric:
    return NotNumeric(
        f"{name} has the extension type {kind}, whose stored values may mean something else; "
        f"cast it to the type that stores it if those are what you want, or convert it with {to_pandas}"
    )


def without_nulls(name: str, piece: Any) -> tuple[Array, Mask | None]:
    """The values that an unwrapped column has, with times in UTC; and where its nulls are.

    The nulls go first because NumPy would turn the integers beside them into floats.
    """
    with refusing(NotNumeric, name, piece):
        nulls, present = _parted(piece)
        values = np.asarray(present)
    if values.ndim != 1:
        raise BadShape(f"{name}[0] holds several values; select a single field of it")
    return values, nulls if nulls.any() else None


def _parted(piece: Any) -> tuple[Mask, Any]:
    match library_of(piece):
        case "pandas":
            present = piece[~(nulls := np.asarray(piece.isna()))]
            if not type(piece).__module__.startswith("pandas."):  # only its own items keep its meaning
                return nulls, np.fromiter(present, object)
            return nulls, present.tz_convert(None) if getattr(piece.dtype, "tz", None) else present
        case "polars":
            present, wide = piece.drop_nulls(), str(piece.dtype).endswith("Int128")  # NumPy has no such type
            return piece.is_null().to_numpy(), np.array(present.to_list(), object) if wide else present
    if piece.type.num_fields or hasattr(piece.type, "extension_name"):  # nested, with nulls on the inside
        return np.zeros(len(piece), bool), np.fromiter(piece.to_pylist(), object)
    return np.asarray(piece.is_null()), piece.drop_null()


def zone_of(column: Any) -> tzinfo | None:
    """The time zone of an unwrapped column, if its type has one."""
    if not (library := library_of(column)):
        return None
    kind = column.type if library == "pyarrow" else column.dtype
    if not (zone := getattr(kind, "tz", None) or getattr(kind, "time_zone", None)):
        return None
    if library == "pandas":
        return zone  # type: ignore[no-any-return]
    module = sys.modules[library]  # the others hold only the zone's name
    example = module.Series([0]).cast(kind).item() if library == "polars" else module.scalar(0, kind).as_py()
    return example.tzinfo  # type: ignore[no-any-return]


def text_codes(column: Any) -> tuple[Array, Array] | None:
    """For text, by the library's own hashing: each row's place, or -1, among the sorted distinct values."""
    match library_of(column):
        case "pandas" if column.dtype.name in ("str", "string"):
            codes, distinct = column.factorize()
            order = distinct.argsort()
            ids, distinct = order, distinct.take(order)
        case "polars" if str(column.dtype).startswith(("String", "Categorical", "Enum")):
            polars = sys.modules["polars"]
            column = column.cast(polars.Categorical) if column.dtype == polars.String else column
            coded = column.unique().drop_nulls()
            order = (text := coded.cast(polars.String)).arg_sort()
            codes = column.to_physical().cast(polars.Int64).fill_null(-1).to_numpy()
            ids, distinct = coded.to_physical().gather(order).to_numpy(), text.gather(order)
        case "pyarrow" if str(column.type) in ("string", "large_string"):
            coded = column.dictionary_encode()
            coded = coded.combine_chunks() if hasattr(coded, "chunks") else coded
            order = import_module("pyarrow.compute").sort_indices(coded.dictionary)
            codes, ids, distinct = (
                np.asarray(coded.indices.fill_null(-1)),
                order,
                coded.dictionary.take(order),
            )
        case _:
            return None
    places = np.full(int(np.max(np.asarray(ids), initial=0)) + 2, -1)
    places[np.asarray(ids)] = np.arange(len(ids))
    return places.take(codes), np.asarray(distinct, object)
