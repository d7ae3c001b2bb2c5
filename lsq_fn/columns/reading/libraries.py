"""Recognising the data frame libraries without importing them, and translating their errors."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from lsq_fn.errors import LsqError

_LIBRARIES = ("pandas", "polars", "pyarrow")


def library_of(column: object) -> str | None:
    """Which data frame library a column or a frame is from, if any."""
    kind: type = type(column)
    return _library_of_class(kind)


@lru_cache(256)
def _library_of_class(kind: type) -> str | None:
    if not hasattr(kind, "__array__"):  # such as a scalar, or a lazy expression
        return None
    packages = [base.__module__.partition(".")[0] for base in kind.__mro__]  # a user's subclass counts too
    return next((package for package in packages if package in _LIBRARIES), None)


@contextmanager
def library_errors_as(kind: type[LsqError], name: str, column: object) -> Iterator[None]:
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
