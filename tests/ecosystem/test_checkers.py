"""User code under pyright, with other libraries' types, and with the mypy plugin of `returns`."""

import pytest
from checkers import TYPED, assert_only_marked_lines_fail, mypy_errors, pyright_errors, with_source_lines
from manual import pages

FOR_PYRIGHT = [TYPED / "calls.py", TYPED / "pipelines.py", TYPED / "other_libraries.py"]


@pytest.fixture(scope="module")
def errors_from_pyright():
    return pyright_errors(FOR_PYRIGHT)


@pytest.mark.parametrize("path", FOR_PYRIGHT, ids=lambda path: path.name)
def test_pyright_rejects_exactly_the_wrong_lines(path, errors_from_pyright):
    assert_only_marked_lines_fail(path, errors_from_pyright, marks=("# wrong", "# beyond both"))


def test_the_readme_passes_pyright(tmp_path):
    path = pages.written_out("README.md", pages.all_examples("README.md"), tmp_path)
    assert with_source_lines(path, pyright_errors([path])) == []


def test_mypy_takes_other_libraries_columns(tmp_path):
    path = TYPED / "other_libraries.py"
    assert_only_marked_lines_fail(path, mypy_errors([path], tmp_path))


def test_the_pipelines_of_returns_take_our_functions(tmp_path):
    path = TYPED / "with_plugin.py"
    assert_only_marked_lines_fail(path, mypy_errors([path], tmp_path, plugin=True))
