"""The package's definitions as the manual prints them: the source, without its docstrings."""

import ast
import textwrap

from checkers import ROOT

LESSON = [
    "prelude",
    "fold",
    "errors",
    "geometry",
    "pairs",
    "scatter",
    "moments",
    "describe",
    "search",
    "lines",
]


def definitions():
    """The text of each function, class and method in the files at the top, by name."""
    found = {}
    for module in LESSON:
        source = (ROOT / "lsq_fn" / f"{module}.py").read_text("utf-8")
        nodes = [
            node for node in ast.walk(ast.parse(source)) if isinstance(node, (ast.FunctionDef, ast.ClassDef))
        ]
        lines = dict(enumerate(source.splitlines(), 1))
        for doc in (node.body[0] for node in nodes if ast.get_docstring(node)):
            for number in range(doc.lineno, doc.end_lineno + 1 + (lines.get(doc.end_lineno + 1) == "")):
                del lines[number]
        for node in nodes:
            fields = [part for part in node.body if isinstance(part, ast.AnnAssign)]
            last = fields[-1] if isinstance(node, ast.ClassDef) and fields else node
            span = range(min(part.lineno for part in (node, *node.decorator_list)), last.end_lineno + 1)
            found[node.name] = textwrap.dedent("\n".join(lines[number] for number in span if number in lines))
    return found
