"""The examples in the package's docstrings.

An example may use the names of its own module, the package's public names, and the few in `FAMILIAR`.
"""

import ast
import doctest
import importlib
import pkgutil
import textwrap

from manual.pages import statements_in

import lsq_fn as lsq

MODULES = ["lsq_fn", *(found.name for found in pkgutil.walk_packages(lsq.__path__, "lsq_fn."))]
FAMILIAR = {
    "Some": "returns.maybe",
    "Nothing": "returns.maybe",
    "Fraction": "fractions",
    "date": "datetime",
    "datetime": "datetime",
}


def origins(module):
    """For each name that the module's examples may use, the module to import it from."""
    own = [name for name in vars(importlib.import_module(module)) if not name.startswith("__")]
    return FAMILIAR | dict.fromkeys(lsq.__all__, "lsq_fn") | dict.fromkeys(own, module)


def doctests(module):
    names = {name: getattr(importlib.import_module(origin), name) for name, origin in origins(module).items()}
    found = doctest.DocTestFinder().find(importlib.import_module(module), extraglobs=names)
    return [test for test in found if test.examples]


def written_out(module, folder):
    """The module's examples as one file, for a type checker, with a function for each docstring."""
    functions = [
        f"def example_{number}() -> None:\n{textwrap.indent(statements_in(test.examples), '    ')}    pass\n"
        for number, test in enumerate(doctests(module))
    ]
    program = "\n".join(functions)
    used = {node.id for node in ast.walk(ast.parse(program)) if isinstance(node, ast.Name)}
    imports = [f"from {origin} import {name}\n" for name, origin in origins(module).items() if name in used]
    path = folder / f"docstrings_{module.replace('.', '_')}.py"
    path.write_text("".join(imports) + program, "utf-8")
    return path


MODULES_WITH_EXAMPLES = [module for module in MODULES if doctests(module)]
