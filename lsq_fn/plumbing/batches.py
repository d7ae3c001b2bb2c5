"""Cutting items into batches, and joining the batches' results."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
from itertools import islice
from typing import TypeVar

from lsq_fn.plumbing.slips import items_of

A = TypeVar("A")
K = TypeVar("K")
M = TypeVar("M")

GATHERED = 2**13  # items held at once from an iterator
SLICED = 2**22  # a sequence's items exist already, and a slice of a Sample copies nothing


def batches(items: Iterable[A]) -> Iterator[Sequence[A]]:
    """The items in order, as at least one batch."""
    if isinstance(items, Sequence) and _takes_slices(items):
        yield from (items[start : start + SLICED] for start in range(0, len(items) or 1, SLICED))
        return
    rest = items_of(items)
    yield tuple(islice(rest, GATHERED))
    yield from iter(lambda: tuple(islice(rest, GATHERED)), ())


def _takes_slices(items: Sequence[object]) -> bool:
    try:
        return isinstance(items[:0], Sequence)
    except (TypeError, IndexError):  # a deque is a sequence that does not
        return False


def reduce_in_pairs(combine: Callable[[M, M], M], parts: Iterable[M]) -> M:
    """`reduce` for an associative `combine`, as a balanced tree: a state that grows is copied log n times."""
    pending: list[M] = []
    for count, part in enumerate(parts, 1):
        pending.append(part)
        while count % 2 == 0:
            pending[-2:], count = [combine(*pending[-2:])], count // 2
    return reduce(combine, pending)


def grouped_by(key: Callable[[A], K], items: Iterable[A]) -> dict[K, list[A]]:
    """The items of each key, in order."""
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return dict(groups)
