"""A column's cells as a matrix of bytes, and a fast way to find the equal ones."""

from collections.abc import Iterator

import numpy as np

from lsq_fn.cli.text import CellGrid
from lsq_fn.exact import Array

_WORD = 8  # bytes, which NumPy fetches and compares as fast as one
_FIRST_BYTES = np.array([256**count - 1 for count in range(_WORD + 1)], "<u8")  # masks, by how many they keep
_SHORT_CELL = 32  # bytes; enough for a float or a date with its time
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)  # 2^64 over the golden ratio, as in Fibonacci hashing


def packed_cells(grid: CellGrid, position: int) -> Iterator[tuple[Array, Array]]:
    """Rows of the grid, and their cells as the rows of a matrix, padded with NULs.

    Cells of very different lengths go into separate matrices, so that one long cell widens no others.
    """
    starts, lengths = grid.column(position)
    rows = np.arange(len(starts))
    limit = _SHORT_CELL
    while lengths.max() > limit:
        short = lengths <= limit
        if short.any():
            yield rows[short], _matrix(grid.data, starts[short], lengths[short])
        rows, starts, lengths = rows[~short], starts[~short], lengths[~short]
        limit *= 4
    yield rows, _matrix(grid.data, starts, lengths)


def distinct_cells(grid: CellGrid, position: int, wanted: Array) -> tuple[list[bytes], Array]:
    """The texts in the wanted rows of a column, and each row's index among them; -1 for the other rows.

    Equal cells nearly always share an entry, so the caller has few to look up.
    """
    texts: list[bytes] = []
    indices = np.full(len(wanted), -1)
    for all_rows, all_cells in packed_cells(grid, position):
        kept = wanted[all_rows]
        if not kept.any():
            continue
        rows, cells = all_rows[kept], all_cells[kept]
        order, run_starts = runs_of_equal_rows(cells)
        run_lengths = np.diff(run_starts, append=len(rows))
        indices[rows[order]] = len(texts) + np.arange(len(run_starts)).repeat(run_lengths)
        texts += cells[order[run_starts]].view(f"S{cells.shape[1]}").ravel().tolist()
    return texts, indices


def runs_of_equal_rows(matrix: Array) -> tuple[Array, Array]:
    """An order that brings equal rows together, and where each run of them starts in that order.

    The rows are sorted by a hash, and then compared with their neighbours in full. So two rows with the
    same hash can at worst split each other's runs: unequal rows never share one.
    """
    words = matrix.view("<u8")
    row_count, words_per_row = words.shape
    # Multiplying carries bits only upwards, so the shift first lets a word's high bytes reach lower bits.
    mixed = words ^ (words >> 29)
    hashes = mixed @ np.full(words_per_row, _MULTIPLIER).cumprod()

    # `sort` is much faster than `argsort`, so each row's index replaces the low bits of its hash.
    index_bits = np.uint64(2 ** row_count.bit_length() - 1)
    tagged = (hashes & ~index_bits) | np.arange(row_count, dtype=np.uint64)
    order = (np.sort(tagged) & index_bits).view(np.int64)

    ordered = words.take(order, axis=0)
    changed_words = np.flatnonzero(ordered[1:] != ordered[:-1])
    starts_run = np.zeros(row_count, bool)
    starts_run[0] = True
    starts_run[changed_words // words_per_row + 1] = True
    return order, np.flatnonzero(starts_run)


def _matrix(data: bytes, starts: Array, lengths: Array) -> Array:
    """Copy each cell a word at a time, and clear the bytes that lie beyond its end."""
    offsets = np.arange(0, max(lengths.max(), 1), _WORD)[:, None]
    padded = data + bytes(int(offsets.max()) + _WORD)
    word_at = np.ndarray(
        len(padded) - _WORD + 1, "<u8", padded, strides=1
    )  # one for every byte; they overlap
    masks = _FIRST_BYTES.take(lengths - offsets, mode="clip")
    words = word_at[starts + offsets] & masks
    return np.ascontiguousarray(words.T).view(np.uint8)
