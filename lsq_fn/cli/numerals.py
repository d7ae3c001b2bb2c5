"""How numbers are written, with a decimal point or a decimal comma."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lsq_fn.cli.decimals import Decimals, decimals, whole
from lsq_fn.exact import MAX_DIGITS, Array

_CURRENCY = r"[A-Z]{0,2}[$¢£¤¥\u20a0-\u20c0]|USD|EUR|GBP|CHF|JPY|kr\.?|zł|Kč"
_GROUPING = " '\u2019\u00a0\u2009\u202f"
_SIGNS = {"": 1, "+": 1, "-": -1, "()": -1}
_PATTERNS = {
    mark: re.compile(
        rf"""(?P<open>\(?) (?P<sign>[-+]?) (?:(?P<before>{_CURRENCY}) \s{{0,20}} (?P<inner>[-+(]?))?
        (?: 0{{1,3}} (?P<group>[{other}{_GROUPING}]) (?:000?(?P=group))* 000 | 0*+ )
        (?: [{mark}] (?P<decimals>0{"*" if mark == "." else "+"}+) )?
        (?: [eEdD] (?P<power_sign>[-+]?) (?P<power>0{{1,4}}) )?
        (?P<minus>-?) (?:\s? (?P<after>{_CURRENCY}|[%‰]))? (?P<close>\)?)""",
        re.VERBOSE,
    )
    for mark, other in (".,", ",.")
}


class Numeral(NamedTuple):
    """What the digits of a shape stand for."""

    sign: int
    length: int  # digits before any power of ten
    decimals: int
    power_sign: int
    power_length: int
    grouped: bool
    unit: str

    def convert(self, digits: Array) -> tuple[Decimals, Array]:
        """The numbers, and which of them are valid."""
        exponents = np.full(1, -self.decimals)
        if self.power_length:
            exponents = exponents + self.power_sign * whole(digits[self.length :][: self.power_length])
        span = np.maximum(self.length + exponents, 0) - np.minimum(exponents, 0)
        valid = (span <= MAX_DIGITS) & ((digits[0] > 0) | (not self.grouped))  # 0,500 is not five hundred
        return decimals(self.sign * whole(digits[: self.length]), exponents), valid


@lru_cache(4096)
def numeral(mark: str, shape: str) -> Numeral | None:
    """The shape as a number with this decimal mark, if it is one."""
    if not (found := _PATTERNS[mark].fullmatch(shape.replace("\N{MINUS SIGN}", "-"))):
        return None
    parts = found.groupdict("")
    sign = "".join(parts[name] for name in ("open", "sign", "inner", "minus", "close"))
    unit = parts["before"] + parts["after"]
    length = shape.count("0") - len(parts["power"])
    # Accountants write (3.50), ($3) or (950) for a loss; a bare (3) more likely numbers a column or a note.
    if not length or sign not in _SIGNS or (sign == "()" and not (unit or parts["decimals"] or length > 2)):
        return None
    power = _SIGNS[parts["power_sign"]], len(parts["power"])
    return Numeral(_SIGNS[sign], length, len(parts["decimals"]), *power, bool(parts["group"]), unit)
