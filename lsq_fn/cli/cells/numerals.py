"""How numbers are written, with a decimal point or a decimal comma."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lsq_fn.cli.cells.decimals import Parsed, decimals, integers_of
from lsq_fn.exact import MAX_DIGITS, Array

_CURRENCY = r"[A-Z]{0,2}[$¢£¤¥\u20a0-\u20c0]|USD|EUR|GBP|CHF|JPY|kr\.?|zł|Kč"
_SPACES_AND_APOSTROPHES = " '\u2019\u00a0\u2009\u202f"  # these group thousands with either decimal mark
_SIGNS = {"": 1, "+": 1, "-": -1, "()": -1}


def _number_pattern(decimal_mark: str, thousands_mark: str, decimals: str) -> re.Pattern[str]:
    """It matches shapes, so 0 stands for any digit."""
    return re.compile(
        rf"""
        (?P<open>\(?) (?P<sign>[-+]?)
        (?: (?P<unit_before>{_CURRENCY}) \s{{0,20}} (?P<inner_sign>[-+(]?) )?        # as in $-5 and $(5)
        (?: 0{{1,3}} (?P<grouping>[{thousands_mark}{_SPACES_AND_APOSTROPHES}])
            (?:000?(?P=grouping))* 000                                 # 1,234,567, or in India 12,34,567
          | 0*+ )
        (?: [{decimal_mark}] (?P<decimals>{decimals}) )?
        (?: [eEdD] (?P<exponent_sign>[-+]?) (?P<exponent>0{{1,4}}) )?                # Fortran writes D
        (?P<trailing_minus>-?)
        (?: \s? (?P<unit_after>{_CURRENCY}|[%‰]) )?
        (?P<close>\)?)
        """,
        re.VERBOSE,
    )


_PATTERNS = {  # "1." is a number, but "1," is not
    ".": _number_pattern(".", thousands_mark=",", decimals="0*+"),
    ",": _number_pattern(",", thousands_mark=".", decimals="0++"),
}


class NumberParser(NamedTuple):
    """What the digits of a shape stand for."""

    sign: int
    length: int  # how many digits come before any exponent
    decimals: int  # how many of those follow the decimal mark
    exponent_sign: int
    exponent_length: int
    has_thousands_mark: bool
    unit: str

    def parse(self, digits: Array) -> Parsed:
        """The numbers, from the digits of the shape's cells."""
        exponents = np.full(1, -self.decimals)
        if self.exponent_length:
            written = integers_of(digits[self.length : self.length + self.exponent_length])
            exponents = exponents + self.exponent_sign * written
        places_before_mark = np.maximum(self.length + exponents, 0)
        places_after_mark = np.maximum(-exponents, 0)
        is_short_enough = places_before_mark + places_after_mark <= MAX_DIGITS
        starts_well = (digits[0] > 0) | (not self.has_thousands_mark)  # 0,500 is not five hundred
        numbers = decimals(self.sign * integers_of(digits[: self.length]), exponents)
        return Parsed(numbers, is_short_enough & starts_well)


@lru_cache(4096)
def number_parser(decimal_mark: str, shape: str) -> NumberParser | None:
    """How to read a shape as a number with this decimal mark, if it is one.

    >>> [parser.decimals for mark in ".," if (parser := number_parser(mark, "0,000"))]
    [0, 3]
    """
    found = _PATTERNS[decimal_mark].fullmatch(shape.replace("\N{MINUS SIGN}", "-"))
    if not found:
        return None
    parts = found.groupdict("")
    sign = "".join(parts[name] for name in ("open", "sign", "inner_sign", "trailing_minus", "close"))
    unit = parts["unit_before"] + parts["unit_after"]
    length = shape.count("0") - len(parts["exponent"])
    # Accountants write (3.50), ($3) or (950) for a loss. A bare (3) more likely numbers a column or a note.
    is_note_number = sign == "()" and length <= 2 and not unit and not parts["decimals"]
    if length == 0 or sign not in _SIGNS or is_note_number:
        return None
    return NumberParser(
        sign=_SIGNS[sign],
        length=length,
        decimals=len(parts["decimals"]),
        exponent_sign=_SIGNS[parts["exponent_sign"]],
        exponent_length=len(parts["exponent"]),
        has_thousands_mark=bool(parts["grouping"]),
        unit=unit,
    )


def is_number(shape: str) -> bool:
    """Whether a shape is a number with either decimal mark."""
    return bool(number_parser(".", shape) or number_parser(",", shape))
