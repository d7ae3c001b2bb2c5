"""Finding the repeats in a NumPy array of text, so that a Python string need not be made for each row."""

import numpy as np

from lsq_fn.exact import Array

# An odd number near 2³² divided by the golden ratio. Multiplying by it spreads any difference between two
# numbers over the high bits of the product (Knuth's multiplicative hashing).
_MULTIPLIER = 0x9E3779B1
_HASH_BITS = 32


def encode_text(texts: Array) -> tuple[Array, Array]:
    """Codes, and a shorter array of texts, such that `shorter[codes]` is `texts`.

    Each row is hashed to a slot of a table, and one of the rows of each slot represents them all. A row
    whose text is not that of its representative represents itself instead. So a clash of hashes only
    leaves some repeats in the shorter array, and never merges two texts.

    >>> codes, shorter = encode_text(np.array(["b", "a", "b", "b"]))
    >>> shorter[codes].tolist(), len(shorter)
    (['b', 'a', 'b', 'b'], 2)
    """
    width = texts.itemsize // 4  # NumPy pads every text to one width, with four bytes for each character
    characters = np.ascontiguousarray(texts).view(np.uint32).reshape(len(texts), width)
    powers = np.full(width, _MULTIPLIER, np.uint32).cumprod(dtype=np.uint32)
    hashes = np.einsum("ij,j->i", characters, powers)  # modulo 2³²
    slot_bits = min(len(texts).bit_length() + 1, 20)  # twice as many slots as rows, up to 8 MB of them
    slots = (hashes >> (_HASH_BITS - slot_bits)).astype(np.intp)

    rows = np.arange(len(texts))
    row_of_slot = np.empty(2**slot_bits, np.intp)
    row_of_slot[slots] = rows
    representatives = row_of_slot.take(slots)
    clashes = np.flatnonzero(characters.take(representatives, axis=0) != characters) // width
    representatives[clashes] = clashes

    kept = np.flatnonzero(representatives == rows)
    code_of_row = np.empty(len(texts), np.intp)  # only the entries of the kept rows are read
    code_of_row[kept] = np.arange(len(kept))
    return code_of_row.take(representatives), texts.take(kept)
