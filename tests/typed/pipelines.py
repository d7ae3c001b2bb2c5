"""Pipelines, with no plugin. A checker must reject the lines marked wrong, and no others.

It also rejects the lines marked as beyond it, although they are right. The guide lists those limits.
"""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from math import fsum
from typing import assert_type

from returns.maybe import Maybe
from returns.pointfree import map_
from returns.result import Result, Success

import lsq_fn as lsq
from lsq_fn import Fit, Fold, Line, LsqError, Point, each, flow, pipe

line, points = Line(1, 2), [Point(1, 2), Point(2, 3)]
errors = each(lsq.error_line_point(line))
joined = each(lsq.uncurry(lsq.find_intercept_line))


def y_of(point: Point) -> float:
    return point.y


def slope_of(y: list[lsq.Number], missing: lsq.Missing) -> Result[Fraction, LsqError]:
    return lsq.fit(range(len(y)), y, missing=missing).map(lambda fit: fit.line.exact_slope)


assert_type(flow(points, lsq.find_center), Maybe[Point])
assert_type(flow(points, each(y_of), lsq.mean), Maybe[float])
assert_type(flow(points, errors, each(abs), lsq.dev), Maybe[float])
assert_type(flow([1.5], lsq.get_line_points(line), lsq.moments_of, lsq.summarize), Result[Fit, LsqError])
assert_type(flow(points, lsq.distinct_pairs, joined, lsq.cat_maybes, lsq.best_line(points)), Maybe[Line])
assert_type(flow(points, lsq.get_combinations, lsq.nub_by(lsq.eq_pairs)), tuple[tuple[Point, Point], ...])
assert_type(flow(points, lsq.rolling(2), lsq.traverse(lsq.least_squares)), Result[tuple[Line, ...], LsqError])
assert_type(flow(points, lsq.fold_map(lsq.moments_of).map(lsq.least_squares)), Result[Line, LsqError])
assert_type(flow(points, len, hex, len, hex, len, hex, len, hex), str)
assert_type(pipe(errors, lsq.mean)(points), Maybe[float])
assert_type(pipe(y_of, float.hex, len, hex, len, hex, len, hex)(points[0]), str)
assert_type(lsq.from_columns([1], [2]).bind(pipe(lsq.moments_of, lsq.deming(1))), Result[Line, LsqError])
assert_type(line.exact_intercept, Fraction)
mean_error: Callable[[Iterable[Point]], Maybe[float]] = pipe(errors, lsq.mean)

flow(points, lsq.best_line(points))  # wrong
flow(points, lsq.moments_of, lsq.theil_sen)  # wrong
flow(points, errors, errors)  # wrong
flow(points, lsq.find_center, y_of)  # wrong
flow(points, len, hex, len, hex, len, hex, len, len)  # wrong
pipe(errors, lsq.least_squares)  # wrong
pipe(errors, lsq.mean)([(1, 2)])  # wrong

# The three limits, each followed by what to write instead

flow(points, each(lambda point: point.y), lsq.mean)  # beyond both
assert_type(flow(each(lambda point: point.y, points), lsq.mean), Maybe[float])

flow(points, errors, sum)  # beyond mypy
assert_type(flow(points, errors, fsum), float)
assert_type(sum(flow(points, errors), 0.0), float)

assert_type(flow(points, lsq.find_center, map_(y_of)), Maybe[float])  # beyond both
assert_type(flow(points, lsq.find_center).map(y_of), Maybe[float])
flow(points, lsq.least_squares).map(y_of)  # wrong

# A pattern needs its class, or its value is Any to mypy

match lsq.summarize(points):
    case Success(Fit() as result):
        assert_type(result.slope, float)
        result.slop  # wrong


# A fold's three steps must agree


def count(batch: Sequence[Point]) -> int:
    return len(batch)


def plus(a: int, b: int) -> int:
    return a + b


assert_type(Fold(count, plus, hex), Fold[Point, str])
total: float = lsq.fold_map(sum)([3, 0.5])

Fold(plus, count, hex)  # wrong
Fold(hex, plus, count)  # wrong
Fold(count, plus, y_of)  # wrong
