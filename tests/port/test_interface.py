"""What holds across the whole API: currying, pickling, messages for mistakes, imports."""

import pickle
import pydoc
import re
import subprocess
import sys
from collections.abc import Iterator
from types import SimpleNamespace

import pytest
from returns.result import Success

import lsq_fn as lsq
from lsq_fn import Line, Point
from lsq_fn.datasets import load_iris

POINTS = (Point(1, 1), Point(2, 3), Point(4, 4))
LINE = Line(1, 2)
PAIRS = [(1, 2), (2, 3)]
PUBLIC = {name: getattr(lsq, name) for name in lsq.__all__}
ERRORS = [kind for kind in PUBLIC.values() if isinstance(kind, type) and issubclass(kind, lsq.LsqError)]
CURRIED = {
    "line_y_at_x": (LINE, 2),
    "error_line_point": (LINE, POINTS[0]),
    "mse": (LINE, POINTS),
    "find_intercept_line": POINTS[:2],
    "get_line_points": (LINE, [1, 2]),
    "eq_pairs": PAIRS,
    "nub_by": (lsq.eq_pairs, PAIRS),
    "best_line": (POINTS, [LINE]),
    "rolling": (2, POINTS),
    "deming": (1, POINTS),
    "theil_sen_interval": (0.5, POINTS),
    "predict": (LINE, 2),
    "residuals": (LINE, 2, 3),
    "each": (abs, [-1]),
    "traverse": (lsq.least_squares, [POINTS]),
}


def copied(value):
    return pickle.loads(pickle.dumps(value))


def forced(value):
    return list(value) if isinstance(value, Iterator) else value


def test_the_list_of_curried_functions_is_complete():
    assert set(CURRIED) == {name for name, value in PUBLIC.items() if hasattr(value, "__wrapped__")}


@pytest.mark.parametrize("name", CURRIED)
def test_curried_functions_and_their_partials_pickle(name):
    function, (first, *rest) = PUBLIC[name], CURRIED[name]
    expected = forced(function(first, *rest))
    assert forced(copied(function)(first)(*rest)) == forced(copied(function(first))(*rest)) == expected
    assert forced(copied(lsq.uncurry(function))((first, *rest))) == expected


@pytest.mark.parametrize("name", CURRIED)
def test_help_says_how_to_call_a_curried_function(name):
    text = pydoc.render_doc(PUBLIC[name], renderer=pydoc.plaintext)
    assert re.search(r",\s+/\s*\)", text)
    assert f"Curried, by position: {name}(" in text


def test_curry_of_three():
    join = lsq.curry(lambda a, b, c: a + b + c)
    assert join("a")("b")("c") == join("a", "b")("c") == join("a")("b", "c") == join("a", "b", "c") == "abc"
    for arguments in ((), "abcd"):
        with pytest.raises(TypeError, match="argument"):
            join(*arguments)


@pytest.mark.parametrize("function", [lambda a: 0, lambda a, b=1: 0, lambda a, *b: 0, lambda a, *, b: 0])
def test_curry_refuses_other_signatures(function):
    with pytest.raises(TypeError, match="two or three positional"):
        lsq.curry(function)


def test_values_pickle_and_hash():
    fit = lsq.summarize(POINTS).unwrap()
    fit.x_at(1)
    values = [
        POINTS[0],
        LINE,
        fit,
        fit.moments,
        fit.slope_interval(),
        lsq.from_columns([1], [2]),
        lsq.fit([], []),
    ]
    for value in values + [kind("why") for kind in ERRORS]:
        assert copied(value) == value
        assert hash(copied(value)) == hash(value)


def test_a_fit_is_frozen():
    fit = lsq.summarize(POINTS).unwrap()
    for name in ("line", "slope", "predict", "anything"):
        with pytest.raises(AttributeError):
            setattr(fit, name, 1)


@pytest.mark.parametrize(
    "function",
    [
        *(lsq.find_center, lsq.correlation, lsq.least_squares, lsq.moments_of, lsq.summarize, lsq.theil_sen),
        *(lsq.pair_lines, lsq.search_lines, lsq.mse(LINE), lsq.deming(1)),
        lambda points: list(lsq.rolling(1, points)),
        lambda points: lsq.best_line(points, [LINE]),
    ],
)
def test_tuples_where_points_belong(function):
    for data in (PAIRS, PAIRS * 100, [*POINTS, (1, 2)]):
        with pytest.raises(TypeError, match="tuple_to_point"):
            function(data)


def test_other_mistakes_say_what_to_write():
    with pytest.raises(TypeError, match="bind"):
        lsq.least_squares(lsq.from_columns([1, 2], [3, 4]))
    for name in set(CURRIED) - {"find_intercept_line", "eq_pairs", "best_line"}:
        with pytest.raises(TypeError, match="first"):
            forced(PUBLIC[name](*CURRIED[name][::-1]))
    with pytest.raises(TypeError, match="line comes first"):
        lsq.mse([], LINE)
    with pytest.raises(TypeError, match="comes first"):
        lsq.deming(lsq.moments_of(POINTS), 1)
    with pytest.raises(TypeError, match="unwrap"):
        lsq.mse(LINE, lsq.from_columns([1, 2], [3, 4]))
    with pytest.raises(TypeError, match="result_to_maybe"):
        lsq.cat_maybes([Success(1)])
    with pytest.raises(ValueError, match="missing='drop'"):
        lsq.fit([1, 2], [1, 2], missing="omit")


@pytest.mark.parametrize("function", [lsq.least_squares, lsq.mse(LINE), lambda ps: lsq.mean(p.x for p in ps)])
def test_a_bad_point_in_the_callers_iterator_is_not_swallowed(function):
    with pytest.raises(lsq.NotFinite):
        function(Point(x, 1.0) for x in (1.0, float("nan")))


@pytest.mark.parametrize("wrapped", [Success(POINTS), lsq.fit([], []), lsq.mean([1]), lsq.mean([])])
def test_a_forgotten_unwrap(wrapped):
    predict = lsq.summarize(POINTS).unwrap().predict
    for function in (
        lsq.least_squares,
        lsq.theil_sen,
        lsq.rolling(1),
        lsq.mean,
        predict,
        lambda x: lsq.fit(x, [1]),
    ):
        with pytest.raises(TypeError, match="bind"):
            function(wrapped)


@pytest.mark.parametrize("n", [3, 30, 4100])
def test_lookalikes_of_points_are_refused_at_any_count(n):
    with pytest.raises(TypeError, match="from_columns"):
        lsq.least_squares(SimpleNamespace(x=i, y=i) for i in range(n))


def test_importing_loads_no_heavy_library():
    heavy = "{'scipy', 'matplotlib', 'pandas', 'polars', 'pyarrow', 'dask'}"
    work = "lsq_fn.fit([1, 2, 3], [1, 3, 4]).unwrap().sigma"
    code = f"import sys, lsq_fn; {work}; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_iris():
    iris = load_iris()
    assert {len(column) for column in iris.values()} == {150}
    assert f"{lsq.fit(iris['p_length'], iris['p_width']).unwrap().line:.3f}" == "y = 0.416x - 0.363"
    with pytest.raises(TypeError):
        iris["species"] = ()
