"""How the command says no: the line, the text, the cause and the way out."""

import shlex
from typing import NamedTuple


class BadInput(Exception):
    """The command cannot go on; the message says why, and what to do."""


class Cell(NamedTuple):
    """A cell that a message may have to name."""

    line: int
    column: str
    text: str

    def __str__(self) -> str:
        return f"line {self.line}, column {quoted(self.column)}: {quoted(self.text)}"

    @property
    def as_gap(self) -> str:
        """The advice that makes this cell a gap."""
        return f"give --na {typed(self.text)} if it marks a gap"


def quoted(text: str) -> str:
    """Text from a file, fit to stand in a message."""
    return repr(text if len(text) <= 60 else text[:57] + "...")


def typed(text: str) -> str:
    """Text from a file, as an option's value."""
    return shlex.quote(text) if len(text) <= 60 and text.isprintable() else quoted(text)


def at_line(line: int, text: str) -> str:
    """How a message about a whole line begins."""
    return f"line {line}: {quoted(text.strip())}"
