"""Every example in the manual and the docstrings runs, and the manual is complete."""

import ast
import doctest
import importlib
import inspect
import os
import pkgutil
import re
import subprocess
import sys
from collections.abc import Mapping
from datetime import date, datetime, timedelta
from fractions import Fraction
from operator import add
from pathlib import Path

import pytest
from checkers import ROOT, mypy_errors
from excerpts import LESSON, definitions
from returns.maybe import Nothing, Some

import lsq_fn as lsq
from lsq_fn import datasets, plot

PAGES = {path.name: path for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}
MODULES = [found.name for found in pkgutil.walk_packages(lsq.__path__, "lsq_fn.") if not found.ispkg]
PUBLIC = {name: getattr(lsq, name) for name in lsq.__all__}
SHELL = {
    f"{m.__name__.partition('.')[2]}.{name}": getattr(m, name) for m in (datasets, plot) for name in m.__all__
}


def text_of(page):
    return PAGES[page].read_text("utf-8")


def blocks(page, *languages):
    found = re.findall(r"^```(\w+)\n(.*?)^```$", text_of(page), re.MULTILINE | re.DOTALL)
    return [(language, code) for language, code in found if language in languages]


PYTHON_PAGES = [page for page in PAGES if blocks(page, "python", "pycon")]


@pytest.mark.parametrize("page", PYTHON_PAGES)
def test_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for language, code in blocks(page, "python", "pycon"):
        if language == "python":
            exec(code, names)
        else:
            example = doctest.DocTestParser().get_doctest(code, {}, page, None, 0)
            example.globs = names
            assert doctest.DocTestRunner().run(example, clear_globs=False).failed == 0


@pytest.mark.parametrize("page", PYTHON_PAGES)
def test_python_examples_pass_strict_mypy(page, tmp_path, tmp_path_factory):
    sources = [
        code
        if language == "python"
        else "".join(e.source for e in doctest.DocTestParser().get_examples(code))
        for language, code in blocks(page, "python", "pycon")
    ]
    (tmp_path / "page.py").write_text("\n".join(sources), "utf-8")
    assert mypy_errors(tmp_path / "page.py", tmp_path_factory.getbasetemp(), plugin=True) == []


def test_the_commands_examples_run(tmp_path):
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    ((_, transcript),) = blocks("command.md", "console")
    for step in re.split(r"^\$ ", transcript, flags=re.MULTILINE)[1:]:
        command, _, expected = step.partition("\n")
        run = subprocess.run(
            command, shell=True, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert run.stdout + run.stderr == expected


@pytest.mark.parametrize("module", ["lsq_fn", *MODULES])
def test_docstring_examples_run(module):
    names = (
        PUBLIC | {value.__name__: value for value in (Some, Fraction, date, datetime)} | {"Nothing": Nothing}
    )
    assert doctest.testmod(importlib.import_module(module), extraglobs=names).failed == 0


def test_each_public_function_has_an_example():
    functions = {name: value for name, value in (PUBLIC | SHELL).items() if inspect.isfunction(value)}
    assert [name for name, function in functions.items() if ">>>" not in function.__doc__] == []


def test_the_haskell_comes_from_the_runnable_file():
    source = (ROOT / "docs" / "LeastSquares.hs").read_text("utf-8")
    paragraphs = [
        part for _, code in blocks("haskell-to-python.md", "haskell") for part in code.split("\n\n")
    ]
    assert len(paragraphs) > 10
    assert [part for part in paragraphs if part.strip() not in source] == []


def test_the_python_beside_it_is_the_packages_own():
    printed = [
        part for _, code in blocks("haskell-to-python.md", "py") for part in code.strip().split("\n\n\n")
    ]
    assert len(printed) > 25
    assert [part for part in printed if part not in definitions().values()] == []


def test_each_haskell_signature_in_the_lesson_is_in_the_runnable_file_or_built_in():
    source = (ROOT / "docs" / "LeastSquares.hs").read_text("utf-8")
    lesson = "".join((ROOT / "lsq_fn" / f"{name}.py").read_text("utf-8") for name in LESSON)
    absent = {text.split()[0] for text in re.findall("Haskell: `(.*?)`", lesson) if text not in source}
    assert absent == {"uncurry", "map", "catMaybes", "traverse", "nubBy"}


def members(kind):
    names = {*dir(kind), *kind.__dataclass_fields__} - set(dir(Mapping))
    return [(name, getattr(kind, name, None)) for name in sorted(names) if not name.startswith("_")]


def shape(function):
    parameters = inspect.signature(function).parameters.values()
    return [(p.name, p.kind is p.KEYWORD_ONLY, p.default) for p in parameters if p.name != "self"]


def documented_shape(signature):
    definition = ast.parse(f"def f{signature}: pass")
    for node in ast.walk(definition):
        node.annotation = node.returns = None
    exec(compile(definition, "reference", "exec"), names := {"timedelta": timedelta, "add": add})
    return shape(names["f"])


def test_the_reference_has_every_name_and_its_signature():
    spans = re.findall(r"`([^`\n]+)`", text_of("reference.md").replace("\\|", "|"))
    classes = (member for kind in (lsq.Fit, lsq.Fits, lsq.Moments, lsq.Fold) for member in members(kind))
    for name, value in [*PUBLIC.items(), *SHELL.items(), *classes]:
        calls = [span.removeprefix(name) for span in spans if span.startswith(name + "(")]
        if inspect.isfunction(value):
            assert shape(value) in map(documented_shape, calls), name
        else:
            assert calls or name in spans, name


def test_the_map_has_every_file_and_folder_at_the_top():
    places = [found.name + ("/" if found.ispkg else ".py") for found in pkgutil.iter_modules(lsq.__path__)]
    assert [place for place in places if f"`{place}`" not in text_of("extending.md")] == ["__main__.py"]


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = PAGES[page].parent / file if file else PAGES[page]
        assert target.exists(), file
        if anchor:
            assert f"# {anchor.replace('-', ' ')}\n" in target.read_text("utf-8").lower(), anchor


def test_our_answers_in_the_readme():
    y, steps = [3, 5, 6, 9, 12], range(5)
    answers = [
        lsq.fit([18 * 10**11 + 1000 * i for i in steps], y).unwrap().slope,
        lsq.fit([18 * 10**17 + 100 * i for i in steps], y).unwrap().slope,
        lsq.fit(steps, [1e9 * i + y[i] for i in steps]).unwrap().slope_stderr.unwrap(),
        lsq.fit_rolling(5, [1.8e9 + 0.1 * i for i in range(10**5)], y * 20_000).unwrap().slope[-1],
    ]
    assert all(f"| {answer:.3g} |" in text_of("README.md") for answer in answers)
