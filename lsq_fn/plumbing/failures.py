"""The one place where an exception becomes a value."""

from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from returns.result import Failure, Result, Success

from lsq_fn.errors import LsqError

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


def attempt(function: Callable[[*Arguments], T], *arguments: *Arguments) -> Result[T, LsqError]:
    """Call a function of the machinery, which raises where the data has no answer. Haskell's `try`."""
    try:
        return Success(function(*arguments))
    except LsqError as error:
        return Failure(error.with_traceback(None))  # a traceback would keep the data alive
