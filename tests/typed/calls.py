"""User-style code that needs no plugin. A checker must reject the lines marked wrong, and no others."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import assert_type

import numpy as np
from numpy.typing import NDArray
from returns.maybe import Maybe, Some
from returns.result import Result

import lsq_fn as lsq
from lsq_fn import Fit, Fits, Fold, Interval, Line, LsqError, Moments, Point
from lsq_fn.datasets import load_iris
from lsq_fn.exact import Exact, Root
from lsq_fn.inference.formulas import Formulas

line, points = Line(1, 2), [Point(1, 2), Point(2, 3)]
pairs: list[tuple[int, int]] = [(1, 2)]


@lsq.curry
def label(prefix: str, count: int, point: Point) -> str:
    return prefix * count + str(point)


def same_length(a: str, b: str) -> bool:
    return len(a) == len(b)


assert_type(lsq.mse(line)(points), Maybe[float])
assert_type(lsq.mse(line, iter(points)), Maybe[float])
assert_type(lsq.rolling(2)(points), Iterator[Moments])
assert_type(label("a")(1)(points[0]), str)
assert_type(label("a", 1)(points[0]), str)
assert_type(label("a")(1, points[0]), str)
assert_type(lsq.nub_by(same_length)(["a"]), tuple[str, ...])
assert_type(lsq.nub_by(lsq.eq_pairs, pairs), tuple[tuple[int, int], ...])
assert_type(lsq.nub_by(lsq.eq_pairs)(pairs), tuple[tuple[int, int], ...])
assert_type(lsq.nub_by(lambda a, b: a == b, [1]), tuple[int, ...])
lsq.nub_by(lambda a, b: a == b)([1])
assert_type(lsq.uncurry(lsq.find_intercept_line)((points[0], points[1])), Maybe[Line])
assert_type(lsq.cat_maybes([Some(line)]), tuple[Line, ...])
assert_type(lsq.from_columns([1], [2.5]).bind(lsq.deming(1)), Result[Line, LsqError])
assert_type(lsq.from_columns([1], [2.5]).bind(lsq.least_squares), Result[Line, LsqError])
assert_type(lsq.fit(np.ones(3), (1, 2.5), weights=[Decimal(1), None]), Result[Fit, LsqError])
assert_type(load_iris()["p_width"], tuple[float, ...])

fit = lsq.fit(range(3), (x * 1.5 for x in range(3))).unwrap()
assert_type(fit.predict(1), float)
assert_type(fit.predict(np.float32(1)), float)
assert_type(fit.predict([1, 2]), NDArray[np.float64])
assert_type(fit.predict(np.ones(3)), NDArray[np.float64])
assert_type(fit.confidence_interval(1), Maybe[Interval[float]])
assert_type(fit.prediction_interval([1], weight=2), Maybe[Interval[NDArray[np.float64]]])
assert_type(fit.to_dict()["r"], float | None)
assert_type(Point(Fraction(1, 3), Decimal("0.1")).x, float)
assert_type(Line(Fraction(1, 3), np.int64(2)).slope + 0.5, float)
assert_type(lsq.exact_line(Fraction(1, 3), 2), Result[Line, LsqError])
lower, upper = interval = fit.slope_interval().unwrap()
assert_type((lower, upper, 2 in interval), tuple[float, float, bool])


def average(values: Iterable[float]) -> Maybe[float]:
    return lsq.mean(values)


def highest(batch: Sequence[Point]) -> float:
    return max((point.y for point in batch), default=0.0)


def point_of(row: tuple[str, Point]) -> Point:
    return row[1]


def positive(point: Point) -> Result[float, str]:
    return Result.from_value(point.y)


lines = lsq.fold_map(lsq.moments_of).map(lsq.least_squares)
assert_type(lsq.fold_map(lsq.moments_of), Fold[Point, Moments])
assert_type(lines.zip(lsq.fold_map(highest, max))(points), tuple[Result[Line, LsqError], float])
assert_type(lines.zip(lsq.fold_map(len))(points), tuple[Result[Line, LsqError], int])
assert_type(lsq.fold_map(len).zip(lines)(points), tuple[int, Result[Line, LsqError]])
assert_type(lsq.fold_map(len, max)(points), int)
assert_type(lines.premap(point_of).group_by(lambda row: row[0])([]), Mapping[str, Result[Line, LsqError]])
assert_type(lsq.traverse(positive)(points), Result[tuple[float, ...], str])
assert_type(lsq.traverse(positive, points), Result[tuple[float, ...], str])
assert_type(lsq.each(lsq.error_line_point(line))(points), Iterator[float])
assert_type(lsq.each(lambda point: point.x, points), Iterator[float])

groups = lsq.fit_by(["a", None], [1, 2], [3, 4]).unwrap()
assert_type(groups, Fits[str])
assert_type(groups["a"], Result[Fit, LsqError])
assert_type(groups.slope, NDArray[np.float64])
assert_type(lsq.fit_rolling(2, [1], [2]), Result[Fits[int], LsqError])
assert_type(lsq.fit_along([1], np.ones((1, 3))), Result[Fits[tuple[int, ...]], LsqError])

assert_type(groups.residuals(), NDArray[np.float64])
assert_type(groups.predict([1, 2]), NDArray[np.float64])
assert_type(groups.slope_interval(0.9), Interval[NDArray[np.float64]])
assert_type(lsq.fit_rolling(2, [1], [2], by=["a"]), Result[Fits[int], LsqError])
assert_type(lsq.predict(line)(1.5), float)
assert_type(lsq.predict(line, [1.5]), NDArray[np.float64])
assert_type(lsq.residuals(line)([1], [2]), NDArray[np.float64])
assert_type(lsq.residuals(line, 1, 2), float)

lsq.predict(fit, 1)  # wrong
lines(pairs)  # wrong
lines.map(lsq.least_squares)  # wrong
lsq.traverse(positive)(pairs)  # wrong
lsq.traverse(lsq.find_center)  # wrong
Point("1", 2)  # wrong
groups[1]  # wrong
lsq.mse(line).unwrap()  # wrong
lsq.mse(points, line)  # wrong
lsq.mse(line)(pairs)  # wrong
lsq.least_squares(pairs)  # wrong
label("a")("b")  # wrong
lsq.nub_by(same_length)([1])  # wrong
lsq.fit(["1"], [2])  # wrong
lsq.fit(1.0, [2])  # wrong
lsq.fit(load_iris()["species"], [2])  # wrong
lsq.fit([1], [2], missing="omit")  # wrong
lsq.fit([1], [2]).predict(1)  # wrong
lsq.mean([1]).bind(lsq.line_y_at_x(line))  # wrong
float(fit.r)  # wrong
fit.to_dict()["rvalue"]  # wrong
points[0].x = 3  # wrong


def relative_error(f: Formulas[Exact]) -> Root[Exact]:
    """A formula must take its root last."""
    f.sigma / f.s.y  # wrong
    return Root(f.variance / f.s.y**2, sign_of=f.s.y)
