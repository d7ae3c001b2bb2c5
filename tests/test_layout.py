"""The package's layout: the port at the top, the machinery in folders, and imports that point down."""

import ast
import importlib
import re
from graphlib import TopologicalSorter
from pathlib import Path

import pytest
from excerpts import PORT, source_of

import lsq_fn as lsq

PACKAGE = Path(lsq.__file__).parent
LAYERS = [
    {"prelude", "fold", "errors", "exact", "plumbing"},
    {"geometry", "pairs"},
    {"columns"},
    {"moments", "scatter"},
    {"describe", "search", "lines"},
    {"inference"},
    {"cli", "plot", "datasets", "__init__", "__main__"},
]
LAYER_OF = {place: layer for layer, places in enumerate(LAYERS) for place in places}
OF_NAMED_TUPLES = {"_asdict", "_fields", "_make", "_replace"}  # public, despite their underscores


def module_at(path):
    parts = path.relative_to(PACKAGE.parent).with_suffix("").parts
    return ".".join(parts).removesuffix(".__init__")


TREES = {module_at(path): ast.parse(path.read_text("utf-8")) for path in sorted(PACKAGE.rglob("*.py"))}
FOLDERS = {module_at(path) for path in PACKAGE.rglob("__init__.py")}


def imports_in(module):
    """(module, name) for each import from the package, wherever it stands. A whole module has no name."""
    for node in ast.walk(TREES[module]):
        if isinstance(node, ast.Import):
            yield from ((alias.name, None) for alias in node.names if alias.name in TREES)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{module} has a relative import"
            if node.module in TREES:
                yield from (resolved(node.module, alias.name) for alias in node.names)


def resolved(source, name):
    is_submodule = f"{source}.{name}" in TREES and name not in offered_by(source)
    return (f"{source}.{name}", None) if is_submodule else (source, name)


def offered_by(folder):
    return getattr(importlib.import_module(folder), "__all__", ())


def is_within(module, folder):
    return f"{module}.".startswith(f"{folder}.")


def layer_of(module):
    _, place, *_ = f"{module}.__init__".split(".")
    return LAYER_OF[place]


def is_private(name):
    return name.startswith("_") and not name.endswith("__")


IMPORTS = [(module, source, name) for module in TREES for source, name in imports_in(module)]


def test_imports_point_down():
    assert [(module, source) for module, source, _ in IMPORTS if layer_of(source) > layer_of(module)] == []


def test_a_folder_is_entered_only_through_what_its_init_offers():
    trespasses = []
    for module, source, name in IMPORTS:
        entered = [
            folder for folder in FOLDERS if is_within(source, folder) and not is_within(module, folder)
        ]
        is_offered = entered == [source] and name in (None, *offered_by(source))
        if entered and not is_offered:
            trespasses.append((module, source, name))
    assert trespasses == []


def test_there_is_no_cycle_of_imports():
    sources = {module: {source for source, _ in imports_in(module)} for module in TREES}
    assert set(TopologicalSorter(sources).static_order()) == set(TREES)  # it raises, and shows any cycle


def test_no_module_imports_anothers_private_name():
    assert [(module, name) for module, _, name in IMPORTS if name and is_private(name)] == []


def names_defined_in(tree):
    for node in ast.walk(tree):
        match node:
            case ast.FunctionDef(name=name) | ast.Name(id=name, ctx=ast.Store()):
                yield name
            case ast.Attribute(value=ast.Name(id="self"), attr=name, ctx=ast.Store()):
                yield name


def test_no_module_uses_anothers_private_attribute():
    trespasses = []
    for module, tree in TREES.items():
        used = {node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
        foreign = used - set(names_defined_in(tree)) - OF_NAMED_TUPLES
        trespasses += [(module, name) for name in sorted(foreign) if is_private(name)]
    assert trespasses == []


@pytest.mark.parametrize("module", PORT)
def test_the_port_holds_no_machinery(module):
    assert re.findall(r"\b(?:numpy|Any|try:|numerator|denominator|type: ignore)", source_of(module)) == []
