"""The laws of `flow` and `pipe`."""

import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st
from returns import pipeline
from returns.maybe import Some
from strategies import small

import lsq_fn as lsq
from lsq_fn import Line, Point, flow, pipe

steps = st.lists(st.functions(like=lambda value: None, returns=small, pure=True), max_size=10)
POINTS = [Point(0, 1), Point(1, 3), Point(1, 5)]


@given(small, steps)
def test_steps_run_from_left_to_right(value, functions):
    expected = value
    for function in functions:
        expected = function(expected)
    assert flow(value, *functions) == pipe(*functions)(value) == expected


@given(small, steps, steps)
def test_a_pipe_of_pipes_is_one_pipe(value, first, second):
    assert pipe(pipe(*first), pipe(*second))(value) == pipe(*first, *second)(value)


def test_a_pipe_pickles_and_can_be_used_again():
    spread = pipe(lsq.each(lsq.error_line_point(Line(1, 0))), lsq.dev)
    assert spread(POINTS) == spread(iter(POINTS)) == pickle.loads(pickle.dumps(spread))(POINTS) == Some(2.0)


@pytest.mark.parametrize("run", [flow, pipeline.flow, lambda value, *steps: pipeline.pipe(*steps)(value)])
def test_the_pipelines_of_returns_take_the_same_steps(run):
    joined = lsq.each(lsq.uncurry(lsq.find_intercept_line))
    lines = run(POINTS, lsq.get_combinations, lsq.nub_by(lsq.eq_pairs), joined, lsq.cat_maybes)
    assert lines == (Line(1, 2), Line(1, 4))


def test_a_step_after_a_result_says_to_use_bind():
    with pytest.raises(TypeError, match="bind"):
        flow(lsq.from_columns([1, 2], [3, 4]), lsq.least_squares)
