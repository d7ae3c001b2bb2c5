"""Pairs of items, from the Haskell notebook's last cells."""

from collections.abc import Callable, Iterable
from functools import reduce
from itertools import combinations
from typing import TypeVar

from lsq_fn.plumbing import NubBy, few_enough, items_of, typed_as
from lsq_fn.prelude import curry

T = TypeVar("T")


def get_combinations(items: Iterable[T]) -> tuple[tuple[T, T], ...]:
    """All n² ordered pairs of at most 3,000 items.

    Haskell: `getCombinations :: [a] -> [(a, a)]`

    >>> get_combinations([1, 2])
    ((1, 1), (1, 2), (2, 1), (2, 2))
    """
    listed = few_enough(items)
    return tuple((a, b) for a in listed for b in listed)


@curry
def eq_pairs(a: tuple[object, object], b: tuple[object, object]) -> bool:
    """Whether two pairs are equal, in either order.

    Haskell: `eqPairs :: Eq a => (a, a) -> (a, a) -> Bool`

    >>> eq_pairs((1, 2))((2, 1)), eq_pairs((1, 1))((1, 2))
    (True, False)
    """
    first, second = a
    return tuple(b) in ((first, second), (second, first))


@typed_as(NubBy)
@curry
def nub_by(same: Callable[[T, T], bool], items: Iterable[T]) -> tuple[T, ...]:
    """Drop each item that is the same as one already kept. It takes quadratic time.

    Haskell: `nubBy :: (a -> a -> Bool) -> [a] -> [a]`

    >>> nub_by(eq_pairs)([(1, 2), (2, 1), (2, 2)])
    ((1, 2), (2, 2))
    """

    def keep_if_new(kept: tuple[T, ...], item: T) -> tuple[T, ...]:
        is_repeat = any(same(earlier, item) for earlier in kept)
        return kept if is_repeat else (*kept, item)

    return reduce(keep_if_new, items_of(items), ())


def distinct_pairs(items: Iterable[T]) -> tuple[tuple[T, T], ...]:
    """Each pair of positions i < j once, for at most 3,000 items.

    Haskell: `distinctPairs :: [a] -> [(a, a)]`

    >>> distinct_pairs([1, 2, 3])
    ((1, 2), (1, 3), (2, 3))
    """
    listed = few_enough(items)
    return tuple(combinations(listed, 2))
