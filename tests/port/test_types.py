"""No public signature lets `Any` through. The files in tests/typed check the types in use."""

import inspect
import re
import typing

import pytest

import lsq_fn as lsq


def signatures_in(value):
    """Of a function; or of a class's public methods, properties and fields."""
    if not inspect.isclass(value):
        overloads = typing.get_overloads(value) if inspect.isfunction(value) else []
        return [str(inspect.signature(f)) for f in overloads or [value] if inspect.isfunction(f)]
    members = [
        getattr(member, "fget", member)
        for name in vars(value)
        if not name.startswith("_") or name.endswith("__")
        for member in [getattr(value, name, None)]
    ]
    fields = [str(kind) for name, kind in inspect.get_annotations(value).items() if not name.startswith("_")]
    own = [
        m
        for m in members
        if inspect.isfunction(m)
        and m.__code__.co_filename.endswith(".py")
        and m.__module__.startswith("lsq_fn")
    ]
    return fields + [text for member in own for text in signatures_in(member)]


@pytest.mark.parametrize("name", lsq.__all__)
def test_no_public_signature_has_any(name):
    for text in signatures_in(getattr(lsq, name)):
        assert "Any" not in re.sub(r"numpy\.ndarray\[.*?\]\]|NDArray\[typing\.Any\]", "", text), text


def test_that_check_sees_methods():
    assert len(signatures_in(lsq.Fit)) > 25
