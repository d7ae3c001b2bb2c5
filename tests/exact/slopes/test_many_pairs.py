"""More pairs than 32 bits can count. The first test matters on a 32-bit machine; the others mimic one."""

from fractions import Fraction

import numpy as np

from lsq_fn.exact import PairSlopes
from lsq_fn.exact.slopes.inversions import PairRanges, count_pairs, list_pairs
from lsq_fn.exact.slopes.selection import _sorted_by

N = 100_000
PAIRS = N * (N - 1) // 2


def test_the_slopes_of_a_hundred_thousand_points():
    x = np.random.default_rng(0).permutation(N).astype(np.int64)
    parabola = PairSlopes(x, x * x)  # the slope from i to j is i + j, so the slopes are symmetric about N - 1
    assert parabola.count == PAIRS
    assert parabola.at([0, PAIRS // 2, PAIRS - 1]) == [1, N - 1, 2 * N - 3]

    line = PairSlopes(3 * x, x)  # every pair ties
    assert line.at([0, PAIRS - 1]) == [Fraction(1, 3)] * 2


class Narrow(np.ndarray):
    """Integers that add up in 32 bits unless told otherwise, as NumPy's do on a 32-bit machine."""

    def sum(self, dtype=np.int32):
        return np.asarray(self).sum(dtype=dtype)

    def cumsum(self, dtype=np.int32):
        return np.asarray(self).cumsum(dtype=dtype)


def test_pairs_are_counted_and_sampled_past_32_bits():
    indices = np.arange(N, dtype=np.int32)
    every_pair = [PairRanges(indices, indices, np.zeros_like(indices), indices.view(Narrow))]
    assert count_pairs(every_pair) == PAIRS
    items, partners = list_pairs(every_pair, np.array([0, PAIRS - 1]))
    assert (items.tolist(), partners.tolist()) == ([1, N - 1], [0, N - 2])


def test_keys_of_32_bits_are_widened_before_they_are_packed():
    keys = np.array([2, -1, 2, 0], np.int32)
    assert _sorted_by(keys, np.array([2, 0, 1, 3], np.int32)).tolist() == [1, 3, 2, 0]
