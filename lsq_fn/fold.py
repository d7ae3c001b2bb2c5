"""`Fold`: a summary of items, held as a value, so that several summaries can share one pass.

An iterator can be read only once. To get its line and its length together, first describe each summary.
`fold_map` takes a function of a batch of items, and adds up what that gives for each batch:

>>> length = fold_map(len)
>>> length(iter("abc"))
3

`map` goes on from a fold's result, and `zip` joins two folds into one:

>>> line = fold_map(moments_of).map(least_squares)
>>> line.zip(length)(iter([Point(0, 1), Point(1, 3)]))
(<Success: y = 2x + 1>, 2)

`premap` changes each item on its way in, and `group_by` keeps a result for each key:

>>> line.premap(tuple_to_point)([(0, 1), (1, 3)])
<Success: y = 2x + 1>
>>> line.group_by(lambda point: point.x < 0)([Point(-2, 2), Point(-1, 1), Point(1, 1), Point(2, 2)])
{True: <Success: y = -1x + 0>, False: <Success: y = 1x + 0>}

The laws, for any items `xs`:

    fold_map(of_batch)(xs)     ==  of_batch(xs)
    fold.map(f)(xs)            ==  f(fold(xs))
    fold.premap(f)(xs)         ==  fold(map(f, xs))
    fold.zip(other)(xs)        ==  (fold(xs), other(xs))
    fold.group_by(key)(xs)[k]  ==  fold(x for x in xs if key(x) == k)
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence, Sized
from dataclasses import dataclass
from functools import partial
from operator import add
from typing import TYPE_CHECKING, Generic, TypeVar, overload

from lsq_fn.plumbing import (
    Addable,
    BuiltinSum,
    batches,
    both,
    combine_pairs,
    grouped_by,
    identity,
    on_pair,
    on_values,
    reduce_in_pairs,
    union_with,
)
from lsq_fn.prelude import each, pipe

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
K = TypeVar("K", bound=Hashable)
M = TypeVar("M")
Summed = TypeVar("Summed", bound=Addable)
A_contra = TypeVar("A_contra", contravariant=True)  # items only go in, so a fold of objects also folds points
B_co = TypeVar("B_co", covariant=True)  # results only come out


class State:
    """For type checkers only: the type of a fold's state, which users cannot see. Haskell's `forall m`."""


@dataclass(frozen=True)
class Fold(Generic[A_contra, B_co]):
    """A way to turn items into one result, in one pass, holding a batch of them at a time. See `fold_map`.

    It has three steps: turn a batch into a state, combine two states, and turn the last one into the result.

    Haskell: `data Fold a b = forall m. Fold ([a] -> m) (m -> m -> m) (m -> b)`
    """

    _of_batch: Callable[[Sequence[A_contra]], State]
    _combine: Callable[[State, State], State]
    _finish: Callable[[State], B_co]

    if TYPE_CHECKING:  # the state may be of any type M, if the three steps agree on it

        def __init__(
            self,
            of_batch: Callable[[Sequence[A_contra]], M],
            combine: Callable[[M, M], M],
            finish: Callable[[M], B_co],
            /,
        ) -> None: ...

    def __call__(self, items: Iterable[A_contra]) -> B_co:
        """Run the fold. Haskell's `runFold`."""
        return self._finish(self._state_of(items))

    def _state_of(self, items: Iterable[A_contra]) -> State:
        return reduce_in_pairs(self._combine, map(self._of_batch, batches(items)))

    def map(self, function: Callable[[B_co], C]) -> "Fold[A_contra, C]":
        """Apply a function to the result. Haskell's `fmap`."""
        return Fold(self._of_batch, self._combine, pipe(self._finish, function))

    def premap(self, function: Callable[[C], A_contra]) -> "Fold[C, B_co]":
        """Apply a function to each item on its way in."""
        # A batch can be a long slice of a sequence. `_state_of` cuts the mapped items into smaller batches,
        # so that they are not all in memory at once.
        return Fold(pipe(each(function), self._state_of), self._combine, self._finish)

    @overload  # a fold of any items, such as `fold_map(len)`, takes on the other's type of item
    def zip(self: "Fold[object, B]", other: "Fold[A, C]") -> "Fold[A, tuple[B, C]]": ...
    @overload
    def zip(self: "Fold[A, B]", other: "Fold[object, C]") -> "Fold[A, tuple[B, C]]": ...
    @overload
    def zip(self: "Fold[A, B]", other: "Fold[A, C]") -> "Fold[A, tuple[B, C]]": ...
    def zip(self: "Fold[A, B]", other: "Fold[A, C]") -> "Fold[A, tuple[B, C]]":
        """Both results, from one pass."""
        return Fold(
            both(self._of_batch, other._of_batch),
            combine_pairs(self._combine, other._combine),
            on_pair(self._finish, other._finish),
        )

    def group_by(self, key: Callable[[A_contra], K]) -> "Fold[A_contra, Mapping[K, B_co]]":
        """A result for each key, in the order in which the keys first appear."""
        return Fold(
            pipe(partial(grouped_by, key), on_values(self._of_batch)),
            union_with(self._combine),
            on_values(self._finish),
        )


# Without `combine`, the results are joined with `+`, so they must be `Addable`.
@overload  # `sum`
def fold_map(of_batch: BuiltinSum) -> Fold[float, float]: ...
@overload  # such as `len`
def fold_map(of_batch: Callable[[Sized], Summed]) -> Fold[object, Summed]: ...
@overload
def fold_map(of_batch: Callable[[Sequence[A]], Summed]) -> Fold[A, Summed]: ...
@overload
def fold_map(of_batch: Callable[[Sized], M], combine: Callable[[M, M], M]) -> Fold[object, M]: ...
@overload
def fold_map(of_batch: Callable[[Sequence[A]], M], combine: Callable[[M, M], M]) -> Fold[A, M]: ...
def fold_map(of_batch: Callable[..., M], combine: Callable[[M, M], M] = add) -> Fold[A, M]:
    """The fold that applies `of_batch` to each batch of items, and joins the results with `combine`.

    It is Haskell's `foldMap`, with a batch in place of one item. A batch may be empty, and it must not
    matter where the items are cut: `of_batch(xs + ys) == combine(of_batch(xs), of_batch(ys))`.

    Haskell: `foldMapWith :: ([a] -> m) -> (m -> m -> m) -> Fold a m`

    >>> fold_map(sum)([3, 9, 4])
    16
    >>> def longest(words: Sequence[str]) -> int:
    ...     return max(map(len, words), default=0)
    >>> fold_map(longest, max)(["a", "straight", "line"])
    8
    """
    return Fold(of_batch, combine, identity)
