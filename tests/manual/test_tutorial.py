"""The tutorial quotes the real sources, explains each name before using it, and agrees with the library."""

import ast
import builtins
import re
from types import SimpleNamespace

import pytest
from checkers import ROOT
from excerpts import PORT, definitions, source_of
from hypothesis import given, settings
from hypothesis import strategies as st
from manual import pages

import lsq_fn as lsq
from lsq_fn import Line, Point

PAGE = "haskell-to-python.md"
TEXT = pages.text_of(PAGE)
HASKELL = (ROOT / "docs" / "LeastSquares.hs").read_text("utf-8")


def test_the_haskell_comes_from_the_runnable_file():
    paragraphs = [part for _, code in pages.blocks(TEXT, "haskell") for part in code.split("\n\n")]
    assert len(paragraphs) > 30
    assert [part for part in paragraphs if part.strip() not in HASKELL] == []


def test_the_quoted_python_is_the_packages_own():
    quoted = [part for _, code in pages.blocks(TEXT, "py") for part in code.strip().split("\n\n\n")]
    own = definitions().values()
    assert len(quoted) > 20
    assert [part for part in quoted if part not in own] == []


def test_each_haskell_signature_in_a_docstring_is_in_the_runnable_file_or_built_in():
    signatures = re.findall("Haskell: `(.*?)`", "".join(map(source_of, PORT)))
    absent = {signature.split()[0] for signature in signatures if signature not in HASKELL}
    assert absent == {"uncurry", "map", "catMaybes", "traverse", "nubBy", "(&)", "(>>>)"}


def names_defined_in(tree):
    for node in ast.walk(tree):
        match node:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name) | ast.arg(arg=name):
                yield name
            case ast.Name(id=name, ctx=ast.Store()):
                yield name
            case ast.alias():
                yield node.asname or node.name


def names_used_in(tree):
    for node in ast.walk(tree):
        match node:
            case ast.Name(id=name) | ast.Attribute(value=ast.Name(id="lsq"), attr=name):
                yield name


def test_each_name_is_defined_or_explained_before_it_is_used():
    defined = set(dir(builtins))
    for found in pages.FENCED.finditer(TEXT):
        block = pages.Block(*found.groups())
        if block.language.startswith("py"):
            tree = ast.parse(block.source())
            defined.update(names_defined_in(tree))
            prose_so_far = pages.FENCED.sub("", TEXT[: found.start()])
            mentioned = re.findall(r"\w+", " ".join(re.findall(r"`([^`]+)`", prose_so_far)))
            assert set(names_used_in(tree)) - defined - set(mentioned) == set(), block.code


# The plain definitions of part 1


@pytest.fixture(scope="module")
def plain():
    part_1, _ = TEXT.split("\n## Part 2")
    return SimpleNamespace(**pages.run(PAGE, pages.blocks(part_1, "python", "pycon")))


numbers = st.integers(-20, 20)  # small, so that the plain definitions lose little to rounding
points = st.builds(Point, numbers, numbers)
clouds = st.lists(points, max_size=5)
lines = st.builds(Line, numbers, numbers)
pairs = st.tuples(st.integers(0, 2), st.integers(0, 2))
ARGUMENTS = {
    "tuple_to_point": [pairs],
    "point_to_tuple": [points],
    "mean": [st.lists(numbers)],
    "find_center": [clouds],
    "line_y_at_x": [lines, numbers],
    "error_line_point": [lines, points],
    "mse": [lines, clouds],
    "get_line_points": [lines, st.lists(numbers)],
    "get_combinations": [st.lists(numbers, max_size=5)],
    "eq_pairs": [pairs, pairs],
    "distinct_pairs": [st.lists(numbers, max_size=5)],
    "best_line": [clouds, st.lists(lines, max_size=4)],
}


def coefficients(found):
    return [number for line in found for number in (line.intercept, line.slope)]


def test_every_plain_definition_of_a_public_name_is_compared(plain):
    defined = {name for name in lsq.__all__ if getattr(plain, name, None) not in (None, getattr(lsq, name))}
    assert defined == {*ARGUMENTS, "find_intercept_line", "pair_lines"}


@pytest.mark.parametrize("name", ARGUMENTS)
@settings(max_examples=30)
@given(data=st.data())
def test_a_plain_definition_equals_the_librarys(plain, name, data):
    arguments = [data.draw(strategy) for strategy in ARGUMENTS[name]]
    assert getattr(plain, name)(*arguments) == getattr(lsq, name)(*arguments)


@given(cloud=clouds, p=points, q=points)
def test_the_plain_lines_differ_only_by_rounding(plain, cloud, p, q):
    def lines_from(module):
        return coefficients([*lsq.cat_maybes([module.find_intercept_line(p, q)]), *module.pair_lines(cloud)])

    assert lines_from(plain) == pytest.approx(lines_from(lsq), abs=1e-12)


@settings(max_examples=30)
@given(cloud=clouds.filter(lambda cloud: len({point.x for point in cloud}) > 1))
def test_the_plain_search_finds_the_least_squares_line(plain, cloud):
    found = plain.search(64, cloud).unwrap()  # no two of these points give a slope beyond 40
    best = lsq.least_squares(cloud).unwrap()
    assert coefficients([found]) == pytest.approx(coefficients([best]), abs=1e-4)
