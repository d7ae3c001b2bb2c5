"""What Haskell's compiler and runtime would do unseen: types, type errors, laziness and exceptions."""

from lsq_fn.plumbing.batches import batches, grouped_by, reduce_in_pairs
from lsq_fn.plumbing.combinators import both, compose, identity, on_values, side_by_side, union_with
from lsq_fn.plumbing.currying import arity_of, documented_as
from lsq_fn.plumbing.failures import attempt
from lsq_fn.plumbing.laziness import cached
from lsq_fn.plumbing.pipeline_types import Flow, Pipe
from lsq_fn.plumbing.signatures import Addable, Curried2, Curried3, Each, NubBy, Traverse, typed_as
from lsq_fn.plumbing.slips import count_of, expect, few_enough, items_of, misplaced

__all__ = [
    "batches", "grouped_by", "reduce_in_pairs",
    "both", "compose", "identity", "on_values", "side_by_side", "union_with",
    "arity_of", "documented_as",
    "attempt",
    "cached",
    "Addable", "Curried2", "Curried3", "Each", "Flow", "NubBy", "Pipe", "Traverse", "typed_as",
    "count_of", "expect", "few_enough", "items_of", "misplaced",
]  # fmt: skip
