"""What Haskell's compiler and runtime would do unseen: types, type errors, laziness and exceptions."""

from lsq_fn.plumbing.batches import batches, grouped_by, reduce_in_pairs
from lsq_fn.plumbing.checks import count_of, expect, few_enough, items_of, misplaced
from lsq_fn.plumbing.combinators import both, combine_pairs, identity, on_pair, on_values, union_with
from lsq_fn.plumbing.currying import arity_of, documented_as
from lsq_fn.plumbing.failures import attempt
from lsq_fn.plumbing.laziness import cached
from lsq_fn.plumbing.pipeline_types import Flow, Pipe
from lsq_fn.plumbing.signatures import (
    Addable,
    BuiltinSum,
    Curried2,
    Curried3,
    Each,
    NubBy,
    Traverse,
    typed_as,
)

__all__ = [
    # Checks of arguments
    "count_of", "expect", "few_enough", "items_of", "misplaced",
    # Types
    "Addable", "BuiltinSum", "Curried2", "Curried3", "Each", "Flow", "NubBy", "Pipe", "Traverse", "typed_as",
    # For `curry`
    "arity_of", "documented_as",
    # For `Fold`
    "batches", "grouped_by", "reduce_in_pairs",
    "both", "combine_pairs", "identity", "on_pair", "on_values", "union_with",
    # Exceptions and laziness
    "attempt", "cached",
]  # fmt: skip
