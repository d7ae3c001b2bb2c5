"""The manual agrees with the source, leaves nothing out, and has no broken link."""

import ast
import inspect
import pkgutil
import re
import textwrap
import typing
from collections.abc import Mapping

import pytest
from manual.pages import FENCED, PAGES, text_of

import lsq_fn as lsq
from lsq_fn import datasets, plot


def members(kind):
    names = {*dir(kind), *getattr(kind, "__dataclass_fields__", ())} - set(dir(Mapping))
    return [(name, getattr(kind, name, None)) for name in sorted(names) if not name.startswith("_")]


PUBLIC = [
    *((name, getattr(lsq, name)) for name in lsq.__all__),
    *((f"datasets.{name}", getattr(datasets, name)) for name in datasets.__all__),
    *((f"plot.{name}", getattr(plot, name)) for name in plot.__all__),
    *(member for kind in (lsq.Line, lsq.Fit, lsq.Fits, lsq.Moments, lsq.Fold) for member in members(kind)),
]
CODE_IN_REFERENCE = re.findall(r"`([^`\n]+)`", text_of("reference.md").replace("\\|", "|"))


def parameters(definition):
    """Each parameter's name, with its `*` if it has one, whether it is keyword-only, and its default."""
    arguments = definition.args
    positional = [each for each in arguments.posonlyargs + arguments.args if each.arg != "self"]
    defaults = [None] * (len(positional) - len(arguments.defaults)) + arguments.defaults
    found = [(each.arg, False, default) for each, default in zip(positional, defaults, strict=True)]
    found += [("*" + arguments.vararg.arg, False, None)] if arguments.vararg else []
    keywords = zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True)
    found += [(each.arg, True, default) for each, default in keywords]
    return [(name, by_keyword, default and ast.unparse(default)) for name, by_keyword, default in found]


def annotations(definition):
    """The types that a definition states, by parameter."""
    nodes = {node.arg: node.annotation for node in ast.walk(definition.args) if isinstance(node, ast.arg)}
    nodes["return"] = definition.returns
    return {name: as_the_reference_writes(node) for name, node in nodes.items() if node}


def as_the_reference_writes(annotation):
    """It leaves `LsqError` out of a `Result`, and may choose its own letters for type variables."""
    text = ast.unparse(annotation).replace("'", "").replace(", LsqError]", "]")
    return re.sub(r"\b[A-Z](_co|_contra)?\b", "T", text)


def definition_of(function):
    return ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]


def agrees(signature, function):
    """It has the function's parameters, and each type that it states is one that the source states."""
    documented = ast.parse(f"def f{signature}: pass").body[0]
    implementation = definition_of(function)
    variants = [implementation, *map(definition_of, typing.get_overloads(function))]
    stated = {pair for variant in variants for pair in annotations(variant).items()}
    return parameters(documented) == parameters(implementation) and annotations(documented).items() <= stated


def is_signature(text):
    try:
        ast.parse(f"def f{text}: pass")
    except SyntaxError:  # a call, such as `fit(x, y).unwrap()`
        return False
    return True


@pytest.mark.parametrize(("name", "value"), PUBLIC, ids=[name for name, _ in PUBLIC])
def test_the_reference_has_each_name_and_its_signature(name, value):
    calls = [code.removeprefix(name) for code in CODE_IN_REFERENCE if code.startswith(name + "(")]
    if not inspect.isfunction(value):
        assert calls or name in CODE_IN_REFERENCE
        return
    signatures = list(filter(is_signature, calls))
    typed = [signature for signature in signatures if "->" in signature]
    assert any(agrees(signature, value) for signature in typed or signatures), inspect.signature(value)


def test_a_signature_that_differs_from_the_source_is_noticed():
    right = "(data: Data, *, through_origin: bool = False) -> Result[Line]"
    assert agrees(right, lsq.least_squares)
    for part, wrong in [("Data", "Column"), ("Line", "Fit"), ("False", "True"), ("*, ", ""), ("data", "x")]:
        assert not agrees(right.replace(part, wrong), lsq.least_squares), wrong


def test_the_map_has_every_file_and_folder_at_the_top():
    page = text_of("internals.md" if "internals.md" in PAGES else "extending.md")
    places = [found.name + ("/" if found.ispkg else ".py") for found in pkgutil.iter_modules(lsq.__path__)]
    assert [place for place in places if f"`{place}`" not in page and place != "__main__.py"] == []


def test_the_readme_lists_every_page():
    assert [page for page in PAGES if f"(docs/{page})" not in text_of("README.md")] == ["README.md"]


def anchors_in(path):
    """What GitHub makes of each heading."""
    prose = FENCED.sub("", path.read_text("utf-8"))
    headings = re.findall(r"^#+ (.*)$", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    prose = FENCED.sub("", text_of(page))
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = PAGES[page].parent / file if file else PAGES[page]
        assert target.exists(), file
        if anchor:
            assert anchor in anchors_in(target)
