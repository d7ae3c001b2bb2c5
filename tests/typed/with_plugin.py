"""The pipelines of `returns`, for mypy with its plugin. It must reject just the lines marked wrong."""

from typing import assert_type

from returns.maybe import Maybe
from returns.pipeline import flow, pipe
from returns.pointfree import bind
from returns.result import Result

import lsq_fn as lsq
from lsq_fn import Fit, Line, LsqError, Point

points = [Point(1, 2), Point(2, 3)]

assert_type(flow(points, lsq.pair_lines, lsq.best_line(points)), Maybe[Line])
assert_type(flow(points, lsq.moments_of, lsq.summarize), Result[Fit, LsqError])
assert_type(flow(lsq.from_columns([1], [2]), bind(lsq.deming(1))), Result[Line, LsqError])

joined = lsq.each(lsq.uncurry(lsq.find_intercept_line))
assert_type(
    flow(points, lsq.get_combinations, lsq.nub_by(lsq.eq_pairs), joined, lsq.cat_maybes), tuple[Line, ...]
)
assert_type(flow(points, lsq.each(lsq.error_line_point(Line(1, 2))), lsq.mean), Maybe[float])
assert_type(pipe(lsq.pair_lines, lsq.best_line(points))(points), Maybe[Line])

flow(points, lsq.best_line(points))  # wrong
flow(points, lsq.moments_of, lsq.theil_sen)  # wrong
flow(lsq.from_columns([1], [2]), lsq.least_squares)  # wrong
