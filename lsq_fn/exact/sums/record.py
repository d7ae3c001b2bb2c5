"""The stored form of the sums. Every later release must open it: see "Stored sums" in the reference.

A record is a JSON object with the format's name and version, two counts, six sums, and a checksum. Counts and
sums are text, because many JSON readers round long numbers to floats. The text is hexadecimal, because Python
converts long decimal integers slowly, and refuses very long ones. Sums are in lowest terms, so equal sums
give equal records.

>>> from lsq_fn.exact.sums.definition import sums_by_definition
>>> text = write_record(1, 0, sums_by_definition([0.5], [-16]))
>>> json.loads(text)["sum_x"], json.loads(text)["sum_y"]
('0x1/0x2', '-0x10/0x1')
>>> read_record(text)[2].x
Ratio(1, 2)
"""

import json
import re
from collections.abc import Iterable, Mapping
from zlib import crc32

from lsq_fn.errors import BadRecord, OutOfRange
from lsq_fn.exact.scalars import Ratio, fraction
from lsq_fn.exact.sums.definition import Sums, are_possible

FORMAT = "lsq_fn.Moments"
VERSION = 1
COUNT_NAMES = ("n", "n_weighted")
SUM_NAMES = ("weight", "sum_x", "sum_y", "sum_xx", "sum_xy", "sum_yy")

# The limits keep a damaged record from taking long to refuse. A Decimal may have 4,000 digits on either side
# of the point, so a sum of products of three can have 24,000, or about 20,000 in hex. Only Fractions with
# many unrelated denominators can reach the limit.
MAX_HEX_DIGITS = 2**16
MAX_LENGTH = 10**6  # room for twelve such integers

_COUNT_PATTERN = "0x[0-9a-f]{1,16}"
_INTEGER_PATTERN = f"0x[0-9a-f]{{1,{MAX_HEX_DIGITS}}}"
_SUM_PATTERN = f"-?{_INTEGER_PATTERN}/(?!0x0){_INTEGER_PATTERN}"  # the denominator is not zero
_PATTERNS = dict.fromkeys(COUNT_NAMES, _COUNT_PATTERN) | dict.fromkeys(SUM_NAMES, _SUM_PATTERN)


def write_record(n: int, n_weighted: int, sums: Iterable[Ratio]) -> str:
    """The record of two counts and six sums. Raises `OutOfRange` if it could not be read back."""
    texts = {"n": hex(n), "n_weighted": hex(n_weighted)}
    texts.update(zip(SUM_NAMES, map(_write_sum, sums), strict=True))
    too_long = _first_malformed(texts)
    if too_long:
        raise OutOfRange(f"{too_long} has too many digits to store; round the data to floats or Decimals")
    return json.dumps({"format": FORMAT, "version": VERSION, **texts, "crc32": _checksum(texts)})


def read_record(text: str | bytes) -> tuple[int, int, Sums[Ratio]]:
    """The two counts and the six sums. Raises `BadRecord`."""
    record = _parsed(text)
    _require_this_version(record.get("version"))
    malformed = _first_malformed(record)
    if malformed:
        raise _damaged(f"its {malformed} is absent, too long, or not hex text")
    texts = {name: str(record[name]) for name in _PATTERNS}
    if record.get("crc32") != _checksum(texts):
        raise _damaged("its numbers do not match its crc32")
    n = int(texts["n"], 16)
    n_weighted = int(texts["n_weighted"], 16)
    sums = Sums(*(_read_sum(texts[name]) for name in SUM_NAMES))
    if not are_possible(n, n_weighted, sums):
        raise _damaged("no points have its sums")
    return n, n_weighted, sums


def _write_sum(total: Ratio) -> str:
    reduced = fraction(total)
    return f"{reduced.numerator:#x}/{reduced.denominator:#x}"


def _read_sum(text: str) -> Ratio:
    numerator, denominator = text.split("/")
    return Ratio(int(numerator, 16), int(denominator, 16))


def _parsed(text: str | bytes) -> dict[str, object]:
    """A JSON object that says it has our format."""
    if not isinstance(text, (str, bytes)):
        raise TypeError(
            f"from_json takes text, not {type(text).__name__}; pass path.read_text() or json.dumps(...)"
        )
    if len(text) > MAX_LENGTH:
        raise BadRecord(f"the text has over {MAX_LENGTH:,} characters, so to_json did not write it")
    if isinstance(text, str):
        text = text.removeprefix("\N{BYTE ORDER MARK}")  # `json.loads` accepts one only in bytes
    try:
        record = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise _damaged(f"it is not JSON ({error})") from None
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise BadRecord(f'this JSON has no "format": "{FORMAT}"; pass what Moments.to_json wrote')
    return record


def _require_this_version(version: object) -> None:
    if isinstance(version, (int, float)) and not isinstance(version, bool):  # other programs may write 1.0
        if version == VERSION:
            return
        if version > VERSION:
            raise BadRecord(
                f"the record is newer than version {VERSION}, which this release reads; upgrade lsq_fn"
            )
    raise _damaged("it has no valid version")


def _first_malformed(record: Mapping[str, object]) -> str | None:
    """The name of the first count or sum that is absent or has the wrong form."""
    for name, pattern in _PATTERNS.items():
        value = record.get(name)
        if not (isinstance(value, str) and re.fullmatch(pattern, value)):
            return name
    return None


def _checksum(texts: Mapping[str, str]) -> str:
    """The CRC-32 of the counts and sums as written, in order, with a space between each two."""
    return hex(crc32(" ".join(texts.values()).encode()))


def _damaged(why: str) -> BadRecord:
    return BadRecord(f"the record is damaged: {why}; restore it from a copy")
