"""The types of curried functions and of their arguments, for type checkers only."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Protocol, Self, TypeAlias, TypeVar, overload

from returns.result import Result

A = TypeVar("A")
B = TypeVar("B")
E = TypeVar("E")
A_contra = TypeVar("A_contra", contravariant=True)
B_contra = TypeVar("B_contra", contravariant=True)
C_contra = TypeVar("C_contra", contravariant=True)
R_co = TypeVar("R_co", covariant=True)
AnyPair: TypeAlias = tuple[object, object]
Pair = TypeVar("Pair", bound=AnyPair)


class Addable(Protocol):
    """Haskell's `Semigroup`, with `+` for `<>`."""

    def __add__(self, other: Self, /) -> Self: ...


class BuiltinSum(Protocol):
    """The built-in `sum`, known by its `start`. Checkers otherwise take its first overload, for bools."""

    def __call__(self, items: Iterable[float], /, start: float) -> float: ...


class Curried2(Protocol[A_contra, B_contra, R_co]):
    """The type `a -> b -> r`."""

    @overload
    def __call__(self, a: A_contra, b: B_contra, /) -> R_co: ...
    @overload
    def __call__(self, a: A_contra, /) -> Callable[[B_contra], R_co]: ...


class Curried3(Protocol[A_contra, B_contra, C_contra, R_co]):
    """The type `a -> b -> c -> r`."""

    @overload
    def __call__(self, a: A_contra, b: B_contra, c: C_contra, /) -> R_co: ...
    @overload
    def __call__(self, a: A_contra, b: B_contra, /) -> Callable[[C_contra], R_co]: ...
    @overload
    def __call__(self, a: A_contra, /) -> Curried2[B_contra, C_contra, R_co]: ...


def typed_as(signature: Callable[..., A]) -> Callable[[Any], A]:
    """Give a generic curried function one of the types below.

    `Curried2` would fix its type variables where it is defined. Haskell leaves them free for each call.
    """
    return lambda function: function


class Each(Protocol):
    """The type `(a -> b) -> [a] -> [b]`."""

    @overload
    def __call__(self, function: Callable[[A], B], items: Iterable[A], /) -> Iterator[B]: ...
    @overload
    def __call__(self, function: Callable[[A], B], /) -> Callable[[Iterable[A]], Iterator[B]]: ...


class Traverse(Protocol):
    """The type `(a -> Either e b) -> [a] -> Either e [b]`."""

    @overload
    def __call__(
        self, function: Callable[[A], Result[B, E]], items: Iterable[A], /
    ) -> Result[tuple[B, ...], E]: ...
    @overload
    def __call__(
        self, function: Callable[[A], Result[B, E]], /
    ) -> Callable[[Iterable[A]], Result[tuple[B, ...], E]]: ...


class NubBy(Protocol):
    """The type `(a -> a -> Bool) -> [a] -> [a]`."""

    @overload
    def __call__(self, same: Callable[[A, A], bool], items: Iterable[A], /) -> tuple[A, ...]: ...
    @overload  # `eq_pairs` accepts any pairs, which must not make the result's pairs as vague
    def __call__(  # type: ignore[overload-overlap]
        self, same: Curried2[AnyPair, AnyPair, bool], /
    ) -> Callable[[Iterable[Pair]], tuple[Pair, ...]]: ...
    @overload
    def __call__(self, same: Callable[[A, A], bool], /) -> Callable[[Iterable[A]], tuple[A, ...]]: ...
