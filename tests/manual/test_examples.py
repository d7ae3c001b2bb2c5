"""Every example in the manual and the docstrings runs, and passes strict mypy with no plugin."""

import doctest
import inspect
import re

import pytest
from checkers import TYPED, assert_only_marked_lines_fail, mypy_errors, with_source_lines
from manual import docstrings, pages

import lsq_fn as lsq
from lsq_fn import datasets, plot

USER_CODE = [TYPED / "calls.py", TYPED / "pipelines.py"]


@pytest.mark.parametrize("page", pages.PAGES_WITH_EXAMPLES)
def test_a_pages_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pages.run(page, pages.basic_examples(page))


@pytest.mark.parametrize("module", docstrings.MODULES_WITH_EXAMPLES)
def test_a_modules_examples_run(module):
    failed = [test.name for test in docstrings.doctests(module) if doctest.DocTestRunner().run(test).failed]
    assert failed == []


def test_each_public_function_has_an_example():
    public = [getattr(module, name) for module in (lsq, datasets, plot) for name in module.__all__]
    assert [f.__name__ for f in public if inspect.isfunction(f) and ">>>" not in f.__doc__] == []


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    """The file for each page and module, and the errors in all. One run, since mypy is slow to start."""
    folder = tmp_path_factory.mktemp("examples")
    files = {}
    for page in pages.PAGES_WITH_EXAMPLES:
        files[page] = pages.written_out(page, pages.basic_examples(page), folder)
    for module in docstrings.MODULES_WITH_EXAMPLES:
        files[module] = docstrings.written_out(module, folder)
    return files, mypy_errors([*files.values(), *USER_CODE], folder)


@pytest.mark.parametrize("place", pages.PAGES_WITH_EXAMPLES + docstrings.MODULES_WITH_EXAMPLES)
def test_examples_pass_strict_mypy(place, checked):
    files, errors = checked
    assert with_source_lines(files[place], errors) == []


@pytest.mark.parametrize("path", USER_CODE, ids=lambda path: path.name)
def test_mypy_rejects_exactly_the_wrong_lines_of_user_code(path, checked):
    _, errors = checked
    assert_only_marked_lines_fail(path, errors, marks=("# wrong", "# beyond mypy", "# beyond both"))


def test_the_readmes_first_example_prints_what_its_comments_say(capsys):
    example = pages.all_examples("README.md")[0]
    pages.run("README.md", [example])
    promised = re.findall(r"^print.*  # (.*)$", example.code, re.MULTILINE)
    assert capsys.readouterr().out.splitlines() == promised != []


def test_our_answers_in_the_readme():
    y, steps = [3, 5, 6, 9, 12], range(5)
    answers = [
        lsq.fit([18 * 10**11 + 1000 * i for i in steps], y).unwrap().slope,
        lsq.fit([18 * 10**17 + 100 * i for i in steps], y).unwrap().slope,
        lsq.fit(steps, [1e9 * i + y[i] for i in steps]).unwrap().slope_stderr.unwrap(),
        lsq.fit_rolling(5, [1.8e9 + 0.1 * i for i in range(10**5)], y * 20_000).unwrap().slope[-1],
    ]
    assert all(f"| {answer:.3g} |" in pages.text_of("README.md") for answer in answers)
