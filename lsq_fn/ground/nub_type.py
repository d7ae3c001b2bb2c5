"""The type of `nub_by`, for checkers only.

`Curried2` would fix T where the function is defined. Haskell leaves it free for each call, and so does this.
"""

from collections.abc import Callable, Iterable
from typing import Protocol, TypeAlias, TypeVar, cast, overload

from lsq_fn.ground.functional import Curried2, curry

AnyPair: TypeAlias = tuple[object, object]
T = TypeVar("T")
Pair = TypeVar("Pair", bound=AnyPair)


class _NubPairs(Protocol):
    def __call__(self, items: Iterable[Pair], /) -> tuple[Pair, ...]: ...


class _NubBy(Protocol):
    @overload
    def __call__(self, same: Callable[[T, T], bool], items: Iterable[T], /) -> tuple[T, ...]: ...
    @overload  # `eq_pairs` accepts any pairs, which must not make the result's pairs as vague
    def __call__(self, same: Curried2[AnyPair, AnyPair, bool], /) -> _NubPairs: ...  # type: ignore[overload-overlap]
    @overload
    def __call__(self, same: Callable[[T, T], bool], /) -> Callable[[Iterable[T]], tuple[T, ...]]: ...


def curry_generic(function: Callable[[Callable[[T, T], bool], Iterable[T]], tuple[T, ...]]) -> _NubBy:
    """`curry`, for a function with the signature of `nub_by`."""
    return cast(_NubBy, curry(function))
