"""Haskell's ways of joining functions. Each gives a `partial`, which pickles where a lambda would not."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeVar

B = TypeVar("B")
C = TypeVar("C")
K = TypeVar("K")


def identity(value: B) -> B:
    """`id`."""
    return value


def compose(f: Callable[..., C], g: Callable[..., object]) -> Callable[..., C]:
    """`f . g`."""
    return partial(_composed, f, g)


def _composed(f: Callable[..., C], g: Callable[..., object], value: object) -> C:
    return f(g(value))


def both(f: Callable[..., B], g: Callable[..., C]) -> Callable[..., tuple[B, C]]:
    """`f &&& g`: two functions of one value."""
    return partial(_both, f, g)


def _both(f: Callable[..., B], g: Callable[..., C], value: object) -> tuple[B, C]:
    return f(value), g(value)


def side_by_side(f: Callable[..., B], g: Callable[..., C]) -> Callable[..., tuple[B, C]]:
    """`f *** g`: f of the pairs' firsts, and g of their seconds."""
    return partial(_side_by_side, f, g)


def _side_by_side(f: Callable[..., B], g: Callable[..., C], *pairs: tuple[object, object]) -> tuple[B, C]:
    firsts, seconds = zip(*pairs, strict=True)
    return f(*firsts), g(*seconds)


def on_values(f: Callable[..., B]) -> Callable[..., Mapping[Any, B]]:
    """`Map.map f`."""
    return partial(_on_values, f)


def _on_values(f: Callable[..., B], mapping: Mapping[K, object]) -> Mapping[K, B]:
    return {key: f(value) for key, value in mapping.items()}


def union_with(f: Callable[..., object]) -> Callable[..., object]:
    """`Map.unionWith f`."""
    return partial(_union_with, f)


def _union_with(f: Callable[..., B], a: Mapping[K, B], b: Mapping[K, B]) -> Mapping[K, B]:
    return {**a, **{key: f(a[key], value) if key in a else value for key, value in b.items()}}
