"""Cutting items into batches, and joining the batches' results."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
from itertools import islice
from typing import TypeVar

from lsq_fn.plumbing.checks import items_of

A = TypeVar("A")
K = TypeVar("K")
M = TypeVar("M")

ITERATOR_BATCH = 2**13  # small, because these items exist only while we hold them: 8,192 points take 1 MB
SEQUENCE_BATCH = 2**22  # large, because these items exist already, and a slice of a Sample copies nothing


def batches(items: Iterable[A]) -> Iterator[Sequence[A]]:
    """The items in order, a batch at a time. No items give one empty batch, so that a fold has a state."""
    if isinstance(items, Sequence) and _can_be_sliced(items):
        for start in range(0, len(items) or 1, SEQUENCE_BATCH):
            yield items[start : start + SEQUENCE_BATCH]
    else:
        remaining = items_of(items)
        yield tuple(islice(remaining, ITERATOR_BATCH))
        while batch := tuple(islice(remaining, ITERATOR_BATCH)):
            yield batch


def _can_be_sliced(items: Sequence[object]) -> bool:
    try:
        return isinstance(items[:0], Sequence)
    except (TypeError, IndexError):  # a deque is a sequence that cannot
        return False


def reduce_in_pairs(combine: Callable[[M, M], M], parts: Iterable[M]) -> M:
    """`reduce` for an associative `combine`, as a balanced tree. There must be at least one part.

    A state that grows, such as a tuple of all items, would be copied once for each part by `reduce`, which
    takes quadratic time. In a balanced tree each item is copied only about log n times.

    It works like counting in binary. After `count` parts, the stack has one entry for each 1 in the binary
    form of `count`: six parts are held as four and two. A new part carries once for each trailing 0.

    >>> reduce_in_pairs(lambda left, right: f"({left}{right})", "abcdef")
    '(((ab)(cd))(ef))'
    """
    stack: list[M] = []
    for count, part in enumerate(parts, 1):
        while count % 2 == 0:
            part = combine(stack.pop(), part)
            count //= 2
        stack.append(part)
    return reduce(combine, stack)


def grouped_by(key: Callable[[A], K], items: Iterable[A]) -> dict[K, list[A]]:
    """The items of each key, in order."""
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return dict(groups)
