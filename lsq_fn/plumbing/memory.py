"""What a frozen value keeps out of sight: the exact value behind it, and what it has worked out."""

from collections.abc import Callable
from dataclasses import fields
from typing import Any, Generic, TypeVar

T = TypeVar("T")
R = TypeVar("R", bound="Remembering[Any]")


class Remembering(Generic[T]):
    """A base for dataclasses with a memory that is no field: copies keep it, and `replace` does not."""

    __slots__ = ("_memory",)

    def __reduce__(self: Any) -> tuple[object, ...]:
        return _restored, (type(self), {f.name: getattr(self, f.name) for f in fields(self)}, recall(self))


def _restored(kind: Callable[..., R], values: dict[str, object], memory: object) -> R:
    return remember(kind(**values), memory)


def remember(value: R, memory: object) -> R:
    """Give a new value its memory."""
    object.__setattr__(value, "_memory", memory)
    return value


def recall(value: Remembering[T]) -> T | None:
    """A value's memory, if it has one."""
    return getattr(value, "_memory", None)


class cached(Generic[T]):
    """A lazy field. `functools.cached_property` takes a lock that all instances share, before Python 3.12."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self.compute, self.name, self.__doc__ = compute, compute.__name__, compute.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> T:
        if instance is None:
            return self  # type: ignore[return-value]
        value = instance.__dict__[self.name] = self.compute(instance)
        return value
