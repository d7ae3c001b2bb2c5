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

from lsq_fn.plumbing import (
    Addable,
    batches,
    both,
    compose,
    grouped_by,
    identity,
    on_values,
    reduce_in_pairs,
    side_by_side,
    union_with,
)
from lsq_fn.prelude import each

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
        """Haskell's `runFold`."""
        return self._finish(self._state(items))

    def _state(self, items: Iterable[A_contra]) -> object:
        return reduce_in_pairs(self._combine, map(self._of_batch, batches(items)))

    def map(self, function: Callable[[B_co], C]) -> "Fold[A_contra, C]":
        """Apply a function to the result: `fmap`."""
        return Fold(self._of_batch, self._combine, compose(function, self._finish))

    def premap(self, function: Callable[[C], A_contra]) -> "Fold[C, B_co]":
        """Apply a function to each item on its way in. `each` is lazy, so its items are batched afresh."""
        return Fold(compose(self._state, each(function)), self._combine, self._finish)

    @overload
    def zip(self: "Fold[object, B]", other: "Fold[A, C]") -> "Fold[A, tuple[B, C]]": ...
    @overload
    def zip(self: "Fold[A, B]", other: "Fold[A, C]") -> "Fold[A, tuple[B, C]]": ...
    def zip(self: "Fold[A, B]", other: "Fold[A, C]") -> "Fold[A, tuple[B, C]]":
        """Both results, from one pass."""
        return Fold(
            both(self._of_batch, other._of_batch),
            side_by_side(self._combine, other._combine),
            side_by_side(self._finish, other._finish),
        )

    def group_by(self, key: Callable[[A_contra], K]) -> "Fold[A_contra, Mapping[K, B_co]]":
        """A result for each key, in the order in which the keys first appear."""
        return Fold(
            compose(on_values(self._of_batch), partial(grouped_by, key)),
            union_with(self._combine),
            on_values(self._finish),
        )


@overload
def fold_map(of_batch: Callable[[Sized], Summed]) -> Fold[object, Summed]: ...  # such as `len`
@overload
def fold_map(of_batch: Callable[[Sequence[A]], Summed]) -> Fold[A, Summed]: ...
@overload
def fold_map(of_batch: Callable[[Sequence[A]], M], combine: Callable[[M, M], M]) -> Fold[A, M]: ...
def fold_map(of_batch: Callable[[Sequence[A]], M], combine: Callable[[M, M], M] = add) -> Fold[A, M]:
    """Like `foldMap`, but with a function of a batch, which may be empty, in place of one item.

    It needs one law: `of_batch(xs + ys) == combine(of_batch(xs), of_batch(ys))`.

    Haskell: `foldMapWith :: ([a] -> m) -> (m -> m -> m) -> Fold a m`

    >>> fold_map(lambda batch: max(batch, default=0), max)([3, 9, 4])
    9
    """
    return Fold(of_batch, combine, identity)
