"""`Fold`: a summary of items as a value, so that several summaries can share one pass.

>>> line = fold_map(moments_of).map(least_squares)
>>> line.zip(fold_map(len))(iter([Point(0, 1), Point(1, 3)]))
(<Success: y = 2x + 1>, 2)

The laws, for any items `xs`:

    fold_map(of_batch)(xs) == of_batch(xs)        fold.premap(f)(xs) == fold(map(f, xs))
    fold.map(f)(xs) == f(fold(xs))                fold.zip(other)(xs) == (fold(xs), other(xs))
    fold.group_by(key)(xs)[k] == fold(x for x in xs if key(x) == k)
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence, Sized
from dataclasses import dataclass
from functools import partial
from operator import add
from typing import Generic, TypeVar, overload

from lsq_fn.plumbing import Addable, batches, grouped_by, reduce_in_pairs

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
K = TypeVar("K", bound=Hashable)
M = TypeVar("M")
Summed = TypeVar("Summed", bound=Addable)
A_contra = TypeVar("A_contra", contravariant=True)
B_co = TypeVar("B_co", covariant=True)


@dataclass(frozen=True)
class Fold(Generic[A_contra, B_co]):
    """A way to turn items into one result, in one pass, holding a batch of them at a time. See `fold_map`.

    The type of the state between the three steps is hidden, as Haskell's `forall` hides it.

    Haskell: `data Fold a b = forall m. Fold ([a] -> m) (m -> m -> m) (m -> b)`
    """

    _of_batch: Callable[..., object]
    _combine: Callable[..., object]
    _finish: Callable[..., B_co]

    def __call__(self, items: Iterable[A_contra]) -> B_co:
        return self._finish(self._state(items))

    def _state(self, items: Iterable[A_contra]) -> object:
        return reduce_in_pairs(self._combine, map(self._of_batch, batches(items)))

    def map(self, function: Callable[[B_co], C]) -> "Fold[A_contra, C]":
        """Apply a function to the result."""
        return Fold(self._of_batch, self._combine, partial(_after, function, self._finish))

    def premap(self, function: Callable[[C], A_contra]) -> "Fold[C, B_co]":
        """Apply a function to each item on its way in."""
        return Fold(partial(_after, self._state, partial(map, function)), self._combine, self._finish)

    @overload
    def zip(self: "Fold[object, B]", other: "Fold[A, C]") -> "Fold[A, tuple[B, C]]": ...
    @overload
    def zip(self: "Fold[A, B]", other: "Fold[A, C]") -> "Fold[A, tuple[B, C]]": ...
    def zip(self: "Fold[A, B]", other: "Fold[A, C]") -> "Fold[A, tuple[B, C]]":
        """Both results, from one pass."""
        return Fold(
            partial(_both, self._of_batch, other._of_batch),
            partial(_side_by_side, self._combine, other._combine),
            partial(_side_by_side, self._finish, other._finish),
        )

    def group_by(self, key: Callable[[A_contra], K]) -> "Fold[A_contra, Mapping[K, B_co]]":
        """A result for each key, in the order in which the keys first appear."""
        return Fold(
            partial(_after, partial(_map_values, self._of_batch), partial(grouped_by, key)),
            partial(_union_with, self._combine),
            partial(_map_values, self._finish),
        )


@overload
def fold_map(of_batch: Callable[[Sized], Summed]) -> Fold[object, Summed]: ...  # such as `len`
@overload
def fold_map(of_batch: Callable[[Sequence[A]], Summed]) -> Fold[A, Summed]: ...
@overload
def fold_map(of_batch: Callable[[Sequence[A]], M], combine: Callable[[M, M], M]) -> Fold[A, M]: ...
def fold_map(of_batch: Callable[[Sequence[A]], M], combine: Callable[[M, M], M] = add) -> Fold[A, M]:
    """The fold that summarizes each batch, which may be empty, and combines the summaries in order.

    It needs one law: `of_batch(xs + ys) == combine(of_batch(xs), of_batch(ys))`.

    Haskell: `foldMapWith :: ([a] -> m) -> (m -> m -> m) -> Fold a m`

    >>> fold_map(lambda batch: max(batch, default=0), max)([3, 9, 4])
    9
    """
    return Fold(of_batch, combine, _identity)


# Haskell has these built in. They are named functions, not lambdas, so that a fold pickles.


def _identity(value: A) -> A:  # id
    return value


def _after(f: Callable[..., C], g: Callable[..., object], value: object) -> C:  # f . g
    return f(g(value))


def _both(f: Callable[..., B], g: Callable[..., C], value: object) -> tuple[B, C]:  # f &&& g
    return f(value), g(value)


def _side_by_side(f: Callable[..., B], g: Callable[..., C], *pairs: tuple[A, A]) -> tuple[B, C]:  # f *** g
    firsts, seconds = zip(*pairs, strict=True)
    return f(*firsts), g(*seconds)


def _map_values(f: Callable[..., B], mapping: Mapping[K, object]) -> Mapping[K, B]:  # Map.map
    return {key: f(value) for key, value in mapping.items()}


def _union_with(f: Callable[..., M], a: Mapping[K, M], b: Mapping[K, M]) -> Mapping[K, M]:  # Map.unionWith
    return {**a, **{key: f(a[key], value) if key in a else value for key, value in b.items()}}
