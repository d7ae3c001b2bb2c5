"""From a file or a pipe to blocks of whole lines, which can be read more than once."""

import io
import os
import re
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import IO, TypeAlias

from lsq_fn.cli.refusal import BadInput, quoted

Source: TypeAlias = Callable[[], Iterator[str]]

BLOCK = 2**19  # characters: enough to hide NumPy's overhead, and few enough for the cache
MAX_LINE = 4_000_000

_NOT_TEXT = {
    rb"PK\x03\x04": "a spreadsheet or a zip archive; save the sheet as CSV, or unpack the archive",
    rb"\xd0\xcf\x11\xe0": "an Excel spreadsheet; save the sheet as CSV",
    rb"\x1f\x8b": "compressed with gzip; unpack it, or pipe it through gzip -dc",
    rb"BZh\d1AY": "compressed with bzip2; unpack it, or pipe it through bzip2 -dc",
    rb"\xfd7zXZ": "compressed with xz; unpack it, or pipe it through xz -dc",
    rb"\x28\xb5\x2f\xfd": "compressed with zstd; unpack it, or pipe it through zstd -dc",
    rb"7z\xbc\xaf|Rar!\x1a": "a compressed archive; unpack it",
    rb"PAR1\x15|%PDF-|\x89HDF|SQLite format 3": "a Parquet, PDF, HDF or SQLite file; export its table as CSV",
}


def is_piped() -> bool:
    """Whether standard input is a pipe or a file, and not a terminal or the null device."""
    return sys.stdin is not None and not stat.S_ISCHR(os.fstat(sys.stdin.fileno()).st_mode)


@contextmanager
def opened(file: str, encoding: str) -> Iterator[Source]:
    """The text of a file, or of standard input for "-"."""
    if (piped := file == "-") and sys.stdin is None:
        raise BadInput("standard input is closed; give a FILE")
    with ExitStack() as stack:
        raw = stack.enter_context(open(sys.stdin.fileno() if piped else file, "rb", closefd=not piped))
        if not (start := raw.peek()):
            raise BadInput("the input is empty; give a FILE, or --iris" if piped else "the file is empty")
        for signature, what in _NOT_TEXT.items():
            if re.match(signature, start):
                raise BadInput(f"the file is {what}")
        try:
            text = stack.enter_context(io.TextIOWrapper(raw, encoding))
        except LookupError:
            raise BadInput(f"unknown encoding {quoted(encoding)}; try utf-8, cp1252 or utf-16") from None
        try:
            if raw.seekable() and raw.tell() == 0:
                yield partial(_from_the_top, text)
            else:
                from tempfile import TemporaryFile

                yield partial(_spooled, text, stack.enter_context(TemporaryFile("w+", encoding="utf-8")))
        except UnicodeError:
            raise BadInput(
                f"the file is not {encoding} text; save it as CSV in UTF-8, "
                "or name its encoding, as in --encoding cp1252 or --encoding utf-16"
            ) from None


def _from_the_top(text: IO[str]) -> Iterator[str]:
    text.seek(0)
    return _blocks(text)


def _spooled(pipe: IO[str], spool: IO[str]) -> Iterator[str]:
    """What the pipe has given so far, and then the rest."""
    yield from _from_the_top(spool)
    for block in _blocks(pipe):
        spool.write(block)
        yield block


def _blocks(text: IO[str]) -> Iterator[str]:
    """Each block ends with a line end, unless its last line was cut for being too long."""
    while block := text.read(BLOCK):
        room = MAX_LINE + 1 - (len(block) - 1 - block.rfind("\n"))
        rest = text.readline(room)
        ending = "" if rest.endswith("\n") or len(rest) == room else "\n"
        yield (block + rest + ending).replace("\N{BYTE ORDER MARK}", "")


def numbered(source: Source, skip: int = 0) -> Iterator[tuple[int, str]]:
    """The blocks after the first `skip` lines, each with the number of its first line."""
    line = 1
    for block in source():
        count = block.count("\n")
        if (nul := block.find("\0")) >= 0:
            line += block.count("\n", 0, nul)
            raise BadInput(f"line {line} has a NUL byte; remove it, or give --encoding utf-16-le for UTF-16")
        if not block.endswith("\n"):
            raise BadInput(f"line {line + count} has over {MAX_LINE:,} characters; put each row on a line")
        if line + count > skip + 1:
            skipped = max(skip + 1 - line, 0)
            yield line + skipped, block.split("\n", skipped)[-1]
        line += count
