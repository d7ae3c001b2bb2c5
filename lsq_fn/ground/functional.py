"""What Haskell has built in and `returns` lacks, or cannot type without a plugin."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial, wraps
from inspect import signature
from typing import Protocol, TypeVar, overload

from returns.maybe import Maybe, Some

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
R = TypeVar("R")
A_contra = TypeVar("A_contra", contravariant=True)
B_contra = TypeVar("B_contra", contravariant=True)
C_contra = TypeVar("C_contra", contravariant=True)
R_co = TypeVar("R_co", covariant=True)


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


@overload
def curry(function: Callable[[A, B], R]) -> Curried2[A, B, R]: ...
@overload
def curry(function: Callable[[A, B, C], R]) -> Curried3[A, B, C, R]: ...
def curry(function: Callable[..., object]) -> Callable[..., object]:
    """Let a function of two or three positional parameters take them one at a time.

    >>> @curry
    ... def scale(factor: float, x: float) -> float:
    ...     return factor * x
    >>> scale(2)(5), scale(2, 5)
    (10, 10)
    """
    parameters = signature(function).parameters.values()
    arity = len(parameters)
    # A default would make f(a, b) mean both "call it" and "wait for more".
    plain = all(p.kind <= p.POSITIONAL_OR_KEYWORD and p.default is p.empty for p in parameters)
    if arity not in (2, 3) or not plain:
        raise TypeError(
            "curry takes a function of two or three positional parameters without defaults; "
            "for any other, use functools.partial"
        )

    @wraps(function)
    def curried(*arguments: object) -> object:
        if 0 < len(arguments) < arity:
            return partial(curried, *arguments)  # unlike a closure, this pickles
        return function(*arguments)

    return curried


def uncurry(function: Callable[[A, B], R]) -> Callable[[tuple[A, B]], R]:
    """Turn a function of two arguments into a function of one pair.

    Haskell: `uncurry :: (a -> b -> c) -> (a, b) -> c`

    >>> uncurry(pow)((2, 5))
    32
    """
    return partial(_call_with_pair, function)


def _call_with_pair(function: Callable[[A, B], R], pair: tuple[A, B]) -> R:
    first, second = pair
    return function(first, second)


def each(function: Callable[[A], B]) -> Callable[[Iterable[A]], Iterator[B]]:
    """Haskell's curried `map`, as a step of a pipeline."""
    return lambda items: map(function, items)


def cat_maybes(maybes: Iterable[Maybe[A]]) -> tuple[A, ...]:
    """Keep the values that are there.

    Haskell: `catMaybes :: [Maybe a] -> [a]`

    >>> cat_maybes([Some(1), Nothing, Some(3)])
    (1, 3)
    """
    return tuple(maybe.unwrap() for maybe in maybes if _is_some(maybe))


def _is_some(maybe: object) -> bool:
    if not isinstance(maybe, Maybe):
        raise TypeError(
            f"cat_maybes takes Maybe values, not {type(maybe).__name__}; "
            "convert a Result with returns.converters.result_to_maybe"
        )
    return isinstance(maybe, Some)
