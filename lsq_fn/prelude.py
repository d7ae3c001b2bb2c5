"""Haskell's everyday vocabulary, where `returns` lacks it or cannot type it without a mypy plugin.

Here and in the files beside it, names from `plumbing` do what Haskell's compiler would:

    expect(Point, value)   raises a TypeError, which says how to fix the mistake, unless the value is a Point
    items_of(items)        is `iter`, with such an error for a Result that was not unwrapped
    @typed_as(Each)        tells type checkers a function's type, and does nothing at run time
    attempt(f, *values)    calls f, and gives a Success, or a Failure for an LsqError that it raises
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial, reduce
from typing import TypeVar, overload

from returns.maybe import Maybe, Some
from returns.result import Failure, Result, Success

from lsq_fn.plumbing import (
    Curried2,
    Curried3,
    Each,
    Flow,
    Pipe,
    Traverse,
    arity_of,
    documented_as,
    expect,
    items_of,
    typed_as,
)

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
E = TypeVar("E")
R = TypeVar("R")


@overload
def curry(function: Callable[[A, B], R]) -> Curried2[A, B, R]: ...
@overload
def curry(function: Callable[[A, B, C], R]) -> Curried3[A, B, C, R]: ...
def curry(function: Callable[..., object]) -> Callable[..., object]:
    """Let a function of two or three positional parameters take them one at a time, as Haskell's all do.

    Haskell's own `curry` starts from a function of a pair; this one starts from Python's usual kind.

    >>> @curry
    ... def scale(factor: float, x: float) -> float:
    ...     return factor * x
    >>> scale(2)(5), scale(2, 5)
    (10, 10)
    """
    arity = arity_of(function)

    def curried(*arguments: object) -> object:
        if 0 < len(arguments) < arity:
            return partial(curried, *arguments)
        return function(*arguments)

    return documented_as(function, curried)


def uncurry(function: Callable[[A, B], R]) -> Callable[[tuple[A, B]], R]:
    """Turn a function of two arguments into a function of one pair.

    Haskell: `uncurry :: (a -> b -> c) -> (a, b) -> c`

    >>> uncurry(pow)((2, 5))
    32
    """
    return partial(_call_with_pair, function)  # unlike a lambda, a partial pickles


def _call_with_pair(function: Callable[[A, B], R], pair: tuple[A, B]) -> R:
    return function(*pair)


@typed_as(Flow)
def flow(value: object, /, *steps: Callable[..., object]) -> object:
    """Pass a value through each step in turn. Type checkers follow up to eight steps.

    Haskell: `(&) :: a -> (a -> b) -> b`

    >>> flow([-1, 2], each(abs), mean)
    <Some: 1.5>
    """
    return reduce(lambda result, step: step(result), steps, value)


@typed_as(Pipe)
def pipe(*steps: Callable[..., object]) -> Callable[[object], object]:
    """Join steps into one function, which applies them from left to right: a `flow` that waits for its value.

    Haskell: `(>>>) :: (a -> b) -> (b -> c) -> a -> c`

    >>> mean_error = pipe(each(error_line_point(Line(1, 2))), mean)
    >>> mean_error([Point(1, 2), Point(2, 3)])
    <Some: 1.5>
    """
    return partial(_flow_through, steps)


def _flow_through(steps: Iterable[Callable[..., object]], value: object) -> object:
    return flow(value, *steps)


@typed_as(Each)
@curry
def each(function: Callable[[A], B], items: Iterable[A]) -> Iterator[B]:
    """Apply a function to each item, lazily: `map` as a step of a pipeline.

    Haskell: `map :: (a -> b) -> [a] -> [b]`

    >>> list(each(abs)([-1, 2]))
    [1, 2]
    """
    return map(function, items_of(items))


def cat_maybes(maybes: Iterable[Maybe[A]]) -> tuple[A, ...]:
    """Keep the values that are there.

    Haskell: `catMaybes :: [Maybe a] -> [a]`

    >>> cat_maybes([Some(1), Nothing, Some(3)])
    (1, 3)
    """
    return tuple(maybe.unwrap() for maybe in maybes if _is_some(maybe))


def _is_some(maybe: Maybe[A]) -> bool:
    expect(Maybe, maybe)
    return isinstance(maybe, Some)


@typed_as(Traverse)
@curry
def traverse(function: Callable[[A], Result[B, E]], items: Iterable[A]) -> Result[tuple[B, ...], E]:
    """Apply a function that can fail to each item. Gives all the values, or stops at the first failure.

    Haskell: `traverse :: (a -> Either e b) -> [a] -> Either e [b]`

    >>> traverse(correlation)([[Point(0, 0), Point(1, 2)], [Point(0, 5), Point(1, 2)]])
    <Success: (1.0, -1.0)>
    """
    values = []
    for result in each(function, items):
        expect(Result, result)
        if isinstance(result, Failure):
            return result
        values.append(result.unwrap())
    return Success(tuple(values))
