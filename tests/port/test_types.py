import inspect
import re
import typing

import pytest
from checkers import ROOT, mypy_errors, pyright_errors

import lsq_fn as lsq


@pytest.mark.parametrize(
    ("name", "checker"), [("plain", "mypy"), ("plain", "pyright"), ("pipelines", "plugin")]
)
def test_exactly_the_wrong_lines_are_rejected(name, checker, tmp_path_factory):
    path, scratch = ROOT / "tests" / "typed" / f"{name}.py", tmp_path_factory.getbasetemp()
    errors = pyright_errors(path) if checker == "pyright" else mypy_errors(path, scratch, checker == "plugin")
    lines = enumerate(path.read_text("utf-8").splitlines(), 1)
    wrong = {number for number, line in lines if line.endswith("# wrong")}
    assert [error for error in errors if error[0] not in wrong] == []
    assert {line for line, _ in errors} == wrong


def signatures_in(value):
    """Of a function; or of a class's public methods, properties and fields."""
    if not inspect.isclass(value):
        overloads = typing.get_overloads(value) if inspect.isfunction(value) else []
        return [str(inspect.signature(f)) for f in overloads or [value] if inspect.isfunction(f)]
    members = [
        getattr(member, "fget", member)
        for name in vars(value)
        if not name.startswith("_") or name.endswith("__")
        for member in [getattr(value, name, None)]
    ]
    fields = [str(kind) for name, kind in inspect.get_annotations(value).items() if not name.startswith("_")]
    own = [
        m
        for m in members
        if inspect.isfunction(m)
        and m.__code__.co_filename.endswith(".py")
        and m.__module__.startswith("lsq_fn")
    ]
    return fields + [text for member in own for text in signatures_in(member)]


@pytest.mark.parametrize("name", lsq.__all__)
def test_no_public_signature_has_any(name):
    for text in signatures_in(getattr(lsq, name)):
        assert "Any" not in re.sub(r"numpy\.ndarray\[.*?\]\]|NDArray\[typing\.Any\]", "", text), text


def test_that_check_sees_methods():
    assert len(signatures_in(lsq.Fit)) > 25
