"""Boolean masks of rows. None stands for a mask that marks no row, so that clean data needs none."""

import numpy as np

from lsq_fn.exact import Array, Mask


def none_if_empty(mask: Mask | None) -> Mask | None:
    """The mask, if it marks any row."""
    return mask if mask is not None and mask.any() else None


def either(a: Mask | None, b: Mask | None) -> Mask | None:
    """The rows that one mask or the other marks."""
    if a is None:
        return b
    if b is None:
        return a
    return a | b


def spread_out(present: Array, nulls: Mask | None, filler: object) -> Array:
    """Put values back at their positions, with a filler at the nulls.

    >>> spread_out(np.array([7, 8]), np.array([False, True, False]), 0)
    array([7, 0, 8])
    """
    if nulls is None:
        return present
    values = np.full(len(nulls), filler, present.dtype)
    values[~nulls] = present
    return values


def set_to_zero(values: Array, where: Mask | None) -> None:
    """Overwrite the marked entries of an array of numbers, which must be our own copy."""
    if where is None:
        return
    if values.dtype.hasobject:
        values[where] = 0
        return
    # Every machine number is 0 when all its bits are. Multiplying the bits by 0 or 1 clears a NaN too, and
    # is several times faster than assigning, where the processor has to guess which entries are marked.
    bits = values.view(f"u{values.itemsize}")
    bits *= ~where
