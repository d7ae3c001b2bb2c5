"""The stored form of the sums. Every later release must open it: see "Stored sums" in the reference."""

import json
import re
from collections.abc import Iterable, Mapping
from itertools import starmap
from zlib import crc32

from lsq_fn.errors import BadRecord, OutOfRange
from lsq_fn.exact.scalars import Ratio, fraction
from lsq_fn.exact.sums.definition import Sums, are_possible

FORMAT, VERSION = "lsq_fn.Moments", 1
COUNTS = ("n", "n_weighted")
SUMS = ("weight", "sum_x", "sum_y", "sum_xx", "sum_xy", "sum_yy")

MAX_HEX_DIGITS = 2**16  # twice what the longest and finest numbers allowed can need
MAX_LENGTH = 10**6

_DIGITS = f"0x[0-9a-f]{{1,{MAX_HEX_DIGITS}}}"
_PATTERNS = dict.fromkeys(COUNTS, "0x[0-9a-f]{1,16}") | dict.fromkeys(SUMS, f"-?{_DIGITS}/(?!0x0){_DIGITS}")


def write_record(n: int, n_weighted: int, sums: Iterable[Ratio]) -> str:
    """JSON in which every number but the version is hex text, which any reader keeps whole."""
    texts = [hex(n), hex(n_weighted), *(f"{s.numerator:#x}/{s.denominator:#x}" for s in map(fraction, sums))]
    values = dict(zip(_PATTERNS, texts, strict=True))
    if name := _malformed(values):
        raise OutOfRange(f"{name} has too many digits to store; round the data to floats or Decimals")
    return json.dumps({"format": FORMAT, "version": VERSION, **values, "crc32": _checksum(texts)})


def read_record(text: str | bytes) -> tuple[int, int, Sums[Ratio]]:
    """The two counts and the six sums. Raises `BadRecord`."""
    record = _of_this_version(text)
    if name := _malformed(record):
        raise _damaged(f"its {name} is absent, too long, or not hex text")
    texts = [str(record[name]) for name in _PATTERNS]
    if record.get("crc32") != _checksum(texts):
        raise _damaged("its numbers do not match its crc32")
    (n,), (n_weighted,), *pairs = ([int(part, 16) for part in text.split("/")] for text in texts)
    if not are_possible(n, n_weighted, sums := Sums(*starmap(Ratio, pairs))):
        raise _damaged("no points have its sums")
    return n, n_weighted, sums


def _of_this_version(text: str | bytes) -> dict[str, object]:
    if not isinstance(text, (str, bytes)):
        raise TypeError(
            f"from_json takes text, not {type(text).__name__}; pass path.read_text() or json.dumps(...)"
        )
    if len(text) > MAX_LENGTH:
        raise BadRecord(f"the text has over {MAX_LENGTH:,} characters, so to_json did not write it")
    try:
        record = json.loads(text.removeprefix("\N{BYTE ORDER MARK}") if isinstance(text, str) else text)
    except (ValueError, RecursionError) as error:
        raise _damaged(f"it is not JSON ({error})") from None
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise BadRecord(f'this JSON has no "format": "{FORMAT}"; pass what Moments.to_json wrote')
    version = record.get("version")
    if type(version) not in (int, float) or not version >= VERSION:  # type: ignore[operator]
        raise _damaged("it has no valid version")
    if version != VERSION:
        raise BadRecord(
            f"the record is newer than version {VERSION}, which this release reads; upgrade lsq_fn"
        )
    return record


def _malformed(values: Mapping[str, object]) -> str | None:
    def matches(name: str) -> bool:
        return isinstance(value := values.get(name), str) and bool(re.fullmatch(_PATTERNS[name], value))

    return next((name for name in _PATTERNS if not matches(name)), None)


def _checksum(texts: Iterable[str]) -> str:
    return f"{crc32(' '.join(texts).encode()):#x}"


def _damaged(why: str) -> BadRecord:
    return BadRecord(f"the record is damaged: {why}; restore it from a copy")
