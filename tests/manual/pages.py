"""The manual's pages, and the examples in them.

A `python` block is run, and a `pycon` block is a doctest. The blocks of one page share their names. A `py`
block only quotes the package's source.

A section that imports a library beyond the `test` extra runs only from tests/ecosystem. So the sections
that need no such library must not use the names that it defines.
"""

import doctest
import re
import sys
from typing import NamedTuple

from checkers import ROOT

PAGES = {path.name: path for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}
TEST_EXTRA = {"lsq_fn", "numpy", "scipy", "returns", "matplotlib", "pandas", "hypothesis", "pytest"}
FENCED = re.compile(r"^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


class Block(NamedTuple):
    language: str
    code: str

    def source(self):
        """Its statements, without prompts or output."""
        if self.language != "pycon":
            return self.code
        return statements_in(doctest.DocTestParser().get_examples(self.code))


def statements_in(examples):
    """The code of doctests, less those that show an exception, which may be a type error on purpose."""
    return "".join(example.source for example in examples if example.exc_msg is None)


def text_of(page):
    return PAGES[page].read_text("utf-8")


def blocks(text, *languages):
    return [Block(language, code) for language, code in FENCED.findall(text) if language in languages]


def all_examples(page):
    return blocks(text_of(page), "python", "pycon")


def basic_examples(page):
    """Those of the sections that need only the `test` extra."""
    sections = re.split(r"^##+ ", text_of(page), flags=re.MULTILINE)
    by_section = [blocks(section, "python", "pycon") for section in sections]
    return [block for section in by_section if not _needs_other_libraries(section) for block in section]


def _needs_other_libraries(examples):
    imported = re.findall(r"^ *(?:from|import) (\w+)", as_program(examples), re.MULTILINE)
    return not set(imported) <= TEST_EXTRA | sys.stdlib_module_names


def as_program(examples):
    return "\n".join(block.source() for block in examples)


def written_out(page, examples, folder):
    """The examples as one file, for a type checker."""
    path = folder / ("page_" + re.sub(r"\W", "_", page) + ".py")
    path.write_text(as_program(examples), "utf-8")
    return path


def run(page, examples):
    """Run the examples, check their output, and return the names that they define."""
    names = {"__name__": "__main__"}
    for language, code in examples:
        if language == "python":
            exec(code, names)
        else:
            test = doctest.DocTestParser().get_doctest(code, {}, page, None, 0)
            test.globs = names
            assert doctest.DocTestRunner().run(test, clear_globs=False).failed == 0
    return names


PAGES_WITH_EXAMPLES = [page for page in PAGES if all_examples(page)]
