"""From a file or a pipe to blocks of whole lines, which can be read more than once."""

import io
import os
import re
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import IO, NamedTuple, TypeAlias

import numpy as np

from lsq_fn.cli.messages import BadInput, quoted

Source: TypeAlias = Callable[[], Iterator[str]]  # each call starts again at the top of the text

BLOCK = 2**19  # characters: enough to hide NumPy's overhead, and few enough for the processor's cache
MAX_LINE = 4_000_000  # characters

_BINARY_FORMATS = {  # by their first bytes
    rb"PK\x03\x04": "a spreadsheet or a zip archive; save the sheet as CSV, or unpack the archive",
    rb"\xd0\xcf\x11\xe0": "an Excel spreadsheet; save the sheet as CSV",
    rb"\x1f\x8b": "compressed with gzip; unpack it, or pipe it through gzip -dc",
    rb"BZh\d1AY": "compressed with bzip2; unpack it, or pipe it through bzip2 -dc",
    rb"\xfd7zXZ": "compressed with xz; unpack it, or pipe it through xz -dc",
    rb"\x28\xb5\x2f\xfd": "compressed with zstd; unpack it, or pipe it through zstd -dc",
    rb"7z\xbc\xaf|Rar!\x1a": "a compressed archive; unpack it",
    rb"PAR1\x15|%PDF-|\x89HDF|SQLite format 3": "a Parquet, PDF, HDF or SQLite file; export its table as CSV",
}


class TextBlock(NamedTuple):
    """Whole lines, each with its line end."""

    first_line: int  # counted from 1
    text: str


def is_piped() -> bool:
    """Whether standard input is a pipe or a file, and not a terminal or the null device."""
    return sys.stdin is not None and not stat.S_ISCHR(os.fstat(sys.stdin.fileno()).st_mode)


@contextmanager
def opened(file: str, encoding: str) -> Iterator[Source]:
    """The text of a file, or of standard input for "-"."""
    is_stdin = file == "-"
    if is_stdin and sys.stdin is None:
        raise BadInput("standard input is closed; give a FILE")
    with ExitStack() as stack:
        raw = stack.enter_context(open(sys.stdin.fileno() if is_stdin else file, "rb", closefd=not is_stdin))
        _require_text(raw.peek(), is_stdin)
        try:
            text = stack.enter_context(io.TextIOWrapper(raw, encoding))
        except LookupError:
            raise BadInput(f"unknown encoding {quoted(encoding)}; try utf-8, cp1252 or utf-16") from None
        try:
            if _can_rewind(raw):
                yield partial(_from_the_top, text)
            else:
                from tempfile import TemporaryFile  # slow to import, and needed only here

                copy = stack.enter_context(TemporaryFile("w+", encoding="utf-8"))
                yield partial(_copying, text, copy)
        except UnicodeError:
            raise BadInput(
                f"the file is not {encoding} text; save it as CSV in UTF-8, "
                "or name its encoding, as in --encoding cp1252 or --encoding utf-16"
            ) from None


def _line_count(text: str) -> int:
    """The number of line ends. NumPy counts them faster than `str.count` does."""
    return int(np.count_nonzero(np.frombuffer(text.encode(), np.uint8) == ord("\n")))


def numbered_blocks(source: Source, skip: int = 0) -> Iterator[TextBlock]:
    """The blocks after the first `skip` lines."""
    first_line = 1
    for text in source():
        next_line = first_line + _line_count(text)
        if "\0" in text:
            line = first_line + text.count("\n", 0, text.index("\0"))
            raise BadInput(f"line {line} has a NUL byte; remove it, or give --encoding utf-16-le for UTF-16")
        if not text.endswith("\n"):
            raise BadInput(f"line {next_line} has over {MAX_LINE:,} characters; put each row on a line")
        first_wanted = max(first_line, skip + 1)
        if first_wanted < next_line:
            yield TextBlock(first_wanted, text.split("\n", first_wanted - first_line)[-1])
        first_line = next_line


def _require_text(first_bytes: bytes, is_stdin: bool) -> None:
    if not first_bytes:
        raise BadInput("the input is empty; give a FILE, or --iris" if is_stdin else "the file is empty")
    for signature, what in _BINARY_FORMATS.items():
        if re.match(signature, first_bytes):
            raise BadInput(f"the file is {what}")


def _can_rewind(raw: IO[bytes]) -> bool:
    """`seekable()` is no guide: on Windows a pipe says that it can seek, and then does not."""
    is_regular_file = stat.S_ISREG(os.fstat(raw.fileno()).st_mode)
    return is_regular_file and raw.tell() == 0  # a shell script may have read the first lines itself


def _from_the_top(text: IO[str]) -> Iterator[str]:
    text.seek(0)
    return _whole_lines(text)


def _copying(pipe: IO[str], copy: IO[str]) -> Iterator[str]:
    """What the pipe has given so far, from its copy; and then the rest, which is copied in turn."""
    yield from _from_the_top(copy)
    for block in _whole_lines(pipe):
        copy.write(block)
        yield block


def _whole_lines(text: IO[str]) -> Iterator[str]:
    """Each block ends with a line end, unless its last line was cut for being too long."""
    while block := text.read(BLOCK):
        read_of_last_line = len(block) - (block.rfind("\n") + 1)
        room = MAX_LINE + 1 - read_of_last_line
        rest = text.readline(room)
        ends_the_file = not rest.endswith("\n") and len(rest) < room
        if ends_the_file:
            rest += "\n"
        yield (block + rest).replace("\N{BYTE ORDER MARK}", "")
