"""Laying out plain text."""

from collections.abc import Sequence
from typing import Protocol

MAX_PADDED = 40  # a name that is longer than this pushes its own row aside, so as not to widen all the others


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """The lines of a table: each row's name to the left, and its other cells to the right.

    >>> aligned([("x", "1"), ("dose", "250")])
    ['x       1', 'dose  250']
    """
    names, *columns = zip(*rows, strict=True)
    width = name_width(names)
    widths = [max(map(len, column)) for column in columns]
    return ["  ".join([name.ljust(width), *map(str.rjust, cells, widths)]) for name, *cells in rows]


def name_width(names: Sequence[str]) -> int:
    """The width of a table's first column."""
    return max((len(name) for name in names if len(name) <= MAX_PADDED), default=0)


def counted(count: int, noun: str) -> str:
    """A count with its noun.

    >>> counted(1, "key"), counted(2000, "key")
    ('1 key', '2,000 keys')
    """
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def printable(text: str) -> str:
    """Text with its control characters spelt out, so that it cannot command a terminal."""
    if text.isprintable():
        return text
    return "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in text)


class _Printer(Protocol):
    """What we use of IPython's pretty-printer."""

    stack: list[int]  # the objects that are being printed, outermost first

    def text(self, text: str, /) -> None: ...


def pretty(value: object, printer: _Printer, cycle: bool) -> None:
    """IPython's hook. A notebook shows a value's table, but only its repr inside a list or a dict."""
    is_nested = len(printer.stack) > 1
    printer.text(repr(value) if is_nested else str(value))
