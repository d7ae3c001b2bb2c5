"""Fields that are worked out when first needed, as all of Haskell's are."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class cached(Generic[T]):
    """A lazy field, like `functools.cached_property`. Before Python 3.12 that has one lock for all instances.

    Python looks in an instance's `__dict__` before it calls `__get__`, so the value is computed only once.
    Two threads may both compute it, which does no harm to a pure function.
    """

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self.compute = compute
        self.name = compute.__name__
        self.__doc__ = compute.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> T:
        if instance is None:  # looked up on the class, as `help` does
            return self  # type: ignore[return-value]
        value = self.compute(instance)
        instance.__dict__[self.name] = value
        return value
