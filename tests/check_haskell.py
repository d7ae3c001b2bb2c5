"""The manual's Haskell agrees with the library. It needs GHC, so pytest runs it only when it is named."""

import subprocess
from fractions import Fraction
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
    line_points = lsq.get_line_points(lsq.exact_line(Fraction(1, 3), 2).unwrap(), [0.1, 7])
    groups = lsq.fit_by([p.x > 3 for p in POINTS], *zip(*map(lsq.point_to_tuple, POINTS), strict=True))
    assert {label: list(map(float, numbers)) for label, numbers in words.items()} == {
        "center": list(lsq.point_to_tuple(lsq.find_center(POINTS).unwrap())),
        "line_points": [number for point in line_points for number in lsq.point_to_tuple(point)],
        "mse": [lsq.mse(lsq.Line(1, 2), POINTS).unwrap()],
        "dev": [lsq.dev(point.y for point in POINTS).unwrap()],
        "correlation": [lsq.correlation(POINTS).unwrap()],
        "unordered": [len(lsq.nub_by(lsq.eq_pairs, lsq.get_combinations(range(5))))],
        "pair_lines": coefficients(*lsq.pair_lines(POINTS)),
        "best_line": coefficients(lsq.best_line(POINTS, lsq.pair_lines(POINTS)).unwrap()),
        # The first step is a root, which each language takes to its own precision.
        "search": pytest.approx(coefficients(*lsq.search_lines(POINTS).unwrap()), rel=1e-14),
        "least_squares": coefficients(best),
        "deming": coefficients(lsq.deming(2, POINTS).unwrap()),
        "theil_sen": coefficients(lsq.theil_sen(POINTS).unwrap()),
        "rolling": coefficients(*lsq.traverse(lsq.least_squares, lsq.rolling(3, POINTS)).unwrap()),
        "one_pass": [*coefficients(best), 30],
        "groups": coefficients(*(fit.unwrap() for fit in groups.unwrap().values())),
    }
