"""The pages whose examples need other libraries run whole, and pass strict mypy with no plugin."""

import pytest
from checkers import mypy_errors, with_source_lines
from manual import pages

PAGES = [page for page in pages.PAGES if pages.basic_examples(page) != pages.all_examples(page)]


@pytest.mark.parametrize("page", PAGES)
def test_a_pages_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pages.run(page, pages.all_examples(page))


def test_the_examples_pass_strict_mypy(tmp_path):
    files = [pages.written_out(page, pages.all_examples(page), tmp_path) for page in PAGES]
    errors = mypy_errors(files, tmp_path)
    assert [error for file in files for error in with_source_lines(file, errors)] == []
