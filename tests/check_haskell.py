"""The manual's Haskell agrees with the library. It needs GHC, so pytest runs it only when it is named."""

import subprocess
from fractions import Fraction
from pathlib import Path

import pytest

import lsq_fn as lsq

SOURCE = Path(__file__).parent.parent / "docs" / "LeastSquares.hs"
POINTS = list(map(lsq.tuple_to_point, [(1, 1.1), (2, 2.9), (4, 4.3), (5, 6.2), (7, 30)]))
XS, YS = zip(*map(lsq.point_to_tuple, POINTS), strict=True)
LINE = lsq.exact_line(Fraction(1, 3), 2).unwrap()
BEST = lsq.least_squares(POINTS).unwrap()


@pytest.fixture(scope="module")
def printed():
    """The words that the Haskell program prints after each label."""
    output = subprocess.check_output(["runghc", SOURCE], text=True)
    return {label: words for label, *words in map(str.split, output.splitlines())}


def coefficients(*lines):
    return [number for line in lines for number in (line.intercept, line.slope)]


def coordinates(*points):
    return [number for point in points for number in lsq.point_to_tuple(point)]


def test_the_first_part_agrees_to_within_its_rounding_errors(printed):
    notebook_points = list(map(lsq.tuple_to_point, [(1, 2), (2, 3), (4, 5)]))
    expected = {
        "center": coordinates(lsq.find_center(POINTS).unwrap()),
        "mse": [lsq.mse(lsq.Line(1, 2), POINTS).unwrap()],
        "five_errors": [lsq.mse(lsq.Line(2, slope), notebook_points).unwrap() for slope in range(1, 6)],
        "line_points": coordinates(*lsq.get_line_points(LINE, [0.1, 7])),
        "unordered": [len(lsq.nub_by(lsq.eq_pairs, lsq.get_combinations(range(5))))],
        "pair_lines": coefficients(*lsq.pair_lines(POINTS)),
        "best_line": coefficients(lsq.best_line(POINTS, lsq.pair_lines(POINTS)).unwrap()),
    }
    for label, numbers in expected.items():
        assert list(map(float, printed[label])) == pytest.approx(numbers, rel=1e-13), label
    assert list(map(float, printed["search"])) == pytest.approx(coefficients(BEST), rel=1e-7)


def test_the_second_part_gives_exactly_the_same_floats(printed):
    groups = lsq.fit_by([x > 3 for x in XS], XS, YS).unwrap()
    expected = {
        "y_at_x": [lsq.line_y_at_x(LINE, 0.1)],
        "exact_mse": [lsq.moments_of(POINTS).mse(lsq.Line(1, 2)).unwrap()],
        "least_squares": coefficients(BEST),
        "mean": [lsq.mean(YS).unwrap()],
        "dev": [lsq.dev(YS).unwrap()],
        "correlation": [lsq.correlation(POINTS).unwrap()],
        # The first step is a root, which each language takes to its own precision.
        "search_lines": pytest.approx(coefficients(*lsq.search_lines(POINTS).unwrap()), rel=1e-14),
        "rolling": coefficients(*lsq.traverse(lsq.least_squares, lsq.rolling(3, POINTS)).unwrap()),
        "one_pass": [*coefficients(BEST), max(YS)],
        "groups": coefficients(*(fit.unwrap() for fit in groups.values())),
        "theil_sen": coefficients(lsq.theil_sen(POINTS).unwrap()),
        "deming": coefficients(lsq.deming(2, POINTS).unwrap()),
    }
    assert {label: list(map(float, printed[label])) for label in expected} == expected
    assert printed["law"] == ["True"]
    assert printed["vertical"] == [type(lsq.fit([1, 1], [1, 2]).failure()).__name__]
