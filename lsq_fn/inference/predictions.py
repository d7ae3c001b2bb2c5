"""The predictions and residuals of any line, for numbers or for columns."""

from collections.abc import Callable
from typing import Protocol, overload

from lsq_fn.columns import Column
from lsq_fn.exact import Floats, Number
from lsq_fn.geometry import Line, y_at
from lsq_fn.inference.pointwise import evaluate
from lsq_fn.plumbing import expect, typed_as
from lsq_fn.prelude import curry

# Each function gives a float for numbers and an array for columns. These protocols tell type checkers so, for
# every way of calling it.


class _OfOne(Protocol):
    @overload
    def __call__(self, value: Number, /) -> float: ...
    @overload
    def __call__(self, value: Column, /) -> Floats: ...


class _OfTwo(Protocol):
    @overload
    def __call__(self, x: Number, y: Number, /) -> float: ...
    @overload
    def __call__(self, x: Column, y: Column, /) -> Floats: ...
    @overload
    def __call__(self, x: Number, /) -> Callable[[Number], float]: ...
    @overload
    def __call__(self, x: Column, /) -> Callable[[Column], Floats]: ...


class _Predict(Protocol):
    @overload
    def __call__(self, line: Line, x: Number, /) -> float: ...
    @overload
    def __call__(self, line: Line, x: Column, /) -> Floats: ...
    @overload
    def __call__(self, line: Line, /) -> _OfOne: ...


class _Residuals(Protocol):
    @overload
    def __call__(self, line: Line, x: Number, y: Number, /) -> float: ...
    @overload
    def __call__(self, line: Line, x: Column, y: Column, /) -> Floats: ...
    @overload
    def __call__(self, line: Line, x: Number, /) -> Callable[[Number], float]: ...
    @overload
    def __call__(self, line: Line, x: Column, /) -> Callable[[Column], Floats]: ...
    @overload
    def __call__(self, line: Line, /) -> _OfTwo: ...


@typed_as(_Predict)
@curry
def predict(line: Line, x: Number | Column) -> float | Floats:
    """The line's y at a number, or at each of a column; NaN where x is missing.

    >>> predict(Line(1, 2))([0, 1, None])
    array([ 1.,  3., nan])
    """
    expect(Line, line)
    return evaluate(lambda x: [y_at(line, x)], {"x": x})[0]


@typed_as(_Residuals)
@curry
def residuals(line: Line, x: Number | Column, y: Number | Column) -> float | Floats:
    """y minus the line's prediction, for two numbers or two columns; NaN where either is missing.

    >>> residuals(Line(1, 2), [0, 1], [1.5, 2])
    array([ 0.5, -1. ])
    >>> sample = from_columns([0, 1, 2, 3, 4], [0, 2, 4, 6, 48]).unwrap()
    >>> residuals(theil_sen(sample).unwrap(), sample.x, sample.y)
    array([ 0.,  0.,  0.,  0., 40.])
    """
    expect(Line, line)
    return evaluate(lambda x, y: [y - y_at(line, x)], {"x": x, "y": y})[0]
