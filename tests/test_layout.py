"""The package's layout: the lesson at the top, the machinery in folders, and imports that point down."""

import ast
import importlib
import re
from pathlib import Path

import pytest
from excerpts import LESSON

import lsq_fn as lsq

PACKAGE = Path(lsq.__file__).parent
FLOORS = [
    {"prelude", "fold", "errors", "exact", "plumbing"},
    {"geometry", "pairs"},
    {"columns"},
    {"moments", "scatter"},
    {"describe", "search", "lines"},
    {"inference"},
    {"cli", "plot", "datasets", "__init__", "__main__"},
]
FLOOR_OF = {place: floor for floor, places in enumerate(FLOORS) for place in places}


def test_imports_point_down_and_take_only_what_a_folder_offers():
    for path in PACKAGE.rglob("*.py"):
        here = path.relative_to(PACKAGE).with_suffix("").parts[0]
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("lsq_fn."):
                _, there, *inside = node.module.split(".")
                assert FLOOR_OF[there] <= FLOOR_OF[here], (path, node.module)
                if there != here and (PACKAGE / there).is_dir():
                    offered = importlib.import_module(node.module).__all__ if not inside else ()
                    assert {alias.name for alias in node.names} <= set(offered), (path, node.module)


@pytest.mark.parametrize("name", LESSON)
def test_the_lesson_holds_no_machinery(name):
    source = (PACKAGE / f"{name}.py").read_text("utf-8")
    assert re.findall(r"\b(?:numpy|Any|try:|numerator|denominator|type: ignore)", source) == []
