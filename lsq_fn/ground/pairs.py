"""Pairs of items, from the Haskell notebook's last cells."""

from collections.abc import Callable, Iterable
from functools import reduce
from itertools import combinations, islice
from typing import TypeVar

from lsq_fn.ground.functional import curry
from lsq_fn.ground.nub_type import curry_generic

T = TypeVar("T")

MAX_ITEMS = 3000


def _few_enough(items: Iterable[T]) -> tuple[T, ...]:
    held = tuple(islice(items, MAX_ITEMS + 1))
    if len(held) > MAX_ITEMS:
        raise ValueError(
            f"over {MAX_ITEMS:,} items make too many pairs to list; fit a line with least_squares "
            "or theil_sen, or walk the pairs lazily with itertools.combinations"
        )
    return held


def get_combinations(items: Iterable[T]) -> tuple[tuple[T, T], ...]:
    """All n² ordered pairs of at most 3,000 items.

    Haskell: `getCombinations :: [a] -> [(a, a)]`

    >>> get_combinations([1, 2])
    ((1, 1), (1, 2), (2, 1), (2, 2))
    """
    held = _few_enough(items)
    return tuple((a, b) for a in held for b in held)


def distinct_pairs(items: Iterable[T]) -> tuple[tuple[T, T], ...]:
    """Each pair of positions i < j once, for at most 3,000 items.

    Haskell: `distinctPairs :: [a] -> [(a, a)]`

    >>> distinct_pairs([1, 2, 3])
    ((1, 2), (1, 3), (2, 3))
    """
    return tuple(combinations(_few_enough(items), 2))


@curry
def eq_pairs(a: tuple[object, object], b: tuple[object, object]) -> bool:
    """Whether two pairs are equal but for order.

    Haskell: `eqPairs :: Eq a => (a, a) -> (a, a) -> Bool`

    >>> eq_pairs((1, 2))((2, 1)), eq_pairs((1, 1))((1, 2))
    (True, False)
    """
    first, second = a
    return tuple(b) in ((first, second), (second, first))


@curry_generic
def nub_by(same: Callable[[T, T], bool], items: Iterable[T]) -> tuple[T, ...]:
    """Keep the first of each kind, comparing each item with all that are kept so far.

    Haskell: `nubBy :: (a -> a -> Bool) -> [a] -> [a]`

    >>> nub_by(eq_pairs)([(1, 2), (2, 1), (2, 2)])
    ((1, 2), (2, 2))
    """

    def keep_if_new(kept: tuple[T, ...], item: T) -> tuple[T, ...]:
        return kept if any(same(earlier, item) for earlier in kept) else (*kept, item)

    return reduce(keep_if_new, items, ())
