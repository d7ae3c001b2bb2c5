import inspect
import re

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


def test_no_public_function_has_any_in_its_signature():
    functions = filter(inspect.isfunction, (getattr(lsq, name) for name in lsq.__all__))
    for function in functions:
        without_arrays = re.sub(r"numpy\.ndarray\[.*?\]\]", "", str(inspect.signature(function)))
        assert "Any" not in without_arrays, function
