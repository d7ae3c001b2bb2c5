"""The manual's Haskell agrees with the library. It needs GHC, so pytest runs it only when it is named."""

import subprocess
from pathlib import Path

import pytest

import lsq_fn as lsq

SOURCE = Path(__file__).parent.parent / "docs" / "LeastSquares.hs"
POINTS = list(map(lsq.tuple_to_point, [(1, 1.1), (2, 2.9), (4, 4.3), (5, 6.2), (7, 30)]))


def coefficients(*lines):
    return [number for line in lines for number in (line.intercept, line.slope)]


def test_both_languages_give_the_same_bits():
    output = subprocess.check_output(["runghc", SOURCE], text=True)
    words = {label: rest for label, *rest in map(str.split, output.splitlines())}
    assert words.pop("law") == ["True"]
    assert words.pop("vertical") == [type(lsq.fit([1, 1], [1, 2]).failure()).__name__]
    best = lsq.least_squares(POINTS).unwrap()
    assert {label: list(map(float, numbers)) for label, numbers in words.items()} == {
        "center": list(lsq.point_to_tuple(lsq.find_center(POINTS).unwrap())),
        "mse": [lsq.mse(lsq.Line(1, 2), POINTS).unwrap()],
        "unordered": [len(lsq.nub_by(lsq.eq_pairs, lsq.get_combinations(range(5))))],
        "pair_lines": coefficients(*lsq.pair_lines(POINTS)),
        "best_line": coefficients(lsq.best_line(POINTS, lsq.pair_lines(POINTS)).unwrap()),
        "search": pytest.approx(coefficients(lsq.search_lines(POINTS).unwrap()[-1]), rel=1e-9),
        "least_squares": coefficients(best),
        "mean_slope": [best.slope],
        "median_slope": [lsq.theil_sen(POINTS).unwrap().slope],
    }
