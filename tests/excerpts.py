"""The package's definitions as the tutorial prints them: the source, without its docstrings."""

import ast
import textwrap

from checkers import ROOT

# The files at the top of the package that translate the Haskell.
PORT = ["prelude", "fold", "errors", "geometry", "pairs", "scatter", "moments", "describe", "search", "lines"]


def source_of(module):
    return (ROOT / "lsq_fn" / f"{module}.py").read_text("utf-8")


def definitions():
    """The text of each function, class and method in those files, by its module and name."""
    found = {}
    for module in PORT:
        source = source_of(module)
        tree = ast.parse(source)
        nodes = [node for node in ast.walk(tree) if isinstance(node, (ast.FunctionDef, ast.ClassDef))]
        lines = _without_docstrings(source, nodes)
        for node in nodes:
            text = "\n".join(lines[number] for number in _line_numbers(node) if number in lines)
            found[module, node.name] = textwrap.dedent(text)
    return found


def _without_docstrings(source, nodes):
    """The lines by their numbers, less each docstring and the blank line after it."""
    lines = dict(enumerate(source.splitlines(), 1))
    for docstring in (node.body[0] for node in nodes if ast.get_docstring(node)):
        for number in range(docstring.lineno, docstring.end_lineno + 1):
            del lines[number]
        if lines.get(docstring.end_lineno + 1) == "":
            del lines[docstring.end_lineno + 1]
    return lines


def _line_numbers(node):
    """From the first decorator to the end of a function, or to the last field of a class."""
    first = min(part.lineno for part in (node, *node.decorator_list))
    fields = [part for part in node.body if isinstance(part, ast.AnnAssign)]
    last = fields[-1] if isinstance(node, ast.ClassDef) and fields else node
    return range(first, last.end_lineno + 1)
