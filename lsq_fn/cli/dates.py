"""How dates and times are written. They are matched strictly, and become exact seconds since 1970."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lsq_fn.cli.decimals import Decimals, decimals, whole
from lsq_fn.exact import Array

ZONED = "a time zone"

_MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
_ZONE = r"(?P<zone>Z|(?:UTC|GMT)?(?P<east>[-+])(?P<zone_H>00?)(?::?(?P<zone_M>00))?|UTC|GMT)"
DIRECTIVES = {  # strftime's, as patterns for shapes
    "Y": "(?P<Y>0000)",
    "j": "(?P<j>000)",
    "f": "(?P<f>0{1,30})",
    "p": r"(?P<p>[AP])\.?M\.?",
    "%": "%",
    **{letter: f"(?P<{letter}>00)" for letter in "yMS"},
    **{letter: f"(?P<{letter}>00?)" for letter in "mdH"},
    "I": "(?P<H>00?)",
    **dict.fromkeys("bB", rf"(?P<b>{'|'.join(f'{name}|{name[:3]}' for name in _MONTHS)}|sept)\.?"),
    **dict.fromkeys("aA", r"(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}\.?"),
    **dict.fromkeys("zZ", _ZONE),
}
# An hour alone takes no offset with a minus, since 09-10 is more likely ten past nine.
_CLOCK = r"(?:(?:[T_:]|,? {1,2}| at )%H(?!-)(?::?%M(?::?%S(?:[.,]%f)?)?)?(?:\s?%p)?(?: ?%z)?(?: UTC)?)?"
_DATELIKE = re.compile(r"0[-/MT年]0|0{8} 0|0\. ?00?\. ?0|(?i:[a-z]{3}\W+0|0\W*[a-z]{3})")
_YEAR, _DAY = "(?:%Y|%y)", "%d(?:st|nd|rd|th)?"
_CLEAR = (
    "%Y[-/.]%m[-/.]%d",
    "%Y%m%d(?=[T ])",
    "%Y[-/ ]%b[-/ ]%d",
    rf"(?:%a,? )?{_DAY}\.?[-/ ]?%b,?[-/ ]?{_YEAR}",
    f"(?:%a,? )?%b[-/ ] ?{_DAY}(?:, ?|[-/ ]){_YEAR}",
    "%a %b  ?%d %H:%M:%S (?:%Z )?%Y",
    "%Y年%m月(?:%d日)?",
    r"%d\. ?%m\. ?%Y",
    "%Y[-/M]%m",
    "%Y[- ]%b",
    "%b,?[-/ ]%Y",
    "%m[-/]%Y",
)
DAY_FIRST = (*_CLEAR, f"%d[-/]%m[-/]{_YEAR}", r"%d\. ?%m\. ?%y")
MONTH_FIRST = (*_CLEAR, f"%m[-/]%d[-/]{_YEAR}")
YEAR_FIRST = (*_CLEAR, "%y[-/.]%m[-/.]%d")


class Dateline(NamedTuple):
    """Which digits of a shape hold each field, and what its letters say."""

    fields: tuple[tuple[str, int, int], ...]
    month: int
    half: str  # A or P, on a twelve-hour clock
    east: int
    unit: str
    years: range = range(1, 10_000)

    def convert(self, digits: Array) -> tuple[Decimals, Array]:
        """The seconds, and which of them are valid."""
        field = {name: whole(digits[start:end]) for name, start, end in self.fields}
        zero = np.zeros(digits.shape[1], np.int64)
        hour, minute, second, short_year = (field.get(name, zero) for name in "HMSy")
        offset = field.get("zone_H", zero) * 60 + field.get("zone_M", zero)
        year = field.get("Y", short_year + np.where(short_year < 69, 2000, 1900))
        month, day = field.get("m", zero + self.month), field.get("d", field.get("j", zero + 1))
        months = (year - 1970) * 12 + month - 1
        days = _first_day(months) + day - 1
        valid = (year >= self.years[0]) & (year <= self.years[-1]) & ((short_year < 50) | (short_year > 68))
        valid &= (month >= 1) & (month <= 12)
        valid &= (day >= 1) & (days < _first_day(months + (12 if "j" in field else 1)))
        valid &= (minute < 60) & (second < 60) & (offset < 24 * 60) & (field.get("zone_M", zero) < 60)
        if self.half:
            valid &= (hour >= 1) & (hour <= 12)
            hour = hour % 12 + 12 * (self.half == "P")
        valid &= (hour < 24) | ((hour == 24) & (minute + second == 0))
        seconds = ((days * 24 + hour) * 60 + minute - self.east * offset) * 60 + second
        places = sum(end - start for name, start, end in self.fields if name == "f")
        if (int(abs(seconds).max()) + 1) * 10**places >= 2**63:
            seconds = seconds.astype(object)
        return decimals(seconds * 10**places + field.get("f", 0), np.full(1, -places)), valid


def _first_day(months: Array) -> Array:
    low = months.min()  # the calendar is slow, so each month is looked up once
    firsts = np.arange(low, months.max() + 1).astype("datetime64[M]").astype("datetime64[D]")
    return np.asarray(firsts.astype(np.int64)[months - low])


@lru_cache(4096)
def dateline(forms: tuple[str, ...], shape: str) -> Dateline | None:
    """The shape as a date in one of these forms, if it is one. A form is a pattern with directives in it."""
    matches = (_pattern(form).fullmatch(shape) for form in forms)
    if not (found := next(filter(None, matches), None)):
        return None
    parts = found.groupdict("")
    fields = tuple(
        (name, shape.count("0", 0, found.start(name)), shape.count("0", 0, found.end(name)))
        for name, text in parts.items()
        if text.isdigit()
    )
    month = [name[:3] for name in _MONTHS].index(parts.get("b", "")[:3].casefold() or "jan") + 1
    east = -1 if parts.get("east") == "-" else 1
    return Dateline(fields, month, parts.get("p", "").upper(), east, ZONED if parts.get("zone") else "")


def could_be_date(shape: str) -> bool:
    """A quick test, which spares plain numbers and words the making of every pattern."""
    return len(shape) < 100 and bool(_DATELIKE.search(shape))


def form_of(format: str) -> str:
    """A strftime format as a form. Raises `ValueError` if it is not one."""
    form = re.sub("[1-9]", "0", re.escape(format))
    with suppress(KeyError, re.error):
        if _pattern(form).groups:
            return form
    raise ValueError(f"write a format like %d/%m/%Y, from %{' %'.join(sorted(DIRECTIVES))}, none twice")


@lru_cache
def _pattern(form: str) -> re.Pattern[str]:
    """A form that has a day and no time may be followed by any time."""
    timed = form + _CLOCK if "%d" in form and not re.search("%[HIMSfpzZ]", form) else form
    # Fields that touch must be written in full, or 2025111 would be a date.
    pattern = re.sub(
        r"%([mdH])(?=%[^bBp])|(?<=%[^bBp])%([mdH])|%(.?)",
        lambda found: DIRECTIVES[found[3]] if found[3] is not None else f"(?P<{found[1] or found[2]}>00)",
        timed,
    )
    return re.compile(pattern, re.IGNORECASE)
