"""Haskell's ways of joining functions. Each gives a `partial`, which pickles where a lambda would not."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeAlias, TypeVar

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
D = TypeVar("D")
K = TypeVar("K")

Combine: TypeAlias = Callable[[A, A], A]


def identity(value: A) -> A:
    """The value itself. Haskell's `id`."""
    return value


def both(f: Callable[[A], B], g: Callable[[A], C]) -> Callable[[A], tuple[B, C]]:
    """Apply two functions to one value. Haskell's `f &&& g`."""
    return partial(_both, f, g)


def _both(f: Callable[[A], B], g: Callable[[A], C], value: A) -> tuple[B, C]:
    return f(value), g(value)


def on_pair(f: Callable[[A], C], g: Callable[[B], D]) -> Callable[[tuple[A, B]], tuple[C, D]]:
    """Apply f to the first of a pair, and g to the second. Haskell's `f *** g`."""
    return partial(_on_pair, f, g)


def _on_pair(f: Callable[[A], C], g: Callable[[B], D], pair: tuple[A, B]) -> tuple[C, D]:
    first, second = pair
    return f(first), g(second)


def combine_pairs(f: Combine[A], g: Combine[B]) -> Combine[tuple[A, B]]:
    """Combine two pairs: their firsts with f, and their seconds with g."""
    return partial(_combine_pairs, f, g)


def _combine_pairs(f: Combine[A], g: Combine[B], left: tuple[A, B], right: tuple[A, B]) -> tuple[A, B]:
    return f(left[0], right[0]), g(left[1], right[1])


def on_values(f: Callable[[A], B]) -> Callable[[Mapping[K, A]], Mapping[K, B]]:
    """Apply a function to each value of a mapping. Haskell's `Map.map f`."""
    return partial(_on_values, f)


def _on_values(f: Callable[[A], B], mapping: Mapping[K, A]) -> Mapping[K, B]:
    return {key: f(value) for key, value in mapping.items()}


def union_with(f: Combine[A]) -> Callable[[Mapping[K, A], Mapping[K, A]], Mapping[K, A]]:
    """Merge two mappings, and combine the values of a key that is in both. Haskell's `Map.unionWith f`."""
    return partial(_union_with, f)


def _union_with(f: Combine[A], left: Mapping[K, A], right: Mapping[K, A]) -> Mapping[K, A]:
    merged = dict(left)
    for key, value in right.items():
        merged[key] = f(left[key], value) if key in left else value
    return merged
