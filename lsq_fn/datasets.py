"""Data to try the library on."""

import csv
from collections.abc import Mapping
from importlib.resources import files
from types import MappingProxyType
from typing import Literal, cast, overload

__all__ = ["load_iris"]


class Iris(Mapping[str, tuple[float, ...] | tuple[str, ...]]):
    """A type for checkers only: it tells them that a measurement holds floats, and the species text."""

    @overload  # type: ignore[no-overload-impl]
    def __getitem__(self, name: Literal["species"]) -> tuple[str, ...]: ...  # type: ignore[overload-overlap]
    @overload
    def __getitem__(self, name: str) -> tuple[float, ...]: ...


def iris_text() -> str:
    """The embedded CSV file, which the command also reads."""
    return files("lsq_fn").joinpath("iris.csv").read_text("utf-8")


def load_iris() -> Iris:
    """Anderson's 150 irises, from Fisher (1936): sepal and petal sizes in centimetres, and species.

    >>> iris = load_iris()
    >>> list(iris), iris["p_length"][:3]
    (['s_length', 's_width', 'p_length', 'p_width', 'species'], (1.4, 1.4, 1.3))
    """
    rows = csv.reader(iris_text().splitlines())
    columns = {name: _parsed(name, cells) for name, *cells in zip(*rows, strict=True)}
    return cast(Iris, MappingProxyType(columns))


def _parsed(name: str, cells: list[str]) -> tuple[float, ...] | tuple[str, ...]:
    return tuple(cells) if name == "species" else tuple(map(float, cells))
