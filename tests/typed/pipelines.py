"""Pipelines, for mypy with the `returns` plugin. It must reject the lines marked wrong, and no others."""

from typing import assert_type

from returns.maybe import Maybe
from returns.pipeline import flow
from returns.pointfree import bind
from returns.result import Result

import lsq_fn as lsq
from lsq_fn import Fit, Line, LsqError, Point

points = [Point(1, 2), Point(2, 3)]

assert_type(flow(points, lsq.pair_lines, lsq.best_line(points)), Maybe[Line])
assert_type(flow(points, lsq.moments_of, lsq.summarize), Result[Fit, LsqError])
assert_type(flow(lsq.from_columns([1], [2]), bind(lsq.deming(1))), Result[Line, LsqError])

flow(points, lsq.best_line(points))  # wrong
flow(points, lsq.moments_of, lsq.theil_sen)  # wrong
flow(lsq.from_columns([1], [2]), lsq.least_squares)  # wrong
