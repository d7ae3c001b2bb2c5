"""The parts of the command's error messages. A message names the line, the text, the cause and the fix."""

import shlex
from collections.abc import Sequence
from typing import NamedTuple

MAX_SHOWN = 60  # characters of a file's text in one message


class BadInput(Exception):
    """The command cannot go on. Each line of the message is one problem, with how to fix it."""


class Cell(NamedTuple):
    """A cell that a message may have to name."""

    line: int
    column: str
    text: str

    def __str__(self) -> str:
        return f"line {self.line}, column {quoted(self.column)}: {quoted(self.text)}"

    @property
    def na_advice(self) -> str:
        """How to have this cell read as a missing value."""
        return f"give --na {shell_word(self.text)} if it marks a missing value"


def shortened(text: str, most: int = MAX_SHOWN) -> str:
    """Text of at most so many characters."""
    return text if len(text) <= most else text[: most - 3] + "..."


def quoted(text: str) -> str:
    """Text from a file, shortened and in quotes."""
    return repr(shortened(text))


def shell_word(text: str) -> str:
    """Text from a file, as the user would type it after an option."""
    can_be_typed = len(text) <= MAX_SHOWN and text.isprintable()
    return shlex.quote(text) if can_be_typed else quoted(text)


def at_line(line: int, text: str) -> str:
    """How a message about a whole line begins."""
    return f"line {line}: {quoted(text.strip())}"


def listed(items: Sequence[str], most: int) -> str:
    """The first items, with dots if there are more."""
    shown = ", ".join(items[:most])
    return shown + ", ..." if len(items) > most else shown
