"""A number such as -999 may stand for a gap. It shows as an extreme that lies far from the other values."""

import re
from collections.abc import Callable, Iterator

import numpy as np

from lsq_fn.cli.refusal import Cell
from lsq_fn.exact import Array

KEPT = 5  # distinct values at each end: a few codes, and their nearest neighbours

_CODE = re.compile(
    r"-?99+(\.9+)?|-9(\.9+)?|-?(888+|777+)(\.[78]+)?|-?9999+0+|-?3276[78]|65535|-?214748364[78]"
    r"|-?(1|9\.9+|9\.969\d*|3\.40?\d*|1\.70?\d*|1\.79\d*)e\+([2-9]\d|\d{3})"  # as in netCDF
)


class Extremes:
    """The few smallest and largest values of a column."""

    def __init__(self) -> None:
        self._seen: dict[float, tuple[int, Cell]] = {}  # how often each occurs, and where first
        self._count = 0

    def add(self, values: Array, rows: Array, cell_at: Callable[[int], Cell]) -> None:
        """Take the values in some rows of a block."""
        self._count += len(values)
        known = sorted(self._seen)
        low, high = (known[KEPT - 1], known[-KEPT]) if len(known) > KEPT else (0, 0)
        outer = values[(values <= low) | (values >= high)]
        ordered = np.sort(np.append(outer, known))
        distinct = np.append(ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]).tolist()
        seen, self._seen = self._seen, {}
        for value in {*distinct[:KEPT], *distinct[-KEPT:]}:
            times, cell = seen.get(value) or (0, cell_at(rows[(values == value).argmax()]))
            self._seen[value] = times + int(np.count_nonzero(outer == value)), cell

    def doubts(self, is_x: bool) -> Iterator[str]:
        """A question for each likely code. In x, a few levels that are repeated alike are a design."""
        values, repeats = sorted(self._seen), [times for times, _ in self._seen.values()]
        design = is_x and 0 < len(values) < 2 * KEPT and max(repeats) < 2 * min(repeats)
        for value in values:
            others = [other for other in values if other != value and not _looks_like_code(other)]
            times, cell = self._seen[value]
            repeated = times > 1 and value.is_integer() and not design
            if others and abs(value) < 1e308 and _is_code(value, repeated, others, self._count):
                where, span = f" on {times:,} rows" * (times > 1), f"{others[0]:g} to {others[-1]:g}"
                advice = f"{cell.as_gap}, or --as-written if it is a value"
                yield f"{cell}{where} lies far from the other values, {span}; {advice}"


def _looks_like_code(value: float) -> bool:
    return any(_CODE.fullmatch(f"{value:.{digits}g}") for digits in (7, 10))


def _is_code(value: float, repeated: bool, others: list[float], count: int) -> bool:
    if others[0] < value < others[-1]:
        return False
    near = others[:2] if value < others[0] else others[:-3:-1]
    gap, span = abs(value - near[0]), others[-1] - others[0]
    # Among positive numbers, a negative one needs only to be far from its neighbours.
    out_of_place = value <= -9 and others[0] >= 0 and gap > 10 * abs(near[-1] - near[0])
    if _looks_like_code(value):
        if all(f"{other:g}".endswith("99") for other in near):  # prices
            return False
        if len(others) == 1:  # a design of two levels
            return abs(value) >= 999 and gap > 3 * abs(near[0])
        return gap > span * (1 if count >= 20 else 2) or out_of_place or (value <= -9.99 and others[0] >= 0)
    repeated &= len(others) > 1 + (value >= 0)
    if value >= 0:  # 2018 among 1978 to 1980 is far, but of the same size; and 500 is a dose
        odd = value > 4 * abs(near[0]) and value % 50 > 0
        return repeated and gap > 10 * span and (value == 0 or odd)
    return repeated and (out_of_place or (value < 10 * min(near[0], 0) and gap > 2 * span))
